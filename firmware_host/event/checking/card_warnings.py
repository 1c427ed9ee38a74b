"""What looks wrong in the cards of an event that loads. A station never asks."""

from collections.abc import Collection, Container, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from firmware_host.event.checking.cards_in_play import identity, is_fixed, needs, words_in_play
from firmware_host.event.checking.contest_warnings import (
    doubts_about,
    why_never_wielded,
    why_not_in_this_play,
)
from firmware_host.event.checking.futile_rules import Reason, why_futile, why_limit_is_futile
from firmware_host.event.definitions.gifts import GIVEN_TO, GMS
from firmware_host.event.entries import Names, guess
from firmware_host.event.storage.files import SETTINGS
from firmware_host.problems import (
    EVENT_RULES,
    Code,
    Cure,
    Edit,
    Place,
    Problem,
    Step,
    quoted,
    write,
)
from rules.cards import BUILT_IN_CARDS, BUILT_IN_ITEMS, Card, Condition, Item, Sign, Thing
from rules.character import Character
from rules.contests.contest import CRITICAL, FUMBLE, Contest
from rules.engine.effects.fighting import ATTACKS
from rules.engine.moments import MOMENTS, Noun
from rules.engine.rule import CHIPS, WEAPON, WHOM, WOUNDS, Effect, Moment, Rule, Test
from rules.rulebook import Play, Rulebook
from rules.words.spelling import plain
from rules.words.wording import lacks_words

ACTIONS = "attack", "shoot", "strike", "grab", "duel", "kill", "use", "give", "take", "drop"
"""What a `with` can name, beside things and effects."""
_OWN_ATTACK = Moment.ATTACKING, Moment.HITTING, Moment.MISSING
_OF_AN_ATTACK = (
    *_OWN_ATTACK,
    *(Moment.WITNESSING, Moment.ATTACKED, Moment.DODGED, Moment.HIT, Moment.TIED),
)
_INSTEAD: dict[str, Cure] = {
    "kill": ("A killing fires no attack rules: ", write("when", "killed"), ', or forbid "death".'),
    "use": ("For a thing that is used on its owner, ", write("when", "targeted"), "."),
    "dodge": 'For a better Dodge, write do = "dodge" and no with.',
}
_NAME_A_MEANS = "Name a kind of attack or a weapon. For a thing that is only held, test has."
_WHOM_CURE = 'Write "self", "other", "others", "all" or a name from the roster.'
_MOST_SUGGESTIONS = 20  # Each goes through every name.
_FEW = 3
_OR_KEEP = f'or keep it for them with {GIVEN_TO} = "{GMS}"'
_BUILT_IN = {thing.name for thing in (*BUILT_IN_CARDS, *BUILT_IN_ITEMS)}


def table_of(thing: Thing) -> str:
    return f"{type(thing).__name__.lower()}s" if thing.name else EVENT_RULES


def card_warnings(
    book: Rulebook,
    cast: Collection[Character],
    file: str = SETTINGS,
    kept_by_gms: Container[str] = (),
) -> list[Problem]:
    """In the order of the things. The `cast` should include what a walk-in starts as."""
    names, stats = _Names(book, cast), {stat.name: stat for stat in book.stats}
    given = {r.what for thing in book.things for r in thing.all_rules if r.do is Effect.GIVE}
    listed = {thing.name for each in cast for thing in (*each.cards, *each.conditions)} - given

    def wrong_with(thing: Thing, rule: Rule, place: Place) -> Iterator[Problem]:
        for key, reason in names.unknown_in(rule):
            yield Problem(place.at(key), *reason, Code.UNKNOWN_NAME)
        for reason in chain(
            why_futile(thing, rule, stats), why_not_in_this_play(thing, rule, book)
        ):
            yield Problem(place, *reason, Code.NEVER_FIRES)
        for reason in names.why_no_attack_matches(rule):
            yield Problem(place.at("with"), *reason, Code.NEVER_FIRES)
        for reason in _had_from_the_start(thing, rule, listed):
            yield Problem(place, *reason, Code.NEVER_FIRES)
        for reason in _counts_twice(thing, rule):
            yield Problem(place, *reason, Code.COUNTS_TWICE)

    wrong = {
        identity(thing): [
            next(wrong_with(thing, rule, _place(file, thing, number)), None)
            for number, rule in enumerate(thing.rules, 1)
        ]
        for thing in book.things
    }
    # A rule with one wrong word among several may still fire.
    dead = {
        (identity(thing), rule)
        for thing in book.things
        for rule, problem in zip(thing.rules, wrong[identity(thing)], strict=True)
        if problem and problem.code is Code.NEVER_FIRES
    }
    in_play = words_in_play(book, cast, dead, kept_by_gms)
    found = []
    for thing in book.things:
        for key, reason in names.unknown_in_tests(getattr(thing, "tests", ())):
            found.append(Problem(_place(file, thing).at(key), *reason, Code.UNKNOWN_NAME))
        for key, code, reason in doubts_about(thing, book) if isinstance(thing, Contest) else ():
            found.append(Problem(_place(file, thing).at(key), *reason, code))
        for reason in why_never_wielded(thing, book) if plain(thing.name) in in_play else ():
            place = _place(file, thing).at("weapon")
            found.append(Problem(place, *reason, Code.NEVER_FIRES, is_pressing=True))
        found += _about(file, thing, wrong[identity(thing)], in_play)
    return found


def with_the_unused_together(warnings: list[Problem]) -> list[Problem]:
    """An event may keep a whole cookbook for its GMs, which would bury the other warnings."""
    unused = [each for each in warnings if each.code is Code.NEVER_IN_PLAY]
    if len(unused) <= _FEW:
        return warnings
    names = tuple(each.place.name for each in unused)
    together = Problem(
        Place(unused[0].place.file),
        f"nobody has these {len(names)} and no rule can give them, so only a GM can:"
        f" {', '.join(map(quoted, names))}.",
        (Edit(GIVEN_TO, f"name each in the roster, {_OR_KEEP}"), "."),
        Code.NEVER_IN_PLAY,
        names=names,
    )
    return [*(each for each in warnings if each.code is not Code.NEVER_IN_PLAY), together]


def _place(file: str, thing: Thing, rule: int = 0) -> Place:
    place = Place(file).inside(*filter(None, (table_of(thing), thing.name)))
    return place.inside(Step("rules", rule, f"rule {rule}")) if rule else place


def _had_from_the_start(thing: Thing, rule: Rule, listed: set[str]) -> Iterator[Reason]:
    """`listed` are those that only the roster hands out. An item can be gained from its holder."""
    is_own_arrival = rule.when is Moment.GAINED and not rule.about
    if is_own_arrival and isinstance(thing, Card | Condition) and thing.name in listed:
        at_the_start = Edit("minute", 'when = "minute" with about = 0')
        yield (
            "gained does not come for what the roster hands out, and no rule gives this.",
            (write("when", "always"), ", or ", at_the_start, "."),
        )


def _counts_twice(thing: Thing, rule: Rule) -> Iterator[Reason]:
    """A condition that is given again is gained again, and is lost only once."""
    is_lent = rule.when is Moment.GAINED and rule.do in (Effect.ADD, Effect.LIMIT)
    if is_lent and any(
        (each.do, each.what, each.about) == (rule.do, rule.what, rule.about)
        and each.is_negative is not rule.is_negative
        for each in (*thing.rules_at(Moment.LOST), *thing.rules_at(Moment.ENDED))
    ):
        yield (
            "a renewal adds this again, and its end takes it back only once.",
            ("Remove the rule that takes it back, and ", write("when", "always"), "."),
        )


def _about(
    file: str, thing: Thing, wrong: list[Problem | None], in_play: set[str]
) -> Iterator[Problem]:
    is_in_play, place = is_fixed(thing) or plain(thing.name) in in_play, _place(file, thing)
    if not is_in_play and thing.name not in _BUILT_IN:
        spare = (", or ", Edit("spare", "write spare = 1")) if isinstance(thing, Item) else ()
        cause = "nobody has it and no rule can give it, so only a GM can."
        cure = Edit(GIVEN_TO, f"name it in the roster, {_OR_KEEP}"), *spare, "."
        yield Problem(place, cause, cure, Code.NEVER_IN_PLAY)
    if isinstance(thing, Sign):
        for word in needs(Rule(Moment.USED, Effect.TAKE, tests=thing.tests)):
            if plain(word) not in in_play:
                cause = f"it opens only with {quoted(word)}, which nobody can come by."
                cure = ("Name that in the roster, or give it.",)
                yield Problem(place.at("if"), cause, cure, Code.NEVER_FIRES)
    if lacks_words(thing):
        cause = "its first rule is secret, so its card does not say what it does."
        advice = "Say that in a text of your own."
        yield Problem(place, cause, advice, Code.MISSING, is_pressing=is_in_play)
    for reason in why_limit_is_futile(thing):
        yield Problem(place, *reason, Code.IDLE_LIMIT)
    for number, rule in enumerate(thing.rules, 1):
        missing = [word for word in needs(rule) if plain(word) not in in_play]
        if problem := wrong[number - 1]:
            yield replace(problem, is_pressing=is_in_play)
        elif missing and is_in_play:
            yield Problem(
                _place(file, thing, number),
                f"it waits for {quoted(missing[0])}, which nobody can come by.",
                "Name that in the roster, or give it.",
                Code.NEVER_FIRES,
            )


class _Names:
    """Those that only the roster and event.toml together can vouch for."""

    def __init__(self, book: Rulebook, cast: Collection[Character]) -> None:
        held = {t.name: t for each in cast for t in each.held}
        things = (*book.things, *held.values())
        people = [each.name for each in cast if each.name]
        keywords = [word for each in cast for word in each.keywords]
        counts_as = [r.what for t in book.things for r in t.rules if r.do is Effect.COUNT_AS]
        self._characters = Names(people)
        self._people = Names((*WHOM, *people))
        self._badges = Names((*people, *keywords, *(each.badge for each in cast)))
        self._held = Names((*_called(t for t in things if not isinstance(t, Sign)), *keywords))
        self._seen = Names((*_called(t for t in things if isinstance(t, Item | Sign)), *keywords))
        contests = book.defined(Contest)
        picks = [pick for each in contests for pick in each.winner_picks]
        picks += [CRITICAL] * any(each.critical is not None for each in contests)
        picks += [FUMBLE] * any(each.fumble is not None for each in contests)
        self._means = Names((*ACTIONS, *Effect, *_called(things), *counts_as, *picks))
        self._numbers = Names((CHIPS, WOUNDS, *(stat.name for stat in book.stats)))
        own = [r for t in things for r in t.all_rules if r.when in _OWN_ATTACK]
        effects = (*(r.do for r in own), *(r.what for r in own if r.do is Effect.GIVE))
        adding = _called(filter(_may_add_to_an_attack, things))
        kinds = (
            *(ATTACKS if book.play != Play.CONTESTS else ()),
            *["duel"] * book.plays(Play.DUELS),
        )
        self._in_attacks = Names(
            ("attack", *kinds, *effects, *adding, *counts_as, *_called(contests), *picks)
        )
        self._suggestions = 0

    def why_no_attack_matches(self, rule: Rule) -> Iterator[Reason]:
        """As for with = "kill": a word that is known, and yet no attack in this event has it."""
        is_in_attack = rule.when in _OF_AN_ATTACK or (
            rule.when is Moment.ALWAYS and rule.do in (Effect.BID, Effect.DODGE, Effect.DAMAGE)
        )
        words = rule.only_with
        if is_in_attack and words and not any(map(self._in_attacks.spelling_of, words)):
            cure = _INSTEAD.get(plain(words[0]), _NAME_A_MEANS)
            yield f"no attack here counts as {quoted(words[0])}.", cure

    def unknown_in(self, rule: Rule) -> Iterator[tuple[str, Reason]]:
        """Each with its key."""
        yield from self._unknown("to", [rule.to], self._people, "nobody's name", _WHOM_CURE)
        yield from self.unknown_in_tests(rule.tests)
        for key, words in (("with", rule.only_with), ("without", rule.without)):
            yield from self._unknown(key, words, self._means, "no action, effect, thing or keyword")
        if rule.when is Moment.SEES and self._characters.spelling_of(rule.about):
            if not self._seen.spelling_of(rule.about):
                yield (
                    "about",
                    (f"{quoted(rule.about)} is a character.", (write("when", "meets"), ".")),
                )
        elif rule.when is Moment.SEES:
            yield from self._unknown("about", [rule.about], self._seen, "no item, sign or keyword")
        elif Noun.CHARACTER in MOMENTS[rule.when].about:
            is_a_means = MOMENTS[rule.when].has_with and self._means.spelling_of(rule.about)
            cure = "For what it is done with, write with in place of about." if is_a_means else ""
            yield from self._unknown("about", [rule.about], self._badges, "on no badge", cure)

    def unknown_in_tests(self, tests: Collection[Test]) -> Iterator[tuple[str, Reason]]:
        whom, held = (test.who for test in tests), [test.has for test in tests]
        yield from self._unknown("who", whom, self._people, "nobody's name", _WHOM_CURE)
        for word in held:
            if (stat := self._numbers.spelling_of(word)) and not self._held.spelling_of(word):
                cure = f'Write {{ stat = "{stat}", at_least = 1 }}.'
                yield "if", (f"{quoted(word)} is a number.", cure)
        yield from self._unknown("if", held, self._held, "no thing or keyword")

    def _unknown(
        self, key: str, words: Iterable[str], known: Names, what: str, usual_cure: str = ""
    ) -> Iterator[tuple[str, Reason]]:
        for word in words:
            if word and known.spelling_of(word) is None:
                self._suggestions += 1
                nearest = guess(word, known) if self._suggestions <= _MOST_SUGGESTIONS else ""
                cure = nearest or usual_cure or "Correct it, or add it to the event."
                yield key, (f"{quoted(word)} is {what}.", cure)


def _may_add_to_an_attack(thing: Thing) -> bool:
    is_weapon = isinstance(thing, Item) and thing.weapon is not None
    return is_weapon or any((r.do, r.what) != (Effect.SKILL, "dodge") for r in thing.all_rules)


def _called(things: Iterable[Thing]) -> Iterator[str]:
    for thing in things:
        yield from filter(None, (thing.name, thing.label, *thing.keywords))
        if isinstance(thing, Item) and thing.weapon:
            yield from (WEAPON, thing.weapon.value)
