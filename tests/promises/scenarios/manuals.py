"""What an earlier manual showed goes on working, exactly as it was written."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_host.devices.station_reader import read_station_file
from tests.promises.releases import differences, python_in
from tests.support.preparing import write_event
from tests.support.served import Served
from tests.support.table import demo_event

ROOT = Path(__file__).parents[3]
# Run beside a copy of `rules` to which the pattern has been added.
TRIAL = """
import json, pathlib
from tests.formats import shapes
from tests.languages.test_catalogues import left_to_their_authors
from tests.support.preparing import standoff
from tests.support.served import Served
from tests.support.table import Table

trial, said = pathlib.Path("trial"), {"check": standoff("check", "trial").out}
table = Table(trial)
bart, ada = table.scan("Bart"), table.scan("Ada")
ada.choose("Throw hands", "Bart", "Paper")
table.restart()
bart.scan().choose("Rock")
said["is_won"] = bool(table.shows("Ada wins"))
who = table.station.cast.everyone()[0].id
table.close()
with Served(trial) as served:
    gm = served.gm()
    (form,) = gm(f"/gm/api/cast/{who}")["sheets"][-1]["figures"][0]["forms"]
    gm.do(**form["change"] | {"amount": 2, "less": True})
exported = json.loads(standoff("export", trial, "--json").out)
said["marbles"] = [each["marbles"] for each in exported["characters"]]
said["new_shapes"] = sorted(shapes.present_shape() - shapes.snapshot_lines(shapes.format.FORMAT))
said["own_words"] = [ids[0] for _, ids in left_to_their_authors()]
print(json.dumps(said))
"""
OPTIONS = """
import contextlib, re
from firmware_host.cli import COMMANDS, main

for command in COMMANDS:
    print("\\ncommand", command)
    with contextlib.suppress(SystemExit):
        main([command, "--help"])
"""


def examples(release, page, language):
    text = (release / f"docs/{page}.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def options_in(folder):
    helps = python_in(folder, OPTIONS).split("\ncommand ")[1:]
    return {
        (each.split()[0], word)
        for each in helps
        for word in re.findall(r"(?:\[|\| )(-[-\w]+)", each)
    }


def test_every_command_and_option_is_still_there(release):
    then = options_in(release)
    assert ("run", "--virtual") in then
    assert then - options_in(ROOT) == set()


def test_its_station_files_are_read(release, tmp_path):
    files = [*release.glob("hardware/*/station.toml")]
    for number, text in enumerate(examples(release, "station-file", "toml")):
        files.append(tmp_path / f"{number}.toml")
        files[-1].write_text(text, "utf-8")
    assert len(files) > 3 and all(read_station_file(each).seats for each in files)


def test_its_fight_files_give_the_same_results(release, tmp_path):
    files = [*release.glob("tests/cases/*.json")]
    for page in ("fight-files", "duel-files"):
        files.append(tmp_path / f"{page}.toml")
        files[-1].write_text(examples(release, page, "toml")[0], "utf-8")
    commands = [["resolve", each, "--json", "--seed", 1] for each in files]
    assert list(differences(release, commands)) == []


def test_its_cookbook_and_settings_make_events(second_release, tmp_path):
    pages = "cards", "event-reference", "preparing", "network", "languages", "studio"
    settings = [each for page in pages for each in examples(second_release, page, "toml")]
    settings += examples(second_release, "cookbook", "toml")
    roster = "Name,Badge\nAnnie Calloway,1\nBart,2"
    events = [write_event(tmp_path / str(n), roster, each) for n, each in enumerate(settings)]
    assert list(differences(second_release, [["check", each] for each in events])) == []


def test_its_script_plays_the_virtual_table(release, tmp_path, capsys):
    with Served(demo_event(tmp_path / "event")) as served:
        exec(examples(release, "virtual-table", "python")[0].replace("8080", str(served.port)), {})
        assert served.station.game.sessions
    assert "Annie" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(3))
def test_the_example_in_its_manual_plays_a_fight(release, capsys, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(random, "choice", chance.choice)
    monkeypatch.setattr(random, "randint", chance.randint)
    exec(examples(release, "interfaces", "python")[0], names := {})
    assert names["scene"].over and "Bart" in capsys.readouterr().out


def test_its_pattern_for_a_rule_system_is_added_played_and_corrected(second_release, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("hands"))
    shutil.copytree(second_release / "tests/third_system", tmp_path / "tests/third_system")
    manual = (second_release / "docs/adding-a-system.md").read_text("utf-8")
    steps = re.search(r"activate\n(.*?)standoff check trial", manual, re.DOTALL)[1]
    subprocess.run(["sh", "-ec", steps], cwd=tmp_path, check=True)
    shutil.rmtree(tmp_path / "tests")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    said = json.loads(subprocess.check_output([sys.executable, "-c", TRIAL], cwd=tmp_path, env=env))
    assert "2 hand sheets" in said["check"]
    assert (said["is_won"], said["marbles"], said["new_shapes"]) == (True, [3, 0], [])
    assert "Throw hands" in said["own_words"] and "Leave" not in said["own_words"]
