"""Which of an event's things can come into play with no help from a GM that was not planned."""

from collections import defaultdict
from collections.abc import Container, Iterable

from rules.cards import Sign, Thing
from rules.character import Character
from rules.contests.contest import Contest
from rules.engine.moments import MOMENTS, Noun
from rules.engine.occasion import badge_words
from rules.engine.rule import Effect, Moment, Rule
from rules.rulebook import Rulebook
from rules.words.spelling import plain

Identity = tuple[type, str]


def identity(thing: Thing) -> Identity:
    """A card may have the name of the contest that it starts."""
    return type(thing), thing.name


def words_in_play(
    book: Rulebook,
    cast: Iterable[Character],
    dead: Container[tuple[Identity, Rule]],
    kept_by_gms: Container[str],
) -> set[str]:
    """The plain names and keywords of all who play, and of all that they can come to have.

    `dead` has the rules that are known never to fire, each with its thing.
    """
    defined = {thing.name: thing for thing in book.things if not is_fixed(thing)}
    found: set[str] = set()
    held = {name: thing for name, thing in defined.items() if getattr(thing, "spare", 0)}
    held |= {name: thing for name, thing in defined.items() if plain(name) in kept_by_gms}
    for each in cast:
        found |= badge_words(each)
        held |= {thing.name: thing for thing in each.held}
    arriving = [*filter(is_fixed, book.things), *held.values()]
    waiting: dict[str, list[Rule]] = defaultdict(list)
    while arriving:
        thing = arriving.pop()
        has_a_namesake = is_fixed(thing) and thing.name in defined
        found |= thing.words - {plain(thing.name)} if has_a_namesake else thing.words
        gifts = [
            rule
            for rule in thing.all_rules
            if rule.do is Effect.GIVE
            and rule.what in defined
            and (identity(thing), rule) not in dead
        ]
        if isinstance(thing, Sign):
            gifts += (
                Rule(Moment.USED, Effect.GIVE, each, tests=thing.tests) for each in thing.holds
            )
        for rule in (*gifts, *(rule for word in thing.words for rule in waiting.pop(word, ()))):
            if missing := [word for word in needs(rule) if plain(word) not in found]:
                waiting[plain(missing[0])].append(rule)
            elif rule.what not in held:
                held[rule.what] = defined[rule.what]
                arriving.append(defined[rule.what])
    return found


def needs(rule: Rule) -> list[str]:
    """The names that have to be in play for it to fire."""
    wanted = [
        test.has
        for test in rule.tests
        if test.has and isinstance(test.at_least, int) and test.at_least > 0
    ]
    is_about_a_name = {Noun.MINUTES, Noun.STAT}.isdisjoint(MOMENTS[rule.when].about)
    return [*wanted, rule.about] if rule.about and is_about_a_name else wanted


def is_fixed(thing: Thing) -> bool:
    """Nobody holds it, and it is always there."""
    return not thing.name or isinstance(thing, Sign | Contest)
