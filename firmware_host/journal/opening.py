"""Getting a folder's journal ready: refusing, recovering, upgrading, or moving on to a new run."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from firmware_host.errors import UserError
from firmware_host.event.checking.findings import warn
from firmware_host.event.folder import Event
from firmware_host.event.storage.contents import event_files, write_within
from firmware_host.event.storage.files import (
    JOURNAL,
    SYNC,
    raise_editions,
    write_editions,
    write_run,
)
from firmware_host.event.storage.replacing import finish_interrupted, replacing
from firmware_host.journal import files
from firmware_host.journal.database import Database
from firmware_host.journal.files import SET_ASIDE
from firmware_host.journal.finding import Copy, Found, find_play, play_to_read
from firmware_host.journal.format import FORMAT
from firmware_host.journal.history import History
from firmware_host.journal.records import JournalDamaged, StorageError
from firmware_host.journal.upgrading import copy_upgraded
from rules.facts import NOBODY, BadgeReissued, Fact, GmNeeded, Need

NEW_RUN = "new-run"

_log = logging.getLogger(__name__)


def prepare(event: Event) -> list[Fact]:
    """Leaves this run's journal or none, and gives the facts to begin with. Hold the lock."""
    finish_interrupted(event.folder)
    damaged: set[Path] = set()
    while True:
        found = find_play(event.folder, damaged)
        try:
            notice = _make_usable(event, found)
            break
        except JournalDamaged:
            assert found.best
            damaged.add(found.best.path)
    facts: list[Fact] = [GmNeeded(NOBODY, Need.FAULT, notice)] if notice else []
    if found.best and found.best.label.run < event.run:
        editions = valid_editions(event)
        _archive(event, found.best.label.run, event.run, editions)
        # As facts too, for the stations that never heard of them.
        facts += [BadgeReissued(who, edition) for who, edition in editions.items() if edition]
    return facts


@contextmanager
def read_history(event: Event) -> Iterator[History | None]:
    """This run at one moment, even beside a running station. None if nothing was played."""
    with _read_any_run(event) as history:
        yield history if history and history.event.run == event.run else None


def valid_editions(event: Event) -> dict[str, int]:
    """Of each badge that was reissued, by the files and the journal, whichever run that holds."""
    with _read_any_run(event) as history:
        if not history:
            return dict(event.editions)
        editions = {w: history.less_undone_reissues(w, each) for w, each in event.editions.items()}
        for each in history.all_facts(BadgeReissued):
            editions[each.who] = max(each.edition, editions.get(each.who, 0))
    return editions


def begin_next_run(event: Event) -> Path:
    """Gives the archive."""
    with closing(files.Lock(event.folder)), _explained(event):
        facts = prepare(event)
        warn([fact.text for fact in facts if isinstance(fact, GmNeeded)])
        # It may name a step that was lost, which has now been said.
        (event.folder / files.LAST_STEP).unlink(missing_ok=True)
        return _archive(event, event.run, event.run + 1, valid_editions(event))


def _make_usable(event: Event, found: Found) -> str:
    """Gives the GM's notice, if there is one. Raises JournalDamaged only of the best copy."""
    if best := found.best:
        files.require_event(best.label, best.path, event)
        if best.label.run > event.run:
            raise UserError(
                f"{best.path}: the journal is of run {best.label.run}, but the event folder is of"
                f" run {event.run}. Load the latest pack."
            )
        event = replace(event, run=best.label.run)
    if best and found.is_journal:
        if best.label.format < FORMAT:
            _upgrade(event, best)
        else:
            _check_open_scenes(event, best.path)
    return _recover(event, found) if found.trouble else ""


def _upgrade(event: Event, journal: Copy) -> None:
    """The backup is the old journal itself, in an event folder that the old version can run."""
    _log.info("Upgrading the journal from format %d to %d", journal.label.format, FORMAT)
    with replacing(event.folder, "upgrade") as change:
        _install(event, journal, change.new)
        _copy_definitions(event, change.old)
        change.outgoing = files.journal_files(event.folder)
        change.keep_in(event.folder / SET_ASIDE, "before-upgrade")


def _recover(event: Event, found: Found) -> str:
    """Sets aside what is not to be played on, and gives the GM's notice."""
    notice = f"The journal {found.trouble}."
    with replacing(event.folder, "recovery") as change:
        change.outgoing += found.passed_over
        if not found.is_journal:
            if found.best:
                _install(event, found.best, change.new)
            change.outgoing += filter(Path.exists, files.journal_files(event.folder))
        if not found.best:
            change.outgoing += filter(Path.exists, [event.folder / files.LAST_STEP])
        if change.outgoing:
            aside = change.keep_in(event.folder / SET_ASIDE, "damaged")
            kept = "Backups with more play are" if found.is_journal else "What was left is"
            notice += f" {kept} kept in {SET_ASIDE}/{aside.name}."
    if not found.best:
        return f"{notice} There was no backup, so the cast starts afresh."
    source = "what it still holds" if found.is_journal else "the latest backup"
    return f"{notice} Play goes on from {source}: check the last few fights."


def _install(event: Event, source: Copy, folder: Path) -> None:
    refused = sorted(files.refused_records(event.folder).glob("*.json"))
    copy_upgraded(source, folder / JOURNAL, event, refused)
    _check_open_scenes(event, folder / JOURNAL)


def _check_open_scenes(event: Event, path: Path) -> None:
    with closing(Database(path)) as database:
        History(event, database).open_scenes()


def _archive(event: Event, run: int, next_run: int, editions: dict[str, int]) -> Path:
    """The archive is an event folder itself, so that it can be exported later."""
    folder = event.folder
    with replacing(folder, NEW_RUN if next_run > event.run else "archiving") as change:
        _copy_definitions(replace(event, run=run), change.old)
        raise_editions(change.old, editions)
        if editions:
            write_editions(change.new, editions)
        write_run(change.new, next_run)
        beside = folder / files.BACKUPS, folder / files.LAST_STEP
        change.outgoing = [*files.journal_files(folder), *beside]
        return change.keep_in(folder / files.ARCHIVE, f"run-{run}")


def _copy_definitions(event: Event, target: Path) -> None:
    for name, path in event_files(event.folder).items():
        if name != SYNC:
            write_within(target, name, path.read_bytes())
    write_run(target, event.run)


@contextmanager
def _read_any_run(event: Event) -> Iterator[History | None]:
    """An older format is read from an upgraded copy, since its own version may still use it."""
    with _explained(event), ExitStack() as opened:
        if not (source := play_to_read(event.folder)):
            yield None
            return
        files.require_event(source.label, source.path, event)
        event, path = replace(event, run=source.label.run), source.path
        if source.label.format < FORMAT:
            path = Path(opened.enter_context(TemporaryDirectory())) / JOURNAL
            copy_upgraded(source, path, event)
        database = opened.enter_context(closing(Database(path)))
        database.run("BEGIN")
        yield History(event, database)


@contextmanager
def _explained(event: Event) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        path = event.folder / JOURNAL
        raise UserError(f"{path}: {error}. Check that you may write to its folder.") from None
