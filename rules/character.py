"""A character as they stand, whichever rule system reads them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar, cast

from rules.cards import Card, Envelope, Item
from rules.duel_sheet import HARM_BOXES, DuelSheet

WOUND_LIMIT = 4
MOST_CHIPS = 99

_Trait = TypeVar("_Trait", str, int)


class Condition(StrEnum):
    UP = "up"
    DOWN = "down"
    DEAD = "dead"


class Role(StrEnum):
    PLAYER = "player"
    NPC = "npc"  # a pattern: its badge brings in extras
    EXTRA = "extra"


@dataclass(frozen=True)
class ChipsInUse:
    """Chips that a card's cost keeps unavailable for a while."""

    id: str
    card: str
    chips: int
    minutes: int


@dataclass(frozen=True)
class Character:
    """`chips` is None without a chip sheet, and `duel` is None without a duel sheet.

    Any other rule system keeps its sheet in `traits`, under names of its own.
    """

    id: str
    name: str
    badge: str = ""
    keywords: tuple[str, ...] = ()
    age: str = ""
    role: Role = Role.PLAYER
    chips: int | None = None
    chips_in_use: tuple[ChipsInUse, ...] = ()
    cards: tuple[Card, ...] = ()
    items: tuple[Item, ...] = ()
    envelopes: tuple[Envelope, ...] = ()
    opened: tuple[str, ...] = ()
    wounds: int = 0
    # Kept, not derived: a change of limit only tells at the next wound or healing.
    down_by_wounds: bool = False
    dead: bool = False
    duel: DuelSheet | None = None
    traits: tuple[tuple[str, str | int], ...] = ()

    def trait(self, name: str, usual: _Trait) -> _Trait:
        return cast(_Trait, dict(self.traits).get(name, usual))

    def with_traits(self, **traits: str | int) -> "Character":
        return replace(self, traits=tuple(sorted((dict(self.traits) | traits).items())))

    @property
    def condition(self) -> Condition:
        if self.dead:
            return Condition.DEAD
        if self.down_by_wounds or (self.duel and len(self.duel.harm) >= HARM_BOXES):
            return Condition.DOWN
        return Condition.UP

    @property
    def is_up(self) -> bool:
        return self.condition is Condition.UP

    @property
    def free_chips(self) -> int:
        return max(0, (self.chips or 0) - sum(held.chips for held in self.chips_in_use))

    @property
    def working_cards(self) -> tuple[Card, ...]:
        """One of each card, without those whose item is not carried."""
        carried = {item.name for item in self.items}
        distinct = {card.name: card for card in self.cards}.values()
        return tuple(card for card in distinct if not card.needs_item or card.needs_item in carried)

    @property
    def toughness(self) -> dict[str, int]:
        """What raises the wound limit, by name."""
        sources: tuple[Card | Item, ...] = (*self.working_cards, *self.items)
        return {each.name: each.extra_wound_limit for each in sources if each.extra_wound_limit}

    @property
    def wound_limit(self) -> int:
        return WOUND_LIMIT + sum(self.toughness.values())
