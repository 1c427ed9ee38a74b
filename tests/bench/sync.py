"""Many stations in real time: real daemons on virtual wires, and nats-server on loopback.

The stations share one process and so one core, which only makes the figures worse. A key is timed
from contact to the first change on the glass, with debounce and commit, and without bus time.
"""

import itertools
import logging
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from firmware_host.app.daemon.daemon import Daemon
from firmware_host.app.daemon.notify import Notifier
from firmware_host.devices.virtual.hardware import VirtualHardware
from firmware_host.journal.format import encode_record
from firmware_host.journal.records import Precedent, Record
from firmware_host.sync.link import Link
from rules.scene import Beat
from tests.bench.bus import at_the_bid
from tests.bench.figure import Figure
from tests.support import hands
from tests.support.builds import TWO_SEATS, layout_of
from tests.support.journals import mark, small_event, wound
from tests.support.network import Server, eventually
from tests.support.table import Table

STATIONS = 20
CHARACTERS = 2000
RECORDS = 100_000
WOUNDS = 100
KEYS = 24
SAME = 1.25

FIGHTERS = "Name,Badge,Chips,Cards\nAnnie,1,5,Firearms\nSherry,2,5,Dodge\n"
CROWD = range(3, CHARACTERS + 1)
ROSTER = FIGHTERS + "".join(f"Rider {badge},{badge},5,Dodge\n" for badge in CROWD)


class Running:
    def __init__(self, event, name, server):
        server.admit(event.folder)
        layout = layout_of(f'name = "{name}"\n{TWO_SEATS}')
        self.wires = VirtualHardware(layout, time.monotonic)
        self.daemon = Daemon(event, layout, self.wires.wiring, time.monotonic)
        self._link = Link(event, self.daemon)
        self._link.start()
        self._thread = threading.Thread(target=self.daemon.run, args=(Notifier(),))
        self._thread.start()

    def ask(self, question):
        return self.daemon.ask(question).result()

    @property
    def connected(self):
        network = self.daemon.table.status.network
        return bool(network and network.connected)

    def close(self):
        self._link.close()
        self.daemon.stop()
        self._thread.join()
        self.daemon.close()


class Bidder(Running):
    """Types a bid, locks it in and takes it back, so that every other key is a commit."""

    def __init__(self, event, name, server):
        with closing(Table(event.folder, TWO_SEATS)) as table:
            self._seat = at_the_bid(table, "Annie", "Sherry")[0].seat
        super().__init__(event, name, server)
        self.times = []
        self._keys = itertools.cycle("2#*1")
        self._chance = Random(0)
        self._changed = threading.Event()
        self._free_at, self._before = 0, ""
        self._watch(self.wires.oleds[self._seat])
        eventually(lambda: self.connected and not self.daemon.has_work)
        # A station that has restarted asks who is there.
        self.wires.scan(event.badges.text("1").encode() + b"\r")
        eventually(lambda: hands.field(self.daemon.showing.screens[self._seat]))

    def press(self):
        self.times.append(self._press(next(self._keys)))

    def _press(self, key):
        # At random against the keypad's polls.
        steady_at = self.ask(lambda _: self.daemon.panels.steady_at(self._seat, key))
        time.sleep(
            max(0, max(self._free_at, steady_at) - time.monotonic()) + self._chance.uniform(0, 0.01)
        )
        eventually(lambda: self.daemon.hardware.settled)
        self._changed.clear()
        self._before = self._words()
        contact = time.monotonic()
        self.wires.hold(self._seat, key)
        assert self._changed.wait(10), "a key changed nothing"
        self.wires.release(self._seat, key)
        self._free_at = time.monotonic() + 0.06
        return self._changed_at - contact

    def _words(self):
        """Without the cut-off mark, whose coming or going is no answer to a key."""
        return self.daemon.showing.frames[self._seat].text.replace("(cut off)", "").split()

    def _watch(self, oled):
        def write(data, plain_write=oled.write):
            before = oled.memory
            plain_write(data)
            if (
                oled.memory != before
                and self._words() != self._before
                and not self._changed.is_set()
            ):
                self._changed_at = time.monotonic()
                self._changed.set()

        oled.write = write


def past_play(event):
    """Fights of ten steps at twenty stations, every step with a wound and its story."""
    beat = Beat("Round 1", ("Rider 7 shoots Rider 8", "3 against 2: 1 wound"))
    entry = replace(wound("WHO", 777), story=(beat,), scene=mark("SCENE", members=("ONE", "TWO")))
    record = Record("ORIGIN", 888, 999, "Saloon", entry, (Precedent("WHO", "health", 1, "x"),))
    pattern = encode_record(record, event).decode()
    pattern = pattern.replace(msgspec.json.encode(record.follows).decode(), "[FOLLOWS]")
    pattern = pattern.replace("{", "{{").replace("}", "}}")
    for word in ("WHO", "SCENE", "ONE", "TWO", "ORIGIN", "FOLLOWS", "777", "888", "999"):
        pattern = pattern.replace(word, f"{{_{word}}}")
    chance, latest = Random(0), {}
    for fight in range(RECORDS // 10):
        pair, origin = chance.sample(CROWD, 2), f"{fight % STATIONS:016x}"
        for step in range(10):
            who, counter = pair[step % 2], 10 * fight + step + 1
            yield pattern.format(
                _WHO=who,
                _ONE=pair[0],
                _TWO=pair[1],
                _SCENE=f"{fight:x}",
                _ORIGIN=origin,
                _888=fight // STATIONS * 10 + step + 1,
                _999=counter,
                _777=chance.choice((1, -1)),
                _FOLLOWS=latest.get(who, ""),
            ).encode()
            latest[who] = (
                f'{{"subject":"{who}","topic":"health","counter":{counter},"origin":"{origin}"}}'
            )


def keys_by_server(folder, keep):
    """The three are pressed in turn, so that whatever else the machine does falls on all."""
    bidders = {}
    for state, fail in (("up", None), ("down", Server.kill), ("hanging", Server.hang)):
        event = small_event(folder / state, FIGHTERS)
        server = keep(Server(event))
        bidders[state] = keep(Bidder(event, state, server))
        if fail:
            fail(server)
    for _ in range(KEYS):
        for bidder in bidders.values():
            bidder.press()
    return {state: bidder.times for state, bidder in bidders.items()}


def wound_times(folder, keep):
    """From asking one station for the wound until the last has it in its cast."""
    event = small_event(folder / "event", ROSTER)
    server = keep(Server(event))
    stations = []
    for number in range(STATIONS):
        (folder / str(number)).mkdir()
        copy = replace(event, folder=folder / str(number))
        vars(copy)["fingerprint"] = event.fingerprint  # or twenty would work it out at once
        stations.append(keep(Running(copy, f"Station {number}", server)))
    eventually(lambda: all(each.connected for each in stations))
    reached = threading.Semaphore(0)
    awaited = {}

    def look(station):
        if station in awaited and station.daemon.table.cast.get(awaited[station]).wounds:
            del awaited[station]
            reached.release()

    for station in stations:
        station.daemon.on_commit(lambda station=station: look(station))
    times = []
    for source, who in zip(itertools.cycle(stations), map(str, Random(0).sample(CROWD, WOUNDS))):
        awaited.update(dict.fromkeys(stations, who))
        began = time.monotonic()
        source.daemon.ask(lambda station, who=who: station.game.commit(wound(who, 1)))
        assert all(reached.acquire(timeout=10) for _ in stations), "a wound never arrived"
        times.append(time.monotonic() - began)
    return times


def catch_up(folder, keep):
    """Seconds from the start, with someone at the keys all the while, and those keys' times."""
    event = small_event(folder / "event", ROSTER)
    server = keep(Server(event))
    server.publish(list(past_play(event)))
    began = time.monotonic()
    bidder = keep(Bidder(event, "New", server))
    theirs = "SELECT total(sequence) FROM origins WHERE origin LIKE '00000000%'"
    while bidder.ask(lambda station: station.journal.database.value(theirs)) < RECORDS:
        assert time.monotonic() < began + 120, "it never caught up"
        bidder.press()
        time.sleep(0.25)
    return time.monotonic() - began, bidder.times


def measured(measure):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        logging.disable(logging.WARNING)
        stack.callback(logging.disable, logging.NOTSET)
        return measure(Path(folder), lambda thing: stack.enter_context(closing(thing)))


def typical(times):
    """The mean without the outer tenths. A median would swing with where the polls fell."""
    cut = len(times) // 10
    return fmean(sorted(times)[cut : len(times) - cut])


def key_text(times):
    return f"{typical(times) * 1000:.0f} ms (slowest {max(times) * 1000:.0f})"


def figures():
    seconds, keys_meanwhile = measured(catch_up)
    wounds = quantiles(measured(wound_times), n=100, method="inclusive")[-1]
    keys = measured(keys_by_server)
    conditions = {
        "the server down": keys["down"],
        "the server hanging": keys["hanging"],
        "a catch-up under way": keys_meanwhile,
    }
    return [
        Figure(
            f"A wound reaches {STATIONS} stations, {CHARACTERS:,} characters, p99",
            f"{wounds * 1000:.0f} ms",
            "",
            "under 250 ms",
            wounds < 0.25,
        ),
        Figure(
            f"A new station catches up on {RECORDS:,} records",
            f"{seconds:.1f} s",
            "",
            "under 30 s",
            seconds < 30,
        ),
        *(
            Figure(
                f"Key response with {condition}",
                key_text(times),
                f"{key_text(keys['up'])} with the server up",
                f"at most {SAME} times the baseline",
                typical(times) <= SAME * typical(keys["up"]),
            )
            for condition, times in conditions.items()
        ),
    ]
