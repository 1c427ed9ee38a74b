"""The first release and this version are given the same files, and the same event to carry on."""

import json
import os
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from rules.facts import Need
from tests.promises import inputs
from tests.support.card_fights import within
from tests.support.crowd import Crowd
from tests.support.preparing import standoff
from tests.support.printed import scanned
from tests.support.table import Table

TIMES = int(os.environ.get("PROMISES_TIMES", 1))
# Run by the first release.
COMMANDS = """
import json, sys
from tests.support.preparing import standoff

ran = [standoff(*words) for words in json.load(sys.stdin)]
json.dump([(each.status, each.out) for each in ran], sys.stdout)
"""
EVENING = """
import pathlib, sys
from tests.support.crowd import Crowd
from tests.support.table import Table, demo_event

seed = int(sys.argv[2])
table = Table(demo_event(pathlib.Path(sys.argv[1])), seed=seed)
crowd = Crowd(table, seed, chaos=0.02)
for _ in range(150):
    crowd.step()
while not any(len(each.characters) > 1 for each in table.station.stage.sessions.values()):
    crowd.step()
print(*table.station.stage.sessions)
table.close()
"""


def python_in(folder, script, *arguments, given=""):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, input=given, text=True)


def differences(first_release, commands):
    """This version may add keys."""
    then = json.loads(python_in(first_release, COMMANDS, given=json.dumps(commands, default=str)))
    assert sum(status == 0 for status, _ in then) >= len(then) / 2
    for words, (status, out) in zip(commands, then, strict=True):
        ran = standoff(*words)
        if ran.status != status:
            yield words, status, ran
        elif "--json" in words and not status:
            said = json.loads(out)
            if (now := within(json.loads(ran.out), said)) != said:
                yield words, said, now


@pytest.mark.parametrize(
    ("command", "name", "make", "count"),
    [
        ("resolve", "fight.json", inputs.fight, 30),
        ("resolve", "duel.json", inputs.duel, 20),
        ("odds", "duel.json", lambda chance: inputs.duel(chance, odds=0.04), 1),
        ("roster", "roster.csv", inputs.roster, 30),
    ],
    ids=["fights", "duels", "odds", "rosters"],
)
def test_both_give_the_same_json_and_status(first_release, tmp_path, command, name, make, count):
    commands = []
    for seed in range(count * TIMES):
        made, path = make(Random(seed)), tmp_path / f"{seed}-{name}"
        path.write_text(made if isinstance(made, str) else json.dumps(made), "utf-8")
        commands.append([command, path, "--json"])
    assert list(differences(first_release, commands)) == []


@pytest.mark.parametrize("seed", range(1 + TIMES // 5))
def test_its_evening_carries_on_here(first_release, tmp_path, seed):
    event, pack, backup, pdf = (tmp_path / each for each in ("event", "pack", "b.zip", "b.pdf"))
    left_open = set(python_in(first_release, EVENING, event, seed).split())
    making = [["pack", event, "-o", pack], ["backup", event, "-o", backup]]
    making.append(["badges", event, "-o", pdf])
    python_in(first_release, COMMANDS, given=json.dumps(making, default=str))
    assert list(differences(first_release, [["export", event, "--json"], ["check", event]])) == []

    assert standoff("restore", backup, tmp_path / "restored").status == 0
    with closing(Table(tmp_path / "restored")) as table:
        sessions, crowd = table.station.game.sessions, Crowd(table, seed)
        assert sessions.keys() == left_open
        for _ in range(2000):
            if sessions.keys() & left_open and not crowd.play_on():
                table.wait(10, step=10)
        assert not sessions.keys() & left_open
        assert Need.FAULT not in [need.need for _, need in table.station.journal.needs()]

    assert standoff("load", pack, tmp_path / "loaded").status == 0
    with closing(Table(tmp_path / "loaded")) as table:
        seated = set()
        for text in scanned(pdf):
            table.scan_text(text)
            seated.update(map(table.station.holder, table.seats))
            table.wait(200, step=50)
        assert seated >= {*table.event.cast, "GM1"}
