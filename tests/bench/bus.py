"""What the screens cost in bus bytes and CPU, on four keypad seats and a table screen."""

import os
import tempfile
import time
import warnings
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace
from smbus2.smbus2 import I2C_SMBUS

from firmware_host.devices.hardware import Hardware
from firmware_host.devices.painters import pack
from firmware_host.devices.virtual.clock import FakeClock
from firmware_host.devices.virtual.hardware import VirtualHardware
from tests.bench.figure import Figure
from tests.support import hands
from tests.support.builds import expander_seats, layout_of
from tests.support.rig import Rig, bus_on_file
from tests.support.table import Table, demo_event, play_worked_example

REPEATS = 3
TURN_FRAMES = 10
ERASE = "*"


def station_file(driver, seats):
    return expander_seats(seats) + f'[screens]\ndriver = "{driver}"'


def without_luma_warnings():
    return warnings.catch_warnings(action="ignore", category=DeprecationWarning)


@contextmanager
def table_with(driver, seats):
    with tempfile.TemporaryDirectory() as folder, without_luma_warnings():
        event = demo_event(Path(folder, "event"))
        with closing(Table(event, station_file(driver, seats))) as table:
            yield table


def at_the_bid(table, *names):
    """Starts a fight between two, and leaves both with a number to type."""
    attacker = table.scan(names[0]).skip_notes().choose("Start a fight")
    target = table.scan(names[1]).skip_notes().choose(f"Join {names[0]}")
    players = attacker.choose("Ready"), target
    for _ in players:
        table.read_results()
        if any(option.startswith("Shoot") for option in attacker.options):
            attacker.choose("Shoot")
            if any(option.startswith(names[1]) for option in attacker.options):
                attacker.choose(names[1])
        else:
            target.choose("Do nothing")
    assert all(hands.field(each.ready().screen) for each in players), attacker.text
    return players


def bytes_to_change(driver, before, after):
    """Counted on a rig whose clock stands still, so that no check or refresh falls within it."""
    rig = Rig(station_file(driver, 2)).settle()
    rig.wires.bus.spend = None
    for picture in (before, after):
        sent = rig.wires.screen_bytes
        rig.hardware.show(1, picture)
        while not rig.hardware.settled:
            rig.hardware.service()
    return rig.wires.screen_bytes - sent


def dearest_digit(driver):
    with table_with(driver, 4) as table:
        player, _ = at_the_bid(table, "Annie", "Sherry")
        costs = []
        for digit in "0123456789":
            before = table.daemon.showing.frames[player.seat].picture
            after = table.daemon.showing.frames[player.press(digit).seat].picture
            costs.append(bytes_to_change(driver, before, after))
            player.press(ERASE)
        return max(costs)


@dataclass
class Example:
    bus_bytes: int
    changed_bytes: int
    frames: list


def worked_example(driver):
    """The bus takes no time here, so the tuned path gains nothing by dropping outdated frames."""
    with table_with(driver, 4) as table:
        hardware, frames = table.daemon.hardware, []
        memory = {place: oled.memory for place, oled in table.wires.oleds.items()}
        show, before = hardware.show, table.wires.screen_bytes
        hardware.show = lambda *frame: (frames.append(frame), show(*frame))
        play_worked_example(table)
        changed = 0
        for place, picture in frames:
            changed += sum(map(int.__ne__, memory[place], pack(picture)))
            memory[place] = pack(picture)
        return Example(table.wires.screen_bytes - before, changed, frames)


def _idle_ioctl(_descriptor, request, argument):
    if request == I2C_SMBUS:
        argument.data.contents.byte = 0xF0  # What an expander reads with no key down.


@contextmanager
def frame_timer(driver):
    """From `show` to the last write, through the real bus driver with the null device behind it."""
    layout, clock, faults = layout_of(station_file(driver, 4)), FakeClock(), []

    def seconds_to_send(frames):
        start = time.thread_time()
        for frame in frames:
            hardware.show(*frame)
            while not hardware.service():
                pass
        return time.thread_time() - start

    with bus_on_file(os.devnull, _idle_ioctl) as bus, without_luma_warnings():
        wiring = replace(VirtualHardware(layout, clock).wiring, open_bus=lambda: bus)
        hardware = Hardware(layout, wiring, clock, faults.append)
        while not hardware.service():
            pass
        yield seconds_to_send
    assert not faults, "a missing screen costs nothing"


def cpu_per_frame(frames):
    """The drivers take turns, so that a slow spell of the machine weighs on both."""
    with frame_timer("tuned") as tuned, frame_timer("luma") as luma:
        turns = [frames[at : at + TURN_FRAMES] for at in range(0, len(frames), TURN_FRAMES)]
        pairs = [(tuned(turn), luma(turn)) for turn in turns]
    return [sum(seconds) / len(frames) for seconds in zip(*pairs, strict=True)]


def figures() -> list[Figure]:
    digit, luma_digit = dearest_digit("tuned"), dearest_digit("luma")
    example, luma = worked_example("tuned"), worked_example("luma")
    runs = [cpu_per_frame(example.frames) for _ in range(REPEATS)]
    cpu, luma_cpu = sorted(runs, key=lambda run: run[0] / run[1])[REPEATS // 2]
    return [
        Figure(
            name="Bus bytes for a typed digit, the dearest of ten (modelled)",
            measured=f"{digit} (1/{luma_digit / digit:.1f})",
            baseline=f"{luma_digit:,}",
            target="1/10 or less",
            met=digit <= luma_digit / 10,
        ),
        Figure(
            name="Bus bytes to the screens in the worked example (modelled)",
            measured=f"{example.bus_bytes:,} (1/{luma.bus_bytes / example.bus_bytes:.2f};"
            f" {example.bus_bytes / example.changed_bytes:.2f} × those that changed)",
            baseline=f"{luma.bus_bytes:,}",
        ),
        Figure(
            name="CPU to send a frame of the worked example",
            measured=f"{cpu * 1e6:.0f} µs (1/{luma_cpu / cpu:.1f})",
            baseline=f"{luma_cpu * 1e6:.0f} µs",
        ),
    ]
