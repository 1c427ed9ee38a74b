"""A GM's corrections as entries for the journal. One that makes no sense raises Refused."""

from collections.abc import Sequence

from firmware_host.journal.cast import Cast
from firmware_host.journal.records import Entry
from rules.character import Character
from rules.corrections import Correction, Made, World, Wounds, typed
from rules.facts import Fact
from rules.scene import Refused


def entry_for(asked: Correction, cast: Cast, reason: str, now: int = 0) -> Entry:
    if not (character := cast.get(asked.who)):
        raise Refused("Nobody in the cast has that badge.")
    made = asked.make(character, World(cast.rulebook, cast, now))
    return correction(made.what, reason, *made.facts)


def fight_by_hand(hurt: Sequence[tuple[Character, int]], cast: Cast, reason: str) -> Entry:
    """The wounds of a fight played away from any station, as one correction."""
    if not hurt:
        raise Refused("Name at least one character who was wounded.")
    made: dict[str, Made] = {}
    for character, amount in hurt:
        if character.id in made:
            raise Refused(f"{character.name} is listed twice.")
        if amount < 1:
            raise Refused(f"Give {character.name} at least 1 wound, or leave them out.")
        made[character.id] = Wounds(character.id, amount).make(
            character, World(cast.rulebook, cast)
        )
    told = "; ".join(each.what for each in made.values())
    facts = (fact for each in made.values() for fact in each.facts)
    return correction(f"Fight by hand: {told}", reason, *facts)


def correction(what: str, reason: str, *facts: Fact) -> Entry:
    return Entry(facts=facts, correction=what, reason=typed(reason, "reason"))
