"""An ordinary check outside a duel: alone or opposed, with a chain of support if wanted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Self

from rules.character import Character
from rules.duel.check import Modifier
from rules.duel.contest import Contest
from rules.duel.dice import LEVELS
from rules.duel.moves import Chain, Decline, Oppose, Pass
from rules.duel.side import Step, ability_named, take_sides
from rules.duel.story import TITLE_WIDTH, Log, Settled, headed
from rules.duel_sheet import Ability, DuelSheet
from rules.names import cut
from rules.questions import Answer, Option, Pick, Question, option
from rules.rulebook import DuelSettings, Rulebook
from rules.scene import Board, Move, Opening, Played, Refused


@dataclass(frozen=True)
class CheckOpening(Opening):
    """The first character rolls `ability`. A second, if there is one, is asked to oppose it."""

    tag = "CheckOpening"

    characters: tuple[Character, ...]
    ability: str
    settings: DuelSettings
    abilities: tuple[Ability, ...]

    def follows(self, rulebook: Rulebook) -> bool:
        return (self.settings, self.abilities) == (rulebook.duel_settings, rulebook.abilities)

    def begin(self) -> Played:
        if len(self.characters) not in (1, 2):
            raise Refused("A check is made by one character, or between two.")
        sides = take_sides(self.characters)
        tested = (ability_named(self.ability, self.abilities).name,)
        scene = OrdinaryCheck(sides, self.settings, self.abilities, tested=tested)
        log = Log()
        if len(sides) > 1:
            lines = f"{sides[0].name} tries", self.ability, f"against {sides[1].name}."
            log.tell("An opposed check", *lines, by=sides[0].id)
        scene = scene.ask(Step.ANSWER if len(sides) > 1 else Step.CHAIN, log)
        return Played(scene, tuple(log.happenings), tuple(log.facts))


def ability_options(
    sheet: DuelSheet,
    abilities: Iterable[Ability],
    then: Callable[[str], Answer | Question[Answer]],
) -> tuple[Option[Answer], ...]:
    """The character's best come first, since those are the ones that get rolled."""
    names = sorted((ability.name for ability in abilities), key=lambda name: -sheet.rank(name))
    return tuple(Option(name, partial(then, name)) for name in names)


@dataclass(frozen=True)
class OrdinaryCheck(Contest):
    """`tested` is each seat's ability. `supports` is what each finished chain gives to it."""

    tested: tuple[str, ...] = ()
    supports: tuple[tuple[Modifier, ...], ...] = ()

    @property
    def title(self) -> str:
        return "Check: " + ", ".join(side.name for side in self.sides)

    def board(self) -> Board:
        lines = (
            headed(side.name, name) for side, name in zip(self.sides, self.tested, strict=False)
        )
        return Board("An opposed check" if len(self.sides) > 1 else "A check", tuple(lines))

    def asides(self, who: str) -> tuple[Option[Move], ...]:
        return (option("Cancel the check", Decline(who)),) if self._can_cancel(who) else ()

    def question(self, seat: int) -> Pick[Move]:
        side = self.sides[seat]
        match self.step:
            case Step.ANSWER:
                ways: tuple[Option[Move], ...] = ability_options(
                    side.sheet, self.abilities, partial(Oppose, side.id)
                )
                answers: tuple[Option[Move], ...] = (
                    option("Oppose it", Pick("Oppose with", ways)),
                    option("Refuse", Decline(side.id)),
                )
                note = f"{self.sides[0].name} tries", self.tested[0]
                return Pick("Do you oppose?", answers, note)
            case Step.CHAIN:
                return self._chain_question(seat, ())
        return super().question(seat)

    def take(self, move: Move, log: Log) -> Self:
        if isinstance(move, Decline) and self._can_cancel(move.who):
            log.tell(
                "No check", self.sides[self.seat_of(move.who)].name, "calls it off.", by=move.who
            )
            return self.close(log)
        return super().take(move, log)

    def choose(self, seat: int, move: Move, log: Log) -> Self:
        side = self.sides[seat]
        match self.step, move:
            case Step.ANSWER, Oppose(ability=name):
                tested = (*self.tested, ability_named(name, self.abilities).name)
                log.tell("An opposed check", f"{side.name} answers", f"with {name}.", by=side.id)
                return replace(self, tested=tested)
            case Step.CHAIN, Chain(abilities=chain):
                self._vet_chain(seat, chain)
                return self.with_side(seat, replace(side, chain=chain))
        return super().choose(seat, move, log)

    def proceed(self, before: Self, log: Log) -> Self:
        match self.step:
            case Step.ANSWER if len(self.tested) > 1:
                return self.ask(Step.CHAIN, log)
            case Step.ANSWER:
                log.tell("No check", self.sides[1].name, "did not answer.")
                return self.close(log)
            case Step.CHAIN:
                return self._next_link((), log)
        return super().proceed(before, log)

    def follow(self, results: tuple[Settled, ...], log: Log) -> Self:
        if len(self.supports) < len(self.sides):
            (link,) = results
            return self._next_link(self.support(link.check.name, link.level), log)
        _tell_result(results, log)
        return self.close(log)

    def _can_cancel(self, who: str) -> bool:
        """Only until dice are in hand, so that a bad roll cannot be waved away."""
        return self.step in (Step.ANSWER, Step.CHAIN) and any(side.id == who for side in self.sides)

    def _vet_chain(self, seat: int, chain: tuple[str, ...]) -> None:
        links = (*chain, self.tested[seat])
        if len({ability_named(name, self.abilities) for name in links}) < len(links):
            raise Refused("An ability can be in a chain only once.")
        against = self.tested[1 - seat] if len(self.tested) > 1 else ""
        is_a_test_of_nerve = links[-1] == "Resist" and against in ("Intimidate", "Resist")
        if ("Cold Blood", "Resist") in pairwise(links) and not is_a_test_of_nerve:
            raise Refused("Cold Blood supports Resist only against Intimidate or Resist.")

    def _chain_question(self, seat: int, chain: tuple[str, ...]) -> Pick[Move]:
        """A chain is built backwards, from the check that it supports."""
        side = self.sides[seat]
        usable = [
            ability
            for ability in self.abilities
            if self.allows(Chain(side.id, (ability.name, *chain)))
        ]
        links: tuple[Option[Move], ...] = ability_options(
            side.sheet, usable, lambda name: self._chain_question(seat, (name, *chain))
        )
        done = (
            option("That is all", Chain(side.id, chain))
            if chain
            else option("No support", Pass(side.id))
        )
        supported = chain[0] if chain else self.tested[seat]
        return Pick(cut(supported, TITLE_WIDTH), (done, *links), ("Support it with...",))

    def _next_link(self, support: tuple[Modifier, ...], log: Log) -> Self:
        """Rolls one seat's chain, then the other's, then the tested abilities together."""
        seat = len(self.supports)
        if seat == len(self.sides):
            checks = tuple(
                self.new_check(each, name, name, *self.supports[each])
                for each, name in enumerate(self.tested)
            )
            return self.begin_checks(checks, log)
        side = self.sides[seat]
        if not side.chain:
            return replace(self, supports=(*self.supports, support))._next_link((), log)
        name, supported, *_ = (*side.chain, self.tested[seat])
        scene = self.with_side(seat, replace(side, chain=side.chain[1:]))
        check = replace(
            scene.new_check(seat, name, name, *support),
            allows_quick_draw=(name, supported) == ("React", "Firearms"),
        )
        return scene.begin_checks((check,), log)


def _tell_result(results: tuple[Settled, ...], log: Log) -> None:
    best, *others = sorted(results, key=lambda result: -result.level)
    if not others:
        verdict = f"Succeeds at level {best.level}." if best.level else "The check fails."
        title = headed(best.side.name, best.check.name)
        log.tell(title, verdict, banner=LEVELS[best.level].upper())
    elif best.level == others[0].level:
        log.tell("An opposed check", f"Both at level {best.level}.", banner="A TIE")
    else:
        score = f"wins, {best.level} to {others[0].level}."
        log.tell("An opposed check", score, banner=best.side.name)
