"""A station that starts on changed files stores that, as a step of the game."""

from collections.abc import Iterator, Sequence

import msgspec

from firmware_host.errors import UserError
from firmware_host.event.identities.differences import notices
from firmware_host.event.identities.ledger import Outline, Part
from firmware_host.event.identities.outline import HELD, NUMBER, counting_time, key_of, only_in
from firmware_host.game.edit_times import note_as_unconfirmed, store_edit
from firmware_host.game.forecast import questions
from firmware_host.journal.cast import Cast
from firmware_host.journal.edits import INFERRED, OUTLINE, STAMP, edits_in, started_on
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry, StorageError
from firmware_host.problems import Code
from rules.cards import Card, Condition, Document, Envelope
from rules.engine.game_facts import EDITS, FIRST_FILES, Edited
from rules.engine.thing_facts import ConditionGiven, DocumentGiven, EnvelopeGiven
from rules.facts import CardGiven, Fact
from rules.rulebook import find

_COMPARED = "stamp of the files that were compared with the game's"


def take_up_the_files(journal: Journal, cast: Cast, now: int) -> None:
    """Raises UserError for an edit that leaves play in doubt, or cannot be stored."""
    event = journal.event
    if journal.recall(STAMP) == event.stamp:
        return
    before, after = started_on(journal), event.outline()
    if before and (unsettled := questions(journal, before)):
        raise UserError(*unsettled)
    is_news = before and journal.last_sequences() and _is_news(journal, before, after)
    inferred = notices(before.identities, after.identities) if before else ()
    try:
        with journal.transaction():
            if before and is_news:
                _store_the_edit(journal, cast, before, after, now)
            journal.remember(INFERRED, "\n".join(each.text for each in inferred))
            journal.remember(OUTLINE, msgspec.json.encode(after).decode())
            journal.remember(STAMP, event.stamp)
    except StorageError as error:
        # Without an edit a full disk stops no start. With one, its timers would be backdated.
        if is_news:
            cause = f"{error}, so the edit cannot be stored."
            raise UserError.at(event.folder, cause, "Put that right.", Code.DISK_FULL) from None


def list_the_first_files(journal: Journal) -> None:
    """So that a station which joins later can tell what its own files add."""
    if not journal.last_counter(FIRST_FILES):
        parts = counting_time(journal.event.outline())
        store_edit(journal, Edited(FIRST_FILES, journal.event.fingerprint, 0, parts))


def begin_what_the_game_lacks(journal: Journal, now: int) -> None:
    """For a new station, which had no earlier files of its own to compare. Raises StorageError."""
    event = journal.event
    if journal.recall(_COMPARED) == event.stamp or not journal.last_counter(FIRST_FILES):
        return
    with journal.transaction():
        if added := _unknown_to_the_game(journal):
            # No fingerprint, since an older station has still to store the rest of the edit.
            store_edit(journal, Edited(EDITS, "", now, added))
        journal.remember(_COMPARED, event.stamp)


def _unknown_to_the_game(journal: Journal) -> tuple[Part, ...]:
    first = [each for each in journal.facts(FIRST_FILES) if isinstance(each, Edited)]
    edits = edits_in(journal)
    if journal.event.fingerprint in {each.files for each in (*first, *edits)}:
        return ()
    known = {part for each in (*first, *edits) for part in each.added}
    # In an edit, a character stands for all that their row has.
    latecomers = {who for each in edits for who, key, rule in each.added if not (key or rule)}
    parts = counting_time(journal.event.outline())
    return tuple(part for part in parts if part not in known and part[0] not in latecomers)


def _store_the_edit(
    journal: Journal, cast: Cast, before: Outline, after: Outline, now: int
) -> None:
    added, dropped = _timed(only_in(after, before)), _timed(only_in(before, after))
    store_edit(journal, edit := Edited(EDITS, after.fingerprint, now, added, dropped))
    note_as_unconfirmed(journal, edit)
    for fact in [*_listed_again(journal, cast, added)]:
        journal.append(Entry((fact,)))


def _timed(parts: Sequence[Part]) -> tuple[Part, ...]:
    """A starting number has no time of its own."""
    return tuple(part for part in parts if not part[1].startswith(NUMBER))


def _is_news(journal: Journal, before: Outline, after: Outline) -> bool:
    """Not if another station has already gone on to these files."""
    latest = {edit.files: place for place, edit in enumerate(edits_in(journal))}
    is_stored = latest.get(after.fingerprint, -1) > latest.get(before.fingerprint, -1)
    return before.fingerprint != after.fingerprint and not is_stored


def _listed_again(journal: Journal, cast: Cast, added: Sequence[Part]) -> Iterator[Fact]:
    """What a row has gained is theirs, even if earlier play took one like it from them."""
    event, gained = journal.event, {(who, key) for who, key, _ in added if key}
    for who in dict.fromkeys(who for who, key, _ in added if key):
        if not ((row := event.cast.get(who)) and (held := cast.get(who))):
            continue
        for kind in HELD:
            for thing in getattr(row, kind):
                is_gained = (who, key_of(kind, thing, event.to_ids)) in gained
                if is_gained and not find(thing.name, getattr(held, kind)):
                    yield _gift(who, thing)


def _gift(who: str, thing: Card | Condition | Document | Envelope) -> Fact:
    if isinstance(thing, Condition):
        return ConditionGiven(who, thing)  # With no time of its own, it takes the edit's.
    if isinstance(thing, Document):
        return DocumentGiven(who, thing)
    return CardGiven(who, thing) if isinstance(thing, Card) else EnvelopeGiven(who, thing)
