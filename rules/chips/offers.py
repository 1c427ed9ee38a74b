"""What a character with chips can start at a station."""

from rules.character import Character
from rules.chips.gathering import FightOpening
from rules.questions import Option, option
from rules.rulebook import Play, Rulebook
from rules.scene import Opening
from rules.text import say
from rules.things.stage import Stage
from rules.things.testing import known_forbidder


def offers(
    character: Character, _others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Option[Opening], ...]:
    if rulebook.play is Play.DUELS or character.chips is None or not character.is_up:
        return ()
    if known_forbidder(Stage(rulebook.stock, 0, "", [character]), character.id, {"fight"}):
        return ()
    opening = FightOpening(character, rulebook.chip_settings, True, rulebook.stock)
    return (option(say("Start a fight"), opening, "fight"),)
