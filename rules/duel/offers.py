"""What a character with a duel sheet can start at a station."""

from collections.abc import Callable
from functools import partial

from rules.character import Character
from rules.duel.duel import DuelOpening
from rules.duel.ordinary import CheckOpening, ability_options
from rules.duel.side import can_take_part
from rules.duel.story import TITLE_WIDTH
from rules.names import cut, short_names
from rules.questions import Option, Pick, option
from rules.rulebook import Play, Rulebook
from rules.scene import Hint, Opening
from rules.text import say


def offers(
    character: Character, others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Option[Opening], ...]:
    if rulebook.play is Play.CHIPS or character.duel is None or not character.is_up:
        return ()
    able = [other for other in others if can_take_part(other) and other.id != character.id]
    names = short_names((character, *able))
    rivals = {names[rival.id]: rival for rival in able}
    settings, abilities = rulebook.duel_settings, rulebook.abilities

    def each_rival(
        then: Callable[[Character], Opening | Pick[Opening]],
    ) -> tuple[Option[Opening], ...]:
        return tuple(Option(name, partial(then, rival)) for name, rival in rivals.items())

    def confirm_challenge(rival: Character) -> Pick[Opening]:
        opening = DuelOpening(character, rival, settings, abilities)
        note = "Say the stakes aloud.", "A duel can kill."
        return Pick(f"Duel {names[rival.id]}?", (option("Call them out", opening),), note)

    def alone_or_opposed(ability: str) -> Opening | Pick[Opening]:
        def opening(*rival: Character) -> Opening:
            return CheckOpening((character, *rival), ability, settings, abilities)

        if not rivals:
            return opening()
        options = (option("Nobody", opening()), *each_rival(opening))
        return Pick(cut(ability, TITLE_WIDTH), options, ("Who opposes it?",))

    tests = ability_options(character.duel, abilities, alone_or_opposed)
    check: Option[Opening] = option("Roll a check", Pick("Which ability?", tests))
    if not rivals:
        return (check,)
    challenge = (
        confirm_challenge(able[0])
        if len(able) == 1
        else Pick("Challenge whom?", each_rival(confirm_challenge))
    )
    return option("Challenge", challenge), check


def hints(
    character: Character, others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Hint, ...]:
    if rulebook.play is Play.CHIPS or not can_take_part(character):
        return ()
    if any(can_take_part(other) and other.id != character.id for other in others):
        return ()
    return (Hint("duel", say("Start a duel"), (say("Your rival must scan their badge first."),)),)
