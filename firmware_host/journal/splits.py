"""What each side of a split did."""

from collections.abc import Container

from msgspec import Struct

from firmware_host.journal.history import IN_ORDER, LATEST_FIRST, OVERTAKEN, UNDONE, History
from firmware_host.journal.records import Record
from rules.engine.thing_facts import STATS, Paid

CONFLICT = "conflict "
_MOST_PAYMENTS = 50
_LONGEST_SIDE = 200


class Split(Struct, frozen=True):
    """Each side holds the standing records that it wrote about the subject, in order.

    What was written after the stations met again goes on from the side that comes last.
    """

    subject: str
    topic: str
    sides: tuple[tuple[Record, ...], ...]
    undone: tuple[Record, ...]


def split_behind(history: History, need_id: str) -> Split | None:
    """None for any other entry in the GM's queue."""
    if not need_id.startswith(CONFLICT):
        return None
    _, topic, precedent, _, subject = need_id.split(" ", 4)
    return _split(history, subject, topic, precedent)


def open_splits(history: History, subjects: Container[str] | None = None) -> list[Split]:
    """Those that wait for a GM."""
    ids = history.database.rows("SELECT id FROM needs WHERE is_open AND id GLOB 'conflict *'")
    wanted = (each for (each,) in ids if subjects is None or each.split(" ", 4)[-1] in subjects)
    return [split for each in wanted if (split := split_behind(history, each))]


def was_ever_undone(history: History, record: Record) -> bool:
    return bool(history.database.value("SELECT 1 FROM undoings WHERE record = ?", record.id))


def doubtful_purses(history: History) -> list[str]:
    """Those whose stats were changed apart, or by something since undone."""
    return [who for (who,) in history.database.rows("SELECT holder FROM doubtful_purses")]


def payments(history: History, who: str, name: str) -> list[tuple[Record, Paid]]:
    """The latest that they made or got in one stat, newest first, back to their last split."""
    since = history.database.value(
        "SELECT min(counter) AS first FROM facts WHERE subject = ? AND topic = ?"
        " GROUP BY precedent HAVING count(DISTINCT origin) > 1 ORDER BY first DESC",
        *(who, STATS.name),
    )
    records = history.select(
        "FROM records WHERE (origin, sequence) IN (SELECT origin, sequence FROM facts"
        f" WHERE subject = ? AND kind = ? AND counter >= ?) AND NOT {UNDONE}"
        f" {LATEST_FIRST} LIMIT ?",
        *(who, Paid.tag, since or 0, _MOST_PAYMENTS),
    )
    return [
        (record, fact)
        for record in records
        for fact in record.entry.facts
        if isinstance(fact, Paid) and fact.name == name and who in fact.parties
    ]


def is_dismissed(history: History, need_id: str) -> bool:
    query = "SELECT 1 FROM dismissals WHERE need = ? AND record NOT IN undone"
    return bool(history.database.value(query, need_id))


def _split(history: History, subject: str, topic: str, precedent: str) -> Split:
    since = int(precedent.partition("@")[0]) if "@" in precedent else 0
    sides: list[list[str]] = []
    ends: dict[str, list[str]] = {}
    for counter, origin, sequence, follows in history.database.rows(
        "SELECT DISTINCT counter, origin, sequence, precedent FROM facts"
        f" WHERE subject = ? AND counter > ? AND topic = ? AND NOT {OVERTAKEN} {IN_ORDER}",
        *(subject, since, topic),
    ):
        if follows == precedent:
            sides.append(side := [])
        elif (side := ends.pop(follows, [])) == []:
            continue
        side.append(f"{origin}.{sequence}")
        ends[f"{counter}@{origin}"] = side
    held = [[*filter(None, map(history.record, side[:_LONGEST_SIDE]))] for side in sides]
    standing = (tuple(record for record, is_undone in side if not is_undone) for side in held)
    undone = tuple(record for side in held for record, is_undone in side if is_undone)
    return Split(subject, topic, tuple(filter(None, standing)), undone)
