"""Which declarations and bids the rules refuse, and why."""

from rules.character import Character
from rules.chips.attacks import dodge_cards
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.state import MOST_COMBATANTS, Standing
from rules.scene import Refused
from rules.text import say

_UNSKILLED = {
    Do.SHOOT: say("No card lets chips count for shooting, so the only bid is 0."),
    Do.STRIKE: say("No card lets chips count for striking, so the only bid is 0."),
    Do.GRAB: say("No card lets chips count for grabbing, so the only bid is 0."),
    Do.RUN: say("No chips count for running, so the only bid is 0."),
    Do.KILL: say("No chips count for killing, so the only bid is 0."),
}
_NO_DODGE = say("No card lets chips count for dodging, so the only bid is 0.")


def check_arrival(newcomer: Character, company: tuple[Character, ...]) -> None:
    if newcomer.dead:
        raise Refused(say("The dead cannot fight."))
    if any(each.id == newcomer.id for each in company):
        raise Refused(say("You are in this fight already."))
    if any(int(each.badge) == int(newcomer.badge) for each in company):
        raise Refused(say("Two combatants cannot share a badge number."))
    if len(company) >= MOST_COMBATANTS:
        raise Refused(say("A fight holds {most} at most.", most=MOST_COMBATANTS))


def declaration_fault(fight: Standing, who: str, actions: tuple[Action, ...]) -> str:
    """Why these actions cannot be declared; empty if they can."""
    character = fight[who].character
    held = {card.name for card in character.cards} | {item.name for item in character.items}
    for action in actions:
        if action.do is Do.RUN:
            if len(actions) > 1:
                return say("Run cannot be declared with any other action.")
            if action.target:
                return say("Run takes no target.")
        elif action.target == who:
            return say("Nobody targets themselves.")
        elif not fight.may_aim(who, action):
            if action.do.contested:
                return say("The target of an attack must be in the fight and up.")
            return say("The target of a kill must be in the fight and down since the round began.")
        if missing := [name for name in action.withhold if name not in held]:
            return say("{card} is not held, so it cannot be withheld.", card=missing[0])
        needs_gun = action.do is Do.SHOOT and fight.settings.require_gun
        if needs_gun and not fight.attack(who, action).armed:
            return say("Shooting takes a gun at this event (require_gun).")
    return ""


def check_declaration(fight: Standing, move: Declare) -> None:
    if fight.yet_to_declare[:1] != (move.who,):
        raise Refused(say("It is not your turn to declare."))
    if fault := declaration_fault(fight, move.who, move.actions):
        raise Refused(fault)


def check_bid(fight: Standing, move: Bid | Dodge) -> None:
    """For someone who is asked to bid."""
    assert fight.turns
    turn, bidder = fight.turns[0], fight[move.who]
    live = fight.live.values()
    if isinstance(move, Bid) and move.who == turn.actor and len(move.chips) == len(live):
        stakes = [
            (chips or 0, fight.attack(move.who, action).skilled, _UNSKILLED[action.do])
            for action, chips in zip(live, move.chips, strict=True)
        ]
    elif isinstance(move, Dodge) and move.who != turn.actor:
        stakes = [(move.chips, bool(dodge_cards(bidder.character)), _NO_DODGE)]
    else:
        raise Refused(say("The actor bids once on each action, and each target dodges."))
    for chips, skilled, refusal in stakes:
        if chips < 0:
            raise Refused(say("A bid cannot be below 0."))
        if chips and not skilled:
            raise Refused(refusal)
    if sum(chips for chips, _, _ in stakes) > bidder.chips_left:
        raise Refused(say("That is more chips than are left this round."))
