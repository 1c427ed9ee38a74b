"""The questions of a turn. None shows a chip total, since a bid is made in company."""

from functools import partial

from rules.chips.attacks import dodge_cards
from rules.chips.moves import Bid, Do, Dodge
from rules.chips.state import Standing, Turn
from rules.chips.story import attacks_you
from rules.questions import Amount, Option, Pick, Question
from rules.scene import Move
from rules.text import say, say_counted

_HOW_MANY = say("How many chips?")
_TOO_MANY = say("Too many chips")


def bid(fight: Standing, turn: Turn, chips: tuple[int | None, ...] = ()) -> Move | Question[Move]:
    """Asks about the next live action of the turn that leaves the actor a choice."""
    live = list(fight.live_actions(turn).values())
    if len(chips) == len(live):
        return Bid(turn.actor, chips)

    def answer(choice: int | None) -> Move | Question[Move]:
        return bid(fight, turn, (*chips, choice))

    action = live[len(chips)]
    go_on, abort = partial(answer, 0), partial(answer, None)
    if action.do is Do.RUN:
        options = Option(say("Run"), go_on, "run"), Option(say("Stay after all"), abort, "stay")
        return Pick(say("Run for it?"), options, id="run")
    name = fight.names[action.target]
    if action.do is Do.KILL:
        options = (
            Option(say("Spare {name}", name=name), abort, "spare"),
            Option(say("Kill {name}", name=name), go_on, "kill", final=True),
        )
        return Pick(
            say("Kill {name}?", name=name), options, (say("Only a GM can undo it."),), "kill"
        )
    skilled = fight.attack(turn.actor, action).skilled
    if not skilled and not fight.is_foregone(turn, turn.actor):
        return go_on()
    note = [_HOW_MANY]
    if len(live) > 1:
        note = [say("Action {place} of {actions}", place=len(chips) + 1, actions=len(live))]
    if so_far := fight[action.target].dodge:
        note.append(say("Their Dodge so far: {dodge}", dodge=so_far))
    return Amount(
        _you_attack(action.do, name),
        fight[turn.actor].chips_left - sum(filter(None, chips)) if skilled else 0,
        answer,
        tuple(note),
        refusal=_TOO_MANY,
        instead=(Option(say("Abort this attack"), abort, "abort"),),
        label=say("Bid"),
        id="bid",
    )


def dodge(fight: Standing, turn: Turn, who: str) -> Question[Move]:
    attacks = [a for a in fight.live_actions(turn).values() if a.target == who and a.do.contested]
    actor, target = fight.names[turn.actor], fight[who]
    title = attacks_you(actor, attacks[0].do)
    if any(action.do is not attacks[0].do for action in attacks):
        title = say("{actor} attacks you", actor=actor)
    wounds = sum(fight.attack(turn.actor, action).wounds for action in attacks)
    risk = say_counted("You risk {count} wound.", "You risk {count} wounds.", wounds)
    if not wounds and any(action.do is Do.GRAB for action in attacks):
        risk = say("You risk being held.")
    if not dodge_cards(target.character):
        most, ask = 0, say("No Dodge card: only 0")
    elif target.dodge:
        most, ask = target.chips_left, say("Add to your Dodge {dodge}?", dodge=target.dodge)
    else:
        most, ask = target.chips_left, _HOW_MANY
    return Amount(
        title,
        most,
        partial(Dodge, who),
        (risk, ask),
        refusal=_TOO_MANY,
        label=say("Add") if target.dodge else say("Dodge"),
        id="dodge",
    )


def _you_attack(do: Do, target: str) -> str:
    match do:
        case Do.SHOOT:
            return say("Shoot {target}", target=target)
        case Do.STRIKE:
            return say("Strike {target}", target=target)
    return say("Grab {target}", target=target)
