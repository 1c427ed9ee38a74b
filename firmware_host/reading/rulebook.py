"""The rule settings and an event's own cards, items, envelopes, abilities, Secrets and Keys.

An entry's keys are the fields of its class in the rules core, so a new effect needs only a field.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_args, get_origin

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
    return read_rulebook_leniently(top, _at_once)


def _at_once(step: Callable[[], None]) -> None:
    step()


def read_rulebook_leniently(
    top: Entries, attempt: Callable[[Callable[[], None]], object]
) -> Rulebook:
    """Reads each entry through `attempt`, which may note its mistake and carry on."""
    book = Rulebook()

    def read_settings() -> None:
        nonlocal book
        table = top.table("settings")
        book = replace(
            book,
            play=table.choice("play", Play, book.play),
            chip_settings=ChipSettings(**_read_fields(table, ChipSettings)),
            duel_settings=DuelSettings(**_read_fields(table, DuelSettings)),
        )
        table.finish()

    def extend(
        key: str, kind: type[Definition], built_in: tuple[Definition, ...]
    ) -> tuple[Definition, ...]:
        known = {plain(each.name): each for each in built_in}
        written: set[str] = set()

        def read_one(table: Entries, name: str) -> None:
            if not name.strip() or not name.isprintable():
                raise table.error(name, "a name must be visible text on one line. Rename it.")
            if plain(name) in written:
                raise table.error(name, "defined twice, in two spellings. Keep one.")
            written.add(plain(name))
            entry = table.table(name)
            base = known.get(plain(name))
            values = _read_fields(entry, kind, base)
            entry.finish()
            made = replace(base, **values) if base else kind(name.strip(), **values)
            known[plain(name)] = _checked(made, entry, book)

        def read_all() -> None:
            table = top.table(key)
            for name in table:
                attempt(partial(read_one, table, name))

        attempt(read_all)
        return tuple(known.values())

    attempt(read_settings)
    book = replace(book, items=extend("items", Item, book.items))
    return replace(
        book,
        cards=extend("cards", Card, book.cards),
        envelopes=extend("envelopes", Envelope, book.envelopes),
        abilities=extend("abilities", Ability, book.abilities),
        secrets=extend("secrets", Secret, book.secrets),
        keys=extend("keys", Key, book.keys),
    )


def _read_fields(entry: Entries, kind: type[Any], base: object = None) -> dict[str, Any]:
    """The fields that the entry gives. Without a `base`, those with no default are required."""
    return {
        field.name: _read_value(entry, field.name, field.type)
        for field in fields(kind)
        if field.name not in ("name", *_OF_ONE_COPY)
        and (field.name in entry or (field.default is MISSING and base is None))
    }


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
        yield Award(**_read_fields(award, Award))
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
