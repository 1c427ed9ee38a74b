"""What duels and ordinary checks share: sealed choices, and the steps of a check.

A check goes BEFORE, MAVERICK, ROLL, AFTER, and back to ROLL while dice are bought. Two checks
that oppose each other take those steps together.
"""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from rules.character import Character
from rules.duel import spending, spending_questions
from rules.duel.check import REROLL, Check, Modifier
from rules.duel.copying import replace
from rules.duel.dice import FACES, TOP_LEVEL, throws
from rules.duel.moves import ForceLevel, Pass
from rules.duel.side import Side, Step, Unaffordable, ability_named, bloodied_pools, can_take_part
from rules.duel.story import Log, Settled, Thrown, check_title, dice_count
from rules.duel_sheet import Ability, Pool
from rules.facts import Fact, GmNeeded, Need, PoolChanged
from rules.questions import Pick
from rules.rulebook import DuelSettings, FailedSupport
from rules.scene import (
    NOT_NOW,
    Amend,
    End,
    Move,
    Played,
    Prompt,
    Refused,
    Remove,
    Roll,
    Rolled,
    Scene,
    TakeBack,
)


@dataclass(frozen=True)
class Contest(Scene):
    """Seat 0 began it. `asked` are the seats with a choice at this step, locked or not."""

    sides: tuple[Side, ...]
    settings: DuelSettings = field(hash=False)
    abilities: tuple[Ability, ...] = field(hash=False)
    step: Step = Step.ANSWER
    checks: tuple[Check, ...] = ()
    asked: tuple[int, ...] = ()
    sealed: tuple[Move, ...] = ()
    forced: tuple[ForceLevel, ...] = ()

    @property
    def characters(self) -> tuple[Character, ...]:
        return tuple(side.character for side in self.sides)

    @property
    def over(self) -> bool:
        return self.step is Step.OVER

    @property
    def check_name(self) -> str:
        return self.checks[0].name if self.checks else ""

    def prompts(self) -> tuple[Prompt | Roll, ...]:
        if self.step is Step.ROLL:
            check = self._next_to_roll()
            side = self.sides[check.seat]
            outcomes = partial(self._outcomes, check)
            return (Roll(side.id, check_title(side, check), check.dice_to_roll, outcomes),)
        in_hand = (f"{check.seat} {check.name} {check.bought_after}" for check in self.checks)
        topic = " ".join((self.step, *in_hand))
        return tuple(
            Prompt(who, f"{topic} for {seat}", partial(self.question, seat), Pass(who))
            for seat in self.asked
            if (who := self.sides[seat].id) not in self.locked()
        )

    def locked(self) -> tuple[str, ...]:
        return tuple(move.who for move in self.sealed)

    def upcoming(self) -> tuple[str, ...]:
        seats = dict.fromkeys((*self.asked, *range(len(self.sides))))
        waiting = [self.sides[seat].id for seat in seats]
        return () if self.over else tuple(sorted(waiting, key=lambda who: who in self.locked()))

    def private_notes(self, who: str) -> tuple[str, ...]:
        return tuple(
            f"{pool} {side.sheet.pools[pool]} of {side.sheet.full_pools[pool]}"
            for side in self.sides
            if side.id == who
            for pool in Pool
        )

    def play(self, move: Move) -> Played:
        if self.over:
            raise Refused("It is already over.")
        log = Log()
        scene = self.take(move, log)
        return Played(scene, tuple(log.happenings), tuple(log.facts))

    def take(self, move: Move, log: Log) -> Self:
        match move:
            case Rolled():
                return self._roll(move, log)
            case Amend():
                return self._amend(self.seat_of(move.who), move.character, log)
            case End() | Remove():
                if isinstance(move, Remove):
                    self.seat_of(move.who)
                log.tell("Called off", "A GM has stopped it.")
                return self.close(log)
            case ForceLevel():
                self.seat_of(move.who)
                if not 0 <= move.level <= TOP_LEVEL:
                    raise Refused(f"A level is from 0 to {TOP_LEVEL}.")
                return replace(self, forced=(move, *self.forced))
            case TakeBack() if move.who in self.locked():
                return replace(self, sealed=())
        return self._lock(move, log)

    def vet(self, move: Move) -> None:
        """Raises Refused unless this answers the step, whatever the other side has sealed."""
        if not isinstance(move, Pass):
            self.choose(self.seat_of(move.who), move, Log())

    def allows(self, move: Move) -> bool:
        try:
            self.vet(move)
        except Refused:
            return False
        return True

    # A subclass adds its own steps to these five.

    def concerned(self) -> tuple[int, ...]:
        """The seats that could have a choice at this step."""
        match self.step:
            case Step.AFTER:
                return tuple(check.seat for check in self.checks if not check.is_final)
            case Step.ANSWER | Step.BUYOFF | Step.MAVERICK_REPLY:
                return (1,)
        return tuple(range(len(self.sides)))

    def question(self, seat: int) -> Pick[Move]:
        return spending_questions.question(self, seat)

    def has_choice(self, seat: int) -> bool:
        return len(self.question(seat).options) > 1

    def choose(self, seat: int, move: Move, log: Log) -> Self:
        """Puts one choice into effect."""
        if (scene := spending.spend(self, seat, move, log)) is None:
            raise Refused(NOT_NOW)
        return scene

    def proceed(self, before: Self, log: Log) -> Self:
        """Moves on once everyone has chosen. `before` is the scene without their choices."""
        match self.step:
            case Step.BEFORE:
                return self.ask(Step.MAVERICK, log)
            case Step.MAVERICK if spending.gained_a_die_to_move(before, self):
                return self.ask(Step.MAVERICK_REPLY, log)
            case Step.AFTER if not any(check.owed for check in self.checks):
                return self._settle(log)
        return replace(self, step=Step.ROLL, asked=())

    @abstractmethod
    def follow(self, results: tuple[Settled, ...], log: Log) -> Self:
        """Goes on from the levels of the checks that were in hand."""

    # The means by which rules are put into effect.

    def seat_of(self, who: str) -> int:
        for seat, side in enumerate(self.sides):
            if side.id == who:
                return seat
        raise Refused("You have no part in this.")

    def check_of(self, seat: int) -> Check | None:
        return next((check for check in self.checks if check.seat == seat), None)

    def with_side(self, seat: int, side: Side) -> Self:
        return replace(self, sides=(*self.sides[:seat], side, *self.sides[seat + 1 :]))

    def with_check(self, check: Check) -> Self:
        checks = tuple(check if each.seat == check.seat else each for each in self.checks)
        return replace(self, checks=checks)

    def record(self, fact: Fact, log: Log) -> Self:
        log.facts.append(fact)
        seat = self.seat_of(fact.who)
        side = self.sides[seat]
        return self.with_side(seat, replace(side, character=fact.apply(side.character)))

    def pay(self, seat: int, cost: int, pool: Pool, purchase: str, log: Log) -> Self:
        side = self.sides[seat]
        if (left := side.sheet.pools[pool]) < cost:
            raise Unaffordable(f"{purchase} costs {cost} {pool}, and there is {left} left.")
        return self.record(PoolChanged(side.id, pool, -cost), log)

    def ask(self, step: Step, log: Log) -> Self:
        """Opens a step, and passes over it if nobody has a choice there."""
        scene = replace(self, step=step, asked=(), sealed=())
        asked = tuple(seat for seat in scene.concerned() if scene._stops_for(seat))
        return replace(scene, asked=asked) if asked else scene.proceed(scene, log)

    def support(self, reason: str, level: int) -> tuple[Modifier, ...]:
        """What a check of that level gives to the one that it supports."""
        if level:
            return (Modifier(reason, bonus=level),)
        if self.settings.failed_support is FailedSupport.PENALTY:
            return (Modifier(reason, penalty=1),)
        return ()

    def new_check(self, seat: int, name: str, ability_name: str, *modifiers: Modifier) -> Check:
        side = self.sides[seat]
        ability = ability_named(ability_name, self.abilities)
        modifiers += side.old_harm_on(ability) + side.carried
        return Check(seat, name, ability, side.sheet.rank(ability.name), modifiers)

    def begin_checks(self, checks: tuple[Check, ...], log: Log) -> Self:
        scene = replace(self, checks=checks)
        for check in checks:
            if (side := self.sides[check.seat]).carried:
                scene = scene.with_side(check.seat, replace(side, carried=()))
        return scene.ask(Step.BEFORE, log)

    def drop_checks(self, log: Log) -> Self:
        """Cuts short the checks in hand. A Transcendence that is on the table still counts."""
        for check in self.checks:
            if check.transcends:
                self._announce(Settled(self.sides[check.seat], check), log)
        return replace(self, checks=())

    def close(self, log: Log) -> Self:
        return replace(self.drop_checks(log), step=Step.OVER, asked=(), sealed=())

    def _stops_for(self, seat: int) -> bool:
        stops = self.sides[seat].stops
        return self.has_choice(seat) if stops is None else (self.step, self.check_name) in stops

    def _lock(self, move: Move, log: Log) -> Self:
        if self.seat_of(move.who) not in self.asked or move.who in self.locked():
            raise Refused(NOT_NOW)
        if len(self.asked) > 1:
            self.vet(move)
        moves = (*self.sealed, move)
        if len(moves) < len(self.asked):
            return replace(self, sealed=moves)
        scene = self
        for each in sorted(moves, key=lambda each: self.seat_of(each.who)):
            if not isinstance(each, Pass):
                scene = scene.choose(self.seat_of(each.who), each, log)
        return (replace(scene, sealed=()) if self.sealed else scene).proceed(self, log)

    def _next_to_roll(self) -> Check:
        return next(check for check in self.checks if check.dice_to_roll)

    def _outcomes(self, check: Check) -> list[tuple[Rolled, int]]:
        side = self.sides[check.seat]
        may_add = check.name != REROLL and (
            side.stops is None or (Step.AFTER, check.name) in side.stops
        )
        found = throws(check.dice_to_roll, check.kept, check.keeps_best, by_total=not may_add)
        return [(Rolled(side.id, faces), ways) for faces, ways in found]

    def _roll(self, move: Rolled, log: Log) -> Self:
        if self.step is not Step.ROLL:
            raise Refused(NOT_NOW)
        check = self._next_to_roll()
        side = self.sides[check.seat]
        if move.who != side.id:
            raise Refused(f"It is {side.name}'s roll.")
        if len(move.faces) != check.dice_to_roll or not set(move.faces) <= set(FACES):
            raise Refused(f"Roll {dice_count(check.dice_to_roll, 'Fudge')}.")
        log.happenings.append(Thrown(side, check, move.faces))
        scene = self.with_check(check.rolled(move.faces))
        if any(each.owed or not each.kept for each in scene.checks):
            return scene
        return scene._settle(log) if check.name == REROLL else scene.ask(Step.AFTER, log)

    def _settle(self, log: Log) -> Self:
        forced = self.forced
        results = []
        for check in self.checks:
            side = self.sides[check.seat]
            verdicts = [each for each in forced if (each.who, each.check) == (side.id, check.name)]
            forced = tuple(each for each in forced if each not in verdicts)
            results.append(Settled(side, check, verdicts[0].level if verdicts else None))
            self._announce(results[-1], log)
        return replace(self, checks=(), forced=forced).follow(tuple(results), log)

    def _announce(self, result: Settled, log: Log) -> None:
        log.happenings.append(result)
        if result.transcends:
            text = f"{result.side.character.name} Transcended in {result.check.ability.name}."
            log.facts.append(GmNeeded(result.side.id, Need.TRANSCENDED, text))

    def _amend(self, seat: int, character: Character, log: Log) -> Self:
        side = self.sides[seat]
        old_harm = side.old_harm & bloodied_pools(character)
        scene = self.with_side(seat, replace(side, character=character, old_harm=old_harm))
        if not can_take_part(character):
            log.tell("Called off", side.name, "cannot go on.")
            return scene.close(log)
        if self.step is Step.ROLL or character.duel == side.character.duel:
            return scene
        # Any sealed choice might now be out of reach, and to unseal only that one would tell.
        return scene.ask(self.step, log)
