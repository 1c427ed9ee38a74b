"""A version 1 event with every kind of fact, move and opening is upgraded with nothing lost."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.event.folder import load_event
from firmware_host.journal import older_formats
from firmware_host.journal.journal import Journal
from tests.support.card_fights import within
from tests.support.journals import bodies_of
from tests.support.preparing import standoff

SAMPLE = Path(__file__).with_name("version-1-every-kind")
SAID = json.loads((SAMPLE / "said.json").read_bytes())


def rows(journal, query):
    with closing(sqlite3.connect(f"{journal.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


def exported(folder, like="export"):
    ran = standoff("export", folder, "--json")
    assert ran.status == 0, ran.err
    return within(json.loads(ran.out), SAID[like])


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE / "event", tmp_path / "event")


def test_the_upgrade_keeps_the_old_journal_and_every_records_bytes(folder):
    original = SAMPLE / "event/journal.sqlite3"
    for _ in range(2):
        with closing(Journal(load_event(folder), "Saloon")) as journal:
            bodies = [body for (body,) in rows(original, "SELECT body FROM records")]
            assert bodies_of(journal) == bodies
            minor = {mark.title for mark in journal.recent_scenes(None) if mark.minor}
            assert {title.partition(":")[0] for title in minor} == {"Check", "No fight"}
    (kept,) = (folder / "set-aside").iterdir()
    assert (kept / "journal.sqlite3").read_bytes() == original.read_bytes()
    assert (kept.name, exported(kept)) == ("before-upgrade", SAID["export"])


def test_an_upgraded_journal_has_the_tables_of_a_new_one(folder, tmp_path):
    standoff("load", SAMPLE / "event.standoff", tmp_path / "new")
    schemas = []
    for each in (folder, tmp_path / "new"):
        with closing(Journal(load_event(each), "Saloon")) as journal:
            schemas.append(set(journal.database.rows("SELECT name, sql FROM sqlite_schema")))
    assert schemas[0] == schemas[1]


def test_commands_that_only_read_leave_it_for_the_old_version(folder, tmp_path):
    assert exported(folder) == SAID["export"]
    assert exported(folder / "archive/run-1", "archive") == SAID["archive"]
    for command in ("backup", "badges"):
        assert standoff(command, folder, "-o", tmp_path / f"{command}.zip").status == 0
    for path in (SAMPLE / "event").rglob("*.sqlite3"):
        assert (folder / path.relative_to(SAMPLE / "event")).read_bytes() == path.read_bytes()
    assert standoff("restore", tmp_path / "backup.zip", tmp_path / "new").status == 0
    assert exported(tmp_path / "new") == SAID["export"]


@pytest.mark.parametrize("source", ["event", "event/journal.sqlite3", "backup.zip"])
def test_it_can_be_merged(folder, tmp_path, source):
    shutil.copy(SAMPLE / "backup.zip", tmp_path)
    assert standoff("load", SAMPLE / "event.standoff", tmp_path / "new").status == 0
    ran = standoff("merge", tmp_path / "new", tmp_path / source)
    assert (ran.status, "Set aside" in ran.out) == (0, False)
    assert exported(tmp_path / "new") == SAID["export"]


def test_a_new_run_archives_it_and_keeps_its_badges(folder):
    assert standoff("new-run", folder).status == 0
    assert exported(folder / "archive/run-2") == SAID["export"]
    assert load_event(folder).editions == {"42": 1, "4196": 1}


def test_an_upgrade_can_rewrite_records_moves_and_tables(folder, monkeypatch):
    def shout(record):
        return record | {"station": record["station"].upper()}

    def bid_nothing(move):
        return (move[0], move[1] | {"chips": 0}) if move[0] == "Dodge" else move

    upgrade = older_formats.Upgrade(shout, bid_nothing, ("INSERT INTO notes VALUES ('a', 'b')",))
    monkeypatch.setitem(older_formats.UPGRADES, 1, upgrade)
    with closing(Journal(load_event(folder), "Saloon")) as journal:
        last = journal.steps(next(iter(SAID["open"])))[-1]
        assert (last.record.station, last.played[0].chips, journal.recall("a")) == (
            "STATION",
            0,
            "b",
        )


def test_items_given_away_stay_single_under_packs_of_a_roster_that_had_no_ledger(folder, tmp_path):
    home = shutil.copytree(SAMPLE / "event", tmp_path / "home")
    for name in ("roster.csv", "event.toml"):
        (home / name).write_bytes((home / name).read_bytes().replace(b"Whiskey", b"Bourbon"))
    standoff("pack", home, "-o", tmp_path / "pack")
    for _ in range(2):
        assert standoff("load", tmp_path / "pack", folder).status == 0
        holders = [c["name"] for c in exported(folder)["characters"] if "Bourbon" in c["items"]]
        assert holders == ["Sherry"]


def test_the_export_lists_what_an_extra_went_off_with(folder):
    left = json.loads(standoff("export", folder, "--json").out)["left_behind"]
    assert left == [{"item": "Bowie Knife", "last_with": "Bandit 1"}]
    assert "Bowie Knife that was last with Bandit 1" in standoff("export", folder).out
