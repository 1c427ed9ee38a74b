"""Getting a folder's journal ready: refusing, recovering, or moving on to a new run."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.files import (
    SYNC,
    definition_files,
    raise_editions,
    write_private,
    write_run,
)
from firmware_host.event.folder import Event
from firmware_host.journal import files
from firmware_host.journal.backups import automatic_backups
from firmware_host.journal.database import Database, damage_note
from firmware_host.journal.files import JOURNAL, stored_run
from firmware_host.journal.history import History
from firmware_host.journal.records import JournalDamaged, StorageError
from rules.facts import NOBODY, BadgeReissued, Fact, GmNeeded, Need

# A larger journal would slow the start. Its automatic backups check it instead.
CHECKED_AT_START = 4_000_000


def prepare(event: Event) -> list[Fact]:
    """Leaves this run's journal or none, and gives the facts to begin with. Hold the lock."""
    facts: list[Fact] = []
    path = event.folder / JOURNAL
    try:
        run = _sound_run(event, path)
    except JournalDamaged:
        facts.append(GmNeeded(NOBODY, Need.FAULT, _recover(event)))
        run = _sound_run(event, path)
    if run is not None and run > event.run:
        raise UserError(
            f"{path}: the journal is of run {run}, but the event folder is of run {event.run}."
            " Load the latest pack."
        )
    if run is not None and run < event.run:
        editions = reissued_badges(event)
        raise_editions(event.folder, editions)
        # As facts too, for the stations that never heard of them.
        facts += [BadgeReissued(who, edition) for who, edition in editions.items()]
        archive(event.folder, run)
    return facts


@contextmanager
def read_history(event: Event) -> Iterator[History | None]:
    """This run at one moment, even beside a running station. None if nothing was played."""
    with _read_any_run(event) as history:
        yield history if history and history.event.run == event.run else None


def reissued_badges(event: Event) -> dict[str, int]:
    """The latest edition of each badge that the journal reissued, whichever run it holds."""
    editions: dict[str, int] = {}
    with _read_any_run(event) as history:
        if history:
            for who in (*event.cast, *history.walk_ins()):
                for fact in history.facts(who):
                    if isinstance(fact, BadgeReissued):
                        editions[who] = max(fact.edition, editions.get(who, 0))
    return editions


def begin_next_run(event: Event) -> Path:
    """Gives the archive. If this is cut short, the next start of a station completes it."""
    with closing(files.Lock(event.folder)):
        prepare(event)
        raise_editions(event.folder, reissued_badges(event))
        write_run(event.folder, event.run + 1)
        return archive(event.folder, event.run)


def archive(folder: Path, run: int) -> Path:
    """The archive is an event folder itself, so that it can be exported later."""
    target = files.new_folder(folder / files.ARCHIVE, f"run-{run}")
    for path in definition_files(folder):
        if path.name != SYNC:
            write_private(target / path.name, path.read_bytes())
    write_run(target, run)
    if (folder / files.BACKUPS).exists():
        (folder / files.BACKUPS).rename(target / files.BACKUPS)
    files.move_journal(folder, target)
    return target


@contextmanager
def _read_any_run(event: Event) -> Iterator[History | None]:
    path = event.folder / JOURNAL
    if not path.exists():
        yield None
        return
    try:
        with closing(Database(path)) as database:
            database.run("BEGIN")
            run = stored_run(database, event)
            yield History(replace(event, run=run), database) if run else None
    except StorageError as error:
        raise UserError(f"{path}: {error}. Check that you may write to its folder.") from None


def _sound_run(event: Event, path: Path) -> int | None:
    run = None
    if path.exists():
        with closing(Database(path)) as database:
            run = stored_run(database, event)
            if run is not None:
                if damage_note(path).exists():
                    raise database.damaged()
                if path.stat().st_size <= CHECKED_AT_START:
                    database.check()
                History(replace(event, run=run), database).open_scenes()
    if run is None and automatic_backups(event.folder):
        raise JournalDamaged(f"{path}: the journal is gone.")
    return run


def _recover(event: Event) -> str:
    """Sets the journal aside and starts from the latest sound backup. Gives the GM's notice."""
    path = event.folder / JOURNAL
    what = "The journal was missing"
    if path.exists():
        aside = files.new_folder(event.folder / files.SET_ASIDE, "damaged")
        files.move_journal(event.folder, aside)
        what = f"The journal was damaged and is kept in {files.SET_ASIDE}/{aside.name}"
    elif path.with_name(f"{JOURNAL}-wal").exists():
        files.move_journal(event.folder, files.new_folder(event.folder / files.SET_ASIDE, "log"))
    for backup in automatic_backups(event.folder):
        with suppress(JournalDamaged), closing(Database(backup)) as database:
            if run := stored_run(database, event):
                History(replace(event, run=run), database).open_scenes()
                files.copy_journal(database, path)
                return f"{what}. Play goes on from the latest backup: check the last few fights."
        backup.rename(files.new_folder(event.folder / files.SET_ASIDE, "backup") / backup.name)
    return f"{what}. There was no backup, so the cast starts afresh."
