"""Everything that can be read from a journal, without undone records unless it says so."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from firmware_host.event.folder import Event
from firmware_host.journal.database import Database
from firmware_host.journal.format import (
    Unfit,
    decode_fact,
    decode_played,
    decode_record,
    encode_fact,
)
from firmware_host.journal.records import Record, SceneMark, Status, Step, StorageError
from firmware_host.journal.topics import ARRIVAL, ITEM, notice
from rules.cards import Item
from rules.engine.game_facts import EDITS, TimersSetBack
from rules.engine.thing_facts import UsesSpent
from rules.facts import EVERYONE, NOBODY, Arrived, BadgeReissued, Fact, GmNeeded, ItemMoved, Need
from rules.scene import Beat
from rules.touches import is_item, item_subject

UNDONE = "EXISTS (SELECT 1 FROM undone WHERE record = origin || '.' || sequence)"
OVERTAKEN = "EXISTS (SELECT 1 FROM overtaken WHERE record = origin || '.' || sequence)"
LAST_PLAYED_HERE = "scenes.position IN (SELECT position FROM moves)"
IN_ORDER = "ORDER BY counter, origin, sequence"
LATEST_FIRST = "ORDER BY counter DESC, origin DESC, sequence DESC"

_Fact = TypeVar("_Fact", bound=Fact)
Kept = TypeVar("Kept")
FactOrder = tuple[int, str, int, int]
"""Its record's order, and then its place in that record."""


class History:
    def __init__(self, event: Event, database: Database) -> None:
        self.event = event
        self.database = database
        self.changed_from = 0
        self._watchers: list[Callable[[set[str]], None]] = []

    def watch(self, watcher: Callable[[set[str]], None]) -> None:
        """Calls back with the subjects whose facts this connection has changed or rolled back.

        Meanwhile `changed_from` is a counter below which no record has changed.
        """
        self._watchers.append(watcher)

    def record(self, record_id: str) -> tuple[Record, bool] | None:
        """A record, and whether it is undone."""
        origin, _, sequence = record_id.partition(".")
        rows = self.database.rows(
            f"SELECT body, {UNDONE} FROM records WHERE origin = ? AND sequence = ?",
            origin,
            sequence,
        )
        found = ((self._decoded(body), bool(undone)) for body, undone in rows)
        return next((each for each in found if each[0].id == record_id), None)

    def select(self, clauses: str, *values: object) -> list[Record]:
        """The records that a query finds, given from its FROM onward."""
        rows = self.database.rows(f"SELECT body {clauses}", *values)
        return [self._decoded(body) for (body,) in rows]

    def each(self, clauses: str, *values: object) -> Iterator[Record]:
        """The same, for more than should be held at once."""
        rows = self.database.each(f"SELECT body {clauses}", *values)
        return (self._decoded(body) for (body,) in rows)

    def scene_records(self, scene_id: str) -> list[Record]:
        return self.select(f"FROM records WHERE scene = ? AND NOT {UNDONE} {IN_ORDER}", scene_id)

    def story(self, scene_id: str) -> list[Beat]:
        return [beat for record in self.scene_records(scene_id) for beat in record.entry.story]

    def steps(self, scene_id: str) -> list[Step]:
        """What was played at this station, undone steps too. Empty if it went on elsewhere."""
        rows = self.database.rows(
            f"SELECT body, played, {UNDONE} FROM records JOIN moves USING (position)"
            f" WHERE scene = ? AND NOT {OVERTAKEN} AND NOT EXISTS"
            f" (SELECT 1 FROM scenes WHERE id = ? AND NOT {LAST_PLAYED_HERE}) {IN_ORDER}",
            *(scene_id, scene_id),
        )
        try:
            return [
                Step(self._decoded(body), self.event.to_names(decode_played(played)), bool(undone))
                for body, played, undone in rows
            ]
        except Unfit:
            raise StorageError("Its moves cannot be read") from None

    def open_scenes(self) -> list[SceneMark]:
        """Open or paused, oldest first. One that went further elsewhere cannot be resumed here."""
        rows = self.database.rows(
            "SELECT body FROM scenes JOIN records USING (position) WHERE is_open"
            f" AND {LAST_PLAYED_HERE} ORDER BY scenes.counter"
        )
        return [mark for (body,) in rows if (mark := self._decoded(body).entry.scene)]

    def recent_scenes(
        self, limit: int | None, member: str | None = None, here: bool = False
    ) -> list[SceneMark]:
        """Newest first, without those that ended with nothing to tell.

        `member` is a character or their player; `here` means with its moves at this station.
        """
        conditions = ["1"]
        if member is not None:
            conditions.append("id IN (SELECT scene FROM members WHERE member = ?)")
        if here:
            conditions.append(LAST_PLAYED_HERE)
        rows = self.database.each(
            "SELECT (SELECT body FROM records WHERE position = scenes.position) FROM scenes"
            f" WHERE {' AND '.join(conditions)} ORDER BY counter DESC, id DESC",
            *(() if member is None else (member,)),
        )
        told = (
            mark
            for entry in (self._decoded(body).entry for (body,) in rows)
            if (mark := entry.scene)
            and (mark.status is not Status.OVER or entry.story or self.story(mark.id))
        )
        with closing(rows):
            return list(islice(told, limit))

    def needs(self) -> list[tuple[str, GmNeeded]]:
        """What waits for a GM, oldest first, each with the id that dismisses it."""
        rows = self.database.rows("SELECT id, fields FROM needs WHERE is_open ORDER BY counter, id")
        return [
            (each, self._fact(GmNeeded, fields) if fields else self.kept(each, self._conflict))
            for each, fields in rows
        ]

    def kept(self, conflict: str, work_out: Callable[[str], Kept], name: str = "") -> Kept:
        """A journal works it out again only once the conflict's subject has changed."""
        return work_out(conflict)

    def ever_needed(self, need: GmNeeded) -> bool:
        """Whether or not it has been dealt with."""
        _, fields = encode_fact(need)
        return bool(self.database.value("SELECT 1 FROM needs WHERE fields = ?", fields))

    def facts(self, *subjects: str, after: int = 0) -> Iterator[Fact]:
        """In the order that they apply, the same at every station. `after` is a counter."""
        return map(itemgetter(1), self.placed_facts(*subjects, after=after))

    def placed_facts(self, *subjects: str, after: int = 0) -> Iterator[tuple[FactOrder, Fact]]:
        # Each subject is read in the index's order, so nothing has to be sorted.
        of_one = (
            "SELECT kind, fields, counter, origin, sequence, place FROM facts"
            f" WHERE subject = ? AND counter > {after:d} AND NOT {UNDONE}"
        )
        query = f"{' UNION ALL '.join([of_one] * len(subjects))} {IN_ORDER}, place"
        try:
            for row in self.database.each(query, *subjects):
                yield row[2:], self.event.to_names(decode_fact(*row[:2]))
        except Unfit:
            raise self.database.damaged() from None

    def last_counter(self, subject: str) -> int:
        """Of any record with a fact about it, undone or not."""
        return self.database.value("SELECT max(counter) FROM facts WHERE subject = ?", subject) or 0

    def latest_facts(self, subject: str, kind: type[_Fact], limit: int) -> list[_Fact]:
        """Newest first."""
        rows = self.database.rows(
            f"SELECT fields FROM facts WHERE subject = ? AND kind = ? AND NOT {UNDONE}"
            f" {LATEST_FIRST}, place DESC LIMIT ?",
            *(subject, kind.tag, limit),
        )
        return [self._fact(kind, fields) for (fields,) in rows]

    def all_facts(self, kind: type[_Fact]) -> list[_Fact]:
        """In no order. It searches every fact."""
        query = f"SELECT fields FROM facts WHERE kind = ? AND NOT {UNDONE}"
        return [self._fact(kind, fields) for (fields,) in self.database.rows(query, kind.tag)]

    def less_undone_reissues(self, who: str, edition: int) -> int:
        """A restore or a pack writes a reissue into the files, and a GM may undo it after that."""
        query = f"SELECT fields FROM facts WHERE subject = ? AND kind = ? AND {UNDONE}"
        rows = self.database.rows(query, who, BadgeReissued.tag) if edition else ()
        undone = {self._fact(BadgeReissued, fields).edition for (fields,) in rows}
        while edition and edition in undone:
            edition -= 1
        return edition

    def undone_by(self, records: Iterable[Record]) -> list[Record]:
        """Those that they undo, and those that they bring back by undoing an undo."""
        reached: dict[str, Record] = {}
        waiting = [record_id for record in records for record_id in record.entry.undoes]
        while waiting:
            if (record_id := waiting.pop()) not in reached and (found := self.record(record_id)):
                reached[record_id] = found[0]
                waiting += found[0].entry.undoes
        return list(reached.values())

    def concerned(self, changed: set[str]) -> set[str]:
        """The characters behind subjects. An item's move may take it from any earlier holder."""
        items = set(filter(is_item, changed))
        holders = {who for item in items for fact in self.facts(item) for who in fact.parties}
        players = {*self.event.cast, *self.walk_ins()} if changed & {EVERYONE, EDITS} else set()
        return (changed | holders | players) - items - {NOBODY, EVERYONE, EDITS}

    def holder(self, item_id: str) -> str | None:
        """Whom the item's last move gave it to; None if it never moved."""
        move = self.last_move(item_id)
        return move.who if move else None

    def last_move(self, item_id: str) -> ItemMoved | None:
        rows = self.database.each(
            f"SELECT topic, fields FROM facts WHERE subject = ? AND kind = ? AND NOT {UNDONE}"
            f" {LATEST_FIRST}, place DESC",
            *(item_subject(item_id), ItemMoved.tag),
        )
        with closing(rows):
            return self._standing_move(rows)

    def last_item_moves(self) -> list[ItemMoved]:
        """The last move of every item that has moved."""
        prefix = item_subject("")
        rows = self.database.each(
            f"SELECT subject, topic, fields FROM facts WHERE subject GLOB ? AND kind = ?"
            f" AND NOT {UNDONE} ORDER BY subject, counter, origin, sequence, place",
            *(f"{prefix}*", ItemMoved.tag),
        )
        by_item = ([row[1:] for row in own] for _, own in groupby(rows, itemgetter(0)))
        return [move for own in by_item if (move := self._standing_move(reversed(own)))]

    def uses(self, item: Item) -> tuple[int, int]:
        """Those that were spent, whoever had the item, and when its cooldown ends."""
        rows = self.database.rows(
            "SELECT cover, origin || '.' || sequence, kind, fields FROM facts"
            f" WHERE subject IN (?, ?) AND kind IN (?, ?) AND NOT {UNDONE} {IN_ORDER}, place",
            *(item_subject(item.id), EVERYONE, UsesSpent.tag, TimersSetBack.tag),
        )
        spent = ready_at = 0
        first_under: dict[str, str] = {}
        for cover, record_id, kind, fields in rows:
            if kind == TimersSetBack.tag:
                ready_at = self._fact(TimersSetBack, fields).ready_at(item.name, ready_at)
            elif not cover or first_under.setdefault(cover, record_id) == record_id:
                spent, ready_at = self._fact(UsesSpent, fields).after(spent, ready_at)
        return spent, ready_at

    def loans(self) -> list[tuple[str, str, int]]:
        """The user, id and minutes of all chips in use, and perhaps of a few more."""
        return self.database.rows("SELECT who, use, minutes FROM loans WHERE may_be_open")

    def walk_ins(self) -> list[str]:
        """Their ids, with those whose arrival was undone."""
        return [who for (who,) in self.database.rows("SELECT id FROM walk_ins")]

    def recall(self, key: str) -> str:
        return self.database.value("SELECT text FROM notes WHERE key = ?", key) or ""

    def last_sequences(self) -> dict[str, int]:
        """The highest sequence number held from each origin."""
        return dict(self.database.rows("SELECT origin, sequence FROM origins"))

    def last_sequence(self, origin: str) -> int:
        return self.database.value("SELECT sequence FROM origins WHERE origin = ?", origin) or 0

    def bodies(self, origin: str, first: int, last: int, limit: int) -> list[tuple[int, bytes]]:
        """Records as they travel, undone ones too, each after its sequence number."""
        return self.database.rows(
            "SELECT sequence, body FROM records WHERE origin = ? AND sequence BETWEEN ? AND ?"
            " ORDER BY sequence LIMIT ?",
            origin,
            first,
            last,
            limit,
        )

    def close(self) -> None:
        self.database.close()

    def _standing_move(self, latest_first: Iterable[Sequence[Any]]) -> ItemMoved | None:
        """Of one item's moves, each as its topic and fields.

        One with no topic may be a second station's copy of what happens once. It counts only if
        the item is still where that station took it from, and no item is made twice.
        """
        standing, doubtful = None, []
        for topic, fields in latest_first:
            move = self._fact(ItemMoved, fields)
            if topic:
                standing = move
                break
            doubtful.append(move)
        for move in reversed(doubtful):
            if not standing or standing.who == move.source != NOBODY:
                standing = move
        return standing

    def _conflict(self, need_id: str) -> GmNeeded:
        _, topic, precedent, _, subject = need_id.split(" ", 4)
        sides = self.database.rows(
            "SELECT DISTINCT origin || '.' || sequence FROM facts"
            f" WHERE subject = ? AND topic = ? AND precedent = ? AND NOT {OVERTAKEN}",
            subject,
            topic,
            precedent,
        )
        stations = [found[0].station for (side,) in sides if (found := self.record(side))]
        who, name = self._named(subject, topic)
        return GmNeeded(who, Need.CONFLICT, notice(topic, name, stations))

    def _named(self, subject: str, topic: str) -> tuple[str, str]:
        """The character that a conflict concerns, and what to call its subject."""
        if topic == ARRIVAL:
            return subject, subject
        if subject in self.event.cast:
            return subject, self.event.cast[subject].name
        named = (NOBODY, "item") if topic == ITEM else (subject, subject)
        for fact in self.facts(subject):
            if isinstance(fact, Arrived):
                named = subject, fact.character.name
            elif isinstance(fact, ItemMoved) and topic == ITEM:
                named = fact.who, fact.item.name
            elif isinstance(fact, UsesSpent) and is_item(subject) and topic != ITEM:
                named = fact.who, self._named(fact.who, topic)[1]
        return named

    def _decoded(self, body: bytes) -> Record:
        try:
            return decode_record(body, self.event)
        except Unfit:
            raise self.database.damaged() from None

    def _fact(self, kind: type[_Fact], fields: bytes) -> _Fact:
        try:
            fact = self.event.to_names(decode_fact(kind.tag, fields))
        except Unfit:
            raise self.database.damaged() from None
        assert isinstance(fact, kind)
        return fact
