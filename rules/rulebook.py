"""Everything that an event decides about the rules: its rulings and its own additions."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Protocol, TypeVar, cast

from rules.cards import BUILT_IN_CARDS, BUILT_IN_ITEMS, Card, Envelope, Item
from rules.duel_sheet import (
    BUILT_IN_ABILITIES,
    BUILT_IN_KEYS,
    BUILT_IN_SECRETS,
    Ability,
    Key,
    Secret,
)

_Kind = TypeVar("_Kind")


class Play(StrEnum):
    """BOTH is every rule system. `Rulebook.play` can also be the name of an added one."""

    CHIPS = "chips"
    DUELS = "duels"
    BOTH = "both"


class Escape(StrEnum):
    END_OF_ROUND = "end_of_round"
    OWN_TURN = "own_turn"


class FailedSupport(StrEnum):
    PENALTY = "penalty"
    NOTHING = "nothing"


class TiedDraw(StrEnum):
    REROLL = "reroll"
    CHALLENGEE = "challengee"


@dataclass(frozen=True)
class ChipSettings:
    escape: Escape = Escape.END_OF_ROUND
    require_gun: bool = False


@dataclass(frozen=True)
class DuelSettings:
    failed_support: FailedSupport = FailedSupport.PENALTY
    tied_draw: TiedDraw = TiedDraw.REROLL


@dataclass(frozen=True)
class Rulebook:
    """`others` holds the settings and definitions of rule systems that have no field here."""

    play: Play | str = Play.BOTH
    chip_settings: ChipSettings = ChipSettings()
    duel_settings: DuelSettings = DuelSettings()
    cards: tuple[Card, ...] = BUILT_IN_CARDS
    items: tuple[Item, ...] = BUILT_IN_ITEMS
    envelopes: tuple[Envelope, ...] = ()
    abilities: tuple[Ability, ...] = BUILT_IN_ABILITIES
    secrets: tuple[Secret, ...] = BUILT_IN_SECRETS
    keys: tuple[Key, ...] = BUILT_IN_KEYS
    others: tuple[object, ...] = ()

    def plays(self, system: str) -> bool:
        return self.play in (Play.BOTH, system)

    def settings(self, kind: type[_Kind]) -> _Kind:
        return next(iter(self.defined(kind)), None) or kind()

    def defined(self, kind: type[_Kind]) -> tuple[_Kind, ...]:
        held = getattr(self, _FIELDS.get(kind, "others"))
        every = held if isinstance(held, tuple) else (held,)
        return tuple(each for each in every if isinstance(each, kind))

    def having(self, kind: type[_Kind], *values: _Kind) -> "Rulebook":
        """With these settings, or these definitions, in place of all others of their kind."""
        field = _FIELDS.get(kind, "others")
        held = getattr(self, field)
        if not isinstance(held, tuple):
            return replace(self, **{field: cast(Any, values[0])})
        kept = (each for each in held if not isinstance(each, kind))
        return replace(self, **{field: cast(Any, (*kept, *values))})


_FIELDS: dict[type, str] = {
    ChipSettings: "chip_settings",
    DuelSettings: "duel_settings",
    Card: "cards",
    Item: "items",
    Envelope: "envelopes",
    Ability: "abilities",
    Secret: "secrets",
    Key: "keys",
}


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name without the case, spacing and punctuation that people type differently."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name


def find(name: str, among: Iterable[Named]) -> Named | None:
    wanted = plain(name)
    return next((each for each in among if plain(each.name) == wanted), None)
