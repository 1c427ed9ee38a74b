"""The questions that a combatant is asked, with only legal answers on offer."""

from dataclasses import dataclass, replace
from functools import partial

from rules.chips.attacks import dodge_cards
from rules.chips.legality import declaration_fault
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.state import Standing, Turn
from rules.names import counted
from rules.questions import Amount, Option, Pick, Question, option
from rules.scene import Move

TOO_MANY = "Not that many chips left"


@dataclass(frozen=True)
class Declaration:
    """A declaration in the making. One plain attack takes an action and a target."""

    fight: Standing
    who: str
    chosen: tuple[Action, ...] = ()
    several: bool = False

    def question(self) -> Question[Move]:
        options: list[Option[Move]] = [
            Option(do.title(), partial(self._target, Action(do)))
            for do in Do
            if do.contested and self._targets(Action(do))
        ]
        kill: list[Option[Move]] = []
        if self._targets(Action(Do.KILL)):
            kill.append(Option("Kill", partial(self._target, Action(Do.KILL))))
        if self.chosen:
            done = option("That is all", Declare(self.who, self.chosen))
            so_far = ", ".join(f"{a.do} {self.fight.names[a.target]}" for a in self.chosen)
            return Pick("Another action?", (*options, done, *kill), (f"So far: {so_far}",))
        options.append(option("Run", Declare(self.who, (Action(Do.RUN),))))
        options.append(option("Do nothing", Declare(self.who)))
        last = self.fight[self.who].last_actions
        if last and not declaration_fault(self.fight, self.who, last):
            options.append(option("Same as last round", Declare(self.who, last)))
        # Kill comes last, so that it never takes the key of something harmless.
        return Pick(f"Round {self.fight.round}: your move", (*options, *kill), self._threats())

    def _threats(self) -> tuple[str, ...]:
        threats = [
            f"{self.fight.names[other.id]} {action.do}s you"
            for other in self.fight.present
            for action in other.actions or ()
            if action.target == self.who
        ]
        return tuple(threats) if len(threats) <= 2 else (f"{len(threats)} attacks aim at you",)

    def _targets(self, action: Action) -> list[Action]:
        aimed = [replace(action, target=t) for t in self.fight.targets(self.who, action.do)]
        return aimed if aimed and not declaration_fault(self.fight, self.who, (aimed[0],)) else []

    def _target(self, action: Action) -> Question[Move]:
        options: list[Option[Move]] = [
            Option(self.fight.names[aimed.target], partial(self._add, aimed))
            for aimed in self._targets(action)
        ]
        if not self.several:
            several = replace(self, several=True)
            options.append(Option("Several…", partial(several._target, action)))
        if self._can_withhold(action):
            options.append(Option("Hide card", partial(self._withhold, action)))
        title = f"{action.do.title()} whom{' first' if self.several and not self.chosen else ''}?"
        return Pick(title, tuple(options), self._preview(action))

    def _preview(self, action: Action) -> tuple[str, ...]:
        attack = self.fight.attack(self.who, action)
        if action.do.contested and not attack.skilled:
            return ("Unskilled: it cannot hit",)
        return (f"Shows {', '.join(attack.shown)}",) if attack.shown else ()

    def _can_withhold(self, action: Action) -> dict[str, Action]:
        shown = self.fight.attack(self.who, action).shown
        without = {name: replace(action, withhold=(*action.withhold, name)) for name in shown}
        return {name: each for name, each in without.items() if self._targets(each)}

    def _withhold(self, action: Action) -> Question[Move]:
        options: tuple[Option[Move], ...] = tuple(
            Option(name, partial(self._target, without))
            for name, without in self._can_withhold(action).items()
        )
        return Pick("Hide which?", options, ("It won't show or count",))

    def _add(self, action: Action) -> Move | Question[Move]:
        chosen = (*self.chosen, action)
        if self.several:
            return replace(self, chosen=chosen).question()
        return Declare(self.who, chosen)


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
        return Pick("Run for it?", (Option("Run", go_on), Option("Stay after all", abort)))
    name = fight.names[action.target]
    if action.do is Do.KILL:
        options = (Option(f"Spare {name}", abort), Option(f"Kill {name}", go_on))
        return Pick(f"Kill {name}?", options, ("Only a GM can undo it.",))
    skilled = fight.attack(turn.actor, action).skilled
    if not skilled and not fight.is_foregone(turn, turn.actor):
        return go_on()
    return Amount(
        f"{action.do.title()} {name}",
        fight[turn.actor].chips_left - sum(filter(None, chips)) if skilled else 0,
        answer,
        ("Bid how many chips?", f"Their Dodge so far: {fight[action.target].dodge}"),
        refusal=TOO_MANY,
        instead=(Option(f"Abort the {action.do}", abort),),
    )


def dodge(fight: Standing, turn: Turn, who: str) -> Question[Move]:
    attacks = [a for a in fight.live_actions(turn).values() if a.target == who]
    wounds = sum(fight.attack(turn.actor, action).wounds for action in attacks)
    stake = counted(wounds, "wound") if wounds else "a hold"
    title = f"{fight.names[turn.actor]} {attacks[0].do}s"
    target = fight[who]
    ask = f"Add to Dodge {target.dodge}: how many?" if target.dodge else "Dodge: how many chips?"
    # The same words with or without the card, since a passed panel may be in the wrong hands.
    note = ask, "(0 if no Dodge card)", f"You risk {stake}"
    if not dodge_cards(target.character):
        return Amount(title, 0, partial(Dodge, who), note, refusal="No Dodge card: only 0")
    return Amount(title, target.chips_left, partial(Dodge, who), note, refusal=TOO_MANY)
