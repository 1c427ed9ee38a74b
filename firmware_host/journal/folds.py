"""A character's fold so far, kept in the journal so that a start need not read all their facts.

The index drops one when a record that it should have held comes, goes or is undone.
"""

import dataclasses
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from firmware_host.journal.format import to_json
from firmware_host.journal.history import History
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from rules.cards import Item, Stat, Thing
from rules.character import Character
from rules.engine.thing_facts import Noted
from rules.facts import Fact
from rules.rulebook import Rulebook

FACTS_BETWEEN_KEEPS = 100

_Value = TypeVar("_Value")
_Held = TypeVar("_Held", bound=Thing | Stat)


class SoFar(Struct):
    """A fold up to the counter `through`, which later records can carry on.

    `noted` has the latest time under each key of what counts once.
    `unkept` counts the facts that have been folded since it was last kept.
    """

    character: Character | None
    edition: int
    brought: tuple[Item, ...] = ()
    through: int = 0
    noted: dict[str, int] = {}
    unkept: int = 0

    def may_have_counted(self, fact: Fact) -> bool:
        return (
            isinstance(fact, Noted) and fact.covers > 0 and fact.at <= self.noted.get(fact.key, -1)
        )


def kept_fold(history: History, who: str) -> SoFar | None:
    """It holds only for the files that it was folded on."""
    event = history.event
    rows = history.database.rows("SELECT files, state FROM folds WHERE subject = ?", who)
    if not rows or rows[0][0] != event.fingerprint:
        return None
    try:
        so_far = msgspec.json.decode(rows[0][1], type=SoFar)
    except ValueError:
        return None
    so_far.edition = max(so_far.edition, event.editions.get(who, 0))
    kept, listed = so_far.character, event.cast.get(who)
    if kept and kept.duel and listed and (own := listed.duel):
        secrets, keys = _among(own.secrets, kept.duel.secrets), _among(own.keys, kept.duel.keys)
        sheet = dataclasses.replace(kept.duel, secrets=secrets, keys=keys)
        so_far.character = dataclasses.replace(kept, duel=sheet)
    so_far.character = so_far.character and _sharing(so_far.character, event.rulebook, listed)
    return so_far


def keep_fold(history: History, who: str, so_far: SoFar) -> None:
    """Now and then. What a walk-in brought hangs on later moves, so theirs is not kept."""
    if so_far.unkept >= FACTS_BETWEEN_KEEPS and isinstance(history, Journal) and not so_far.brought:
        so_far.unkept = 0
        row = who, so_far.through, history.event.fingerprint, to_json(so_far)
        with suppress(StorageError):
            history.cache("INSERT OR REPLACE INTO folds VALUES (?, ?, ?, ?)", *row)


def _among(listed: tuple[_Value, ...], kept: tuple[_Value, ...]) -> tuple[_Value, ...]:
    """The roster's own, whose texts can still be translated."""
    return tuple(listed[listed.index(each)] if each in listed else each for each in kept)


def _sharing(kept: Character, rulebook: Rulebook, listed: Character | None) -> Character:
    """Or each character who is read back would hold a copy of every text and rule of theirs."""
    models: dict[str, Any] = {}
    for kind in ("cards", "items", "envelopes", "documents", "conditions", "stats"):
        known = {e.name: e for source in (rulebook, listed) for e in getattr(source, kind, ())}
        models[kind] = tuple(_like(each, known.get(each.name)) for each in getattr(kept, kind))
    event_rules = kept.event_rules and _like(kept.event_rules, rulebook.everyones_rules)
    return dataclasses.replace(kept, event_rules=event_rules, **models)


def _like(kept: _Held, model: _Held | None) -> _Held:
    """Equal to `kept`, and made of the model's parts as far as they are the same."""
    if model is None:
        return kept
    names = (each.name for each in dataclasses.fields(kept))
    own = {name: value for name in names if (value := getattr(kept, name)) != getattr(model, name)}
    return dataclasses.replace(model, **own) if own else model
