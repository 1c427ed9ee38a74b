"""Whatever happens to a journal's files, play is found again or its loss is told."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.journal.database import sqlite_address
from firmware_host.journal.files import automatic_backups, copy_journal
from firmware_host.journal.format import FORMAT
from firmware_host.journal.journal import Journal
from tests.support.journals import ANNIE, BART, play, small_event, standing, wound, wounds_of
from tests.support.preparing import standoff

JOURNAL = "journal.sqlite3"


def killed(event, target, then=()):
    """A station's folder after a kill. Annie has 1 wound in the file, and 3 in log and backup."""
    play(event, wound(ANNIE, 1))
    with closing(Journal(event, "Saloon")) as journal:
        journal.append(wound(ANNIE, 2))
        copy_journal(journal.database, event.folder / "backups/journal-00000002.sqlite3")
        for entry in then:
            journal.append(entry)
        return shutil.copytree(event.folder, target, ignore=shutil.ignore_patterns("*-shm"))


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[100] ^= 1
    path.write_bytes(data)


MISHAPS = {
    "log deleted": lambda folder: (folder / f"{JOURNAL}-wal").unlink(),
    "bit flipped in the log": lambda folder: flip_a_bit(folder / f"{JOURNAL}-wal"),
    "journal deleted": lambda folder: (folder / JOURNAL).unlink(),
    "journal emptied": lambda folder: (folder / JOURNAL).write_bytes(b""),
}


def started(folder):
    """Annie's wounds, and what the GM is told."""
    with closing(Journal(load_event(folder), "Saloon")) as journal:
        return wounds_of(journal, ANNIE), [need.text for _, need in journal.needs()]


def test_a_kill_alone_troubles_nobody(event, tmp_path):
    assert started(killed(event, tmp_path / "pi", [wound(ANNIE, 1)])) == (4, [])


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_station_goes_on_from_the_backup_that_is_ahead_and_says_so_once(event, tmp_path, mishap):
    MISHAPS[mishap](folder := killed(event, tmp_path / "pi"))
    for _ in range(2):
        wounds, (notice,) = started(folder)
        assert wounds == 3 and "latest backup" in notice


@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_command_uses_that_backup_and_says_so(event, tmp_path, mishap):
    MISHAPS[mishap](folder := killed(event, tmp_path / "pi"))
    jail = small_event(tmp_path / "jail").folder
    export = standoff("export", folder, "--json")
    backup = standoff("backup", folder, "-o", tmp_path / "stick.zip")
    for ran in (export, backup, standoff("merge", jail, folder), standoff("new-run", folder)):
        assert ran.status == 0 and "latest" in ran.err and "backup" in ran.err
    assert json.loads(export.out)["characters"][0]["wounds"] == 3
    assert standoff("restore", tmp_path / "stick.zip", tmp_path / "new").status == 0
    for each in (jail, tmp_path / "new", folder / "archive/run-1"):
        assert standing(each, ANNIE).wounds == 3


def test_steps_that_no_backup_holds_are_told_as_lost(event, tmp_path):
    folder = killed(event, tmp_path / "pi")
    automatic_backups(folder)[0].unlink()
    MISHAPS["log deleted"](folder)
    assert "had lost its last steps" in standoff("export", folder).err
    for _ in range(2):
        wounds, (notice,) = started(folder)
        assert wounds == 1 and "had lost its last steps" in notice


def test_a_step_that_was_rolled_back_is_not_missed(event):
    with closing(Journal(event, "Saloon")) as journal, journal.transaction():
        journal.append(wound(ANNIE, 1))
        with pytest.raises(KeyError), journal.transaction():
            journal.append(wound(ANNIE, 1))
            raise KeyError
    assert started(event.folder) == (1, [])


def test_a_backup_with_play_of_its_own_never_rotates_away(event, tmp_path):
    play(event, wound(ANNIE, 1))
    play(other := small_event(tmp_path / "other"), wound(BART, 2))
    shutil.copy(
        automatic_backups(other.folder)[0], event.folder / "backups/journal-00000002.sqlite3"
    )
    wounds, (notice,) = started(event.folder)
    assert wounds == 1 and "set-aside/damaged" in notice
    assert standoff("merge", event.folder, *event.folder.glob("set-aside/damaged/*")).status == 0
    assert standing(event.folder, BART).wounds == 2


def test_with_nothing_left_no_command_pretends_that_nothing_was_played(event, tmp_path):
    play(event, wound(ANNIE, 1))
    (event.folder / JOURNAL).unlink()
    automatic_backups(event.folder)[0].write_bytes(b"noise" * 1000)
    for ran in (standoff("export", event.folder), standoff("backup", event.folder, "-o", tmp_path)):
        assert ran.status == 2 and "missing" in ran.err
    assert "starts afresh" in started(event.folder)[1][0]
    assert standoff("export", event.folder).status == 0


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"DROP TABLE identity; PRAGMA user_version = {FORMAT + 1}")


def test_a_newer_journal_is_called_newer_by_every_command_and_left_alone(event, tmp_path):
    play(event, wound(ANNIE, 1))
    make_newer(event.folder / JOURNAL)
    before, jail = (event.folder / JOURNAL).read_bytes(), small_event(tmp_path / "jail").folder
    stick = tmp_path / "stick.zip"
    assert standoff("backup", event.folder, "-o", stick).status == 0
    for words in (
        ("export", event.folder),
        ("new-run", event.folder),
        ("merge", jail, event.folder),
        ("merge", jail, stick),
        ("restore", stick, jail),
    ):
        ran = standoff(*words)
        assert ran.status == 2 and "newer Standoff" in ran.err and str(tmp_path) in ran.err
    assert (event.folder / JOURNAL).read_bytes() == before
    assert not (event.folder / "set-aside").exists()


def test_a_newer_automatic_backup_is_not_taken_for_a_damaged_one(event):
    play(event, wound(ANNIE, 1))
    make_newer(backup := automatic_backups(event.folder)[0])
    (event.folder / JOURNAL).unlink()
    with pytest.raises(UserError, match="newer Standoff"):
        started(event.folder)
    assert backup.exists()


def test_a_newer_zip_or_pack_is_called_newer_whatever_it_holds(event, tmp_path):
    with zipfile.ZipFile(tmp_path / "zip", "w") as zipped:
        zipped.comment = b"Standoff backup, format 99"
        zipped.writestr("unheard-of", "")
    with zipfile.ZipFile(tmp_path / "pack", "w") as zipped:
        zipped.writestr("pack.json", '{"format": 99}')
        zipped.writestr("unheard-of", "")
    assert "newer Standoff" in standoff("restore", tmp_path / "zip", event.folder).err
    assert "newer Standoff" in standoff("merge", event.folder, tmp_path / "zip").err
    assert "newer Standoff" in standoff("load", tmp_path / "pack", event.folder).err


def test_sqlite_takes_the_address_of_a_windows_share(tmp_path):
    assert sqlite_address(PureWindowsPath(r"C:\a b\j")) == "file:///C:/a%20b/j"
    assert sqlite_address(PureWindowsPath(r"\\nas\larp\j")) == "file:////nas/larp/j"
    # A share whose server has the name of the first folder is a real path here.
    path = tmp_path / "50% é?#.sqlite3"
    sqlite3.connect(sqlite_address(PureWindowsPath(f"/{path}")), uri=True).close()
    assert path.exists()


def test_a_restored_journal_is_backed_up_before_anything_is_played(event, tmp_path):
    play(event, wound(ANNIE, 2))
    standoff("backup", event.folder, "-o", tmp_path / "backup.zip")
    standoff("restore", tmp_path / "backup.zip", event.folder)
    play(event)
    (event.folder / "journal.sqlite3").unlink()
    assert standing(event.folder, ANNIE).wounds == 2
