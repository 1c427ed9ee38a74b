"""What a character with chips can start at a station."""

from rules.character import Character
from rules.chips.gathering import FightOpening
from rules.questions import Option, option
from rules.rulebook import Play, Rulebook
from rules.scene import Opening
from rules.text import say


def offers(
    character: Character, _others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Option[Opening], ...]:
    if rulebook.play is Play.DUELS or character.chips is None or not character.is_up:
        return ()
    opening = FightOpening(character, rulebook.chip_settings, hands_over=True)
    return (option(say("Start a fight"), opening, "fight"),)
