"""The chances of one contest, found by playing it through the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from firmware_host.app.balance.branches import Chooser, Playing, every_branch
from firmware_host.app.balance.estimate import Exact, Share
from firmware_host.app.balance.spreads import TooManyWays
from firmware_host.game.contest_sparring import ContestBot, declared
from firmware_host.game.sparring import rules_in_reach
from rules.character import Character
from rules.contests.contest import CRITICAL, FUMBLE, Contest, Side
from rules.contests.exchange import Exchange
from rules.contests.moves import Commit
from rules.contests.questions import PICKING
from rules.contests.results import ContestResult
from rules.engine.attack_result import Outcome
from rules.engine.rule import MARGIN, Rule
from rules.rulebook import Rulebook
from rules.scene import Move, Prompt
from rules.words.spelling import plain

OUTCOMES = Outcome.HIT, Outcome.MISS, Outcome.TIED, Outcome.CANCELLED
MOST_BRANCHES = 5000
USUAL_TRIES = 1000

_AT_RANDOM = "throws are made at random"


class ContestOdds(Struct, frozen=True):
    """`effects` are what may come of it, in words. It `supposes` the choices that were not fixed.

    `tries` is 0, unless there were too many ways to work through, and it was played that often.
    """

    outcomes: dict[Outcome, Exact | Share]
    effects: dict[str, Exact | Share]
    supposes: tuple[str, ...]
    tries: int = 0

    @property
    def is_estimate(self) -> bool:
        return bool(self.supposes or self.tries)


def how_sure(supposes: Sequence[str], tries: int) -> str:
    if not (supposes or tries):
        return "These chances are exact."
    choices = (
        f"This is an estimate, since people choose. It supposes that {', and '.join(supposes)}."
    )
    if not tries:
        return f"{choices} For those choices it is exact."
    return (
        f"{choices if supposes else 'This is an estimate.'} There were too many ways to work"
        f" through, so it was played {tries} times. Each range is a 95% confidence interval."
    )


def odds_between(
    book: Rulebook,
    contest: Contest,
    attack: Sequence[Character],
    defend: Sequence[Character],
    tries: int = USUAL_TRIES,
    seed: int | str = 0,
    most: int = MOST_BRANCHES,
) -> ContestOdds:
    """The first of each side leads it. Raises Refused."""
    return contest_odds(declared(book, contest, attack, defend), None, tries, seed, most)


def contest_odds(
    exchange: Exchange,
    fixed: Callable[[], Chooser] | None = None,
    tries: int = USUAL_TRIES,
    seed: int | str = 0,
    most: int = MOST_BRANCHES,
) -> ContestOdds:
    """Without `fixed` choices, everyone does all that they can to win."""
    contest, supposed = exchange.opening.contest, set[str]()
    leaders = exchange.opening.by.id, exchange.opening.target and exchange.opening.target.id

    def choose(given: Chooser | None, prompt: Prompt) -> Move:
        move = given(prompt) if given else ContestBot.all_out(prompt)
        if isinstance(move, Commit) and contest.throw and prompt.who in leaders and not move.throw:
            supposed.add(_AT_RANDOM)
        supposed.update(() if given else _suppositions(contest, prompt, move))
        return move

    def chooser() -> Chooser:
        return partial(choose, fixed and fixed())

    def play(playing: Playing) -> tuple[Outcome | str, ...]:
        played = exchange.hold(playing, playing.going)
        assert isinstance(played.scene, Exchange)
        results = (each.outcome for each in played.happenings if isinstance(each, ContestResult))
        outcome = next((each for each in results if each in OUTCOMES), Outcome.CANCELLED)
        after = played.scene.encounter
        changes = (e for was in exchange.characters for e in _changes(was, after[was.id].character))
        return outcome, *dict.fromkeys(changes)

    found: dict[Outcome | str, Exact | Share]
    try:
        if _reads_luck(exchange):
            raise TooManyWays  # A go forks on its winner, and not on its dice.
        endings = every_branch(play, chooser, _margins_read(exchange), most)
        events = dict.fromkeys((*OUTCOMES, *(each for ending in endings for each in ending)))
        found = {each: Exact.of(endings, each) for each in events}
        tries = 0
    except TooManyWays:
        dice = Random(seed)
        counts = Counter(each for _ in range(tries) for each in play(Playing(chooser(), dice)))
        found = {each: Share(counts[each], tries) for each in (*OUTCOMES, *counts)}
    outcomes = {each: found.pop(each) for each in OUTCOMES}
    return ContestOdds(outcomes, dict(sorted(found.items())), tuple(sorted(supposed)), tries)


def _suppositions(contest: Contest, prompt: Prompt, move: Move) -> Iterator[str]:
    if isinstance(move, Commit):
        yield from ["nobody holds back"] * contest.hold_back
        yield from [f"each stakes all their {contest.stake}"] * bool(contest.stake)
    elif prompt.topic.startswith(PICKING):
        yield from [f"the winner picks {contest.winner_picks[0]}"] * (len(contest.winner_picks) > 1)
    elif prompt.brief and move != prompt.default:
        yield "whoever can react or retest does"
    elif not prompt.brief:
        yield "a card's question gets its first answer"


def _changes(was: Character, now: Character) -> Iterator[str]:
    name = was.name
    if now.wounds > was.wounds:
        yield f"{name} is wounded"
    if now.state is not was.state:
        yield f"{name} is {now.state}"
    before, after = (
        Counter(e.name for e in (*c.conditions, *c.cards, *c.items)) for c in (was, now)
    )
    yield from (f"{name} gets {each}" for each in after - before)
    yield from (f"{name} loses {each}" for each in before - after)
    for stat in was.stats:
        if change := now.own_number(stat.name) - stat.value:
            yield f"{name} {'gains' if change > 0 else 'loses'} {stat.name}"


def _rules_in(exchange: Exchange) -> Iterator[Rule]:
    return rules_in_reach(exchange.opening.stock, exchange.characters, exchange.opening.contest)


def _reads_luck(exchange: Exchange) -> bool:
    words = (word for rule in _rules_in(exchange) for word in (*rule.only_with, *rule.without))
    return not {CRITICAL, FUMBLE}.isdisjoint(map(plain, words))


def _margins_read(exchange: Exchange) -> tuple[Side, ...]:
    numbers = (
        str(number).removeprefix("-")
        for rule in _rules_in(exchange)
        for number in (rule.amount, *(n for test in rule.tests for n in (test.stat, *test.bounds)))
    )
    if MARGIN in numbers:
        return tuple(Side)
    return (Side.ATTACK,) if exchange.opening.contest.wounds.name == MARGIN else ()
