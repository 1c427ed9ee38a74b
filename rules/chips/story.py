"""What everyone may know of a chip fight: its happenings and its board."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from rules.character import Character, Condition
from rules.chips.moves import Action, Do, Overrule
from rules.chips.state import Combatant, Presence, Standing
from rules.names import counted, short_names
from rules.questions import Option, option
from rules.rulebook import Escape
from rules.scene import Beat, Board, Happening, Move, Told

_TITLE_LENGTH = 21
_NOUNS = {
    Do.SHOOT: "shot at {}",
    Do.STRIKE: "strike at {}",
    Do.GRAB: "grab at {}",
    Do.KILL: "killing of {}",
    Do.RUN: "run",
}


class Outcome(StrEnum):
    HIT = "hit"
    MISS = "miss"
    LOST = "lost"
    VOID = "void"
    ABORTED = "aborted"
    KILLED = "killed"
    STOPPED = "stopped"
    RUNS = "runs"


@dataclass(frozen=True)
class Resolved(Happening):
    """How one action came out. The fields from `bid` on belong to a hit or a miss."""

    round: int
    actor: str
    place: int
    do: Do
    target: str
    actor_name: str
    target_name: str
    escape: Escape
    outcome: Outcome = Outcome.VOID
    bid: int = 0
    dodge: int = 0
    dodge_cards: tuple[str, ...] = ()
    skilled: bool = False
    overruled: bool = False
    wounds: int = 0
    total: int = 0
    felled: bool = False
    kept_up_by: tuple[str, ...] = ()

    @classmethod
    def of(cls, fight: Standing, actor: str, place: int, action: Action) -> "Resolved":
        names = fight.names[actor], fight.names.get(action.target, "")
        escape = fight.settings.escape
        return cls(fight.round, actor, place, action.do, action.target, *names, escape)

    @property
    def is_contest(self) -> bool:
        return self.outcome in (Outcome.HIT, Outcome.MISS)

    def story(self) -> tuple[Beat, ...]:
        actor, target = self.actor_name, self.target_name
        deed = _NOUNS[self.do].format(target)
        match self.outcome:
            case Outcome.HIT | Outcome.MISS:
                return self._contest()
            case Outcome.LOST:
                line = f"Down, so the {deed} is lost."
            case Outcome.VOID:
                line = f"{actor}'s {deed} is void: too late for that now."
            case Outcome.ABORTED:
                line = f"{actor} aborts the {deed}."
            case Outcome.STOPPED:
                line = f"{actor} is held, which stops the {deed}."
            case Outcome.RUNS if self.escape is Escape.OWN_TURN:
                line = f"{actor} runs, and has fled."
            case Outcome.RUNS:
                line = f"{actor} runs, and gets away if up and free at the round's end."
            case Outcome.KILLED:
                return (Beat(f"{actor} kills", (f"{target} is dead.",), "Dead: see a GM"),)
        return (Beat(actor, (line,)),)

    def overrules(self) -> tuple[Option[Move], ...]:
        if not self.is_contest:
            return ()
        hit = self.outcome is Outcome.MISS
        label = f"{self.actor_name} {'hits' if hit else 'misses'} {self.target_name}"
        return (option(label, Overrule(self.actor, self.round, self.place, hit)),)

    def _contest(self) -> tuple[Beat, ...]:
        actor, target = self.actor_name, self.target_name
        if self.outcome is Outcome.MISS:
            lines = [f"{actor} misses {target}."]
            if not self.overruled and (not self.skilled or self.bid == self.dodge):
                lines.append("A tie is a miss." if self.skilled else "Unskilled: only bids 0.")
        elif self.do is Do.GRAB:
            lines = [f"Hit! {target} is held."]
        else:
            in_all = f", {self.total} in all" if self.total > self.wounds else ""
            lines = [f"Hit! {target} takes {counted(self.wounds, 'wound')}{in_all}."]
        lines += [f"Kept up by {', '.join(self.kept_up_by)}."] if self.kept_up_by else []
        lines += [f"Dodged with {name}." for name in self.dodge_cards if name != "Dodge"]
        lines += ["By a GM's ruling."] if self.overruled else []
        title = f"{actor} {self.do}s {target}"
        if len(title) > _TITLE_LENGTH:
            title = f"{actor} {self.do}s"
        beat = Beat(title, tuple(lines), f"Bid {self.bid} Dodge {self.dodge}")
        down = Beat(target, (f"With {self.total} wounds.",), "Down: see a GM")
        return (beat, down) if self.felled else (beat,)


def deeds(fight: Standing, actions: Sequence[Action]) -> str:
    """Such as "shoots Ada, Bart, grabs Cora"."""
    parts = []
    for do, alike in groupby(actions, key=lambda action: action.do):
        targets = ", ".join(fight.names[each.target] for each in alike if each.target)
        parts.append(f"{'means to kill' if do is Do.KILL else f'{do}s'} {targets}".strip())
    return ", ".join(parts) or "does nothing"


def strength(fight: Standing, who: str, action: Action) -> str:
    """The cards and weapon behind a contested action."""
    attack = fight.attack(who, action)
    return ", ".join([*attack.shown, *([] if attack.skilled else ["unskilled"])])


def declared(fight: Standing, who: str, actions: tuple[Action, ...]) -> Told:
    name = fight.names[who]
    lines = [
        f"{name} {deeds(fight, [action])}"
        + (f" ({strength(fight, who, action)})." if action.do.contested else ".")
        for action in actions
    ]
    beat = Beat("Declared", tuple(lines or [f"{name} does nothing."]), by=who, quiet=not actions)
    return Told(beat)


def round_begins(fight: Standing, quiet: bool) -> Told:
    order = [f"{each.character.badge} {fight.names[each.id]}" for each in fight.present]
    return Told(
        Beat(f"Round {fight.round}: turn order", (*order, "Last declares first."), quiet=quiet)
    )


def escape(name: str, held: bool) -> Told:
    line = f"{name} is held, and cannot get away." if held else f"{name} has fled."
    return Told(Beat("The round ends", (line,)))


def fight_ends(fight: Standing, why: str) -> Told:
    names = short_names(each.character for each in fight.everyone)
    lines = [
        f"{names[each.id]}: {_state(each)}"
        for each in fight.everyone
        if each.presence is not Presence.ARRIVING
    ]
    return Told(Beat("The fight is over", (why, *lines)))


def fight_title(company: tuple[Character, ...], names: dict[str, str]) -> str:
    return f"Fight: {', '.join(names[each.id] for each in company)}"


def board(fight: Standing) -> Board:
    """Everyone in turn order, with what they declared or else how they stand."""
    lines = []
    for each in fight.involved:
        name = fight.names[each.id]
        if each.presence is Presence.ARRIVING:
            lines.append(f"{name} joins next round")
        elif each.actions is None or not each.can_act:
            lines.append(f"{name}: {_state(each)}")
        else:
            held = " (held)" if fight.is_held(each.id) else ""
            lines.append(f"{name}{held} {deeds(fight, each.actions)}")
    title = f"{fight.names[fight.turns[0].actor]}'s turn" if fight.turns else f"Round {fight.round}"
    return Board(title, tuple(lines))


def _state(combatant: Combatant) -> str:
    character = combatant.character
    if character.condition is not Condition.UP:
        return f"{character.condition}, see a GM"
    if combatant.presence in (Presence.FLED, Presence.OUT):
        return "fled" if combatant.presence is Presence.FLED else "removed"
    return counted(character.wounds, "wound") if character.wounds else "unhurt"
