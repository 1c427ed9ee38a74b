"""The journal's files in an event folder. They are moved aside, and never written over."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.folder import Event
from firmware_host.journal.database import APPLICATION_ID, IN_USE, OWNER_ONLY, Database, damage_note
from firmware_host.journal.format import FORMAT
from firmware_host.journal.records import JournalDamaged, StorageError

JOURNAL = "journal.sqlite3"
LOCK = "journal.lock"
BACKUPS = "backups"
ARCHIVE = "archive"
SET_ASIDE = "set-aside"
SERVER = "server"


class Lock:
    """SQLite's own file lock, which works on every system and ends with its process."""

    def __init__(self, folder: Path) -> None:
        path = folder / LOCK
        create_private(path)
        try:
            try:
                self._take(path)
            except JournalDamaged:
                path.write_bytes(b"")  # it holds nothing, so whatever is in it can go
                self._take(path)
        except StorageError as error:
            if str(error) != IN_USE:
                raise UserError(f"{path}: {error}. Check that you may write to it.") from None
            raise UserError(
                f"{folder}: a station is already running on this event folder. Stop it first."
            ) from None

    def _take(self, path: Path) -> None:
        self._database = Database(path, writable=True)
        try:
            self._database.run("PRAGMA busy_timeout = 0")
            self._database.run("PRAGMA journal_mode = OFF")
            self._database.run("BEGIN EXCLUSIVE")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()


def create_private(path: Path) -> None:
    # Closing any descriptor of a file drops the process's locks on it, so never open one in use.
    if not path.exists():
        path.touch(OWNER_ONLY)


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_folder(parent: Path, name: str) -> Path:
    """`name`, or else `name-2` and so on."""
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    private_folder(parent)
    return private_folder(next(parent / each for each in names if not (parent / each).exists()))


def move_journal(folder: Path, target: Path) -> None:
    """The log goes first: left behind by a power cut, it would be applied to the next journal."""
    journal = folder / JOURNAL
    for suffix in ("-shm", "-wal", "-journal", ""):
        if (path := folder / f"{JOURNAL}{suffix}").exists():
            path.rename(target / path.name)
    damage_note(journal).unlink(missing_ok=True)


def stored_run(database: Database, event: Event) -> int | None:
    """The run that a journal holds, or None for a blank file. Refuses what is not ours to read."""
    if not database.value("SELECT count(*) FROM sqlite_schema"):
        return None
    if database.value("PRAGMA application_id") != APPLICATION_ID:
        raise database.damaged()
    if database.value("PRAGMA user_version") > FORMAT:
        raise UserError(f"{database.path}: written by a newer Standoff. Upgrade this one.")
    identity = database.rows("SELECT event, run FROM identity")
    if not identity:
        raise database.damaged()
    if identity[0][0] != event.id:
        raise UserError(
            f"{database.path}: this is another event's journal. Use it with that event's folder."
        )
    return int(identity[0][1])


def copy_journal(source: Database, target: Path) -> None:
    """A checked copy, even of a journal in use, that appears whole or not at all."""
    partial = target.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    create_private(partial)
    try:
        with closing(Database(partial, writable=True)) as copy:
            copy.run("PRAGMA journal_mode = OFF")
            for each in (source, copy):
                # Pages pass once. Full caches would take 4 MiB, which the process never gives back.
                each.run("PRAGMA cache_size = -64")
            source.connection.backup(copy.connection)
            # Without a log, the copy can be read from a read-only stick.
            copy.run("PRAGMA journal_mode = DELETE")
            copy.check()
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except sqlite3.Error as error:
        raise source.explain(error) from error
    finally:
        partial.unlink(missing_ok=True)
