"""What holds whatever the cards are."""

from dataclasses import replace
from functools import cache, partial
from random import Random

import pytest

from firmware_host.journal.format import decode_fact, decode_played, encode_fact, encode_played
from rules.cards import BUILT_IN_CARDS
from rules.character import Character
from rules.chips.fight import Fight
from rules.chips.results import Resolved
from rules.engine import clock, outside
from rules.engine.only_once import counted_once
from rules.engine.refereed import secret_roll
from rules.engine.rule import Known
from rules.engine.thing_facts import MessageSent
from rules.facts import GmNeeded
from rules.questions import Amount, Pick
from rules.rulebook import find
from rules.scene import Amend, Join, Played, Refused, Remove, TakeBack, Tick
from rules.words.wording import thing_lines
from tests.support import questions
from tests.support.card_fights import rulebook
from tests.support.random_cards import random_cards
from tests.support.seeds import seeds

SEEDS = seeds(25)
NAMES = "Ada", "Bo", "Cy", "Di"
SKILLS = tuple(find(name, BUILT_IN_CARDS) for name in ("Brawling", "Firearms", "Dodge"))


@cache
def event(seed):
    made, chance = random_cards(seed, names=NAMES), Random(seed)
    book, cast = rulebook(made.toml), {}
    for number, name in enumerate(NAMES, 1):
        held = {
            kind: tuple(find(each, getattr(book, kind)) for each in names)
            for kind, names in made.holdings(chance).items()
        }
        held["cards"] += SKILLS[: chance.randint(1, 5)]
        held["items"] = tuple(replace(each, id=f"{name}/{each.name}") for each in held["items"])
        cast[name] = book.applied_to(Character(name, name, str(number), chips=4, **held))
    return book.naming(cast.values()), cast


any_answer = partial(questions.any_answer, leaning=True)


def fold(cast, facts):
    for fact in facts:
        cast = cast | {who: fact.apply(cast[who]) for who in cast.keys() & fact.parties}
    return cast


def begin(book, cast, names=NAMES[:3]):
    company = tuple(cast[name] for name in names)
    return rolled(Fight.between(company, book.chip_settings, book.stock))


def rolled(played):
    """With its secret dice thrown. A rule's question stays open."""
    while roll := secret_roll(played.scene):
        then = played.scene.play(roll.showing(roll.die.faces[-1:] * roll.dice))
        played = Played(then.scene, played.happenings + then.happenings, played.facts + then.facts)
    return played


def interruption(fight, cast, chance):
    who = chance.choice(fight.characters).id
    absent = [each for each in cast.values() if each not in fight.characters and not each.dead]
    return chance.choice(
        [
            Tick("", 90 * chance.randint(1, 9)),
            Amend(who, replace(cast[who], items=cast[who].items[1:], cards=cast[who].cards[1:])),
            *(TakeBack(each) for each in fight.locked()),
            *(Join(each.id, each) for each in absent if fight.invitation(each)),
            *([Remove(who)] if chance.random() < 0.2 else []),
        ]
    )


def test_every_offered_move_is_legal_and_the_facts_say_all_that_happened():
    unseen = {"hit", "miss", "used", "cancelled", "aborted", "void", "lost"}
    for seed in range(len(SEEDS) + 200):  # A new effect shifts what each seed deals.
        if seed not in SEEDS and not unseen:
            break
        (book, cast), chance = event(seed), Random(seed)
        played = begin(book, cast)
        for _ in range(60):
            fight, cast = played.scene, fold(cast, played.facts)
            assert all(each == cast[each.id] for each in fight.characters), seed
            assert [decode_fact(*encode_fact(fact)) for fact in played.facts] == [*played.facts]
            assert all(beat.as_text() for each in played.happenings for beat in each.story())
            unseen -= {r.outcome for r in played.happenings if isinstance(r, Resolved)}
            if fight.over:
                break
            assert fight.board().lines and fight.upcoming() is not None and hash(fight)
            prompt = chance.choice(fight.prompts())
            fight.play(prompt.default)
            move = any_answer(prompt.question(), chance)
            if chance.random() < 0.1:
                move = interruption(fight, cast, chance)
                cast = cast | ({move.who: move.character} if isinstance(move, Amend) else {})
            assert decode_played(encode_played([move])) == (move,)
            played = rolled(fight.play(move))
    assert not unseen


def test_a_fight_that_nobody_answers_ends():
    for seed in SEEDS:
        fight = begin(*event(seed), NAMES).scene
        for _ in range(4):
            fight = fight if fight.over else rolled(fight.play(fight.prompts()[0].default)).scene
        assert fight.over, seed


def in_public(played):
    fight = played.scene
    prompts = [(prompt.who, prompt.topic, prompt.foregone) for prompt in fight.prompts()]
    story = [beat for each in played.happenings for beat in each.story()]
    return story, prompts, fight.board(), fight.locked(), fight.upcoming()


def menus(question, depth=2):
    if isinstance(question, Amount):
        return question.title, question.note, question.most, [o.label for o in question.instead]
    if isinstance(question, Pick) and depth:
        below = [(each.label, menus(each.then(), depth - 1)) for each in question.options]
        return question.title, question.note, below
    return None


def test_until_a_reveal_nothing_that_others_see_depends_on_a_targets_secrets():
    """Two fights differ in all that Cy hides. Cy declares nothing."""
    compared = 0
    for seed in SEEDS:
        (book, cast), chance = event(seed), Random(seed)
        cy = without_lent_skills(cast["Cy"])
        bare = replace(
            cy,
            cards=(),
            items=(),
            envelopes=(),
            conditions=tuple(each for each in cy.conditions if each.obvious),
            stats=tuple(s if s.known is Known.PUBLIC else s.at(0) for s in cy.stats),
        )
        one = begin(book, cast | {"Cy": cy}).scene
        if one.over or cy not in one.characters:
            continue
        other = one.play(Amend("Cy", bare)).scene
        while not one.over:
            prompt = one.prompts()[0]
            move = prompt.default
            if prompt.who != "Cy":
                assert menus(prompt.question()) == menus(other.prompts()[0].question()), seed
                move = any_answer(prompt.question(), chance)
            first, second = rolled(one.play(move)), rolled(other.play(move))
            if any(map(is_a_reveal, (first, second))):
                break
            assert in_public(first) == in_public(second), seed
            one, other, compared = first.scene, second.scene, compared + 1
    assert compared > len(SEEDS)


def without_lent_skills(holder):
    """A skill that is lent to others cannot work unless their menus show it."""
    lent = {t.name for t, rule in holder.always_rules if rule.do == "skill" and rule.to != "self"}
    kept = {
        kind: tuple(each for each in getattr(holder, kind) if each.name not in lent)
        for kind in ("cards", "items", "conditions", "envelopes")
    }
    return replace(holder, **kept)


def test_a_lent_skill_shows_in_a_menu_but_not_what_lends_it_nor_who():
    toml = (
        'cards.Coach = { obvious = false, rules = [{ when = "always", do = "skill", to = "Ada" }] }'
    )
    book = rulebook(toml)

    def seen(lender):
        cast = {
            name: Character(
                name, name, str(number), chips=4, cards=book.cards[-1:] * (name == lender)
            )
            for number, name in enumerate(NAMES, 1)
        }
        played = begin(book, cast)
        return menus(played.scene.prompts()[0].question()), in_public(played)

    assert seen("Bo") == seen("Cy") and "Coach" not in str(seen("Cy"))
    assert seen("Cy")[0] != seen("nobody")[0] and seen("Cy")[1] == seen("nobody")[1]


def is_a_reveal(played):
    fight = played.scene
    is_resolved = any(isinstance(each, Resolved) for each in played.happenings)
    # A secret first turn takes effect as the turns begin.
    is_early = fight.standing.turns and fight.standing.turn_order() != fight.standing.turn_order(
        True
    )
    return is_resolved or is_early or fight.over or fight.standing.round > 1


def test_a_secret_thing_is_never_named_to_anyone_else():
    for seed in SEEDS:
        (book, cast), chance = event(seed), Random(seed)
        # An item is seen as it changes hands, and `show` is meant to tell.
        secret = [t.name for t in (*book.cards, *book.conditions, *book.envelopes) if not t.obvious]
        disguised = [item.name for item in book.items if item.looks_like]
        gms = [each.name for each in (*book.conditions, *book.stats) if each.known is Known.GM]
        played = begin(book, cast)
        for _ in range(30):
            story, _, board, *_ = in_public(played)
            public = " ".join((*(beat.as_text() for beat in story), *board.lines))
            assert [name for name in (*secret, *disguised, "Mana") if name in public] == [], seed
            for message in (f.message for f in played.facts if isinstance(f, MessageSent)):
                told = [line for line in (message.title, *message.lines) if not is_a_sight(line)]
                assert [name for name in gms if name in " ".join(told)] == [], seed
            if played.scene.over:
                break
            move = any_answer(played.scene.prompts()[0].question(), chance)
            played = rolled(played.scene.play(move))


def is_a_sight(line):
    return getattr(line, "id", "").startswith(("{name} has", "{name}'s {stat}"))


def test_outside_a_fight_every_offered_use_works_and_the_clock_runs_dry():
    used = 0
    for seed in SEEDS:
        (book, cast), chance = event(seed), Random(seed)
        assert all(all(thing_lines(thing, for_gm=True)) for thing in book.things)
        for minute in range(8):
            who = chance.choice(NAMES)

            def setting(cast, key=f"{minute}", now=60 * minute, book=book):
                return outside.Setting(book, now, key, tuple(cast.values()))

            cast = fold(cast, outside.meet(setting(cast, f"meet {minute}"), who).facts)
            for thing in (*outside.usable(cast[who]), *book.signs):
                ways = outside.ways_to_use(setting(cast), who, thing)
                if ways.options:
                    result = chance.choice(ways.options).then()
                    while pause := result.pause:
                        move = any_answer(pause.prompt.question(), chance)
                        result = pause.go_on(setting(cast), move)
                    cast, used = fold(cast, result.facts), used + 1
                    break
                if outside.why_not(setting(cast), who, thing):
                    with pytest.raises(Refused):
                        outside.use(setting(cast), who, thing)
            due = [fact for each in outside.catch_up(setting(cast)) for fact in each.result.facts]
            own = [fact for fact in due if fact.who == who and not isinstance(fact, GmNeeded)]
            assert fold(cast, counted_once(own + own))[who] == fold(cast, own)[who], seed
            cast = fold(cast, due)
            assert (clock.next_due(cast[who]) or [10**9])[0] > 60 * minute, seed
    assert used > len(SEEDS)
