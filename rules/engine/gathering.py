"""Before the first round: who is in, and who is ready."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from rules.character import Character
from rules.engine.encounter import EncounterOpening
from rules.frozen import frozen
from rules.names import short_names
from rules.questions import Option, Pick, Question, option
from rules.scene import (
    NOT_NOW,
    Amend,
    Beat,
    Board,
    End,
    Invitation,
    Join,
    Move,
    Played,
    Prompt,
    Refused,
    Remove,
    Scene,
    Tick,
    Told,
)
from rules.text import Text, say, say_counted
from rules.words.scanning import OTHERS_MUST_SCAN, SCAN_TO_JOIN

MOST_COMBATANTS = 16
_MOST_NAMED = 3


class Ready(Move):
    tag = "Ready"


class Wait(Move):
    """Not ready after all."""

    tag = "Wait"


class Leave(Move):
    """Only before the fight starts."""

    tag = "Leave"


class LeftOut(Move):
    """Did not answer before the fight started, so it starts without them."""

    tag = "LeftOut"


GATHERING_MOVES = Ready, Wait, Leave, LeftOut


class GatheredOpening(EncounterOpening):
    """Of a fight that begins once everyone is in, or at once if it is `against` someone."""

    @abstractmethod
    def fight(self, company: tuple[Character, ...]) -> Played: ...

    def gather(self, starter: Character, against: Character | None, hands_over: bool) -> Played:
        check_arrival(starter, ())
        if against:
            check_arrival(against, (starter,))
            return self.fight((starter, against))
        return Played(Gathering(self, (starter,), hands_over))


@frozen
class Gathering(Scene):
    """Joining counts as being ready, so it is the starter who says when everyone is in.

    With `hands_over`, a starter who leaves hands the word Ready to the next who joined.
    """

    opening: GatheredOpening
    company: tuple[Character, ...]
    hands_over: bool = True
    ready: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        return fight_title(self._starter) if self.company else say("No fight")

    @property
    def has_begun(self) -> bool:
        return False

    @property
    def characters(self) -> tuple[Character, ...]:
        return self.company

    @property
    def over(self) -> bool:
        return not self.company

    def needs_tick(self, now: int) -> bool:
        return self.opening.stock.minds_clock and now != self.opening.now

    def prompts(self) -> tuple[Prompt, ...]:
        alone = len(self.company) == 1
        return tuple(
            Prompt(
                who,
                "gather alone" if alone else "gather",
                partial(self._question, who),
                Leave(who) if alone else Ready(who),
                if_absent=LeftOut(who),
            )
            for who in self._ids
            if who not in self.ready
        )

    def play(self, move: Move) -> Played:
        inside = move.who in self._ids
        match move:
            case Join(who, character) if not self.over:
                check_arrival(character, self.company)
                after = replace(self, company=(*self.company, character), ready=self.ready | {who})
            case Ready(who) if inside and len(self.company) > 1:
                after = replace(self, ready=self.ready | {who})
            case Ready() if inside:
                raise Refused(say("A fight takes two or more."))
            case Wait(who) if inside:
                after = replace(self, ready=self.ready - {who})
            case Amend(who, character) if inside and not character.dead:
                company = tuple(character if each.id == who else each for each in self.company)
                after = replace(self, company=company)
            case Leave() | LeftOut() | Remove() | Amend() if inside:
                return self._without(move)
            case Tick(now=now) if not self.over:
                after = replace(self, opening=replace(self.opening, now=now))
            case End() if not self.over:
                return self._called_off(say("A GM called it off."))
            case _:
                raise Refused(NOT_NOW)
        return after._begun_if_ready()

    def board(self) -> Board:
        lines = tuple(
            say("{name}: ready", name=name)
            if who in self.ready
            else say("{name}: not ready", name=name)
            for who, name in short_names(self.company).items()
        )
        return Board(SCAN_TO_JOIN, lines)

    def invitation(self, newcomer: Character) -> Invitation | None:
        if not 0 < len(self.company) < MOST_COMBATANTS:
            return None
        return invitation_to(self._starter, newcomer)

    def asides(self, who: str) -> tuple[Option[Move], ...]:
        if who not in self.ready:
            return ()
        return option(say("Wait, not ready"), Wait(who), "wait"), _leave(who)

    @property
    def _ids(self) -> list[str]:
        return [each.id for each in self.company]

    @property
    def _starter(self) -> str:
        return short_names(self.company)[self.company[0].id]

    def _begun_if_ready(self) -> Played:
        if self.prompts():
            return Played(self)
        return self.opening.fight(self.company)

    def _without(self, move: Move) -> Played:
        why = _why_gone(move, short_names(self.company)[move.who])
        by = move.who if isinstance(move, Leave) else ""
        company = tuple(each for each in self.company if each.id != move.who)
        if not company:
            return self._called_off(why, by)
        ready = self.ready - {move.who}
        if len(company) == 1 or (self.hands_over and move.who == self.company[0].id):
            ready -= {company[0].id}
        played = replace(self, company=company, ready=ready)._begun_if_ready()
        told = Told(Beat(say("Not in the fight"), (why,), by=by))
        return replace(played, happenings=(told, *played.happenings))

    def _called_off(self, why: str, by: str = "") -> Played:
        outcome = say("No fight")
        beat = Beat(self.title, (why,), outcome, by=by, gist=outcome, verdict=True)
        return Played(Gathering(self.opening, ()), (Told(beat),))

    def _question(self, who: str) -> Question[Move]:
        others = tuple(name for other, name in short_names(self.company).items() if other != who)
        if not others:
            note = OTHERS_MUST_SCAN
            # It lies under the key that has just started the fight.
            leave = replace(_leave(who), final=True)
            return Pick(say("Who else is in?"), (leave,), (note,), "gather")
        if len(others) <= _MOST_NAMED:
            note = say("With you: {names}", names=others)
        else:
            note = say_counted("{count} other is in.", "{count} others are in.", len(others))
        ready: Option[Move] = option(say("Ready"), Ready(who), "ready")
        return Pick(say("Everyone in?"), (ready, _leave(who)), (note,), "gather")


def _leave(who: str) -> Option[Move]:
    return option(say("Leave"), Leave(who), "leave")


def _why_gone(move: Move, name: str) -> str:
    match move:
        case LeftOut():
            return say("{name} did not answer, and is left out.", name=name)
        case Remove():
            return say("A GM takes {name} out of the fight.", name=name)
        case Amend():
            return say("{name} is dead.", name=name)
    return say("{name} has left.", name=name)


def check_arrival(newcomer: Character, company: tuple[Character, ...]) -> None:
    if newcomer.dead:
        raise Refused(say("The dead cannot fight."))
    if any(each.id == newcomer.id for each in company):
        raise Refused(say("You are in this fight already."))
    if any(each.badge.lstrip("0") == newcomer.badge.lstrip("0") for each in company):
        raise Refused(say("Two combatants cannot share a badge number."))
    if len(company) >= MOST_COMBATANTS:
        raise Refused(say("A fight holds {most} at most.", most=MOST_COMBATANTS))


def fight_title(starter: str) -> Text:
    return say("{starter}'s fight", starter=starter)


def invitation_to(starter: str, newcomer: Character) -> Invitation:
    label = say("Join {starter}'s fight", starter=starter)
    return Invitation(option(label, Join(newcomer.id, newcomer), "join"))


def arrived(name: str) -> Told:
    """The newcomer reads it too, since nothing else says why they are not yet asked."""
    line = say("{name} joins at the next round, if the fight goes on.", name=name)
    return Told(Beat(say("A newcomer"), (line,)))


def removed(name: str) -> Told:
    line = say("A GM takes {name} out of the fight.", name=name)
    return Told(Beat(say("Removed"), (line,), gist=say("A GM took {name} out.", name=name)))
