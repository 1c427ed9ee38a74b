"""Puts other names into facts, moves and rules.

The journal holds each thing's id, which is its first name, and the rules know only the names of
today. So all that is stored passes through a `Renaming` on its way in, and another on its way out.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from firmware_host.event.identities.ledger import CAST, THINGS, Identity, Ledger
from firmware_host.event.identities.things import old_names
from rules.cards import Card, Condition, Document, Envelope, Item, Sign, Stat, Thing, Trigger
from rules.character import Character, ChipsInUse
from rules.contests.contest import Contest
from rules.contests.moves import Plan
from rules.engine import game_facts, thing_facts
from rules.engine.effort_use import UseOpening
from rules.engine.only_once import OPENING
from rules.engine.rule import WHOM, Effect, Moment, Rule, Test
from rules.facts import CardTaken, EnvelopeOpened
from rules.words.message import Message
from rules.words.spelling import plain

_Value = TypeVar("_Value")
_Way = Callable[["Renaming", Any, Any], Any]
"""Takes a field's value and what holds it."""

# Where a name comes without its kind, the likeliest kind has it.
_USED = "cards", "items", "signs", "envelopes", "conditions", "contests"
_HELD = "conditions", "cards", "items", "envelopes", "signs", "contests", "documents"
_STATS = ("stats",)
# The keys of notes. Either may start with whom it came about for.
_OF_A_THING = re.compile(r"((?:\d+/|extra-\w+/)?)(.*?)((?: (?:meets|sees) \S+)?)\Z", re.DOTALL)
_OF_AN_OPENING = re.compile(rf"((?:[^/]+/)?{OPENING})([^/]+)(?:(/(\w+) )([^/]*)(/\d+))?")


class Renaming:
    """`things` has the new name for each old one, by kind. `people` goes by plain names."""

    def __init__(self, things: Mapping[str, Mapping[str, str]], people: Mapping[str, str]) -> None:
        self._exact = things
        self._plain = {
            kind: {plain(old): new for old, new in names.items()} for kind, names in things.items()
        }
        self._people = people
        self.changes_names = bool(people) or any(
            old != new for names in things.values() for old, new in names.items()
        )

    def __call__(self, value: _Value) -> _Value:
        """The very same value if nothing in it changes."""
        if isinstance(value, tuple):
            parts = tuple(map(self, value))
            if all(new is old for new, old in zip(parts, value, strict=True)):
                return value
            return cast(_Value, getattr(value, "_make", tuple)(parts))
        changed = {}
        for name, way in _ways(type(value), self.changes_names):  # type: ignore[arg-type]
            old = getattr(value, name)
            if (new := way(self, old, value)) is not old and new != old:
                changed[name] = new
        return replace(value, **changed) if changed else value  # type: ignore[type-var]

    def name(self, name: str, kinds: Sequence[str]) -> str:
        """Whatever its case or punctuation."""
        for tables, key in ((self._exact, name), (self._plain, plain(name))):
            for kind in kinds:
                if found := tables.get(kind, {}).get(key):
                    return found
        return name

    def word(self, word: Any, kinds: Sequence[str]) -> Any:
        """One that may as well be a keyword, a number or a word of the rules. Or several."""
        if isinstance(word, tuple):
            return tuple(self.word(each, kinds) for each in word)
        if not isinstance(word, str):
            return self(word)
        if word.startswith("-") and kinds == _STATS:
            return f"-{self.word(word[1:], kinds)}"
        names = (self._exact[kind][word] for kind in kinds if word in self._exact.get(kind, ()))
        return next(names, word)

    def person(self, name: str) -> str:
        return name if name in WHOM else self._people.get(plain(name), name)

    def note(self, key: str) -> str:
        if (whole := self.name(key, _HELD)) != key or not self.changes_names:
            return whole
        if parts := _OF_AN_OPENING.fullmatch(key):
            before, envelope, between, tag, named, after = parts.groups("")
            kinds = _STATS if tag in (thing_facts.Paid.tag, thing_facts.StatChanged.tag) else _HELD
            envelope, named = self.name(envelope, ("envelopes",)), self.name(named, kinds)
            return f"{before}{plain(envelope)}{between}{plain(named)}{after}"
        return _OF_A_THING.sub(lambda m: f"{m[1]}{self.name(m[2], _HELD)}{m[3]}", key, count=1)


def to_ids(ledger: Ledger) -> Renaming:
    return Renaming({kind: _ids(ledger.of(kind)) for kind in THINGS}, {})


def to_names(ledger: Ledger) -> Renaming:
    things = {
        kind: {old: each.name for each in ledger.present(kind) for old in each.old_names}
        | {id: name for name, id in _ids(ledger.of(kind)).items()}
        for kind in THINGS
    }
    return Renaming(things, old_names(ledger.of(CAST)))


def from_old_names(ledger: Ledger) -> Renaming:
    """For rules that still say a name which has gone out of use."""
    things = {
        kind: {
            old: each.name
            for gone in [old_names(ledger.of(kind))]
            for each in ledger.present(kind)
            for old in each.old_names
            if plain(old) in gone
        }
        for kind in THINGS
    }
    return Renaming(things, old_names(ledger.of(CAST)))


def _ids(identities: Sequence[Identity]) -> dict[str, str]:
    """By name. Play with one that is gone must not pass to what has its name now."""
    in_use = {plain(each.name) for each in identities if not each.gone}
    return {
        f"{each.name} (old)" if each.gone and plain(each.name) in in_use else each.name: each.id
        for each in identities
    }


def _name(*kinds: str) -> _Way:
    return lambda renaming, value, _: renaming.name(value, kinds)


def _word(*kinds: str) -> _Way:
    return lambda renaming, value, _: renaming.word(value, kinds)


def _person(renaming: Renaming, name: str, _: object) -> str:
    return renaming.person(name)


def _what(renaming: Renaming, what: str, rule: Rule) -> Any:
    if rule.do is Effect.CONTEST:
        return renaming.word(what, ("contests",))
    is_a_number = rule.do in (Effect.ADD, Effect.SET)
    return renaming.word(what, _STATS if is_a_number else (*_HELD, *_STATS))


def _about(renaming: Renaming, about: str, rule: Rule) -> Any:
    if rule.when in (Moment.MINUTE, Moment.EVERY):
        return about
    kinds = _STATS if rule.when is Moment.CHANGED else _HELD
    thing = renaming.word(about, kinds)
    return renaming.person(about) if thing == about and rule.when is not Moment.SEES else thing


def _spent(renaming: Renaming, spent: tuple[tuple[str, int, int], ...], _: object) -> object:
    return tuple((renaming.name(name, _USED), *rest) for name, *rest in spent)


def _noted(renaming: Renaming, noted: tuple[tuple[str, int], ...], _: object) -> object:
    return tuple((renaming.note(key), at) for key, at in noted)


def _switched_off(renaming: Renaming, names: tuple[str, ...], _: object) -> object:
    return tuple(sorted(renaming.word(names, _USED)))


def _uses(renaming: Renaming, name: str, fact: thing_facts.UsesSpent) -> str:
    return renaming.name(name, ("items",) if fact.item else _USED)


_FIELDS: dict[type, dict[str, _Way]] = {
    Card: {"name": _name("cards"), "needs_item": _word("items")},
    Item: {"name": _name("items")},
    Condition: {"name": _name("conditions")},
    Document: {"name": _name("documents")},
    Sign: {"name": _name("signs"), "holds": _word("items")},
    Stat: {"name": _name("stats")},
    Thing: {"name": _name("envelopes")},
    Contest: {"name": _name("contests"), "stake": _word(*_STATS), "winner_picks": _word(*_USED)},
    Plan: {"contest": _name("contests")},
    Envelope: {
        "name": _name("envelopes"),
        "gives": _word(*_HELD),
        "about": lambda r, about, e: r.person(about) if e.opens is Trigger.MEET else about,
    },
    Rule: {
        "what": _what,
        "about": _about,
        "to": _person,
        "amount": _word(*_STATS),
        **dict.fromkeys(("only_with", "without"), _word(*_USED)),
    },
    Test: {
        "has": _word(*_HELD),
        "who": _person,
        **dict.fromkeys(("stat", "at_least", "at_most", "more_than", "less_than"), _word(*_STATS)),
    },
    Character: {
        "name": _person,
        "sustains": lambda r, links, _: tuple(
            (who, r.name(n, ("conditions",))) for who, n in links
        ),
        "opened": lambda r, names, _: tuple(r.name(each, ("envelopes",)) for each in names),
        "spent": _spent,
        "noted": _noted,
        "switched_off": _switched_off,
    },
    ChipsInUse: {"card": _name(*_USED)},
    CardTaken: {"card": _name("cards")},
    EnvelopeOpened: {"envelope": _name("envelopes")},
    thing_facts.EnvelopeTaken: {"name": _name("envelopes")},
    thing_facts.DocumentTaken: {"name": _name("documents")},
    thing_facts.ConditionRemoved: {"name": _name("conditions")},
    thing_facts.StatChanged: {"name": _name("stats")},
    thing_facts.Sustaining: {"name": _name("conditions")},
    UseOpening: {"name": _name(*_USED)},
    thing_facts.Paid: {"name": _name("stats")},
    thing_facts.UsesSpent: {"name": _uses},
    thing_facts.ThingUsed: {"name": _name(*_USED)},
    thing_facts.SwitchedOff: {"name": _name(*_USED)},
    thing_facts.SwitchedOn: {"name": _name(*_USED)},
    thing_facts.Noted: {"key": lambda renaming, key, _: renaming.note(key)},
    game_facts.FellDue: {"key": _name(*_HELD)},
    game_facts.TimersSetBack: {"cooldowns": _spent},
}
# In any rule system's moves and facts.
_ANYWHERE = {
    **dict.fromkeys(("what", "item", "reaction", "withhold", "switched_off"), _word(*_USED)),
    **dict.fromkeys(("stat", "stake", "amount", "times"), _word(*_STATS)),
    "winner_picks": _word(*_USED),
}
_NO_PARTS = str, int, bool, int | None


@cache
def _ways(kind: type, deeply: bool) -> tuple[tuple[str, _Way], ...]:
    """Unless it goes `deeply` it only respells, and a rule needs none of that."""
    if not is_dataclass(kind) or kind is Message or (kind is Rule and not deeply):
        return ()
    own = _FIELDS.get(kind, _ANYWHERE if deeply else {})
    return tuple(
        (each.name, own.get(each.name, lambda renaming, value, _: renaming(value)))
        for each in fields(kind)
        if each.name in own or (deeply and each.type not in _NO_PARTS) or each.type in _FIELDS
    )
