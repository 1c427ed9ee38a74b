"""The gun duel, from the challenge to the second hit."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Self

from rules.character import Character
from rules.duel import duel_questions, duel_story
from rules.duel.check import DRAW, HIT, LOOK, REROLL, SHOT, Check, Modifier
from rules.duel.contest import Contest
from rules.duel.copying import replace
from rules.duel.dice import TOP_LEVEL
from rules.duel.moves import (
    Accept,
    BrandCoward,
    BuyOff,
    Chain,
    Decline,
    Interfere,
    SpendAgain,
    SpendNoMore,
    Stare,
    TakeCare,
    WalkAway,
)
from rules.duel.side import COWARD, ICE_COLD_STARE, Step, take_sides
from rules.duel.story import Log, Settled
from rules.duel_sheet import Ability, Effect, Pool
from rules.facts import EffectSet, Harmed, KeyBoughtOff, XpChanged
from rules.questions import Option, Pick
from rules.rulebook import DuelSettings, Rulebook, TiedDraw
from rules.scene import NOT_NOW, Board, Invitation, Move, Opening, Played, Refused

CHALLENGER, CHALLENGED = SEATS = (0, 1)
LOOK_SUPPORTS = ("Intimidate", "Cold Blood")
DUELIST = "Duelist"
XP_FOR_CHALLENGING, XP_FOR_ACCEPTING, XP_FOR_GUNFIRE = 1, 2, 5
COWARD_VALUE = 6
BLOODIED = 4


class Phase(IntEnum):
    CHALLENGE = 0
    LOOK = 1
    DRAW = 2
    CARE = 3
    FIRST_SHOT = 4
    FIRST_HIT = 5
    SHOOTING_BACK = 6
    SECOND_HIT = 7

    @property
    def title(self) -> str:
        words = self.name.replace("_", " ").title()
        return words if self is Phase.SHOOTING_BACK else f"The {words}"


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    WALKED_AWAY = "walked_away"
    INTERFERED = "interfered"
    REFUSED = "refused"


@dataclass(frozen=True)
class DuelOpening(Opening):
    tag = "DuelOpening"

    challenger: Character
    challenged: Character
    settings: DuelSettings
    abilities: tuple[Ability, ...]

    def follows(self, rulebook: Rulebook) -> bool:
        return (self.settings, self.abilities) == (rulebook.duel_settings, rulebook.abilities)

    def begin(self) -> Played:
        sides = take_sides((self.challenger, self.challenged))
        log = Log()
        duel_story.challenge(log, *sides)
        duel = Duel(sides, self.settings, self.abilities).award(CHALLENGER, XP_FOR_CHALLENGING, log)
        return Played(duel.ask(Step.ANSWER, log), tuple(log.happenings), tuple(log.facts))


@dataclass(frozen=True)
class Duel(Contest):
    """`turn` is the seat that declares care next, or else the one whose shot it is. A `thrifty`
    seat wants no more offers.

    A Look is dropped once it has been used, so that the odds have fewer duels to tell apart.
    """

    phase: Phase = Phase.CHALLENGE
    thrifty: frozenset[int] = frozenset()
    stared_down: frozenset[int] = frozenset()
    looks: tuple[int, ...] = ()
    draw_winner: int = CHALLENGER
    careful: frozenset[int] = frozenset()
    turn: int = CHALLENGER
    shot: int = 0
    outcome: Outcome | None = None
    winner: int | None = None
    walker: int | None = None

    @property
    def title(self) -> str:
        return "Duel: " + ", ".join(side.name for side in self.sides)

    @property
    def is_under_way(self) -> bool:
        return self.phase > Phase.CHALLENGE and self.outcome is None and not self.over

    @property
    def shooting_has_begun(self) -> bool:
        return self.phase >= Phase.FIRST_SHOT

    @property
    def can_walk_away(self) -> bool:
        """Until the first shot is rolled."""
        if self.is_under_way and self.phase is Phase.FIRST_SHOT:
            return not self.checks[0].kept
        return self.is_under_way and not self.shooting_has_begun

    def board(self) -> Board:
        return duel_story.board(self)

    def invitation(self, newcomer: Character) -> Invitation | None:
        is_third = all(side.id != newcomer.id for side in self.sides)
        if self.is_under_way and is_third and newcomer.is_up:
            return duel_questions.interference(self, newcomer)
        return None

    def asides(self, who: str) -> tuple[Option[Move], ...]:
        return duel_questions.asides(self, who)

    def question(self, seat: int) -> Pick[Move]:
        asked = duel_questions.question(self, seat) or super().question(seat)
        return duel_questions.with_duels_own(self, seat, asked)

    def has_choice(self, seat: int) -> bool:
        # Taking care can hand the first shot over; who did so gets a last chance to walk away.
        is_first_shot = self.step is Step.BEFORE and self.phase is Phase.FIRST_SHOT
        if is_first_shot and seat == self.draw_winner != self.turn:
            return True
        if self.checks and seat in self.thrifty:
            return False
        return len((duel_questions.question(self, seat) or super().question(seat)).options) > 1

    def concerned(self) -> tuple[int, ...]:
        match self.step:
            case Step.CARE:
                return (self.turn,)
            case Step.BRAND:
                return tuple(seat for seat in SEATS if seat != self.walker)
        return super().concerned()

    def take(self, move: Move, log: Log) -> Self:
        match move:
            case WalkAway():
                return self._walk_away(self.seat_of(move.who), log)
            case Interfere(who, name):
                if not self.is_under_way or any(side.id == who for side in self.sides):
                    raise Refused(NOT_NOW)
                duel = self.close(log)
                log.tell(name, "The duel is off.", "Nobody wins.", banner="INTERFERES")
                return replace(duel, outcome=Outcome.INTERFERED)
            case SpendAgain(who):
                return replace(self, thrifty=self.thrifty - {self.seat_of(who)})
            case Decline(who) if self.step is Step.ANSWER and self.seat_of(who) == CHALLENGER:
                log.tell("No duel", self.sides[CHALLENGER].name, "takes it back.", by=who)
                return self.award(CHALLENGER, -XP_FOR_CHALLENGING, log).close(log)
        return super().take(move, log)

    def choose(self, seat: int, move: Move, log: Log) -> Self:
        side, opponent = self.sides[seat], self.sides[1 - seat]
        match self.step, move:
            case Step.ANSWER, Accept():
                log.tell("The duel is on", f"{side.name} accepts.", by=side.id)
                return replace(self, phase=Phase.LOOK).award(seat, XP_FOR_ACCEPTING, log)
            case Step.ANSWER, Decline():
                log.tell("No duel", f"{side.name} refuses.", by=side.id)
                return replace(self, outcome=Outcome.REFUSED)
            case Step.BUYOFF, BuyOff() if self._is_duelist(seat):
                buyoff = KeyBoughtOff(side.id, DUELIST)
                log.tell(side.name, "is a Duelist no more.", f"+{buyoff.xp} XP")
                return self.record(buyoff, log)
            case Step.STARE, Stare():
                side.require(ICE_COLD_STARE)
                duel = self.pay(seat, 1, Pool.INSTINCT, ICE_COLD_STARE, log)
                lines = f"{side.name} stares.", f"{opponent.name} cannot", "use Intimidate."
                log.tell(ICE_COLD_STARE, *lines, by=side.id)
                return replace(duel, stared_down=self.stared_down | {1 - seat})
            case Step.CHAIN, Chain(abilities=chain):
                supports = self.look_supports(seat)
                if len(set(chain)) < len(chain) or not set(chain) <= set(supports):
                    raise Refused(f"The Look can chain only {' and '.join(supports)}, once each.")
                return self.with_side(seat, replace(side, chain=chain))
            case Step.BEFORE, SpendNoMore():
                return replace(self, thrifty=self.thrifty | {seat})
            case Step.CARE, TakeCare():
                return replace(self, careful=self.careful | {seat})
            case Step.BRAND, BrandCoward():
                duel = self.pay(seat, 1, Pool.REASON, "Branding a Coward", log)
                log.tell(opponent.name, f"So says {side.name}.", banner="COWARD")
                coward = Effect(COWARD, COWARD_VALUE, creator=side.id)
                return duel.record(EffectSet(opponent.id, coward), log)
        return super().choose(seat, move, log)

    def proceed(self, before: Self, log: Log) -> Self:
        match self.step:
            case Step.ANSWER if self.is_under_way:
                return self.ask(Step.STARE, log)
            case Step.ANSWER if self.outcome is Outcome.REFUSED:
                return self.ask(Step.BUYOFF, log)
            case Step.ANSWER:
                log.tell("No duel", self.sides[CHALLENGED].name, "did not answer.")
                return self.close(log)
            case Step.BUYOFF | Step.BRAND:
                return self.close(log)
            case Step.STARE:
                return self.ask(Step.CHAIN, log)
            case Step.CHAIN:
                return self._look(CHALLENGER, (), log)
            case Step.CARE:
                return self._after_care(log)
        return super().proceed(before, log)

    def follow(self, results: tuple[Settled, ...], log: Log) -> Self:
        check, level = results[0].check, results[0].level
        match self.phase:
            case Phase.LOOK if check.name != LOOK:
                return self._look(check.seat, self.support(check.name, level), log)
            case Phase.LOOK:
                duel = replace(self, looks=(*self.looks, level))
                if check.seat == CHALLENGER:
                    return duel._look(CHALLENGED, (), log)
                return duel._draw(log)
            case Phase.DRAW:
                return self._after_draw(results, log)
            case Phase.FIRST_SHOT | Phase.SHOOTING_BACK:
                return self._after_shot(level, log)
        return self._after_hit(results[0], log)

    def look_supports(self, seat: int) -> tuple[str, ...]:
        return ("Cold Blood",) if seat in self.stared_down else LOOK_SUPPORTS

    def award(self, seat: int, xp: int, log: Log) -> Self:
        """The Key of the Duelist pays its holder."""
        if not self._is_duelist(seat):
            return self
        log.happenings.append(duel_story.Earned(self.sides[seat], xp, quiet=self.outcome is None))
        return self.record(XpChanged(self.sides[seat].id, xp), log)

    def _is_duelist(self, seat: int) -> bool:
        return any(key.name == DUELIST for key in self.sides[seat].sheet.keys)

    def _look(self, seat: int, support: tuple[Modifier, ...], log: Log) -> Self:
        """The next link of this seat's chain, or else its Resist check."""
        side = self.sides[seat]
        if not side.chain:
            return self.begin_checks((self.new_check(seat, LOOK, "Resist", *support),), log)
        duel = self.with_side(seat, replace(side, chain=side.chain[1:]))
        ability = side.chain[0]
        return duel.begin_checks((duel.new_check(seat, ability, ability, *support),), log)

    def _draw(self, log: Log) -> Self:
        def react(seat: int) -> Check:
            check = replace(self.new_check(seat, DRAW, "React"), allows_quick_draw=True)
            is_lower = self.looks[seat] < self.looks[1 - seat]
            return check.modified(Modifier("lower Look", penalty=1)) if is_lower else check

        duel_story.looks(log, self)
        return replace(self, phase=Phase.DRAW).begin_checks(tuple(map(react, SEATS)), log)

    def _after_draw(self, results: tuple[Settled, ...], log: Log) -> Self:
        challenger, challenged = (result.level for result in results)
        if challenger == challenged and self.settings.tied_draw is TiedDraw.REROLL:
            log.tell("The Draw", f"Both at {challenger}.", "Roll again!", banner="DEAD HEAT")
            rerolls = tuple(
                Check(check.seat, REROLL, check.ability, check.rank, check.modifiers)
                for check in (result.check for result in results)
            )
            return replace(self, checks=rerolls, step=Step.ROLL, asked=())
        winner = CHALLENGER if challenger > challenged else CHALLENGED
        duel_story.draw(log, results[winner], results[1 - winner])
        return replace(self, phase=Phase.CARE, draw_winner=winner, turn=winner).ask(Step.CARE, log)

    def _after_care(self, log: Log) -> Self:
        duel_story.care(log, self.sides[self.turn], self.turn in self.careful)
        winner, other = self.draw_winner, 1 - self.draw_winner
        if self.turn == winner:
            return replace(self, turn=other).ask(Step.CARE, log)
        # Taking care gives up the first shot, unless both do.
        first = other if self.careful == {winner} else winner
        log.happenings.append(duel_story.ShootsFirst(self.sides[first]))
        return replace(self, phase=Phase.FIRST_SHOT, turn=first)._shoot((), log)

    def _shoot(self, injuries: tuple[Modifier, ...], log: Log) -> Self:
        seat = self.turn
        aim = (
            self.support("Look", self.looks[seat])
            if seat in self.careful
            else (Modifier("no care", penalty=2),)
        )
        check = self.new_check(seat, SHOT, "Firearms", *aim, *injuries)
        looks = tuple(0 if each == seat else self.looks[each] for each in SEATS)
        return replace(self, looks=looks).begin_checks((check,), log)

    def _after_shot(self, level: int, log: Log) -> Self:
        target = 1 - self.turn
        shot = min(level + 1, TOP_LEVEL) if level else 0  # the six-shooter's +1
        log.happenings.append(
            duel_story.Fired(self.sides[self.turn], self.sides[target], level, shot)
        )
        if not shot:
            return self._after_exchange((), log)
        duel = replace(self, phase=Phase(self.phase + 1), shot=shot)
        return duel.begin_checks((duel.new_check(target, HIT, "Endure"),), log)

    def _after_hit(self, result: Settled, log: Log) -> Self:
        seat = result.check.seat
        harm = Harmed(
            result.side.id, result.check.ability.pool, self.shot + (-1 if result.level else 1)
        )
        duel = replace(self, shot=0).record(harm, log)
        victim = duel.sides[seat]
        log.happenings.append(duel_story.Hit(victim, self.shot, harm))
        if not victim.character.is_up:
            duel_story.victory(log, duel.sides[self.turn])
            duel = replace(duel, outcome=Outcome.WON, winner=self.turn)
            for each in SEATS:
                duel = duel.award(each, XP_FOR_GUNFIRE, log)
            return duel.close(log)
        injuries: tuple[Modifier, ...] = (Modifier("hit", penalty=1),)
        if len(victim.sheet.harm) >= BLOODIED:
            injuries += (Modifier("Bloodied", penalty=1),)
        return duel._after_exchange(injuries, log)

    def _after_exchange(self, injuries: tuple[Modifier, ...], log: Log) -> Self:
        """Both are still standing after a shot."""
        if self.phase >= Phase.SHOOTING_BACK:
            duel_story.stalemate(log, self.sides[CHALLENGED])
            return replace(self, outcome=Outcome.DRAWN).close(log)
        return replace(self, phase=Phase.SHOOTING_BACK, turn=1 - self.turn)._shoot(injuries, log)

    def _walk_away(self, seat: int, log: Log) -> Self:
        if not self.can_walk_away:
            raise Refused("You can walk away only from a duel, and before its first shot.")
        secrets = self.sides[seat].sheet.secrets
        winner = None if any(secret.keeps_stakes for secret in secrets) else 1 - seat
        duel = self.drop_checks(log)
        duel = replace(duel, outcome=Outcome.WALKED_AWAY, winner=winner, walker=seat)
        duel_story.walk(log, self.sides[seat], None if winner is None else self.sides[winner])
        if any(secret.never_coward for secret in secrets):
            return duel.close(log)
        return duel.ask(Step.BRAND, log)
