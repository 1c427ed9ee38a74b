"""The rule settings and an event's own cards, items, envelopes, abilities, Secrets and Keys.

An entry's keys are the fields of its class in the rules core, so a new effect needs only a field.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, replace
from enum import StrEnum
from typing import Any, TypeVar, get_args, get_origin

from firmware_host.errors import UserError
from firmware_host.reading.entries import Entries, suggestion
from rules.cards import Card, Cost, Envelope, Item, Skill, Trigger, Weapon
from rules.duel_sheet import BUILT_IN_ABILITIES, Ability, Award, Key, Secret
from rules.rulebook import ChipSettings, DuelSettings, Play, Rulebook, find, plain

Definition = TypeVar("Definition", Card, Item, Envelope, Ability, Secret, Key)

_HIGHEST = {"cost_minutes": 24 * 60}
_OF_ONE_COPY = ("id", "hidden")
_USUAL_WOUNDS = {Weapon.GUN: 4, Weapon.HAND: 1}


def read_rulebook(top: Entries) -> Rulebook:
    """Finishes the tables that it reads, but not `top`."""
    mistakes: list[str] = []
    book = read_rulebook_leniently(top, mistakes)
    if mistakes:
        raise UserError(mistakes[0])
    return book


def read_rulebook_leniently(top: Entries, mistakes: list[str]) -> Rulebook:
    """Adds each mistake to `mistakes`, and leaves out as little as it can."""
    reader = _Reader(top, mistakes)
    book = reader.settings()
    book = replace(book, items=reader.extend("items", Item, book))
    return replace(
        book,
        cards=reader.extend("cards", Card, book),
        envelopes=reader.extend("envelopes", Envelope, book),
        abilities=reader.extend("abilities", Ability, book),
        secrets=reader.extend("secrets", Secret, book),
        keys=reader.extend("keys", Key, book),
    )


class _Reader:
    def __init__(self, top: Entries, mistakes: list[str]) -> None:
        self._top, self._mistakes = top, mistakes

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except UserError as mistake:
            self._mistakes.append(str(mistake))

    def settings(self) -> Rulebook:
        book = Rulebook()
        with self._noting():
            table = self._top.table("settings")
            with self._noting():
                book = replace(book, play=table.choice("play", Play, book.play))
            book = replace(
                book,
                chip_settings=ChipSettings(**self._fields(table, ChipSettings)),
                duel_settings=DuelSettings(**self._fields(table, DuelSettings)),
            )
            table.finish()
        return book

    def extend(self, key: str, kind: type[Definition], book: Rulebook) -> tuple[Definition, ...]:
        """The book's definitions under `key`, changed and added to by the file's."""
        known: dict[str, Definition] = {plain(each.name): each for each in getattr(book, key)}
        written: set[str] = set()
        with self._noting():
            table = self._top.table(key)
            for name in table:
                with self._noting():
                    if not name.strip() or not name.isprintable():
                        raise table.error(
                            name, "a name must be visible text on one line. Rename it."
                        )
                    if plain(name) in written:
                        raise table.error(name, "defined twice, in two spellings. Keep one.")
                    written.add(plain(name))
                    if made := self._one(table.table(name), name, kind, known, book):
                        known[plain(name)] = made
        return tuple(known.values())

    def _one(
        self,
        entry: Entries,
        name: str,
        kind: type[Definition],
        known: dict[str, Definition],
        book: Rulebook,
    ) -> Definition | None:
        """Even with mistakes, if it can be made, so that the roster is not blamed for naming it."""
        earlier = len(self._mistakes)
        base = known.get(plain(name))
        values = self._fields(entry, kind, base)
        with self._noting():
            entry.finish()
        if not base and not values.keys() >= _required(kind):
            return None
        made = replace(base, **values) if base else kind(name.strip(), **values)
        if len(self._mistakes) == earlier:
            with self._noting():
                made = _checked(made, entry, book)
        return made

    def _fields(self, entry: Entries, kind: type[Any], base: object = None) -> dict[str, Any]:
        """The fields that the entry gives. Without a `base`, some are required."""
        values = {}
        for field in fields(kind):
            if field.name not in ("name", *_OF_ONE_COPY) and (
                field.name in entry or (not base and field.name in _required(kind))
            ):
                with self._noting():
                    values[field.name] = _read_value(entry, field.name, field.type)
        return values


def _required(kind: type[Any]) -> set[str]:
    return {field.name for field in fields(kind) if field.default is MISSING} - {"name"}


def _read_value(entry: Entries, key: str, kind: Any) -> object:
    inner = next(iter(get_args(kind)), kind)
    if get_origin(kind) is tuple:
        if inner is Award:
            return tuple(_read_awards(entry, key))
        values = entry.texts(key) if inner is str else entry.choices(key, inner)
        return tuple(dict.fromkeys(values))
    if issubclass(inner, StrEnum):
        return entry.choice(key, inner)
    if inner is bool:
        return entry.flag(key)
    if inner is int:
        return entry.number(key, 0, _HIGHEST.get(key, 99))
    return entry.text(key).strip()


def _read_awards(entry: Entries, key: str) -> Iterator[Award]:
    for award in entry.tables(key, "award"):
        yield Award(award.number("xp", 0, 99), award.text("deed").strip())
        award.finish()


def _checked(made: Any, entry: Entries, book: Rulebook) -> Any:
    """Refuses fields that contradict each other, and fills in those that follow from others."""
    match made:
        case Card():
            return _checked_card(made, entry, book)
        case Item(weapon=None) if made.wounds:
            raise entry.error("wounds", 'only a weapon does wounds. Add weapon = "gun" or "hand".')
        case Item(weapon=Weapon() as weapon) if "wounds" not in entry:
            return replace(made, wounds=_USUAL_WOUNDS[weapon])
        case Envelope(opens=Trigger.MEET | Trigger.KEYWORD, about=""):
            raise entry.error("about", "missing. Give the name or keyword that opens it.")
        case Envelope(opens=Trigger.START | Trigger.GM) if made.about:
            raise entry.error("about", 'has no effect. Add opens = "meet" or "keyword".')
        case Ability() if find(made.name, BUILT_IN_ABILITIES) not in (None, made):
            raise entry.error("", "a built-in ability cannot be changed. Give yours a new name.")
    return made


def _checked_card(card: Card, entry: Entries, book: Rulebook) -> Card:
    if Skill.DODGE in card.acts_first:
        raise entry.error("acts_first", "dodging has no turn. Use shoot, strike or grab.")
    if card.cost and not card.cost_chips:
        raise entry.error("cost_chips", "a cost needs a number of chips. Write 1 or more.")
    if card.cost_chips and not card.cost:
        raise entry.error("cost", f"missing. Use one of: {', '.join(Cost)}.")
    if card.cost_minutes and card.cost is not Cost.USE:
        raise entry.error("cost_minutes", 'only used chips come back. Write cost = "use".')
    if card.cost is Cost.USE and not card.cost_minutes:
        raise entry.error("cost_minutes", "say how long the chips stay in use. Write 1 or more.")
    if not card.needs_item:
        return card
    item = find(card.needs_item, book.items)
    if item is None:
        cure = suggestion(card.needs_item, (each.name for each in book.items))
        raise entry.error("needs_item", f"{card.needs_item!r} is not under [items]. {cure}")
    return replace(card, needs_item=item.name)
