"""Two properties of random cards."""

from dataclasses import replace
from random import Random

from rules.cards import Card
from rules.engine import outside, using
from rules.engine.effects import EFFECTS
from rules.engine.encounter import Encounter, Fighter
from rules.engine.firing import fire
from rules.engine.occasion import Occasion
from rules.engine.prices import own_rules, why_it_buys_nothing
from rules.engine.rule import ALL, CHOSEN, OTHERS, Moment
from rules.engine.situation import Situation
from rules.facts import WoundsChanged
from rules.scene import Refused
from tests.rules.engine.test_random_cards import NAMES, SEEDS, event


def battered(cast, chance):
    return [
        WoundsChanged(who, chance.randint(0, 3), each.wound_limit).apply(each)
        for who, each in cast.items()
    ]


def situation(book, company, is_a_fight):
    return Situation(Encounter(tuple(map(Fighter, company)), book.stock, is_a_fight=is_a_fight))


def how_they_stand(situation):
    """Without the order and the ids of what they hold."""
    return {
        each.id: (
            *(c.wounds, c.state, c.chips, c.stats, c.extra_limit, set(c.opened), each.presence),
            sorted((thing.name, c.spent_of(thing)) for thing in c.things),
            each.guard,
            each.round_effects,
        )
        for each in situation.encounter.fighters
        for c in [each.character]
    }


def test_a_refused_use_changes_nothing_and_would_have_bought_nothing():
    refused = idle = 0
    for seed in SEEDS:
        book, cast = event(seed)
        company = battered(cast, Random(seed))
        for thing in (each for each in (*book.cards, *book.signs) if own_rules(each)):
            user = replace(company[0], cards=(thing,)) if isinstance(thing, Card) else company[0]
            setting = outside.Setting(book, 0, "key", (user, *company[1:]))
            trying = situation(book, setting.company, is_a_fight=False)
            before = trying.encounter
            if not using.why_not(trying, user.id, thing, "Bo"):
                continue
            assert (trying.encounter, trying.facts, trying.story) == (before, [], []), seed
            try:
                outside.use(setting, user.id, thing, "Bo")
            except Refused:
                refused += 1
            else:
                raise AssertionError(seed)
            use = using.occasion_of(user.id, thing, "Bo")
            if why_it_buys_nothing(trying, use):
                idle += 1
                paying = situation(book, setting.company, is_a_fight=False)
                fire(trying, use, lambda each, _, thing=thing: each == thing)
                fire(paying, use, lambda each, rule, thing=thing: each == thing and is_price(rule))
                if any(map(is_price, own_rules(thing))) or not (thing.is_limited or thing.cost):
                    assert how_they_stand(trying) == how_they_stand(paying), seed
    assert refused > idle > len(SEEDS) / 4


def is_price(rule):
    return rule.to == "self" and EFFECTS[rule.do].is_a_price(rule)


def test_one_effect_on_several_people_comes_out_the_same_in_any_order():
    changed = 0
    for seed in SEEDS:
        (book, cast), chance = event(seed), Random(seed)
        company = battered(cast, chance)
        rules = [r for thing in book.things for r in thing.rules if r.what != CHOSEN]
        for rule in (each for each in rules if Moment.USED in EFFECTS[each.do].moments):
            whom = chance.choice([ALL, OTHERS])
            card = Card("Blast", rules=(replace(rule, when=Moment.USED, about="", to=whom),))
            people = [replace(company[0], cards=(card, *company[0].cards)), *company[1:]]
            ends = []
            for order in (people, people[::-1]):
                trying = situation(book, order, is_a_fight=True)
                use = Occasion(Moment.USED, NAMES[0], NAMES[1], card)
                fire(trying, use, lambda each, _, card=card: each == card)
                ends.append(how_they_stand(trying))
            assert ends[0] == ends[1], (seed, card)
            changed += len({fact.who for fact in trying.facts}) > 1
    assert changed > len(SEEDS)
