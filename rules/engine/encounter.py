"""Who is in a fight under any rule system, and what lasts only as long as it does."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, replace
from enum import Enum, auto
from functools import cached_property
from typing import Generic, Self, TypeVar

from rules.cards import Condition
from rules.character import Character
from rules.engine.occasion import ThingKey
from rules.engine.rule import Per
from rules.engine.secrets import as_others_know
from rules.frozen import frozen
from rules.names import short_names
from rules.rulebook import NO_STOCK, Stock
from rules.scene import Opening


class Presence(Enum):
    ARRIVING = auto()
    PRESENT = auto()
    FLED = auto()
    OUT = auto()  # dead, or removed by a GM


@frozen
class RoundEffect(Condition):
    """An `always` rule until the round ends, from a thing of `owner`'s. No test can find it."""

    owner: str = ""


@frozen
class Fighter:
    """`rounds_had` counts the rounds that each of their conditions has lasted."""

    character: Character
    presence: Presence = Presence.PRESENT
    rounds_had: tuple[tuple[str, int], ...] = ()
    round_effects: tuple[RoundEffect, ...] = ()
    # The rest lasts one round. `used` counts chips, and `guard` takes their hits.
    used: int = 0
    grabbed_by: tuple[str, ...] = ()
    guard: str = ""

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def is_present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def is_involved(self) -> bool:
        return self.presence in (Presence.PRESENT, Presence.ARRIVING)

    @property
    def can_act(self) -> bool:
        return self.is_present and self.character.is_up

    def next_round(self) -> Self:
        return type(self)(self.character, Presence.PRESENT, self.rounds_had, self.round_effects)


AnyFighter = TypeVar("AnyFighter", bound=Fighter)


@frozen
class Encounter(Generic[AnyFighter]):
    """People who merely stand together are one too, which `is_a_fight` tells apart.

    Those who left in an earlier round are `gone`, so that a round's cost does not grow with them.
    `clock` is the game clock. Rules read `now`, which follows it only while nobody is being asked,
    so that no question changes under a player's hand. `key` and `serial` make new ids.
    """

    fighters: tuple[AnyFighter, ...]
    stock: Stock = NO_STOCK
    now: int = 0
    key: str = ""
    _: KW_ONLY
    is_a_fight: bool = True
    round: int = 0
    gone: tuple[AnyFighter, ...] = ()
    clock: int = 0
    serial: int = 0
    spent: tuple[tuple[ThingKey, Per], ...] = ()

    def __getitem__(self, who: str) -> AnyFighter:
        return self._by_id[who]

    def __contains__(self, who: str) -> bool:
        return who in self._by_id

    def in_order(self, fighters: Iterable[AnyFighter]) -> tuple[AnyFighter, ...]:
        """That in which rules find them."""
        return tuple(fighters)

    def having(self, fighter: AnyFighter) -> Self:
        everyone = self._by_id | {fighter.id: fighter}
        was = self._by_id.get(fighter.id)
        if was is None or _listed(was.character) != _listed(fighter.character):
            return replace(self, fighters=self.in_order(everyone.values()))
        after = replace(self, fighters=tuple(everyone.values()))
        vars(after)["_by_id"] = everyone  # These two need no working out again.
        if "names" in vars(self):
            vars(after)["names"] = self.names
        return after

    @cached_property
    def without_secrets(self) -> Self:
        """The fight that its players believe they are in."""
        fighters = tuple(
            replace(
                each,
                character=as_others_know(each.character),
                round_effects=tuple(effect for effect in each.round_effects if effect.obvious),
            )
            for each in self.fighters
        )
        named = tuple(map(as_others_know, self.stock.named))
        return replace(self, fighters=fighters, stock=replace(self.stock, named=named))

    def is_held(self, who: str) -> bool:
        return who in self and any(self[holder].can_act for holder in self[who].grabbed_by)

    @cached_property
    def _by_id(self) -> dict[str, AnyFighter]:
        return {each.id: each for each in self.fighters}

    @cached_property
    def names(self) -> dict[str, str]:
        return short_names(each.character for each in self.fighters)

    @property
    def everyone(self) -> tuple[AnyFighter, ...]:
        """Whoever was ever in it."""
        return self.in_order({each.id: each for each in (*self.gone, *self.fighters)}.values())

    @cached_property
    def present(self) -> tuple[AnyFighter, ...]:
        return tuple(each for each in self.fighters if each.is_present)

    @cached_property
    def living(self) -> list[str]:
        return [each.id for each in self.present if not each.character.dead]

    @property
    def involved(self) -> tuple[AnyFighter, ...]:
        return tuple(each for each in self.fighters if each.is_involved)


def gathered(
    company: Iterable[Character], stock: Stock = NO_STOCK, now: int = 0, key: str = ""
) -> Encounter[Fighter]:
    """People at one place, in no fight."""
    return Encounter(tuple(map(Fighter, company)), stock, now, key, is_a_fight=False, clock=now)


@frozen
class EncounterOpening(Opening):
    """Give it `stock=rulebook.stock`, which is all that cards need of the event."""

    _: KW_ONLY
    stock: Stock = NO_STOCK
    now: int = 0
    key: str = ""

    def stamped(self, now: int, key: str) -> Opening:
        return replace(self, now=now, key=key)

    def encounter(self, company: Iterable[Character]) -> Encounter[Fighter]:
        return replace(gathered(company, self.stock, self.now, self.key), is_a_fight=True)


def _listed(character: Character) -> tuple[str, str]:
    return character.name, character.badge
