"""The changes that a GM can make to characters, each with the correction that makes it."""

import re
from random import SystemRandom
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.game.game import Game
from firmware_host.game.gm import badges, belongings, corrections, experience
from firmware_host.game.gm.actions import Change, Plan
from firmware_host.game.gm.aspects import Aspect, Part, named, of_fact, of_item
from firmware_host.game.needs import casualties, superseded
from firmware_host.journal.records import Entry, Kind
from rules.character import Character
from rules.corrections import Correction
from rules.duel_sheet import Pool
from rules.scene import Refused


class _Correction(Change, frozen=True):
    def plan(self, game: Game, reason: str) -> Plan:
        entry = self.entry(game, reason)
        fallen = casualties(entry.facts, game.cast)
        dismisses = superseded(fallen, game.journal)
        return Plan(replace(entry, facts=(*entry.facts, *fallen), dismisses=dismisses))

    def entry(self, game: Game, reason: str) -> Entry:
        raise NotImplementedError


class Corrected(_Correction, frozen=True):
    """A correction to a sheet, from whichever rule system."""

    correction: Correction

    def rests_on(self) -> set[Aspect]:
        return of_fact(self.correction.touches())

    def entry(self, game: Game, reason: str) -> Entry:
        made = self.correction.make(game.character(self.correction.who), game.cast)
        return corrections.correction(made.what, reason, *made.facts)


class _OfOne(_Correction, frozen=True):
    part: ClassVar[Part]

    who: str

    def rests_on(self) -> set[Aspect]:
        return {Aspect(self.who, self.part)}

    def entry(self, game: Game, reason: str) -> Entry:
        return self.of(game.character(self.who), game, reason)

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        raise NotImplementedError


class _Counted(_OfOne, frozen=True):
    amount: int
    less: bool = False

    @property
    def signed(self) -> int:
        """Each change says which way it goes, so a minus sign is a slip."""
        if self.amount < 1:
            raise Refused("Give an amount of 1 or more.")
        return -self.amount if self.less else self.amount


class _Named(_OfOne, frozen=True):
    name: str

    def rests_on(self) -> set[Aspect]:
        return {named(self.who, self.part, self.name)}


class _OfAnItem(_OfOne, frozen=True):
    item: str

    def rests_on(self) -> set[Aspect]:
        return {of_item(self.item)}


class Wounds(_Counted, frozen=True, tag="Wounds"):
    part = Part.HEALTH

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return corrections.wounds(character, self.signed, reason)


class Harm(_Counted, frozen=True, tag="Harm"):
    part = Part.HEALTH

    pool: Pool = Pool.VIGOR

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return corrections.harm(character, self.signed, self.pool, reason)


class Kill(_OfOne, frozen=True, tag="Kill"):
    part = Part.HEALTH

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return corrections.kill(character, reason)


class Revive(_OfOne, frozen=True, tag="Revive"):
    part = Part.HEALTH

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return corrections.revive(character, reason)


class Points(_Counted, frozen=True, kw_only=True, tag="Points"):
    part = Part.POOLS

    pool: Pool

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return corrections.pool(character, self.pool, self.signed, reason)


class Refresh(_OfOne, frozen=True, tag="Refresh"):
    part = Part.POOLS

    pool: Pool | None = None
    keep_effects: bool = False

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        pools = (self.pool,) if self.pool else tuple(Pool)
        return corrections.refresh_pools(character, game.cast, self.keep_effects, reason, pools)


class Chips(_Counted, frozen=True, tag="Chips"):
    part = Part.CHIPS

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.chips(character, self.signed, reason)


class ReturnChips(_OfOne, frozen=True, tag="ReturnChips"):
    use: str

    def rests_on(self) -> set[Aspect]:
        return {Aspect(self.who, Part.CHIPS_IN_USE, self.use)}

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.return_chips(character, self.use, reason)


class GiveCard(_Named, frozen=True, tag="GiveCard"):
    part = Part.CARD

    text: str = ""

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        book = game.journal.event.rulebook
        return belongings.give_card(character, self.name, self.text, book, reason)


class TakeCard(_Named, frozen=True, tag="TakeCard"):
    part = Part.CARD

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.take_card(character, self.name, reason)


class GiveItem(_Named, frozen=True, tag="GiveItem"):
    part = Part.ITEM

    text: str = ""

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        book = game.journal.event.rulebook
        return belongings.give_item(character, self.name, self.text, book, reason)


class MoveItem(_OfAnItem, frozen=True, tag="MoveItem"):
    to: str

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        receiver = game.character(self.to)
        return belongings.move_item(character, self.item, receiver, reason)


class HideItem(_OfAnItem, frozen=True, tag="HideItem"):
    hidden: bool

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.hide_item(character, self.item, self.hidden, reason)


class DestroyItem(_OfAnItem, frozen=True, tag="DestroyItem"):
    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.destroy_item(character, self.item, reason)


class HandOut(_Correction, frozen=True, tag="HandOut"):
    """An item that was left behind. With nobody `to` take it, it is destroyed."""

    item: str
    to: str = ""

    def rests_on(self) -> set[Aspect]:
        return {of_item(self.item)}

    def entry(self, game: Game, reason: str) -> Entry:
        left = next((each for each in game.cast.left_behind() if each.item.id == self.item), None)
        if not left:
            raise Refused("That item is no longer left behind.")
        return belongings.hand_out(left, game.character(self.to) if self.to else None, reason)


class OpenEnvelope(_Named, frozen=True, tag="OpenEnvelope"):
    part = Part.ENVELOPE

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return belongings.open_envelope(character, self.name, reason)


class Effect(_Named, frozen=True, tag="Effect"):
    part = Part.EFFECT

    value: int

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return experience.effect(character, self.name, self.value, reason)


class Xp(_Counted, frozen=True, tag="Xp"):
    part = Part.XP

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return experience.xp(character, self.signed, reason)


class Award(_OfOne, frozen=True, tag="Award"):
    part = Part.XP

    key: str
    deed: str

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return experience.award(character, self.key, self.deed, reason)


class BuyOff(_OfOne, frozen=True, tag="BuyOff"):
    part = Part.XP

    key: str

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return experience.buy_off(character, self.key, reason)


class Reissue(_OfOne, frozen=True, tag="Reissue"):
    part = Part.BADGE

    def of(self, character: Character, game: Game, reason: str) -> Entry:
        return badges.reissue(character, game.cast, reason)


class Hurt(Struct, frozen=True, forbid_unknown_fields=True):
    who: str
    wounds: int


class FightByHand(_Correction, frozen=True, tag="FightByHand"):
    stored_as = Kind.FIGHT_BY_HAND

    hurt: tuple[Hurt, ...]

    def rests_on(self) -> set[Aspect]:
        return {Aspect(each.who, Part.HEALTH) for each in self.hurt}

    def entry(self, game: Game, reason: str) -> Entry:
        hurt = [(game.character(each.who), each.wounds) for each in self.hurt]
        return corrections.fight_by_hand(hurt, reason)


class WalkIn(_Correction, frozen=True, tag="WalkIn"):
    name: str
    keywords: str = ""
    age: str = ""
    like: str = ""
    ranks: tuple[tuple[str, int], ...] = ()

    def rests_on(self) -> set[Aspect]:
        return {named("", Part.NEWCOMER, self.name)}

    def entry(self, game: Game, reason: str) -> Entry:
        like = game.character(self.like) if self.like else None
        keywords = tuple(re.split("[,;]", self.keywords))
        newcomer = badges.WalkIn(self.name, keywords, self.age, like, dict(self.ranks))
        return badges.walk_in(newcomer, game.journal, SystemRandom(), reason)
