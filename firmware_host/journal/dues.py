"""What is read from a journal about things that fell due by the clock."""

from collections.abc import Iterator

from msgspec import Struct

from firmware_host.journal.database import Database
from firmware_host.journal.format import decode_fact
from firmware_host.journal.history import IN_ORDER, LATEST_FIRST, UNDONE, History
from firmware_host.journal.records import Record
from rules.engine.game_facts import (
    CLOCK,
    FellDue,
    RecordsHeld,
    TimersSetBack,
    due_subject,
    holder_subject,
)
from rules.facts import Fact, GmNeeded

NEWS = "first position not looked back on"
_AT = "coalesce(json_extract(CAST(body AS TEXT), '$.at'), 0)"
_UNDOES = "json_extract(CAST(body AS TEXT), '$.undoes') IS NOT NULL"
_OWNER = (
    f"CASE json_extract(CAST(body AS TEXT), '$.facts[#-1][0]') WHEN '{FellDue.tag}'"
    " THEN json_extract(CAST(body AS TEXT), '$.facts[#-1][1].owner') END"
)
_MOST_LOOKED_AT = 100


class Place(Struct, frozen=True, order=True):
    """Of a record, in the order of all records."""

    counter: int
    origin: str
    sequence: int

    @property
    def id(self) -> str:
        return f"{self.origin}.{self.sequence}"


class Dated(Struct, frozen=True):
    """A fact, the `number`th of its record, with the time of that and any record that undoes it.

    `owner` is whom it fell due for, if it did.
    """

    at: int
    owner: str | None
    place: Place
    number: int
    fact: Fact
    is_undone: bool
    undoer: str

    @property
    def turn(self) -> tuple[int, bool, str, Place]:
        """At one second, what falls due comes first, in the order of its owners."""
        return self.at, self.owner is None, self.owner or "", self.place


def note_news(database: Database, added: int) -> None:
    """The newest records came from other stations."""
    first = "SELECT ?, max(position) + 1 - ? FROM records"
    database.run(f"INSERT OR IGNORE INTO notes {first}", NEWS, added)


def take_news(history: History, most: int) -> list[Record]:
    """Records since the first that came from another station. Call it inside a transaction."""
    database, first = history.database, int(history.recall(NEWS))
    database.run("UPDATE notes SET text = ? WHERE key = ?", first + most, NEWS)
    last = "SELECT max(position) FROM records"
    database.run(f"DELETE FROM notes WHERE key = ? AND ? > ({last})", NEWS, first + most)
    return history.select("FROM records WHERE position BETWEEN ? AND ?", first, first + most - 1)


def time_before_the_news(history: History) -> int:
    """That of the last record which came before other stations' latest."""
    query = f"SELECT {_AT} FROM records WHERE position < ? ORDER BY position DESC LIMIT 1"
    return history.database.value(query, int(history.recall(NEWS) or 2**53)) or 0


def due_after(history: History, at: int) -> Iterator[tuple[FellDue, Place]]:
    """All that stands and fell due later than that, by time."""
    rows = history.database.rows(
        "SELECT fields, counter, origin, sequence FROM facts"
        f" WHERE subject > ? AND subject < ? AND kind = ? AND NOT {UNDONE} ORDER BY subject",
        *(due_subject(at), due_subject(10**10 - 1), FellDue.tag),
    )
    for fields, *place in rows:
        if isinstance(fact := history.event.to_names(decode_fact(FellDue.tag, fields)), FellDue):
            yield fact, Place(*place)


def has_setting(history: History, setting_id: str) -> bool:
    """Undone or not."""
    query = (
        "SELECT 1 FROM facts WHERE subject = ? AND json_extract(CAST(fields AS TEXT), '$.id') = ?"
    )
    return bool(history.database.value(query, CLOCK, setting_id))


def held_by(history: History, origin: str, counter: int = 2**53) -> dict[str, int]:
    """The last sequence number of each other origin that this one said it had, by that counter."""
    fields = history.database.value(
        f"SELECT fields FROM facts WHERE subject = ? AND counter <= ? {LATEST_FIRST} LIMIT 1",
        *(holder_subject(origin), counter),
    )
    fact = fields and decode_fact(RecordsHeld.tag, fields)
    return dict(fact.sequences) if isinstance(fact, RecordsHeld) else {}


def earliest_after(history: History, origin: str, sequence: int) -> int:
    """A time before which an origin's later records change nothing. It errs on the early side."""
    count, earliest = history.database.rows(
        f"SELECT count(*), min(CASE WHEN {_UNDOES} THEN -1 ELSE {_AT} END) FROM"
        " (SELECT body FROM records WHERE origin = ? AND sequence > ? LIMIT ?)",
        *(origin, sequence, _MOST_LOOKED_AT),
    )[0]
    return int(earliest) if 0 < count < _MOST_LOOKED_AT else -1


def earliest_play_after(history: History, origin: str, sequence: int) -> int | None:
    """The time of the first of an origin's later records that no other station could foresee."""
    is_about_someone = (
        "EXISTS (SELECT 1 FROM json_each(CAST(body AS TEXT), '$.facts')"
        " WHERE json_extract(value, '$[0]') != ? AND json_extract(value, '$[1].who') NOT GLOB ?)"
    )
    goes_back = f"(is_correction AND {_UNDOES} OR instr(body, ?))"
    set_back = f'["{TimersSetBack.tag}"'.encode()
    earliest: int | None = history.database.value(
        f"SELECT min(CASE WHEN {goes_back} THEN -1 ELSE {_AT} END) FROM records"
        " WHERE origin = ? AND sequence > ?"
        f" AND {_OWNER} IS NULL AND ({goes_back} OR {is_about_someone})",
        *(set_back, origin, sequence, set_back, GmNeeded.tag, f"{CLOCK}*"),
    )
    return earliest


def dated(history: History, subject: str) -> list[Dated]:
    """Undone facts too."""
    undoer = (
        "SELECT undoer FROM undoings WHERE record = origin || '.' || sequence"
        " AND undoer NOT IN undone"
    )
    rows = history.database.rows(
        f"SELECT {_AT}, {_OWNER}, counter, origin, sequence, place, kind, fields,"
        f" {UNDONE}, ({undoer})"
        " FROM facts JOIN records USING (counter, origin, sequence)"
        f" WHERE subject = ? {IN_ORDER}, place",
        subject,
    )
    named = history.event.to_names
    return [
        Dated(
            at,
            owner,
            Place(*place),
            number,
            named(decode_fact(kind, fields)),
            bool(undone),
            by or "",
        )
        for at, owner, *place, number, kind, fields, undone, by in rows
    ]
