"""Getting a folder's journal ready: refusing, recovering, or moving on to a new run."""

from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from firmware_host.errors import UserError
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
        facts.extend(reissued_badges(replace(event, run=run)))
        archive(event.folder, run)
    return facts


def open_history(event: Event) -> History | None:
    """Reads beside a running station. None if nothing has been played in this run."""
    path = event.folder / JOURNAL
    if not path.exists():
        return None
    try:
        database = Database(path)
        try:
            if stored_run(database, event) == event.run:
                return History(event, database)
        except BaseException:
            database.close()
            raise
    except StorageError as error:
        raise UserError(f"{path}: {error}. Run this as the user who runs the station.") from None
    database.close()
    return None


def reissued_badges(event: Event) -> list[BadgeReissued]:
    """The latest edition of each badge that was reissued in this run."""
    if not (history := open_history(event)):
        return []
    with closing(history):
        found = (
            fact
            for who in (*event.cast, *history.walk_ins())
            for fact in history.facts(who)
            if isinstance(fact, BadgeReissued)
        )
        return list({fact.who: fact for fact in sorted(found, key=lambda f: f.edition)}.values())


def archive(folder: Path, run: int) -> Path:
    target = files.new_folder(folder / files.ARCHIVE, f"run-{run}")
    if (folder / files.BACKUPS).exists():
        (folder / files.BACKUPS).rename(target / files.BACKUPS)
    files.move_journal(folder, target)
    return target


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
