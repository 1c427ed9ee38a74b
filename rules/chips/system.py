"""Chip combat as a rule system."""

from rules.character import Character
from rules.chips.gathering import FightOpening
from rules.chips.moves import Bid, Declare, Dodge, Leave, Overrule, Ready, Wait
from rules.questions import Option, option
from rules.rulebook import Play, Rulebook
from rules.scene import Opening, System


def _offers(
    character: Character, _others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Option[Opening], ...]:
    if rulebook.play is Play.DUELS or character.chips is None or not character.is_up:
        return ()
    return (option("Start a fight", FightOpening(character, rulebook.chip_settings)),)


SYSTEM = System(_offers, (FightOpening, Ready, Wait, Leave, Declare, Bid, Dodge, Overrule))
