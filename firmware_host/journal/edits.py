"""When each part of the event began, and which files a station last started on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from firmware_host.event.folder import Event
from firmware_host.event.identities.ledger import THINGS, Outline, Part
from firmware_host.event.identities.outline import MINUTES, key_of, timers
from firmware_host.journal.history import History
from rules.cards import Condition, Thing
from rules.character import Character
from rules.engine.game_facts import EDITS, Edited, TimersSetBack
from rules.facts import EVERYONE, Fact

# Notes. The stamp is apart, so that a start on the same files reads no outline.
STAMP, OUTLINE = "stamp of the files", "outline of the files"
INFERRED = "inferred of the files"
CONFIRMED = "confirmed"
"""In place of an edit's files: its station has since compared its clock with the others'."""


def started_on(history: History) -> Outline | None:
    """None if this station has not run yet."""
    if noted := history.recall(OUTLINE):
        return msgspec.json.decode(noted, type=Outline)
    first = history.event.ledger.at_upgrade
    return first if first and first.run == history.event.run else None


def edits_in(history: History) -> list[Edited]:
    facts = history.facts(EDITS)
    return [fact for fact in facts if isinstance(fact, Edited) and fact.files != CONFIRMED]


def is_as_it_was(event: Event, edits: Sequence[Edited], owner: str, name: str, at: int) -> bool:
    """Whether this station's files have a thing, and its owner, as the game had them at that time.

    They may be ahead of that, or behind.
    """
    own = max((n for n, each in enumerate(edits) if each.files == event.fingerprint), default=-1)
    keys = {f"{kind}/{event.to_ids.name(name, (kind,))}" for kind in THINGS} if name else {""}
    return not any(
        (who == owner and not key) or (who in (owner, EVERYONE) and key in keys)
        for place, edit in enumerate(edits)
        if (place <= own) is (edit.at >= at)
        for who, key, _ in (*edit.added, *edit.dropped)
    )


class Beginnings:
    """Of what edits have added. Where several stations stored one, the earliest time stands.

    But a station that has been off is behind, so until a time is confirmed, the latest does.
    """

    def __init__(self, event: Event, facts: Iterable[Fact]) -> None:
        self._to_ids = event.to_ids
        stated: dict[Part, int] = {}
        self.confirmed: dict[Part, int] = {}
        for edit in facts:
            for times in (stated, self.confirmed):
                if isinstance(edit, TimersSetBack):
                    times |= {part: min(at, edit.to) for part, at in times.items()}
                for part in edit.dropped if isinstance(edit, Edited) else ():
                    times.pop(part, None)
            if isinstance(edit, Edited):
                # A new station, which names no files, has caught up before it stores anything.
                is_sure = edit.files in (CONFIRMED, "")
                times, best = (self.confirmed, min) if is_sure else (stated, max)
                for part in edit.added:
                    times[part] = best(edit.at, times.get(part, edit.at))
        self._times = stated | self.confirmed

    def applied_to(self, character: Character) -> Character:
        """Nothing falls due for a minute before it was in the event."""
        if not self._times:
            return character
        noted, conditions = dict(character.noted), []
        held: list[tuple[str, Thing]] = [
            (key_of(kind, thing, self._to_ids), thing)
            for kind in ("conditions", "cards", "items", "envelopes")
            for thing in getattr(character, kind)
        ]
        held += [("", character.event_rules)] if character.event_rules else []
        for key, thing in held:
            own = self._latest((character.id, "", ""), (character.id, key, thing.id))
            defined = self._latest(*((EVERYONE, key, each) for each in timers(thing)))
            if timers(thing) and (at := max(own, defined)):
                noted[thing.name] = max(at, noted.get(thing.name, at))
            if isinstance(thing, Condition):
                # One that was given in play has a time of its own.
                since = max(thing.since or own, self._latest((EVERYONE, key, MINUTES)))
                conditions.append(replace(thing, since=since))
        begun = tuple(noted.items()), tuple(conditions)
        if begun == (character.noted, character.conditions):
            return character
        return replace(character, noted=begun[0], conditions=begun[1])

    def _latest(self, *parts: Part) -> int:
        return max((self._times.get(each, 0) for each in parts), default=0)
