"""Whether a fact, a rule or a fight would have gone otherwise without some earlier change.

In doubt it would, and the undo is refused.
"""

from collections.abc import Callable, Hashable, Iterator, Set
from dataclasses import replace
from typing import NamedTuple

from rules.cards import MOST_OF_A_STAT, Card, Condition, Envelope, Item, Thing
from rules.character import Character, is_within, worth
from rules.engine.effects.numbers import room, spare
from rules.engine.rule import (
    ALL,
    CHIPS,
    CHOSEN,
    EACH,
    GIVER,
    MARGIN,
    OTHERS,
    SELF,
    WEAPON,
    Effect,
    Rule,
    Test,
)
from rules.engine.thing_facts import KnockedDown, LimitChanged, Paid, StatChanged, Woken
from rules.facts import (
    ChipsChanged,
    Died,
    Fact,
    Harmed,
    HarmHealed,
    Revived,
    WoundsChanged,
    XpChanged,
)
from rules.gm.past_moments import IN_ANY_SCENE
from rules.rulebook import Rulebook
from rules.words.spelling import plain

COUNTS = (
    *(WoundsChanged, Died, Revived, KnockedDown, Woken, LimitChanged, Harmed, HarmHealed),
    *(ChipsChanged, StatChanged, Paid, XpChanged),
)
"""The facts whose whole effect is in a character's figures. Not pools: a refresh fills those."""

_ON_HEALTH = Effect.WOUND, Effect.HEAL, Effect.KNOCK_DOWN, Effect.WAKE, Effect.KILL, Effect.REVIVE
_ON_THINGS = Effect.GIVE, Effect.REMOVE, Effect.DROP, Effect.TAKE, Effect.OPEN, Effect.REFILL


class Pair(NamedTuple):
    """One character at one time: as they were, and as they would have been without the change."""

    actual: Character
    otherwise: Character

    def differs(self, reading: Callable[[Character], object]) -> bool:
        return self.actual is not self.otherwise and reading(self.actual) != reading(self.otherwise)


class Reading(NamedTuple):
    """A rule of `owner`'s. `meant` gives those whom a `to` or a `who` may have stood for."""

    thing: Thing
    rule: Rule
    owner: Pair
    meant: Callable[[str], list[Pair]]


def counts_otherwise(fact: Fact, before: Pair) -> bool:
    """Of one of the COUNTS. Two wounds are unrelated, unless it took both to put someone down."""
    actual, otherwise = before
    made = fact
    if isinstance(fact, WoundsChanged):
        lent = fact.limit - WoundsChanged.of(actual, fact.amount, actual.wound_limit).limit
        made = WoundsChanged.of(otherwise, fact.amount, otherwise.wound_limit + lent)
    is_alike = _effect(fact, actual) == _effect(fact, otherwise) == _effect(made, otherwise)
    return not is_alike or (fact.topic is Died.topic and actual.dead is not otherwise.dead)


def fights_otherwise(fighter: Pair, book: Rulebook) -> bool:
    """By what a scene reads without the help of any card's rule."""
    # A rule system's own definitions may call on any stat or thing by its name.
    defined = plain(str(book.others))

    def as_a_fighter(each: Character) -> Hashable:
        named = [(s.name, each.number(s.name)) for s in each.stats]
        named += [(thing.name, each.count(thing.name)) for thing in each.things if thing.name]
        return (
            *(each.state, each.wounds, each.wound_limit, each.traits),
            *(each.chips, each.number(CHIPS), each.free_chips),
            each.duel and replace(each.duel, xp=0),
            frozenset((item.id, item.spent, item.ready_at) for item in each.items if item.weapon),
            frozenset(pair for pair in named if plain(pair[0]) in defined),
        )

    return fighter.differs(as_a_fighter)


def is_held(thing: Thing, rule: Rule, owner: Character) -> bool:
    """A sign or a contest is anyone's for the moment."""
    return type(thing) not in (Thing, Card, Item, Condition, Envelope) or any(
        each.name == thing.name and rule in each.all_rules for each in owner.things
    )


def fires_otherwise(reading: Reading) -> bool:
    """Given that its moment came."""
    thing, rule, owner, meant = reading
    own_tests = [test for test in rule.tests if test.who == SELF]

    def fires(each: Character) -> Hashable:
        """Its limits count as they stand, since they may have let it fire once or not at all."""
        answers = [_answer(test, each, each) for test in own_tests]
        if not is_held(thing, rule, each) or any(answer == {False} for answer in answers):
            return None
        copies = [t for t in each.things if t.name == thing.name and thing.is_limited]
        limits = frozenset(map(each.spent_of, copies)), thing.cost and each.free_chips
        return *answers, limits, thing.name in each.switched_off, worth(rule.amount, each.number)

    if owner.differs(fires):
        return True
    return fires(owner.actual) is not None and any(_reads_otherwise(rule, owner, meant))


def reaches_others(rule: Rule) -> bool:
    return rule.to != SELF or any(test.who != SELF for test in rule.tests)


def reads_from_afar(rule: Rule, names: Set[str]) -> bool:
    """Whether it can read someone of these plain names in a step that does not mention them."""
    whom = {rule.to, *(test.who for test in rule.tests)}
    is_for_bystanders = rule.when not in IN_ANY_SCENE or rule.do is Effect.FORBID
    return not {GIVER, *names}.isdisjoint(map(plain, whom)) or (
        is_for_bystanders and not whom.isdisjoint((ALL, OTHERS))
    )


def _reads_otherwise(rule: Rule, owner: Pair, meant: Callable[[str], list[Pair]]) -> Iterator[bool]:
    for group in {rule.to, *(test.who for test in rule.tests)} & {ALL, OTHERS}:
        yield any(pair.differs(lambda each: each.dead) for pair in meant(group))
    for test in rule.tests:
        for actual, otherwise in meant(rule.to if test.who == EACH else test.who):
            yield _answer(test, actual, owner.actual) != _answer(test, otherwise, owner.otherwise)
    amount = worth(rule.amount, owner.actual.number)
    if rule.dice or str(rule.amount).removeprefix("-") == MARGIN:
        amount = -MOST_OF_A_STAT if rule.is_negative else MOST_OF_A_STAT
    for target in meant(rule.to):
        yield target.differs(lambda each: _open_to(rule, amount, each))
    if rule.do is Effect.TAKE and (rule.what == CHIPS or owner.actual.stat(rule.what)):
        yield owner.differs(lambda each: min(amount, room(rule.what, each)))


def _answer(test: Test, tested: Character, owner: Character) -> frozenset[Hashable]:
    """With and without what is lent. With a sum, a roll or a margin, any difference may tell."""
    if test.state:
        is_unknown = not set(test.state) <= set(type(tested.state))
        return frozenset({tested.state in test.state} | ({True} if is_unknown else set()))
    numbers = tested.number, tested.own_number
    values = {tested.count(test.has) if test.has else number(test.stat) for number in numbers}
    if test.who in (ALL, OTHERS) or test.roll or MARGIN in (test.stat, *test.bounds):
        bounds = (worth(b, each.number) for b in test.bounds for each in (owner, tested))
        return frozenset({(frozenset(values), *bounds)})
    return frozenset(is_within(value, test, owner.number) for value in values)


def _open_to(rule: Rule, amount: int, target: Character) -> Hashable:
    """What an effect reads of its target. It stores nothing where there is nothing to do."""
    what = rule.what
    if rule.do in _ON_HEALTH:
        is_healing = rule.do is Effect.HEAL or (rule.do is Effect.WOUND and amount < 0)
        hurt = target.wounds + len(target.duel.harm if target.duel else ())
        return target.state, target.knocked_down, is_healing and min(abs(amount), hurt)
    if rule.do in (Effect.ADD, Effect.SET, Effect.TAKE) and (what == CHIPS or target.stat(what)):
        if rule.do is Effect.SET:
            return target.own_number(what)
        is_a_gain = rule.do is Effect.ADD and amount > 0
        return min(abs(amount), (room if is_a_gain else spare)(what, target))
    if rule.do not in _ON_THINGS:
        return None
    is_any_item = what in (CHOSEN, WEAPON) or (not what and rule.do is not Effect.OPEN)
    things = target.items if is_any_item else target.called(what)
    return frozenset(
        (each.name, each.id, getattr(each, "hidden", False), each.name in target.opened)
        + (target.spent_of(each) if rule.do is Effect.REFILL else ())
        for each in things
        # A new item or condition is given whatever they have.
        if rule.do is not Effect.GIVE or is_any_item or not isinstance(each, Item | Condition)
    )


def _effect(fact: Fact, before: Character) -> Hashable:
    after = fact.apply(before)
    changes = tuple(now - was for now, was in zip(_figures(after), _figures(before), strict=True))
    strays = (s.name for s in after.stats if s.value != s.within_bounds(s.value))
    return changes, after.state if after.state is not before.state else None, tuple(strays)


def _figures(each: Character) -> Iterator[int]:
    yield from (each.wounds, each.dead, each.knocked_down, each.chips or 0)
    yield from (stat.value for stat in each.stats)
    if sheet := each.duel:
        yield from (sheet.xp, len(sheet.harm))
