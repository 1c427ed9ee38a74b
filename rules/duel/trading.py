"""A GM trades a character's XP for a rank, a pool point, a Secret or a Key, at the GM's price."""

from collections.abc import Iterator
from enum import StrEnum

from rules.character import Character
from rules.corrections import AskChoice, AskNumber, Correction, Form, Made, World
from rules.duel.declaration import LARGEST_POOL, Advanced
from rules.duel.sheet_changes import duel_sheet_of
from rules.duel_sheet import GRAND_MASTER, DuelSheet, Pool
from rules.facts import Fact, XpChanged
from rules.frozen import frozen
from rules.rulebook import Rulebook
from rules.scene import Refused


class Ware(StrEnum):
    RANK = "rank"
    POINT = "pool point"
    SECRET = "Secret"
    KEY = "Key"


@frozen
class Trade(Correction):
    tag = "Trade"

    ware: Ware
    name: str = ""
    xp: int = 1

    def touches(self) -> Fact:
        return XpChanged(self.who, 0)

    def make(self, character: Character, world: World) -> Made:
        sheet = duel_sheet_of(character)
        if not 0 < self.xp <= sheet.xp:
            raise Refused(f"Name a price of 1 XP or more. {character.name} has {sheet.xp}.")
        if not (offer := _offers(self.who, self.ware, sheet, world.rulebook).get(self.name)):
            raise Refused(f"{character.name} cannot gain that {self.ware}.")
        gain, fact = offer
        what = f"{character.name} trades {self.xp} XP for {gain}"
        return Made(what, (XpChanged(self.who, -self.xp), fact))


def trade_forms(who: str, name: str, sheet: DuelSheet, book: Rulebook) -> Iterator[Form]:
    for ware in Ware if sheet.xp else ():
        if offers := _offers(who, ware, sheet, book):
            choices = tuple((gain, each) for each, (gain, _) in offers.items())
            yield Form(
                f"Trade XP for a {ware}",
                f"A {ware} for {name}",
                Trade(who, ware),
                (AskChoice("name", "Gains", choices), AskNumber("xp", "Price", most=sheet.xp)),
                verb="Trade",
                note=f"Has {sheet.xp} XP.",
                reason="Advancement",
            )


def _offers(who: str, ware: Ware, sheet: DuelSheet, book: Rulebook) -> dict[str, tuple[str, Fact]]:
    """By name: the gain in words, and its fact."""
    match ware:
        case Ware.RANK:
            ranks = {each.name: sheet.rank(each.name) + 1 for each in book.abilities}
            return {
                name: (f"{name} {rank}", Advanced(who, ability=name))
                for name, rank in ranks.items()
                if rank <= GRAND_MASTER
            }
        case Ware.POINT:
            return {
                pool: (f"{pool} {sheet.full_pools[pool] + 1}", Advanced(who, pool=pool))
                for pool in Pool
                if sheet.full_pools[pool] < LARGEST_POOL
            }
        case Ware.SECRET:
            held = {each.name for each in sheet.secrets}
            secrets = (each for each in book.secrets if each.name not in held)
            return {each.name: (each.name, Advanced(who, secret=each)) for each in secrets}
        case Ware.KEY:
            held = {*(each.name for each in sheet.keys), *sheet.bought_off}
            keys = (each for each in book.keys if each.name not in held)
            return {each.name: (each.name, Advanced(who, key=each)) for each in keys}
