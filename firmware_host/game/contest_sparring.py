"""Contests that count for nothing, and the bot that plays in them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from firmware_host.game.sparring import KIND, Bout, Sides, thrown, told
from rules.character import Character
from rules.contests.contest import Contest, Side, Term
from rules.contests.exchange import ContestOpening, Exchange
from rules.contests.legality import why_not
from rules.contests.melee import Melee, MeleeOpening, in_rounds
from rules.contests.moves import Commit, Go, Plan, StepIn
from rules.engine.answers import Asked, AtHand
from rules.engine.encounter import Fighter, gathered
from rules.engine.refereed import answered
from rules.engine.rule import OTHER, Effect
from rules.engine.situation import Situation
from rules.questions import Amount, Pick, Question
from rules.rulebook import Rulebook
from rules.scene import Beat, Move, Played, Prompt, Refused, Roll


def is_an_attack(contest: Contest) -> bool:
    """One that only tends or frees its target is not."""
    done = {rule.do for rule in contest.rules if rule.to == OTHER}
    is_kind = done & {*KIND, Effect.REMOVE} and contest.wounds == Term(0) and not contest.weapon
    return contest.target and not is_kind


def attacks_open_to(book: Rulebook, by: Character, target: Character) -> list[Contest]:
    """From their menu, and at once."""
    situation = Situation(gathered((by, target), book.stock))
    return [
        each
        for each in book.defined(Contest)
        if each.offered and is_an_attack(each) and not each.is_an_effort
        if not why_not(situation, each, by.id, target.id)
    ]


def declared(
    book: Rulebook, contest: Contest, attack: Sequence[Character], defend: Sequence[Character]
) -> Exchange:
    """With everyone in, and any count run. The first of each side leads. Raises Refused."""
    by, target = attack[0], defend[0] if defend else None
    helpers = [(side, e) for side, s in zip(Side, (attack, defend), strict=True) for e in s[1:]]
    opening = ContestOpening(contest, by, target, is_watched=bool(helpers), stock=book.stock)
    scene = opening.finish((by,), target).scene
    for side, helper in helpers:
        scene = scene.play(StepIn(helper.id, helper, side)).scene
    assert isinstance(scene, Exchange)
    return replace(scene, waiting=())


class ContestBot:
    """It throws and stakes at random, holds nothing back, and reacts or retests when it can."""

    def __init__(self, sides: Sides, chance: Random) -> None:
        self._side = {each.id: place for place, side in enumerate(sides) for each in side}
        self._chance = chance

    @staticmethod
    def all_out(prompt: Prompt) -> Move:
        """It stakes all that it can, holds nothing back, and leaves its throw to chance."""
        step: Move | Question[Move] = prompt.question()
        while not isinstance(step, Move):
            if isinstance(step, Amount):
                step = step.then(step.most)
            else:
                wanted = (each for each in step.options if each.id != "no")
                step = next(wanted, step.options[0]).then()
        return replace(step, throw="", held_back=0) if isinstance(step, Commit) else step

    def answer(self, asked: Asked) -> Move:
        if isinstance(asked, Roll):
            return thrown(asked, self._chance)
        if asked.foregone or asked.is_a_count:
            return asked.default
        move = self.all_out(asked)
        return (
            replace(move, stake=self._chance.randint(0, move.stake))
            if isinstance(move, Commit)
            else move
        )

    def plan(self, melee: Melee, prompt: Prompt) -> Move:
        """An attack on a foe who is up. It never flees."""
        who, question = prompt.who, prompt.question()
        assert isinstance(question, Pick)
        fighters = melee.encounter.fighters
        foes = {e.id for e in fighters if e.can_act and self._side[e.id] != self._side[who]}
        attacks = {each.name for each in melee.contests if is_an_attack(each)}
        plans = [
            plan
            for step in (each.then() for each in question.options)
            for plan in ([e.then() for e in step.options] if isinstance(step, Pick) else [step])
            if isinstance(plan, Plan) and plan.contest in attacks and plan.target in foes
        ]
        return self._chance.choice(plans) if plans else prompt.default


def melee_between(book: Rulebook, sides: Sides) -> Played:
    company = tuple(each for side in sides for each in side)
    return MeleeOpening(in_rounds(book), company[0], stock=book.stock).fight(company)


class MeleeBout(Bout):
    """A fight in rounds of contests. It has no story worth reading."""

    def __init__(self, book: Rulebook, sides: Sides, seed: int | str) -> None:
        self._bot = ContestBot(sides, Random(seed))
        super().__init__(sides, answered(melee_between(book, sides), self._bot.answer), "")

    @property
    def fighters(self) -> Sequence[Fighter]:
        return self._melee.encounter.everyone

    def _move(self) -> tuple[Played, bool]:
        melee = self._melee
        (prompt, *_) = melee.prompts()
        move = self._bot.plan(melee, prompt)
        if move != prompt.default:
            self._acted.add(move.who)
        played = melee.take(move, AtHand(self._bot.answer))
        assert isinstance(played.scene, Melee)
        return played, played.scene.encounter.round != melee.encounter.round

    @property
    def _melee(self) -> Melee:
        scene = self._played[-1].scene
        assert isinstance(scene, Melee)
        return scene


def contest_story(
    book: Rulebook, contest: Contest, by: Character, other: Character, seed: int, reader: str
) -> list[Beat]:
    """Of one contest between two bots."""
    try:
        exchange = declared(book, contest, [by], [other] * contest.target)
    except Refused as refusal:
        return [Beat(contest.name, (str(refusal),))]
    bot = ContestBot(((by,), (other,)), Random(seed))
    return told(answered(exchange.play(Go(by.id)), bot.answer), reader)
