"""The rule settings and an event's own cards, items, envelopes and other definitions.

An entry's keys are the fields of its class in the rules core, so a new effect needs only a field.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import StrEnum
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from firmware_host.errors import UserError
from firmware_host.event.definitions.card_rules import RuleReader
from firmware_host.event.definitions.contests import read_contest, read_throws
from firmware_host.event.definitions.contradictions import check_it_can_start, checked
from firmware_host.event.definitions.dice import read_deck
from firmware_host.event.definitions.places import with_its_lock
from firmware_host.event.entries import Entries
from firmware_host.problems import EVENT_RULES, Code, Problem
from rules.cards import (
    BUILT_IN_CARDS,
    BUILT_IN_ITEMS,
    MOST_OF_A_STAT,
    Card,
    Condition,
    Document,
    Envelope,
    Item,
    Sign,
    Stat,
    Thing,
)
from rules.contests.contest import Contest, Throws
from rules.declaration import Definitions, declarations
from rules.engine.rule import Effect, Rule
from rules.rulebook import Play, Rulebook, find
from rules.words.spelling import plain

# Items come first, since a card can need one.
SHARED = (
    Definitions("items", Item, BUILT_IN_ITEMS),
    Definitions("cards", Card, BUILT_IN_CARDS),
    Definitions("envelopes", Envelope),
    Definitions("documents", Document),
    Definitions("conditions", Condition),
    Definitions("signs", Sign),
    Definitions("stats", Stat),
)
_Read = TypeVar("_Read")
MOST_PROBLEMS = 50
"""Then the reading stops, since the cure for each is sought among all the names."""
_MINUTES = 0, 7 * 24 * 60
_ANY_VALUE = -MOST_OF_A_STAT, MOST_OF_A_STAT
_BOUNDS = {
    "cost_minutes": (0, 24 * 60),
    "cooldown_minutes": _MINUTES,
    "minutes": _MINUTES,
    "uses": (1, 999),
    "seconds": (0, 600),
    "people": (1, 16),
    **dict.fromkeys(("default", "least", "most", "min", "max"), _ANY_VALUE),
}
_KEYS: dict[tuple[type, str], str] = {(Stat, "value"): "default"}
_OTHER_KEYS = {"least": "min", "most": "max"}
# A copy's own fields, and the rules, which are read once every name is known.
_NOT_READ = ("name", "id", "spent", "ready_at", "since", "giver", "rules", "tests")


def read_rulebook(top: Entries) -> Rulebook:
    """Finishes the tables that it reads, but not `top`."""
    problems: list[Problem] = []
    book = read_rulebook_leniently(top, problems)
    if problems:
        raise UserError(problems[0])
    return book


def read_rulebook_leniently(top: Entries, problems: list[Problem]) -> Rulebook:
    """Adds each problem to `problems`, and leaves out as little as it can."""
    reader = _Reader(top, problems)
    book = reader.settings()
    for each in (*SHARED, *(own for system in declarations() for own in system.definitions)):
        book = book.having(each.kind, *reader.extend(each, book))
    book = replace(book, decks=reader.each_of("decks", read_deck))
    book = book.having(Throws, *reader.each_of("throws", read_throws))
    return reader.with_rules(reader.with_contests(book))


def setting_keys() -> list[str]:
    """All that can stand under [settings]."""
    return ["play", *(field.name for kind in _settings_kinds() for field in fields(kind))]


def keys_of(kind: type) -> dict[str, Any]:
    """The type of each key that a definition can have, beside its rules."""
    types = _types(kind).items()
    return {_KEYS.get((kind, name), name): each for name, each in types if name not in _NOT_READ}


def bounds_of(key: str) -> tuple[int, int]:
    return _BOUNDS.get(key, (0, 99))


def _settings_kinds() -> list[type[Any]]:
    return [system.settings for system in declarations() if system.settings]


class _Reader:
    def __init__(self, top: Entries, problems: list[Problem]) -> None:
        self._top, self._problems = top, problems
        self._ruled: dict[tuple[type, str], Entries] = {}

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._problems += error.problems
            if len(self._problems) == MOST_PROBLEMS:
                cure = "Mend these, and check again."
                self._problems.append(
                    Problem(self._top.place, "there may be more problems.", cure, Code.OVER_LIMIT)
                )

    @property
    def _has_had_enough(self) -> bool:
        return len(self._problems) >= MOST_PROBLEMS

    def settings(self) -> Rulebook:
        book = Rulebook()
        with self._noting():
            table = self._top.table("settings")
            with self._noting():
                book = replace(book, play=_play(table))
            for kind in _settings_kinds():
                book = book.having(kind, kind(**self._fields(table, kind)))
            table.finish()
        return book

    def extend(self, definitions: Definitions, book: Rulebook) -> tuple[Any, ...]:
        """Those that are built in, changed and added to by the file's."""
        if definitions.kind is Card and book.play == Play.CONTESTS:
            kept = (c for c in BUILT_IN_CARDS if not (c.chips_count_for or c.acts_first))
            definitions = definitions._replace(built_in=tuple(kept))
        own = self.each_of(
            definitions.table, partial(self._one, definitions=definitions, book=book)
        )
        every = (*definitions.built_in, *filter(None, own))
        return tuple({plain(each.name): each for each in every}.values())

    def each_of(self, key: str, read: Callable[[Entries, str], _Read]) -> tuple[_Read, ...]:
        found, written = [], set()
        with self._noting():
            table = self._top.table(key)
            for name in table:
                if self._has_had_enough:
                    break
                with self._noting():
                    place = table.place.inside(name)
                    if not name.strip() or not name.isprintable():
                        cause = "a name must be visible text on one line."
                        raise UserError.at(place, cause, "Rename it.")
                    if plain(name) in written:
                        cause = "defined twice, in two spellings."
                        raise UserError.at(place, cause, "Keep one.", Code.DUPLICATE)
                    written.add(plain(name))
                    found.append(read(table.table(name), name.strip()))
        return tuple(found)

    def with_contests(self, book: Rulebook) -> Rulebook:
        reader = RuleReader(book)

        def read(entry: Entries, name: str) -> Contest:
            """Even with a problem, so that a rule is not blamed for naming it."""
            self._ruled[Contest, name] = entry
            with self._noting():
                return read_contest(entry, name, book, reader)
            return Contest(name)

        return book.having(Contest, *self.each_of("contests", read))

    def with_rules(self, book: Rulebook) -> Rulebook:
        if not (self._ruled or EVENT_RULES in self._top):
            return book
        reader = RuleReader(book)

        def rules(owner: Entries, key: str) -> tuple[Rule, ...]:
            found = []
            with self._noting():
                for entry in reader.entries(owner, key):
                    with self._noting():
                        found.append(reader.rule(entry))
            return tuple(found)

        def ruled(thing: Thing) -> Thing:
            if not self._has_had_enough and (entry := self._ruled.get((type(thing), thing.name))):
                thing = replace(thing, rules=rules(entry, "rules"))
                with self._noting():
                    check_it_can_start(thing, entry)
                if isinstance(thing, Envelope):
                    with self._noting():
                        gifts = (reader.thing_named(entry, "gives", name) for name in thing.gives)
                        thing = replace(thing, gives=tuple(gifts))
                elif isinstance(thing, Sign):
                    with self._noting():
                        thing = with_its_lock(thing, entry, reader)
            return thing

        for kind in (Item, Card, Envelope, Condition, Sign, Contest):
            book = book.having(kind, *map(ruled, book.defined(kind)))
        return self._offering(replace(book, event_rules=rules(self._top, EVENT_RULES)))

    def _offering(self, book: Rulebook) -> Rulebook:
        """A contest that a rule starts, or that is for a round, is in no menu unless it says so."""
        started = {r.what for thing in book.things for r in thing.rules if r.do is Effect.CONTEST}
        contests = (
            each
            if "offered" in self._ruled.get((Contest, each.name), ())
            else replace(each, offered=each.name not in started and each.priority is None)
            for each in book.defined(Contest)
        )
        return book.having(Contest, *contests)

    def _one(self, entry: Entries, name: str, definitions: Definitions, book: Rulebook) -> Any:
        """Even with problems, if it can be made, so that the roster is not blamed for naming it."""
        earlier = len(self._problems)
        kind, base = definitions.kind, find(name, definitions.built_in)
        values = self._fields(entry, kind, base)
        is_ruled = (
            issubclass(kind, Thing)
            and kind is not Document
            and ("rules" in entry or "gives" in values)
        )
        is_ruled |= kind is Sign and "if" in entry
        with self._noting():
            entry.finish()
        if not base and not values.keys() >= _required(kind):
            return None
        made = replace(base, **values) if base else kind(name.strip(), **values)
        if is_ruled:
            self._ruled[kind, made.name] = entry
        if len(self._problems) == earlier:
            with self._noting():
                if definitions.fixed and base not in (None, made):
                    cause = f"a built-in {definitions.noun} cannot be changed."
                    raise entry.error("", cause, "Give yours a new name.")
                made = checked(made, entry, book)
        return made

    def _fields(self, entry: Entries, kind: type, base: object = None) -> dict[str, Any]:
        """The fields that the entry gives. Without a `base`, some are required."""
        values = {}
        for field, wanted in _types(kind).items():
            key = _KEYS.get((kind, field), field)
            if kind is Stat and key not in entry:
                key = _OTHER_KEYS.get(key, key)
            if field not in _NOT_READ and (key in entry or (not base and key in _required(kind))):
                with self._noting():
                    values[field] = _read_value(entry, key, wanted)
        return values


@cache
def _types(kind: type) -> dict[str, Any]:
    if kind is Document:
        return {"file": str, "text": str, "keywords": tuple[str, ...]}
    if issubclass(kind, Thing):
        return {field.name: field.type for field in fields(kind)}
    return get_type_hints(kind)


def _play(table: Entries) -> Play | str:
    names = [*(system.name for system in declarations()), Play.BOTH]
    written = table.text("play", Play.BOTH)
    if not (name := next((each for each in names if plain(each) == plain(written)), None)):
        raise table.error(
            "play",
            f"{written!r} is unknown.",
            f"Use one of: {', '.join(names)}.",
            Code.UNKNOWN_NAME,
        )
    return name


def _required(kind: type[Any]) -> set[str]:
    if kind is Envelope:
        return {"text"}
    if kind is Document:
        return {"file"}
    return {field.name for field in fields(kind) if field.default is MISSING} - {"name"}


def _read_value(entry: Entries, key: str, kind: Any) -> object:
    inner = next(iter(get_args(kind)), kind)
    if get_origin(kind) is tuple:
        if is_dataclass(inner):
            return tuple(_read_tables(entry, key, inner))
        values = entry.texts(key) if inner is str else entry.choices(key, inner)
        return values if key in ("gives", "holds") else tuple(dict.fromkeys(values))
    if issubclass(inner, StrEnum):
        return entry.choice(key, inner)
    if inner is bool:
        return entry.flag(key)
    if inner is int:
        return entry.number(key, *bounds_of(key))
    return entry.text(key).strip()


def _read_tables(entry: Entries, key: str, kind: Any) -> Iterator[object]:
    """Such as a Key's awards. Every field is required."""
    for table in entry.tables(key, kind.__name__.lower()):
        yield kind(**{name: _read_value(table, name, each) for name, each in _types(kind).items()})
        table.finish()
