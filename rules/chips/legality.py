"""Which declarations and bids the rules refuse, and why."""

from rules.character import Character
from rules.chips.attacks import dodge_cards
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.state import MOST_COMBATANTS, Standing
from rules.scene import Refused


def check_arrival(newcomer: Character, company: tuple[Character, ...]) -> None:
    if newcomer.dead:
        raise Refused("The dead cannot fight.")
    if any(each.id == newcomer.id for each in company):
        raise Refused("Already in this fight.")
    if any(int(each.badge) == int(newcomer.badge) for each in company):
        raise Refused("Two combatants cannot share a badge number.")
    if len(company) >= MOST_COMBATANTS:
        raise Refused(f"A fight holds {MOST_COMBATANTS} at most.")


def declaration_fault(fight: Standing, who: str, actions: tuple[Action, ...]) -> str:
    """Why these actions cannot be declared; empty if they can."""
    character = fight[who].character
    held = {card.name for card in character.cards} | {item.name for item in character.items}
    for action in actions:
        if action.do is Do.RUN:
            if len(actions) > 1:
                return "Run cannot be declared with any other action."
            if action.target:
                return "Run takes no target."
        elif action.target == who:
            return "Nobody targets themselves."
        elif not fight.may_aim(who, action):
            needed = "up" if action.do.contested else "down since the round began"
            return f"The target of a {action.do} must be in the fight and {needed}."
        if missing := [name for name in action.withhold if name not in held]:
            return f"{missing[0]} is not held, so it cannot be withheld."
        needs_gun = action.do is Do.SHOOT and fight.settings.require_gun
        if needs_gun and not fight.attack(who, action).armed:
            return "Shooting takes a gun at this event (require_gun)."
    return ""


def check_declaration(fight: Standing, move: Declare) -> None:
    if fight.yet_to_declare[:1] != (move.who,):
        raise Refused("It is not your turn to declare.")
    if fault := declaration_fault(fight, move.who, move.actions):
        raise Refused(fault)


def check_bid(fight: Standing, move: Bid | Dodge) -> None:
    """For someone who is asked to bid."""
    assert fight.turns
    turn, bidder = fight.turns[0], fight[move.who]
    live = fight.live.values()
    if isinstance(move, Bid) and move.who == turn.actor and len(move.chips) == len(live):
        stakes = [
            (chips or 0, fight.attack(move.who, action).skilled, str(action.do))
            for action, chips in zip(live, move.chips, strict=True)
        ]
    elif isinstance(move, Dodge) and move.who != turn.actor:
        stakes = [(move.chips, bool(dodge_cards(bidder.character)), "dodging")]
    else:
        raise Refused("The actor bids once on each action, and each target dodges.")
    for chips, skilled, purpose in stakes:
        if chips < 0:
            raise Refused("A bid cannot be below 0.")
        if chips and not skilled:
            raise Refused(f"No card lets chips count for {purpose}, so the only bid is 0.")
    if sum(chips for chips, _, _ in stakes) > bidder.chips_left:
        raise Refused("That is more chips than are left this round.")
