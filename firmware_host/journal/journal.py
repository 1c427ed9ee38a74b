"""A station's journal: the one connection that writes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, cast

from msgspec import Struct

from firmware_host.errors import UserError
from firmware_host.event.folder import Event
from firmware_host.event.storage.files import JOURNAL
from firmware_host.journal.backups import Backups
from firmware_host.journal.branches import stranded_scenes
from firmware_host.journal.database import Database
from firmware_host.journal.dues import note_news
from firmware_host.journal.files import Lock, automatic_backups, create_private, stored_run
from firmware_host.journal.format import (
    LARGEST_RECORD,
    Unfit,
    decode_record,
    encode_played,
    encode_record,
)
from firmware_host.journal.history import History, Kept
from firmware_host.journal.index import Index
from firmware_host.journal.last_step import note_last_step
from firmware_host.journal.opening import prepare
from firmware_host.journal.records import Entry, JournalDamaged, Record, StorageError, TooLarge
from firmware_host.journal.topics import subjects
from rules.engine.game_facts import EDITS
from rules.facts import EVERYONE, GmNeeded
from rules.scene import Move, Opening


class Taken(Struct, frozen=True):
    """`clashes` were not stored: each has the id of a record that is held, and other bytes."""

    added: int
    characters: set[str]
    clashes: list[bytes]


class Journal(History):
    """For one thread at a time. `revision` changes whenever anything that can be read does."""

    def __init__(self, event: Event, station_name: str) -> None:
        self.origin = os.urandom(8).hex()
        self.revision = 0
        self.station_name = station_name
        self.game_time: Callable[[], int | None] = lambda: None
        self._depth = 0
        self._uncommitted: set[str] = set()
        self._appended: Record | None = None
        self._kept: dict[str, dict[tuple[str, str], Any]] = {}
        path = event.folder / JOURNAL
        try:
            with ExitStack() as opened:
                opened.callback(Lock(event.folder).close)
                first_facts = prepare(event)
                create_private(path)
                super().__init__(event, Database(path, writable=True))
                opened.callback(self._close_database)
                self._set_up()
                self._index = Index(self)
                self._backups = Backups(self.database)
                opened.callback(self._backups.close)
                if self.last_sequences() and not automatic_backups(event.folder):
                    self._backups.note_change()  # It was just restored, upgraded or copied here.
                if first_facts:
                    self.append(Entry(facts=tuple(first_facts)))
                self._opened = opened.pop_all()
        except StorageError as error:
            raise UserError(f"{path}: {error}. Put that right and start again.") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when the outermost one ends. Raises StorageError."""
        if self.database.found_damage:
            raise self.database.damaged()
        outermost = self._depth == 0
        if not outermost:
            self._require_transaction()
        self.database.run("BEGIN IMMEDIATE" if outermost else "SAVEPOINT nested")
        revision, appended = self.revision, self._appended
        self._depth += 1
        try:
            yield
            self._require_transaction()
            self.database.run("COMMIT" if outermost else "RELEASE nested")
        except BaseException:
            self._appended = appended
            self._roll_back(outermost)
            raise
        else:
            if outermost and self.revision != revision:
                self._backups.note_change()
            if outermost and self._appended and self._appended is not appended:
                note_last_step(self.event.folder, self._appended)
        finally:
            self._depth -= 1
            if outermost:
                self._uncommitted.clear()

    def append(
        self, entry: Entry, played: Iterable[Opening | Move] = (), *, from_afar: bool = False
    ) -> Record:
        """`played` stays at this station. A step `from_afar` is in a scene with no moves here."""
        with self.transaction():
            sequence, counter = self.database.rows(
                "SELECT total(sequence) FILTER (WHERE origin = ?), max(counter) FROM origins",
                self.origin,
            )[0]
            record = Record(
                self.origin,
                int(sequence) + 1,
                (counter or 0) + 1,
                self.station_name,
                entry,
                self._index.precedents(entry),
                self._index.link(entry.scene.id, self.origin, from_afar) if entry.scene else "",
                entry.fell_due.at if entry.fell_due else self.game_time(),
            )
            body = encode_record(record, self.event)
            if len(body) > LARGEST_RECORD:
                raise TooLarge("The change is too large")
            try:
                decode_record(body, self.event)
            except Unfit as fault:
                raise StorageError(f"The change {fault}") from None
            self._announce(self._index.add([(record, body)])[1])
            if entry.scene and not from_afar:
                moves = encode_played(self.event.to_ids(tuple(played)))
                self.database.run("INSERT INTO moves SELECT max(position), ? FROM records", moves)
            self._appended = record
            return record

    def take_in(self, records: Sequence[tuple[Record, bytes]]) -> Taken:
        """Stores other stations' records, each with its bytes. Repeats change nothing."""
        with self._without_waiting_for_the_disk(), self.transaction():
            added, changed = self._index.add(records)
            if added:
                self._announce(changed)
                note_news(self.database, added)
        repeats = records if added < len(records) else ()
        return Taken(
            added,
            self.concerned(subjects(changed)),
            [body for record, body in repeats if not self._holds(record, body)],
        )

    def needs(self) -> list[tuple[str, GmNeeded]]:
        return [*super().needs(), *stranded_scenes(self, self.station_name)]

    def kept(self, conflict: str, work_out: Callable[[str], Kept], name: str = "") -> Kept:
        known = self._kept.setdefault(conflict.split(" ", 4)[-1], {})
        if (conflict, name) not in known:
            known[conflict, name] = work_out(conflict)
        return cast(Kept, known[conflict, name])

    def forget_what_is_kept(self) -> None:
        self._kept.clear()

    def remember(self, key: str, text: str) -> None:
        """A small note for this station. Outside a transaction, a power cut may lose it."""
        with self._without_waiting_for_the_disk(), self.transaction():
            self.database.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", key, text)
            self.revision += 1

    def cache(self, statement: str, *values: object) -> None:
        """Stores what can be worked out again. Nothing that can be read changes by it."""
        with self._without_waiting_for_the_disk():
            self.database.run(statement, *values)

    def close(self) -> None:
        self._opened.close()

    def _holds(self, record: Record, body: bytes) -> bool:
        return self.bodies(record.origin, record.sequence, record.sequence, 1)[0][1] == body

    @contextmanager
    def _without_waiting_for_the_disk(self) -> Iterator[None]:
        """For what can be had again, or done without. The next ordinary commit saves it."""
        if self._depth:
            yield
            return
        self.database.run("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.database.run("PRAGMA synchronous = FULL")

    def _set_up(self) -> None:
        self.database.run("PRAGMA journal_mode = WAL")
        self.database.run("PRAGMA synchronous = FULL")
        self.database.run("PRAGMA temp_store = MEMORY")
        self.database.run("PRAGMA cache_size = -1000")
        if stored_run(self.database, self.event) is None:
            self.database.create_tables(self.event.id, self.event.run)

    def _close_database(self) -> None:
        """A reader that closes last leaves the log's files, so a full disk cannot stop a start."""
        with closing(self.database), suppress(StorageError, JournalDamaged):
            self.database.run("PRAGMA wal_checkpoint(TRUNCATE)")
            with closing(Database(self.database.path)) as reader:
                reader.run("PRAGMA user_version")
                self.database.close()

    def _require_transaction(self) -> None:
        # After a full disk SQLite may have rolled back all of it, whatever the caller caught.
        if not self.database.connection.in_transaction:
            raise StorageError("The disk is full or failing")

    def _roll_back(self, outermost: bool) -> None:
        self._changed(self._uncommitted)
        if self.database.connection.in_transaction:
            for statement in (
                ("ROLLBACK",) if outermost else ("ROLLBACK TO nested", "RELEASE nested")
            ):
                self.database.run(statement)

    def _announce(self, changed: list[Record]) -> None:
        self._changed(subjects(changed), min((each.counter for each in changed), default=0))

    def _changed(self, subjects: set[str], from_counter: int = 0) -> None:
        self.revision += 1
        self.changed_from = from_counter
        self._uncommitted |= subjects
        for subject in [*self._kept] if subjects & {EVERYONE, EDITS} else subjects:
            self._kept.pop(subject, None)
        if subjects:
            for watcher in self._watchers:
                watcher(subjects)
