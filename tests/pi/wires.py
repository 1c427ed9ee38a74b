"""The host's end of the guest's pins and bus: the project's virtual parts, and a record of them."""

import errno
import socket
import struct
import threading
import time
from collections import Counter
from contextlib import suppress

from firmware_host.devices.station_file import Address
from firmware_host.devices.station_reader import read_station_file
from firmware_host.devices.virtual.hardware import VirtualHardware
from firmware_host.inputs import Part
from tests.support.waiting import wait_for

# As in guest/wires.c.
READ_LINES, RELEASE_LINE, DRIVE_LINE, PULL_LINE, I2C_WRITE, I2C_READ = range(6)
REQUEST, REPLY = struct.Struct("<BBH"), struct.Struct("<BQ")

PULLED_UP_AT_POWER_ON = range(9)
PLUGGED_SEATS = 3  # Of a plug-together build.
# The guest's speed varies, so a press is measured in reads of its panel, as well as in seconds.
HOLD_READS, LIFT_READS, SHORTEST_SECONDS = 24, 10, 0.06


class Wires:
    """`reads` counts how often the guest has looked at each seat's keys.

    `pulses` counts how often it has raised each line.
    """

    def __init__(self, station_file):
        self.reads = Counter()
        self.lock = threading.Lock()
        self.rewire(station_file)
        self._power_on()

    def rewire(self, station_file):
        with self.lock:
            self.layout = read_station_file(station_file)
            self.parts = VirtualHardware(self.layout, time.monotonic, seats=PLUGGED_SEATS)
            seats = self.layout.seats[: PLUGGED_SEATS if self.layout.plug_together else None]
            self.seats = dict(enumerate(seats, 1))
            if self.layout.plug_together:  # As the parts list's screens are sold.
                for place in self.seats:
                    self.parts.oleds[place].address = Address(0x3D, place - 1)
            self.pulses = Counter()

    def connect(self):
        """Gives the socket for the emulator."""
        ours, theirs = socket.socketpair()
        self._power_on()
        threading.Thread(target=self._serve, args=(ours,), daemon=True).start()
        return theirs

    def pictures(self):
        with self.lock:
            return {place: self.parts.picture(place) for place in self.layout.screens}

    def is_high(self, line):
        return self._driven.get(line, line in self._pulled_up)

    def press(self, seat, key):
        self.hold(seat, key, HOLD_READS)
        self.wait_for_reads(seat, LIFT_READS)

    def hold(self, seat, key, reads):
        self.parts.hold(seat, key)
        self.wait_for_reads(seat, reads)
        self.parts.release(seat, key)

    def unplug_screen(self, place):
        self.parts.unplug(Part.SCREEN, place)

    def plug_screen(self, place):
        with self.lock:
            self.parts.plug(Part.SCREEN, place)

    def wait_for_reads(self, seat, count):
        goal = self.reads[seat] + count
        time.sleep(SHORTEST_SECONDS)
        wait_for(lambda: self.reads[seat] >= goal, f"seat {seat}'s keys to be read", every=0.02)

    def _power_on(self):
        self._driven = {}
        self._pulled_up = set(PULLED_UP_AT_POWER_ON)
        for oled in self.parts.oleds.values():
            oled.power_on()

    def _serve(self, channel):
        with channel, channel.makefile("rb") as requests, suppress(ConnectionError):
            while head := requests.read(REQUEST.size):
                kind, target, length = REQUEST.unpack(head)
                data = requests.read(length)
                try:
                    with self.lock:
                        reply = REPLY.pack(0, self._obey(kind, target, data) or 0)
                except OSError:
                    reply = REPLY.pack(errno.EREMOTEIO, 0)  # What a Pi's driver makes of silence.
                channel.sendall(reply)

    def _obey(self, kind, target, data):
        if kind == READ_LINES:
            return self._levels(int.from_bytes(data, "little"))
        if kind == I2C_READ:
            return self._read_bus(target)
        if kind == I2C_WRITE:
            self.parts.bus.write(target, data)
        elif kind == PULL_LINE:
            (self._pulled_up.add if data[0] else self._pulled_up.discard)(target)
        elif kind == RELEASE_LINE:
            self._driven.pop(target, None)
        else:
            self.pulses[target] += data[0] and not self.is_high(target)
            self._driven[target] = bool(data[0])
        multiplexer = self.layout.multiplexer
        if kind in (DRIVE_LINE, RELEASE_LINE) and multiplexer and target == multiplexer.reset_pin:
            self.parts.bus.multiplexer.drive_reset(self._driven.get(target, True))
        return None

    def _levels(self, asked):
        """A line that nothing pulls up reads low."""
        low = {line for line, is_high in self._driven.items() if not is_high}
        high = (self._pulled_up | self._driven.keys()) - low
        for place, seat in self.seats.items():
            if seat.lines and not seat.expander:
                self.reads[place] += asked >> seat.columns[0] & 1
                high -= self.parts.keypads[place].low_lines(low & {*seat.rows, *seat.columns})
        return sum(1 << line for line in high)

    def _read_bus(self, address):
        bus = self.parts.bus
        for place, seat in self.seats.items():
            if seat.expander and seat.expander.number == address:
                channel = seat.expander.channel
                self.reads[place] += channel is None or bus.multiplexer.channels >> channel & 1
        return bus.read(address)
