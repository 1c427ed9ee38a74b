"""Meeting people and seeing things."""

from rules.cards import Thing
from rules.character import Character
from rules.rule import Moment
from rules.spelling import plain
from rules.thing_facts import Noted
from rules.things.firing import fire, listening, settle
from rules.things.occasion import Occasion, badge_words
from rules.things.stage import Stage

SAME_MEETING = 10 * 60
"""Seconds for which two people are still at one meeting, however often they scan."""


def notices_people(character: Character) -> bool:
    return not character.moments.isdisjoint((Moment.MEETS, Moment.SEES))


def meet(stage: Stage, who: str, other: str) -> None:
    """For `who` alone, who also sees the keywords on the other's badge."""
    met = stage[other]
    for moment, about in (
        (Moment.MEETS, badge_words(met)),
        (Moment.SEES, frozenset(map(plain, met.keywords))),
    ):
        occasion = Occasion(moment, who, other, about=about)
        if about and any(listening(stage, occasion)):
            _once_a_meeting(stage, occasion)


def see(stage: Stage, who: str, thing: Thing, holder: str = "") -> None:
    fire(stage, Occasion(Moment.SEES, who, holder, thing))
    settle(stage)


def _once_a_meeting(stage: Stage, occasion: Occasion) -> None:
    noted = dict(stage[occasion.who].noted)

    def key(thing: Thing) -> str:
        return f"{thing.name} {occasion.moment} {occasion.other}"

    def is_new(thing: Thing) -> bool:
        return key(thing) not in noted or stage.now >= noted[key(thing)] + SAME_MEETING

    for thing in fire(stage, occasion, lambda thing, _: is_new(thing)):
        stage.apply(Noted(occasion.who, key(thing), stage.now))
    settle(stage)
