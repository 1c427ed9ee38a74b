"""The gun duel, from the challenge to the second hit."""

import dataclasses
from typing import Any, Self

from rules.character import Character
from rules.copying import replace
from rules.duel import duel_questions, duel_story, duel_verdict
from rules.duel.check import DRAW, HIT, LOOK, REROLL, SHOT, Check, Modifier
from rules.duel.check_story import Settled
from rules.duel.dice import TOP_LEVEL
from rules.duel.dice_state import NOBODY_ASKED
from rules.duel.duel_state import (
    CHALLENGED,
    CHALLENGER,
    COWARD_VALUE,
    DICE_FOR_NO_CARE,
    SEATS,
    XP_FOR_ACCEPTING,
    XP_FOR_CHALLENGING,
    XP_FOR_GUNFIRE,
    DuelState,
    Outcome,
    Phase,
)
from rules.duel.log import Log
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
from rules.duel.shot import Shot
from rules.duel.side import (
    COWARD,
    DUELIST,
    ICE_COLD_STARE,
    NO_GUN,
    Step,
    has_gun,
    take_sides,
    takes_a_gun,
)
from rules.duel_sheet import Ability, Effect, Pool
from rules.engine.encounter import Encounter, EncounterOpening, gathered
from rules.engine.firing import settle
from rules.engine.rounds import end_fight, see_off
from rules.engine.situation import Situation
from rules.facts import EffectSet, Harmed, KeyBoughtOff, XpChanged
from rules.frozen import frozen
from rules.questions import Option, Pick
from rules.rulebook import DuelSettings, Rulebook, TiedDraw
from rules.scene import (
    NOT_NOW,
    Amend,
    Beat,
    Board,
    Invitation,
    Move,
    Played,
    Refused,
    Stocked,
    Tick,
)
from rules.text import say
from rules.words.terms import BLOODIED, harm_name

_LOWER_LOOK = Modifier(say("lower Look"), penalty=1)
_NO_CARE = Modifier(say("no care"), penalty=DICE_FOR_NO_CARE)
_CARE = say("care")
_JUST_HIT = Modifier(say("just hit"), penalty=1)
_BLOODIED = Modifier(harm_name(BLOODIED), penalty=1)


@frozen
class DuelOpening(EncounterOpening):
    """Without `has_cards`, no rule of any card is fired.

    Duel files, and duels stored by earlier releases, lack `asks_once`: they hold no answer to it.
    """

    tag = "DuelOpening"

    challenger: Character
    challenged: Character
    settings: DuelSettings
    abilities: tuple[Ability, ...]
    require_gun: bool = False
    has_cards: bool = False
    asks_once: bool = False

    def follows(self, rulebook: Rulebook) -> bool:
        now = rulebook.duel_settings, rulebook.abilities, takes_a_gun(rulebook)
        return (self.settings, self.abilities, self.require_gun) == now

    def begin(self) -> Played:
        sides = take_sides((self.challenger, self.challenged))
        if self.require_gun and not has_gun(self.challenger):
            raise Refused(NO_GUN)
        log = Log()
        log.tell(duel_story.challenge, *sides)
        duel = Duel(
            sides,
            self.settings,
            self.abilities,
            require_gun=self.require_gun,
            asks_once=self.asks_once,
        )
        if self.has_cards:
            duel = replace(duel, encounter=self.encounter(duel.characters))
        duel = duel.award(CHALLENGER, XP_FOR_CHALLENGING, log)
        return Played(duel.ask(Step.ANSWER, log), tuple(log.happenings), tuple(log.facts))


class Duel(DuelState):
    def verdict(self, cut_short: str) -> Beat:
        return duel_verdict.verdict(self, cut_short)

    def needs_tick(self, now: int) -> bool:
        encounter = self.encounter
        return bool(encounter and encounter.stock.minds_clock and now != encounter.clock)

    @property
    def needs_stock(self) -> bool:
        """One from before format 3. Its shots stay no attacks, but a fall sets rules off."""
        return not self.encounter

    def having(self, encounter: Encounter[Any]) -> Self:
        sides = tuple(replace(each, character=encounter[each.id].character) for each in self.sides)
        return replace(self, sides=sides, encounter=encounter)

    def close(self, log: Log, cut_short: str = "") -> Self:
        duel = self
        if self.encounter and self.encounter.is_a_fight and self.has_begun:
            end_fight(situation := self._situation(log))
            duel = self.having(situation.finish())
        return super(Duel, duel).close(log, cut_short)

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
        if self.step is Step.ANSWER:
            return True
        # Taking care can hand the first shot over; who did so gets a last chance to walk away.
        is_first_shot = self.step is Step.BEFORE and self.phase is Phase.FIRST_SHOT
        if is_first_shot and seat == self.draw_winner != self.turn:
            return True
        if self.step is Step.THRIFT:
            return any(self.sides[seat].sheet.pools[pool] for pool in Pool)
        if (self.checks or self.step is Step.STARE) and (wish := self.thrift_of(seat)):
            is_chance_to_shame = self.step is Step.BEFORE and not self.check_of(seat)
            if not (is_chance_to_shame and wish.still_shames):
                return False
        return len((duel_questions.question(self, seat) or super().question(seat)).options) > 1

    def concerned(self) -> tuple[int, ...]:
        match self.step:
            case Step.CARE:
                return (self.turn,)
            case Step.BRAND:
                return tuple(seat for seat in SEATS if seat != self.walker)
        return super().concerned()

    def make(self, move: Move, log: Log) -> Self:
        match move:
            case WalkAway():
                return self._walk_away(self.seat_of(move.who), log)
            case Interfere(who, name):
                if not self.is_under_way or any(side.id == who for side in self.sides):
                    raise Refused(NOT_NOW)
                duel = replace(self, outcome=Outcome.INTERFERED)
                return duel.close(log, say("{name} interfered.", name=name))
            case Tick(now=now) if self.encounter:
                return replace(self, encounter=dataclasses.replace(self.encounter, clock=now))
            case Stocked(stock=stock, key=key, now=now) if not self.encounter:
                encounter = gathered(self.characters, stock, now, key)
                return replace(self, encounter=encounter)
            case SpendAgain(who):
                wish = self.thrift_of(self.seat_of(who))
                return replace(self, thrifty=tuple(each for each in self.thrifty if each != wish))
            case Decline(who) if self.step is Step.ANSWER and self.seat_of(who) == CHALLENGER:
                why = say("{name} takes it back.", name=self.sides[CHALLENGER].name)
                return self.award(CHALLENGER, -XP_FOR_CHALLENGING, log).close(log, why)
        return super().make(move, log)

    def choose(self, seat: int, move: Move, log: Log) -> Self:
        side, opponent = self.sides[seat], self.sides[1 - seat]
        match self.step, move:
            case Step.ANSWER, Accept():
                if self.require_gun and not has_gun(side.character):
                    raise Refused(NO_GUN)
                log.tell(duel_story.accepted, side)
                return replace(self, phase=Phase.LOOK).award(seat, XP_FOR_ACCEPTING, log)
            case Step.ANSWER, Decline():
                if side.is_duelist:  # The verdict has to wait for the buyoff.
                    log.tell(duel_story.refused, side)
                return replace(self, outcome=Outcome.REFUSED)
            case Step.BUYOFF, BuyOff() if side.is_duelist:
                buyoff = KeyBoughtOff(side.id, DUELIST)
                log.tell(duel_story.bought_off, side, buyoff.xp)
                return self.record(buyoff, log)
            case Step.STARE, Stare():
                side.require(ICE_COLD_STARE)
                duel = self.pay(seat, 1, Pool.INSTINCT, ICE_COLD_STARE, log)
                log.tell(duel_story.stare, side, opponent)
                return replace(duel, stared_down=self.stared_down | {1 - seat})
            case Step.CHAIN, Chain(abilities=chain):
                supports = self.look_supports(seat)
                if len(set(chain)) < len(chain) or not set(chain) <= set(supports):
                    raise Refused(
                        say("The Look can chain only {abilities}, once each.", abilities=supports)
                    )
                return self.with_side(seat, replace(side, chain=chain))
            case Step.THRIFT | Step.BEFORE, SpendNoMore() as wish:
                return replace(self, thrifty=(*self.thrifty, wish))
            case Step.CARE, TakeCare():
                return replace(self, careful=self.careful | {seat})
            case Step.BRAND, BrandCoward():
                duel = self.pay(seat, 1, Pool.REASON, say("Branding a Coward"), log)
                log.tell(duel_story.branded, side, opponent)
                coward = Effect(COWARD, COWARD_VALUE, creator=side.id)
                return duel.record(EffectSet(opponent.id, coward), log)
        return super().choose(seat, move, log)

    def proceed(self, before: Self, log: Log) -> Self:
        match self.step:
            case Step.ANSWER if self.is_under_way:
                return self.ask(Step.THRIFT if self.asks_once else Step.STARE, log)
            case Step.ANSWER if self.outcome is Outcome.REFUSED:
                return self.ask(Step.BUYOFF, log)
            case Step.ANSWER:
                name = self.sides[CHALLENGED].name
                return self.close(log, say("{name} did not answer.", name=name))
            case Step.BUYOFF | Step.BRAND:
                return self.close(log)
            case Step.THRIFT:
                return self.ask(Step.STARE, log)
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
                return self._after_shot(results[0], log)
        return self._after_hit(results[0], log)

    def award(self, seat: int, xp: int, log: Log) -> Self:
        """The Key of the Duelist pays its holder."""
        side = self.sides[seat]
        if not side.is_duelist:
            return self
        if self.outcome is None:  # Otherwise the verdict tells it.
            log.tell(duel_story.earned, side, xp)
        return self.record(XpChanged(side.id, xp), log)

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
            return check.modified(_LOWER_LOOK) if is_lower else check

        log.tell(duel_story.looks, self.sides, self.looks)
        return replace(self, phase=Phase.DRAW).begin_checks(tuple(map(react, SEATS)), log)

    def _after_draw(self, results: tuple[Settled, ...], log: Log) -> Self:
        challenger, challenged = (result.level for result in results)
        if challenger == challenged and self.settings.tied_draw is TiedDraw.REROLL:
            log.tell(duel_story.dead_heat, challenger)
            rerolls = tuple(
                Check(check.seat, REROLL, check.ability, check.rank, check.modifiers)
                for check in (result.check for result in results)
            )
            return replace(self, checks=rerolls, step=Step.ROLL, choices=NOBODY_ASKED)
        winner = CHALLENGER if challenger > challenged else CHALLENGED
        log.tell(duel_story.draw, results[winner], results[1 - winner])
        return replace(self, phase=Phase.CARE, draw_winner=winner, turn=winner).ask(Step.CARE, log)

    def _after_care(self, log: Log) -> Self:
        chooser, careful = self.sides[self.turn], self.turn in self.careful
        winner, other = self.draw_winner, 1 - self.draw_winner
        if self.turn == winner:
            log.tell(duel_story.care, chooser, careful)
            return replace(self, turn=other).ask(Step.CARE, log)
        # Taking care gives up the first shot, unless both do.
        first = other if self.careful == {winner} else winner
        log.happenings.append(duel_story.ShootsFirst(self.sides[first], chooser, careful))
        return replace(self, phase=Phase.FIRST_SHOT, turn=first)._shoot((), log)

    def _shoot(self, injuries: tuple[Modifier, ...], log: Log) -> Self:
        seat = self.turn
        aim = self.support(_CARE, self.looks[seat]) if seat in self.careful else (_NO_CARE,)
        check = self.new_check(seat, SHOT, "Firearms", *aim, *injuries)
        looks = tuple(0 if each == seat else self.looks[each] for each in SEATS)
        return replace(self, looks=looks).begin_checks((check,), log)

    def _after_shot(self, result: Settled, log: Log) -> Self:
        target, level = 1 - self.turn, result.level
        shot = min(level + 1, TOP_LEVEL) if level else 0  # the six-shooter's +1
        log.happenings.append(duel_story.Fired(result, self.sides[target], shot))
        if not shot:
            return self._fire(None, 0, log)._after_exchange((), log)
        duel = replace(self, phase=Phase(self.phase + 1), shot=shot)
        return duel.begin_checks((duel.new_check(target, HIT, "Endure"),), log)

    def _after_hit(self, result: Settled, log: Log) -> Self:
        seat = result.check.seat
        duel = replace(self, shot=0)._fire(result, self.shot + (-1 if result.level else 1), log)
        harm = duel.sides[seat].sheet.harm
        injuries = [_JUST_HIT, *[_BLOODIED] * (len(harm) >= BLOODIED)]
        is_unhurt = self.encounter and harm == self.sides[seat].sheet.harm
        return duel._after_exchange(() if is_unhurt else tuple(injuries), log)

    def _fire(self, endured: Settled | None, boxes: int, log: Log) -> Self:
        shooter, target = self.sides[self.turn], self.sides[1 - self.turn]
        if self.encounter and self.encounter.is_a_fight:
            situation = self._situation(log)
            Shot(situation, shooter, target, endured, boxes).make()
            see_off(situation)
            return self.having(situation.finish())
        if not endured:
            return self
        harm = Harmed(target.id, endured.check.ability.pool, boxes)
        victim = replace(target, character=harm.apply(target.character))
        log.tell(duel_story.hit, endured, victim, boxes)
        if not self.encounter:
            return self.record(harm, log)
        (situation := self._situation(log)).apply(harm)
        settle(situation)
        return self.having(situation.finish())

    def _situation(self, log: Log) -> Situation:
        assert self.encounter
        situation = log.situation(self.encounter)
        for each in self.characters:
            situation.take_in(Amend(each.id, each))
        situation.read_the_clock()
        return situation

    def _after_exchange(self, injuries: tuple[Modifier, ...], log: Log) -> Self:
        """A card can put either of them down, or take them out of it."""
        standing = [seat for seat in SEATS if self.sides[seat].character.is_up]
        if len(standing) == 1:
            duel = replace(self, outcome=Outcome.WON, winner=standing[0])
            for each in SEATS:
                duel = duel.award(each, XP_FOR_GUNFIRE, log)
            return duel.close(log)
        if self.encounter and (gone := [e for e in self.encounter.fighters if not e.can_act]):
            name = self.sides[self.seat_of(gone[0].id)].name
            return self.close(log, say("{name} cannot go on.", name=name))
        if self.phase >= Phase.SHOOTING_BACK:
            return replace(self, outcome=Outcome.DRAWN).close(log)
        return replace(self, phase=Phase.SHOOTING_BACK, turn=1 - self.turn)._shoot(injuries, log)

    def _walk_away(self, seat: int, log: Log) -> Self:
        if not self.can_walk_away:
            raise Refused(say("You can walk away only from a duel, and before its first shot."))
        side = self.sides[seat]
        winner = None if side.keeps_stakes else 1 - seat
        duel = self.drop_checks(log)
        duel = replace(duel, outcome=Outcome.WALKED_AWAY, winner=winner, walker=seat)
        duel = duel.close(log) if side.is_never_coward else duel.ask(Step.BRAND, log)
        if not duel.over:  # The verdict has to wait for the brand.
            log.tell(duel_story.walk, side)
        return duel
