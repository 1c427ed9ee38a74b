"""The changes that the console can ask for, each with the correction that makes it."""

import re
from random import SystemRandom
from typing import TypeAlias

from firmware_host.gm import badges, belongings, corrections, experience
from firmware_host.journal.records import Entry
from firmware_host.station.station import Station
from firmware_host.web.exchange import Body
from rules.character import Character
from rules.duel_sheet import Pool
from rules.scene import Refused


def find_character(station: Station, who: str) -> Character:
    if not (character := station.cast.get(who)):
        raise Refused("Nobody in the cast has that badge.")
    return character


def _positive(amount: int) -> int:
    """Each change says which way it goes, so a minus sign is a slip."""
    if amount < 1:
        raise Refused("Give an amount of 1 or more.")
    return amount


class _Change(Body, tag_field="change", kw_only=True):
    reason: str

    def entry(self, station: Station) -> Entry:
        raise NotImplementedError


class _OfOne(_Change):
    who: str

    def entry(self, station: Station) -> Entry:
        return self.of(find_character(station, self.who), station)

    def of(self, character: Character, station: Station) -> Entry:
        raise NotImplementedError


class _Counted(_OfOne):
    amount: int
    less: bool = False

    @property
    def signed(self) -> int:
        return -_positive(self.amount) if self.less else _positive(self.amount)


class Wounds(_Counted):
    def of(self, character: Character, station: Station) -> Entry:
        return corrections.wounds(character, self.signed, self.reason)


class Harm(_Counted):
    pool: Pool = Pool.VIGOR

    def of(self, character: Character, station: Station) -> Entry:
        return corrections.harm(character, self.signed, self.pool, self.reason)


class Kill(_OfOne):
    def of(self, character: Character, station: Station) -> Entry:
        return corrections.kill(character, self.reason)


class Revive(_OfOne):
    def of(self, character: Character, station: Station) -> Entry:
        return corrections.revive(character, self.reason)


class Points(_Counted, kw_only=True):
    pool: Pool

    def of(self, character: Character, station: Station) -> Entry:
        return corrections.pool(character, self.pool, self.signed, self.reason)


class Refresh(_OfOne):
    pool: Pool | None = None
    keep_effects: bool = False

    def of(self, character: Character, station: Station) -> Entry:
        pools = (self.pool,) if self.pool else tuple(Pool)
        return corrections.refresh_pools(
            character, station.cast, self.keep_effects, self.reason, pools
        )


class Chips(_Counted):
    def of(self, character: Character, station: Station) -> Entry:
        return belongings.chips(character, self.signed, self.reason)


class ReturnChips(_OfOne):
    use: str

    def of(self, character: Character, station: Station) -> Entry:
        return belongings.return_chips(character, self.use, self.reason)


class GiveCard(_OfOne):
    name: str
    text: str = ""

    def of(self, character: Character, station: Station) -> Entry:
        book = station.journal.event.rulebook
        return belongings.give_card(character, self.name, self.text, book, self.reason)


class TakeCard(_OfOne):
    name: str

    def of(self, character: Character, station: Station) -> Entry:
        return belongings.take_card(character, self.name, self.reason)


class GiveItem(_OfOne):
    name: str
    text: str = ""

    def of(self, character: Character, station: Station) -> Entry:
        book = station.journal.event.rulebook
        return belongings.give_item(character, self.name, self.text, book, self.reason)


class MoveItem(_OfOne):
    item: str
    to: str

    def of(self, character: Character, station: Station) -> Entry:
        receiver = find_character(station, self.to)
        return belongings.move_item(character, self.item, receiver, self.reason)


class HideItem(_OfOne):
    item: str
    hidden: bool

    def of(self, character: Character, station: Station) -> Entry:
        return belongings.hide_item(character, self.item, self.hidden, self.reason)


class DestroyItem(_OfOne):
    item: str

    def of(self, character: Character, station: Station) -> Entry:
        return belongings.destroy_item(character, self.item, self.reason)


class OpenEnvelope(_OfOne):
    name: str

    def of(self, character: Character, station: Station) -> Entry:
        return belongings.open_envelope(character, self.name, self.reason)


class Effect(_OfOne):
    name: str
    value: int

    def of(self, character: Character, station: Station) -> Entry:
        return experience.effect(character, self.name, self.value, self.reason)


class Xp(_Counted):
    def of(self, character: Character, station: Station) -> Entry:
        return experience.xp(character, self.signed, self.reason)


class Award(_OfOne):
    key: str
    deed: str

    def of(self, character: Character, station: Station) -> Entry:
        return experience.award(character, self.key, self.deed, self.reason)


class BuyOff(_OfOne):
    key: str

    def of(self, character: Character, station: Station) -> Entry:
        return experience.buy_off(character, self.key, self.reason)


class Reissue(_OfOne):
    def of(self, character: Character, station: Station) -> Entry:
        return badges.reissue(character, station.cast, self.reason)


class Hurt(Body):
    who: str
    wounds: int


class FightByHand(_Change):
    hurt: tuple[Hurt, ...]

    def entry(self, station: Station) -> Entry:
        hurt = [(find_character(station, each.who), each.wounds) for each in self.hurt]
        return corrections.fight_by_hand(hurt, self.reason)


class WalkIn(_Change):
    name: str
    keywords: str = ""
    age: str = ""
    like: str = ""
    ranks: tuple[tuple[str, int], ...] = ()

    def entry(self, station: Station) -> Entry:
        like = find_character(station, self.like) if self.like else None
        keywords = tuple(re.split("[,;]", self.keywords))
        newcomer = badges.WalkIn(self.name, keywords, self.age, like, dict(self.ranks))
        return badges.walk_in(newcomer, station.journal, SystemRandom(), self.reason)


Change: TypeAlias = (
    Wounds
    | Harm
    | Kill
    | Revive
    | Points
    | Refresh
    | Chips
    | ReturnChips
    | GiveCard
    | TakeCard
    | GiveItem
    | MoveItem
    | HideItem
    | DestroyItem
    | OpenEnvelope
    | Effect
    | Xp
    | Award
    | BuyOff
    | Reissue
    | FightByHand
    | WalkIn
)
