"""Kills each command that changes an event folder, before each of its file operations in turn."""

import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from firmware_host.event.folder import load_event
from firmware_host.journal.cast import Cast
from firmware_host.journal.database import Database
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.facts import BadgeReissued
from tests.support.journals import ANNIE, BART, play, small_event, wound
from tests.support.preparing import standoff

VERSION_1 = Path(__file__).parents[2] / "formats/version-1/event"
CHANGES = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.truncate")

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def is_killed(command, folder, at):
    """Runs it in a process that kills itself at that operation. SQLite's are its commits."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    operations, plain_run = count(), Database.run

    def operation():
        if next(operations) == at:
            os.kill(os.getpid(), signal.SIGKILL)

    def watch(name, arguments):
        opens_to_write = name == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        # Removing a tree gives names with no folder.
        if (opens_to_write or name in CHANGES) and is_ours(Path(str(arguments[0]))):
            operation()

    def is_ours(path):
        return not path.is_absolute() or path.is_relative_to(folder.parent)

    def run(database, statement, *values):
        if statement.startswith(("COMMIT", "PRAGMA wal_checkpoint", "PRAGMA journal_mode")):
            operation()
        plain_run(database, statement, *values)

    try:
        Database.run = run
        sys.addaudithook(watch)
        command(folder)
        os._exit(0)
    finally:
        os._exit(1)


def state(folder):
    """What a station that starts there finds."""
    event = load_event(folder)
    with closing(Journal(event, "Saloon")) as journal:
        cast = Cast(event, journal)
        people = [(each, cast.edition(each.id)) for each in cast.everyone()]
        return event.id, event.run, people, journal.needs(), journal.open_scenes()


def records_under(home):
    """In every journal, be it in use, archived or set aside. No backup has to stand in."""
    found = set()
    for path in home.rglob("journal.sqlite3"):
        if not any(part.startswith(".") for part in path.relative_to(home).parts):
            with closing(sqlite3.connect(path)) as connection:
                found.update(connection.execute("SELECT body FROM records"))
    return found


def files_left(folder):
    """To pass over kills that left the same. A draft is deleted unread, whatever it holds."""
    paths = (path for path in folder.rglob("*") if ".preparing-" not in str(path.parent))
    return frozenset((path, path.is_file() and path.stat().st_size) for path in paths)


def does(*words):
    def command(folder):
        ran = standoff(*(folder if word is ... else word for word in words))
        assert ran.status == 0, ran.err

    return command


@pytest.fixture
def saloon(event, tmp_path):
    """As a power cut left it, with its last steps in the log alone. It was backed up earlier."""
    play(event, wound(ANNIE, 1))
    standoff("backup", event.folder, "-o", tmp_path / "backup.zip")
    with closing(Journal(event, "Saloon")) as journal:
        journal.append(Entry((*wound(ANNIE, 2).facts, BadgeReissued(BART, 1))))
        return shutil.copytree(event.folder, tmp_path / "saloon")


def restore(saloon, scratch):
    return saloon, does("restore", scratch / "backup.zip", ...)


def new_run(saloon, scratch):
    return saloon, does("new-run", ...)


def merge(saloon, scratch):
    play(small_event(scratch / "jail"), wound(BART, 1), wound(BART, 2))
    return saloon, does("merge", ..., scratch / "jail")


def load(saloon, scratch):
    home = small_event(scratch / "home", "Name,Badge,Cards\nAnnie,101,Roping\nBart,102,").folder
    (home / "roster.csv").rename(home / "roster.txt")
    (home / "event.toml").write_text('[cards.Roping]\ntext = "Yee-haw."')
    does("pack", home, "-o", scratch / "pack")(None)
    return saloon, does("load", scratch / "pack", ...)


def upgrade(saloon, scratch):
    def start(folder):
        Journal(load_event(folder), "Saloon").close()

    load_event(old := shutil.copytree(VERSION_1, scratch / "old"))
    return old, start


@pytest.mark.parametrize("case", [restore, new_run, merge, load, upgrade])
def test_the_play_is_whole_after_a_kill_at_any_file_operation(case, saloon, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # A kill loses nothing that was written.
    original, command = case(saloon, tmp_path)

    def copy(folder, name):
        shutil.rmtree(tmp_path / name, ignore_errors=True)
        return shutil.copytree(folder, tmp_path / name / "event")

    played, before = records_under(copy(original, "try")), state(copy(original, "try"))
    command(folder := copy(original, "try"))
    after, outcomes, seen = state(folder), set(), set()
    for at in count():
        if not is_killed(command, folder := copy(original, "try"), at):
            break
        left = files_left(folder)
        if left in seen and case is not merge:
            continue
        seen.add(left)
        is_over = not list(folder.glob(".unfinished-*/plan.json"))
        repeated = copy(folder, "again")

        found = state(folder)
        assert found in (before, after), at
        assert records_under(folder) >= played and not list(folder.glob(".unfinished-*")), at
        outcomes.add(found == after)

        # Once a new run has all but returned, to repeat the command is to ask for another.
        if not (case is new_run and is_over and found == after):
            command(repeated)
            assert state(repeated) == after and records_under(repeated) >= played, at
    assert outcomes == {before == after, True} and at > 10
