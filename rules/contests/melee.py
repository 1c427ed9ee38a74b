"""A fight in rounds. Everyone picks a contest in secret, and the lowest priority goes first."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from rules.character import Character
from rules.contests.contest import Contest
from rules.contests.holding import Declared, hold
from rules.contests.legality import why_not
from rules.contests.moves import Plan, Ruling
from rules.contests.results import attempt
from rules.engine import gathering, rounds
from rules.engine.answers import Answers
from rules.engine.attack_result import TOO_LATE, Outcome
from rules.engine.encounter import Encounter, Fighter, Presence
from rules.engine.refereed import Begin, Refereed
from rules.engine.situation import Situation
from rules.engine.verdict import verdict
from rules.frozen import frozen
from rules.names import short_names
from rules.questions import Option, Pick, option
from rules.rulebook import Rulebook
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
    TakeBack,
    Tick,
    Told,
)
from rules.sealed import Sealed
from rules.text import say
from rules.words.terms import how_they_stand


def in_rounds(rulebook: Rulebook) -> tuple[Contest, ...]:
    return tuple(each for each in rulebook.defined(Contest) if each.priority is not None)


@frozen
class MeleeOpening(gathering.GatheredOpening):
    tag = "MeleeOpening"

    contests: tuple[Contest, ...]
    starter: Character
    against: Character | None = None

    def follows(self, rulebook: Rulebook) -> bool:
        return self.contests == in_rounds(rulebook)

    def begin(self) -> Played:
        return self.gather(self.starter, self.against, hands_over=True)

    def fight(self, company: tuple[Character, ...]) -> Played:
        starter = short_names(company)[company[0].id]
        return Melee(self.contests, starter, self.encounter(company)).begun()


@frozen
class Melee(Refereed):
    outlasts_a_removal = True

    contests: tuple[Contest, ...]
    starter: str
    encounter: Encounter[Fighter]
    plans: tuple[Move, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    ended: bool = False

    @property
    def title(self) -> str:
        return gathering.fight_title(self.starter)

    @property
    def characters(self) -> tuple[Character, ...]:
        return tuple(each.character for each in self.encounter.involved)

    @property
    def over(self) -> bool:
        return self.ended

    def needs_tick(self, now: int) -> bool:
        return self.encounter.stock.minds_clock and now != self.encounter.clock

    def board(self) -> Board:
        fight = self.encounter
        lines = (
            how_they_stand(fight.names[each.id], each.character, self._tells_wounds)
            if each.is_present
            else say("{name} waits to join", name=fight.names[each.id])
            for each in fight.involved
        )
        return Board(say("Round {round}", round=fight.round), tuple(lines))

    def locked(self) -> tuple[str, ...]:
        return () if self.ended else self._sealed.locked

    def prompts(self) -> tuple[Prompt, ...]:
        topic, waiting = f"plan {self.encounter.round}", () if self.ended else self._sealed.waiting
        return tuple(Prompt(who, topic, partial(self._question, who), Plan(who)) for who in waiting)

    def invitation(self, newcomer: Character) -> Invitation | None:
        has_room = len(self.encounter.involved) < gathering.MOST_COMBATANTS
        return gathering.invitation_to(self.starter, newcomer) if has_room else None

    def take(self, move: Move, answers: Answers) -> Played:
        situation, melee = Situation(self.encounter, answers), self
        is_inside = any(each.id == move.who for each in self.characters)
        match move:
            case _ if self.ended:
                raise Refused(say("The fight is over."))
            case Begin():
                rounds.welcome(situation, rounds.begin_round(situation))
            case Plan():
                if reason := self._why_not(situation, move):
                    raise Refused(reason)
                melee = replace(self, plans=self._sealed.lock(move).moves)
            case TakeBack(who) if who in self.locked():
                melee = replace(self, plans=self._sealed.without(who).moves)
            case Join(who, character):
                gathering.check_arrival(character, self.characters)
                situation.encounter = self.encounter.having(Fighter(character, Presence.ARRIVING))
                situation.note(gathering.arrived(situation.name(who)))
            case Ruling():
                melee = replace(self, rulings=(*self.rulings, move))
            case Tick():
                situation.take_in(move)
            case Amend() if is_inside:
                situation.take_in(move)
            case Remove(who) if is_inside:
                situation.note(gathering.removed(situation.name(who)))
                situation.leave(who, Presence.OUT)
            case End():
                return self._end(situation, by_gm=True)
            case _:
                raise Refused(NOT_NOW)
        rounds.see_off(situation)
        return melee._play_on(situation)

    @property
    def _tells_wounds(self) -> bool:
        return not any(each.hides_wounds for each in self.contests)

    @property
    def _sealed(self) -> Sealed:
        able = tuple(each.id for each in self.encounter.fighters if each.can_act)
        return Sealed(able, tuple(each for each in self.plans if each.who in able))

    def _contest(self, plan: Plan) -> Contest | None:
        return next((each for each in self.contests if each.name == plan.contest), None)

    def _why_not(self, situation: Situation, plan: Plan) -> str:
        if not (contest := self._contest(plan)):
            return NOT_NOW if plan.contest else ""
        if plan.target not in (situation.company() if contest.target else [""]):
            return TOO_LATE
        return why_not(situation, contest, plan.who, plan.target)

    def _question(self, who: str) -> Pick[Move]:
        situation, fight = Situation(self.encounter), self.encounter
        options: list[Option[Move]] = []
        for contest in self.contests:
            plans = (Plan(who, contest.name, each) for each in (*situation.company(), ""))
            ways: tuple[Option[Move], ...] = tuple(
                option(fight.names.get(plan.target, ""), plan, plan.target)
                for plan in plans
                if not self._why_not(situation, plan)
            )
            whom = Pick(say("On whom?"), ways, (contest.name,), "target", secret=True)
            if ways:
                then = ways[0].then() if len(ways) == 1 else whom
                options.append(option(contest.name, then, f"contest {contest.name}"))
        options.append(option(say("Do nothing"), Plan(who), "nothing"))
        return Pick(
            say("Round {round}: your move", round=fight.round),
            tuple(options),
            id="plan",
            secret=True,
        )

    def _play_on(self, situation: Situation) -> Played:
        sealed = self.having(situation.encounter)._sealed
        if _has_two_standing(situation) and sealed.waiting:
            return self.after(situation)
        plans = [] if sealed.waiting else [e for e in sealed.revealed() if isinstance(e, Plan)]
        if plans:
            self._play_round(situation, plans)
        if not (any(plan.target for plan in plans) and _has_two_standing(situation)):
            return self._end(situation)
        rounds.welcome(situation, rounds.begin_round(situation))
        return replace(self, plans=())._play_on(situation)

    def _play_round(self, situation: Situation, plans: list[Plan]) -> None:
        """Within one priority all act at once, so those who flee do so last."""
        situation.read_the_clock()
        planned = [(contest, plan) for plan in plans if (contest := self._contest(plan))]
        planned.sort(key=lambda each: (each[0].priority, not each[1].target))
        stopped: set[str] = set()
        for _, together in groupby(planned, key=lambda each: each[0].priority):
            at_first, was_stopped = situation.copy(), set(stopped)
            were_up = [each.id for each in situation.encounter.fighters if each.can_act]
            for contest, plan in together:
                who, target = plan.who, plan.target
                if who not in were_up or who in was_stopped:
                    line = say("It is lost: {actor} is out of action.", actor=situation.name(who))
                    if who in were_up:
                        line = say("It is lost: {actor} was hit first.", actor=situation.name(who))
                elif self._why_not(at_first, plan):
                    line = TOO_LATE
                else:
                    declared = Declared(contest, who, target, ruling=self._ruling(who))
                    result = hold(situation, declared, were_up)
                    if contest.interrupts and result.outcome is Outcome.HIT:
                        stopped.add(result.victim or result.target)
                    continue
                what = attempt(situation.name(who), contest.name, target and situation.name(target))
                situation.note(Told(Beat(what, (line,))))
            rounds.see_off(situation)
        rounds.end_round(situation)

    def _ruling(self, who: str) -> Outcome | None:
        given = {(each.who, each.round): each.outcome for each in self.rulings}
        return given.get((who, self.encounter.round))

    def _end(self, situation: Situation, by_gm: bool = False) -> Played:
        rounds.end_fight(situation)
        situation.note(verdict(situation.encounter, by_gm, self._tells_wounds))
        return replace(self, ended=True).after(situation)


def _has_two_standing(situation: Situation) -> bool:
    return sum(each.can_act for each in situation.encounter.fighters) > 1
