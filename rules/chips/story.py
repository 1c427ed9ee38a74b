"""What everyone may know of a chip fight between its results: its name, news and board."""

from collections.abc import Iterator
from itertools import groupby

from rules.character import Character
from rules.chips.moves import Action, Do
from rules.chips.state import Combatant, Presence, Standing
from rules.questions import option
from rules.scene import Beat, Board, Invitation, Join, Told
from rules.terms import how_they_stand
from rules.text import Argument, Text, say


def fight_title(starter: str) -> Text:
    return say("{starter}'s fight", starter=starter)


def invitation(starter: str, newcomer: Character) -> Invitation:
    label = say("Join {starter}'s fight", starter=starter)
    return Invitation(option(label, Join(newcomer.id, newcomer), "join"))


def attacks_you(actor: str, do: Do) -> Text:
    match do:
        case Do.SHOOT:
            return say("{actor} shoots you", actor=actor)
        case Do.STRIKE:
            return say("{actor} strikes you", actor=actor)
    return say("{actor} grabs you", actor=actor)


def deed(actor: str, do: Do, target: Argument) -> Text:
    match do:
        case Do.SHOOT:
            return say("{actor} shoots {target}", actor=actor, target=target)
        case Do.STRIKE:
            return say("{actor} strikes {target}", actor=actor, target=target)
        case Do.GRAB:
            return say("{actor} grabs {target}", actor=actor, target=target)
        case Do.KILL:
            return say("{actor} means to kill {target}", actor=actor, target=target)
        case Do.RUN:
            return say("{actor} runs", actor=actor)


def _intent(actor: str, do: Do, target: Argument) -> Text:
    match do:
        case Do.SHOOT:
            return say("{actor} will shoot {target}.", actor=actor, target=target)
        case Do.STRIKE:
            return say("{actor} will strike {target}.", actor=actor, target=target)
        case Do.GRAB:
            return say("{actor} will grab {target}.", actor=actor, target=target)
        case Do.KILL:
            return say("{actor} means to kill {target}.", actor=actor, target=target)
        case Do.RUN:
            return say("{actor} will run.", actor=actor)


def _alike(fight: Standing, actions: tuple[Action, ...]) -> Iterator[tuple[Action, Argument]]:
    """Actions in a row that differ only in their targets, with the names of those."""
    for action, group in groupby(actions, key=lambda each: Action(each.do, "", each.withhold)):
        yield action, tuple(fight.names[each.target] for each in group if each.target)


def declared(fight: Standing, who: str, actions: tuple[Action, ...]) -> Told:
    name = fight.names[who]
    lines = [] if actions else [say("{actor} does nothing.", actor=name)]
    for action, targets in _alike(fight, actions):
        attack = fight.attack(who, action)
        lines.append(_intent(name, action.do, targets))
        if attack.shown:
            lines.append(say("Using {cards}.", cards=attack.shown))
        if action.do.contested and not attack.skilled:
            lines.append(say("Unskilled: no chips."))
    return Told(Beat(say("Declared"), tuple(lines), by=who, quiet=not actions))


def round_begins(fight: Standing, quiet: bool) -> Told:
    order = (
        say("{name}, badge {badge}", name=fight.names[each.id], badge=each.character.badge)
        for each in fight.present
    )
    title = say("Round {round}: turn order", round=fight.round)
    return Told(Beat(title, (*order, say("Last declares first.")), quiet=quiet))


def arrived(name: str) -> Told:
    """The newcomer reads it too, since nothing else says why they are not yet asked."""
    line = say("{name} joins at the next round, if the fight goes on.", name=name)
    return Told(Beat(say("A newcomer"), (line,)))


def removed(name: str) -> Told:
    line = say("A GM takes {name} out of the fight.", name=name)
    return Told(Beat(say("Removed"), (line,), gist=say("A GM took {name} out.", name=name)))


def escape(name: str, held: bool) -> Told:
    title = say("The round ends")
    if held:
        return Told(Beat(title, (say("{name} is held, and cannot get away.", name=name),)))
    banner, gist = say("{name} gets away", name=name), say("{name} fled.", name=name)
    return Told(Beat(title, banner=banner, gist=gist))


def board(fight: Standing) -> Board:
    """Everyone in turn order, with what they declared or else how they stand."""
    lines = tuple(line for each in fight.involved for line in _on_the_board(fight, each))
    if fight.turns:
        return Board(say("{name}'s turn", name=fight.names[fight.turns[0].actor]), lines)
    return Board(say("Round {round}", round=fight.round), lines)


def _on_the_board(fight: Standing, combatant: Combatant) -> Iterator[Text]:
    name = fight.names[combatant.id]
    if combatant.presence is Presence.ARRIVING:
        yield say("{name} waits to join", name=name)
    elif combatant.actions is None or not combatant.can_act:
        yield how_they_stand(name, combatant.character)
    else:
        if not combatant.actions:
            yield say("{name} does nothing", name=name)
        for action, targets in _alike(fight, combatant.actions):
            yield deed(name, action.do, targets)
        if fight.is_held(combatant.id):
            yield say("{name} is held", name=name)
