"""A record in a few words, for a GM whom it stands in the way of."""

from collections.abc import Iterable

from firmware_host.journal import gm_history
from firmware_host.journal.history import History
from firmware_host.journal.records import Record
from rules.engine.only_once import is_a_time
from rules.engine.thing_facts import Noted
from rules.scene import Beat

_UNTOLD = "A player's choice that is not in the story"


def author(record: Record) -> str:
    """Format 1 did not keep it."""
    return record.entry.action.author if record.entry.action else "a GM"


def told(history: History, record: Record) -> str:
    """What happened, and who did it."""
    if head := gm_history.head_of(history, record):
        return f"{head.entry.correction} (by {author(head)})"
    if mark := record.entry.scene:
        return f"{step_told([record])} (in {mark.title})"
    notes = (fact for fact in record.entry.facts if isinstance(fact, Noted))
    if record.entry.undoes:
        return "something was taken back as stations met again"
    if any(note.covers and is_a_time(note.key) for note in notes):
        return "something fell due by the game clock"
    return f"a player used a card or an item (at {record.station})"


def step_told(records: Iterable[Record]) -> str:
    """In the story's own words, so that it gives away nothing sealed."""
    beats = [beat for record in records for beat in record.entry.story]
    results = [beat for beat in beats if beat.banner]
    return beat_told((results or beats)[0]) if beats else _UNTOLD


def beat_told(beat: Beat) -> str:
    lines = " ".join(beat.lines)
    said = (lines or beat.banner) if beat.banner else f"{beat.title}: {lines}"
    return (beat.gist or said).rstrip(".: ")
