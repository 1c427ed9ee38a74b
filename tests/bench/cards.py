"""What ruled cards cost: 2,000 characters who each hold 20 of them and a timed condition.

The things are the cookbook's. The plain event has the same cast, with only the built-in cards.
"""

import tempfile
import time
import tomllib
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import mean, median

from firmware_host.event.definitions.cookbook import recipes
from firmware_host.game.clock import NOTE_SECONDS
from firmware_host.journal.backups import FIRST_AFTER_SECONDS
from tests.bench.figure import Figure
from tests.bench.footprint import CHILD, IDLE_SECONDS, READY, cpu_seconds, until
from tests.support.builds import TWO_SEATS
from tests.support.preparing import write_event
from tests.support.table import Table

CAST, HELD, PAIRS = 2000, 20, 30
TIMED = """
[conditions.Weary]
minutes = 240
rules = [{ when = "always", do = "dodge", amount = -1 }, { when = "ended", do = "heal" }]
"""
# These would end the fight early or forbid it, and both events have to take the same keys.
GROUPS = "In a fight", "Powers", "Items and places", "Falling and dying", "Envelopes"
LEFT_OUT = "Strongbox", "Smoke Bomb", "Sap", "Waylay"


def event(folder, ruled):
    texts = [e.toml for e in recipes() if e.group in GROUPS and "event_rules" not in e.toml]
    toml, chance = "\n".join((*texts, TIMED)), Random(0)
    things = [
        (table, name)
        for table in ("cards", "items")
        for name, keys in tomllib.loads(toml)[table].items()
        if "rules" in keys and name not in LEFT_OUT
    ]
    rows = ["Name,Badge,Chips,Cards,Items" + ",Conditions" * ruled, "World,9999,5,,"]
    for number in range(1, CAST):
        held = chance.sample(things, HELD) if ruled else ()
        cards, items = (";".join(n for t, n in held if t == table) for table in ("cards", "items"))
        rows.append(f"P{number},{number},5,Brawling;Dodge;{cards},{items}" + ",Weary" * ruled)
    return write_event(folder, "\n".join(rows), toml if ruled else "")


class Timed(Table):
    """`keys` has the station's CPU time for each press, from the input to the frames."""

    def __init__(self, folder):
        super().__init__(folder)
        self.set_clock()
        self.rest()
        self.keys, self._spent, step = [], 0, self.daemon.step

        def timed_step():
            start = time.thread_time()
            step()
            self._spent += time.thread_time() - start

        self.daemon.step = timed_step

    def rest(self):
        """A real pause has time for every chore, where one on the fake clock has not."""
        self.wait(200, step=50)
        while self.station.has_chores:
            self.station.do_a_chore()

    def press(self, seat, *keys):
        for key in keys:
            self._spent = 0
            super().press(seat, key)
            self.keys.append(self._spent)


def visit(table, pair):
    """Two newcomers look at their items and fight for a round, with a miss each way."""
    names = f"P{2 * pair + 1}", f"P{2 * pair + 2}"
    table.scan(names[0]).choose("Items").press("*")
    slower, faster = table.start_fight(*names)
    slower.choose("Strike", names[1])
    faster.choose("Strike", names[0])
    faster.bid(0)
    slower.bid(4)
    slower.bid(0)
    faster.bid(4)
    slower.choose("Do nothing")
    faster.choose("End the fight")
    table.rest()
    assert not table.station.is_in_use


def idle_shares(folders, layout):
    """Of stations that idle side by side, so that a slow spell of the machine weighs on both."""
    with ExitStack() as stack:
        commands = ([*CHILD, "run", "", folder, "--station", layout] for folder in folders)
        pids = [stack.enter_context(until(READY, command)) for command in commands]

        def shares(seconds):
            before, start = [*map(cpu_seconds, pids)], time.perf_counter()
            time.sleep(seconds)
            passed = time.perf_counter() - start
            return [
                (cpu_seconds(pid) - cpu) / passed for pid, cpu in zip(pids, before, strict=True)
            ]

        # After a start, a station looks through the cast, records the time, and makes a backup.
        time.sleep(NOTE_SECONDS + FIRST_AFTER_SECONDS)
        for _ in range(15):
            if max(shares(3)) < 0.03:
                break
        return shares(2 * IDLE_SECONDS)


def figures():
    with tempfile.TemporaryDirectory() as scratch:
        folders = [event(Path(scratch, str(ruled)), ruled) for ruled in (True, False)]
        with closing(Timed(folders[0])) as ruled, closing(Timed(folders[1])) as plain:
            for pair in range(PAIRS + 1):
                # By turns, since the second finds its lines drawn already.
                for table in (ruled, plain) if pair % 2 else (plain, ruled):
                    visit(table, pair)
                    if not pair:  # The first visit loads code and fonts.
                        table.keys.clear()
        (layout := Path(scratch, "station.toml")).write_text(TWO_SEATS)
        idle, plain_idle = idle_shares(folders, layout)
    cast = f"{CAST:,} characters with {HELD} ruled things each"
    return [
        *(
            Figure(
                f"Key response, {name}, {cast} (CPU time)",
                f"{ours * 1000:.2f} ms ({ours / theirs:.2f} ×)",
                f"{theirs * 1000:.2f} ms",
                "1.25 × a plain event",
                ours <= 1.25 * theirs,
            )
            for name, of in (("median", median), ("mean", mean))
            for ours, theirs in [(of(ruled.keys), of(plain.keys))]
        ),
        Figure(
            f"Idle CPU with the clock running, {cast}",
            f"{idle:.2%} ({idle / plain_idle:.2f} ×)",
            f"{plain_idle:.2%}",
            "1.25 × a plain event",
            idle <= 1.25 * plain_idle,
        ),
    ]
