"""Brings in another station's records from a file, as the network would have."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.errors import UserError
from firmware_host.journal.database import Database
from firmware_host.journal.files import JOURNAL, stored_run
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import JournalDamaged, StorageError
from firmware_host.journal.snapshots import extract_journal, is_backup
from firmware_host.sync.intake import CLASH, Intake

_BATCH = 2000


@dataclass
class Merged:
    added: int = 0
    characters: set[str] = field(default_factory=set)
    faults: dict[str, int] = field(default_factory=dict)


def merge(journal: Journal, source: Path) -> Merged:
    """`source` is a backup, a journal file or an event folder. Its moves stay behind."""
    merged = Merged()
    intake = Intake(journal.event, merged.faults)
    try:
        with _opened(source) as database:
            _require_this_run(database, journal, source)
            rows = database.each("SELECT CAST(body AS BLOB) FROM records ORDER BY position")
            while bodies := [body or b"" for (body,) in islice(rows, _BATCH)]:
                taken = journal.take_in(intake.sift(bodies))
                merged.added += taken.added
                merged.characters |= taken.characters
                for body in taken.clashes:
                    intake.set_aside(body, CLASH)
    except JournalDamaged:
        if journal.database.found_damage:
            raise
        raise UserError(
            f"{source}: not a journal, or a damaged one. Make a new copy with `standoff backup`."
        ) from None
    except StorageError as error:
        raise UserError(f"{source}: not merged in full. {error}. Merging twice is safe.") from None
    return merged


def _require_this_run(database: Database, journal: Journal, source: Path) -> None:
    try:
        run = stored_run(database, journal.event)
    except UserError as error:
        raise type(error)(str(error).replace(str(database.path), str(source))) from None
    if run is None:
        raise database.damaged()
    if run != journal.event.run:
        raise UserError(
            f"{source}: holds run {run}, but this station plays run {journal.event.run}."
            " Only records of the same run can be merged."
        )


@contextmanager
def _opened(source: Path) -> Iterator[Database]:
    path = source / JOURNAL if source.is_dir() else source
    if not path.exists():
        raise UserError(f"{path}: no such file. Give a backup, a journal or an event folder.")
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / JOURNAL
        if Path(f"{path}-shm").exists() and Path(f"{path}-wal").exists():
            copy = path  # it may be in use, and then only SQLite can read it whole
        elif is_backup(path):
            extract_journal(path, copy)
        else:
            # SQLite writes beside a journal that it reads, which a stick may not allow.
            for suffix in ("", "-wal"):
                if Path(f"{path}{suffix}").exists():
                    shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        with closing(Database(copy)) as database:
            yield database
