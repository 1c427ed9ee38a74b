"""A use is whole: what it takes from its user is its price, and buys its other effects."""

from dataclasses import replace
from itertools import permutations

from rules.cards import Condition, Thing
from rules.engine.effects import EFFECTS
from rules.engine.effects.kind import Deed
from rules.engine.matching import may_hold, may_reach
from rules.engine.occasion import Occasion
from rules.engine.rule import ALL, SELF, Effect, Moment, Rule
from rules.engine.situation import Situation
from rules.text import Text, say
from rules.words.spelling import plain
from rules.words.wording import is_for_players

_MENDING = Effect.HEAL, Effect.WAKE, Effect.REVIVE
_DANGERS = {
    Effect.WOUND: say("It can wound you."),
    Effect.KNOCK_DOWN: say("It can put you down."),
    Effect.KILL: say("It can kill you."),
}
MISSING = say("What it needs is missing.")


def own_rules(thing: Thing) -> list[Rule]:
    """Those for its own use, and not for its owner's use of something else."""
    return [r for r in thing.rules_at(Moment.USED) if not r.about or plain(r.about) in thing.words]


def dangers(thing: Thing) -> tuple[Text, ...]:
    """What its use may do to its user, as far as they are told its rules."""
    told = (rule for rule in own_rules(thing) if is_for_players(rule) and thing.label == thing.name)
    own = {rule.do for rule in told if rule.to in (SELF, ALL) and not rule.is_negative}
    return tuple(warning for effect, warning in _DANGERS.items() if effect in own)


def why_it_buys_nothing(situation: Situation, use: Occasion, may_be_hurt: bool = False) -> str:
    """Empty unless its user can see that. What rests on a secret is still paid for.

    Someone who `may_be_hurt` between now and the use cannot tell what healing would do.
    """
    thing = use.subject
    assert thing
    rules = own_rules(thing)
    live = [rule for rule in rules if may_hold(situation, thing, rule, use)]
    if not live or thing.label != thing.name:
        return ""  # Nothing would be taken, or they are not told what it does.
    prices = [rule for rule in live if _is_a_price(situation, rule)]
    goods = [
        rule
        for rule in rules
        if not _is_a_price(situation, rule)
        and not (prices and all(_is_the_other_case(rule, each) for each in prices))
    ]
    is_unsure = any(rule.secret or (rule.needs_other and not use.other) for rule in goods)
    is_unsure |= may_be_hurt and any(rule.do in _MENDING for rule in goods)
    if is_unsure or not goods:
        return ""
    reached = [(rule, may_reach(situation, thing, rule, use)) for rule in live]
    paid, reasons = situation.copy(), []
    for rule, targets in reached:
        for target in targets:
            deed = Deed(paid, thing, rule, use, target, [])
            if rule not in goods:
                EFFECTS[rule.do].do(deed)
            elif reason := EFFECTS[rule.do].why_idle(deed):
                reasons.append(reason)
            else:
                return ""
    return next(iter(reasons), MISSING)


def _is_the_other_case(one: Rule, another: Rule) -> bool:
    """Their tests exclude each other, as for a trap and what it guards, so neither is a price."""
    for test, other in permutations((*one.tests, *another.tests), 2):
        is_alike = replace(test, at_least=None, at_most=None, known=other.known) == replace(
            other, at_least=None, at_most=None
        )
        least, most = test.at_least, other.at_most
        if is_alike and isinstance(least, int) and isinstance(most, int) and least > most:
            return True
    return False


def _is_a_price(situation: Situation, rule: Rule) -> bool:
    """To be rid of a condition is a cure."""
    if rule.do is Effect.REMOVE and isinstance(situation.stock.thing(rule.what), Condition):
        return False
    return rule.to == SELF and EFFECTS[rule.do].is_a_price(rule)
