"""Whether a rule's `if` holds, whom its `to` means, and which `always` rules bear on someone."""

from collections.abc import Iterator, Set
from dataclasses import replace

from rules.cards import Condition, Thing
from rules.character import Character, is_within
from rules.rule import (
    ALL,
    EACH,
    FIGHTING,
    HELD,
    OTHER,
    OTHERS,
    SELF,
    Effect,
    Known,
    Moment,
    Rule,
    Test,
)
from rules.spelling import plain
from rules.things.occasion import Occasion
from rules.things.stage import Stage


def whom(stage: Stage, to: str, occasion: Occasion) -> list[str]:
    if to == SELF:
        return [occasion.who]
    if to == OTHER:
        return [occasion.other] if occasion.other else []
    if to in (OTHERS, ALL):
        return [who for who in stage.company() if to == ALL or who != occasion.who]
    return stage.named(to)


def passes(stage: Stage, test: Test, occasion: Occasion) -> bool:
    if test.who not in (OTHERS, ALL):
        return _passes(stage, test, occasion)
    key = (
        test,
        occasion.who,
        occasion.attempt and (occasion.attempt.actor, occasion.attempt.withheld),
    )
    if key not in stage.worked_out:
        stage.worked_out[key] = _passes(stage, test, occasion)
    return bool(stage.worked_out[key])


def _passes(stage: Stage, test: Test, occasion: Occasion) -> bool:
    """Of several people, things and numbers are added up, and any one's state will do."""
    people = [_as_seen(stage[who], occasion) for who in whom(stage, test.who, occasion)]
    if not people and test.who != OTHERS:
        return False
    if test.state:
        return any(not _states(stage, each).isdisjoint(test.state) for each in people)
    total = sum(each.count(test.has) if test.has else each.number(test.stat) for each in people)
    return is_within(total, test, stage[occasion.who].number)


def holds(stage: Stage, thing: Thing, rule: Rule, occasion: Occasion) -> bool:
    tests = (test for test in rule.tests if test.who != EACH)
    return occasion.suits(thing, rule) and all(passes(stage, test, occasion) for test in tests)


def targets_of(stage: Stage, thing: Thing, rule: Rule, occasion: Occasion) -> list[str]:
    """Those on whom it would work now. With nobody, it does not fire."""
    if not holds(stage, thing, rule, occasion):
        return []
    return [who for who in whom(stage, rule.to, occasion) if _picks(stage, rule, occasion, who)]


def _picks(stage: Stage, rule: Rule, occasion: Occasion, who: str) -> bool:
    tests = (replace(test, who=OTHER) for test in rule.tests if test.who == EACH)
    return all(passes(stage, test, occasion._replace(other=who)) for test in tests)


def may_hold(stage: Stage, thing: Thing, rule: Rule, occasion: Occasion) -> bool:
    """As far as its owner can tell, so that a menu gives no secret away."""
    return occasion.suits(thing, rule) and all(
        passes(stage, test, occasion)
        for test in rule.tests
        if test.is_open_to_owner and test.who != EACH and (occasion.other or test.who != OTHER)
    )


def is_public(thing: Thing, rule: Rule) -> bool:
    """Whether everyone can tell that it applies, without its being shown."""
    in_view = not thing.name or (isinstance(thing, Condition) and thing.obvious)
    return in_view and all(test.known is Known.PUBLIC for test in rule.tests)


def standing(stage: Stage, who: str, effects: Set[Effect]) -> list[tuple[str, Thing, Rule]]:
    """The `always` rules that are meant for `who`, each with its owner, and untested."""
    if who not in stage.worked_out:
        stage.worked_out[who] = list(_standing(stage, who))
    return [each for each in stage.worked_out[who] if each[2].do in effects]


def _standing(stage: Stage, who: str) -> Iterator[tuple[str, Thing, Rule]]:
    seen = set()
    others = (each for each in stage.company() if each != who) if stage.stock.reaches_others else ()
    for owner in (who, *others):
        passing = ((thing, thing.rules[0]) for thing in stage.passing(owner))
        for thing, rule in (*stage[owner].always_rules, *passing):
            # A second copy adds nothing, whoever has it.
            if _is_meant(stage, owner, rule, who) and (thing.name, rule) not in seen:
                seen.add((thing.name, rule))
                yield owner, thing, rule


def _is_meant(stage: Stage, owner: str, rule: Rule, who: str) -> bool:
    if rule.to in (SELF, OTHER):
        return owner == who
    occasion = Occasion(rule.when, owner)
    return who in whom(stage, rule.to, occasion) and _picks(stage, rule, occasion, who)


def forbidders(
    stage: Stage, who: str, what: Set[str], words: Set[str] = frozenset(), other: str = ""
) -> Iterator[tuple[str, Thing, Rule]]:
    """The rules by which something of these plain names is not open to `who`."""
    for owner, thing, rule in standing(stage, who, {Effect.FORBID}):
        if plain(rule.what) in what and rule.to != OTHER:
            occasion = Occasion(Moment.ALWAYS, owner, other if owner == who else who, words=words)
            if holds(stage, thing, rule, occasion):
                yield owner, thing, rule


def is_forbidden(
    stage: Stage, who: str, what: Set[str], words: Set[str] = frozenset(), other: str = ""
) -> bool:
    return any(forbidders(stage, who, what, words, other))


def known_forbidder(
    stage: Stage, who: str, what: Set[str], words: Set[str] = frozenset(), other: str = ""
) -> Thing | None:
    """One that `who` knows of, which alone may change a menu or a refusal."""
    for owner, thing, rule in forbidders(stage, who, what, words, other):
        is_own = owner == who and thing.known is not Known.GM and thing.label == thing.name
        if is_public(thing, rule) or (is_own and all(t.is_open_to_owner for t in rule.tests)):
            return thing
    return None


def _states(stage: Stage, character: Character) -> set[str]:
    held = [HELD] if stage.is_held(character.id) else []
    fighting = [FIGHTING] if stage.in_a_fight and character.id in stage.company() else []
    return {character.condition, *held, *fighting}


def _as_seen(character: Character, occasion: Occasion) -> Character:
    """What an attacker withholds neither shows nor counts."""
    attempt = occasion.attempt
    if not (attempt and attempt.withheld and attempt.actor == character.id == occasion.who):
        return character
    return replace(
        character,
        cards=tuple(card for card in character.cards if card.name not in attempt.withheld),
        items=tuple(item for item in character.items if item.name not in attempt.withheld),
    )
