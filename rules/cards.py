"""Cards, items and the other things that have rules. They are data, so an event adds its own."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from rules.engine.rule import (
    ALL,
    CHIPS,
    OTHER,
    SELF,
    WEAPON,
    Effect,
    Known,
    Moment,
    Per,
    Rule,
    State,
    Test,
)
from rules.frozen import frozen
from rules.text import say
from rules.words.spelling import all_plain

MOST_OF_A_STAT = 999_999

Spent = tuple[str, bool]
"""The name of a number that a thing takes from, and whether that is its owner's."""


class Skill(StrEnum):
    """What a card can make chips count for."""

    SHOOT = "shoot"
    STRIKE = "strike"
    GRAB = "grab"
    DODGE = "dodge"


class Cost(StrEnum):
    REVEAL = "reveal"
    USE = "use"
    SPEND = "spend"


class Sight(StrEnum):
    """What a card can show its user about the target."""

    ITEMS = "items"
    CHIPS = "chips"
    BADGE = "badge"


class Weapon(StrEnum):
    GUN = "gun"
    HAND = "hand"


_NO_WORDS: frozenset[str] = frozenset()  # Each empty one takes 216 bytes.


class Trigger(StrEnum):
    START = "start"
    MEET = "meet"
    KEYWORD = "keyword"
    GM = "gm"


class Sustained(StrEnum):
    """What a condition's giver has to be. One who has run from a fight is up, but not here."""

    UP = "up"
    HERE = "here"


class _Usual:
    """For the kinds of thing that have no such key."""

    needs_item: str = ""
    obvious: bool = False
    cost: Cost | None = None
    cost_chips: int = 0
    cost_minutes: int = 0
    known: Known = Known.OWNER
    id: str = ""
    giver: str = ""
    cue: str = ""


# With thirty fields in its `__dict__`, an item would take five times the memory.
@dataclass(frozen=True, slots=True)
class Thing(_Usual):
    """Its rules work for whoever has it. An event's own rules are a Thing with no name.

    It is named to others as it takes effect if it is `obvious`. No `uses` means no limit.
    A `reaction` fires only if its owner says so. A use can take `seconds`, and so many `people`.
    Its `cue` names the sound or the light that a station gives it.
    """

    name: str
    text: str = ""
    _: KW_ONLY
    keywords: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    target_text: str = ""
    on_self: bool = False
    uses: int = 0
    per: Per = Per.GAME
    cooldown_minutes: int = 0
    consumed: bool = False
    states: tuple[State, ...] = (State.UP,)
    reaction: bool = False
    seconds: int = 0
    people: int = 1
    stoppable: bool = False

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        """Those that its short keys stand for, then those that are written out."""
        return self._written

    @cached_property
    def unknown_words(self) -> frozenset[str]:
        """The moments and effects in its rules that only a later release knows."""
        words = (word for rule in self.rules for word in (rule.when, rule.do))
        return frozenset(word for word in words if not word.is_known) or _NO_WORDS

    @property
    def _written(self) -> tuple[Rule, ...]:
        """All or none, since half of them could be the price without the gain."""
        return () if self.unknown_words else self.rules

    def rules_at(self, moment: Moment) -> list[Rule]:
        return [rule for rule in self.all_rules if rule.when is moment]

    def spends(self, rule: Rule) -> frozenset[Spent]:
        """A loan cannot be spent, so that rule's tests read these without `always` rules.

        The event's own rules are many things in one, and there only its own moment's count.
        """
        return self._spent_at.get(rule.when if not self.name else None, frozenset())

    @cached_property
    def _spent_at(self) -> dict[Moment | None, frozenset[Spent]]:
        found: dict[Moment | None, frozenset[Spent]] = {}
        if self.cost is Cost.SPEND:
            found[None] = frozenset({(CHIPS, True)})
        for rule in self.all_rules:
            if rule.when is not Moment.ALWAYS and rule.lowers_a_number:
                whose = {rule.to in (SELF, ALL), rule.to == SELF}
                for moment in (None, rule.when):
                    found[moment] = found.get(moment, frozenset()) | {(rule.what, w) for w in whose}
        return found

    @property
    def label(self) -> str:
        """What players know it as."""
        return self.name

    @property
    def words(self) -> frozenset[str]:
        """All that a rule can call it by, made plain."""
        return all_plain(self.name, *self.keywords)

    @property
    def most_uses(self) -> int:
        return self.uses or int(self.consumed)

    @property
    def is_an_effort(self) -> bool:
        return bool(self.seconds) or self.people > 1

    @property
    def is_limited(self) -> bool:
        return bool(self.uses or self.consumed or self.cooldown_minutes)


@frozen
class Card(Thing):
    needs_item: str = ""
    # In a fight.
    chips_count_for: tuple[Skill, ...] = ()
    extra_strike_wounds: int = 0
    extra_shoot_wounds: int = 0
    acts_first: tuple[Skill, ...] = ()
    extra_wound_limit: int = 0
    # When it is used.
    shows: tuple[Sight, ...] = ()
    heals: int = 0
    steals: bool = False
    obvious: bool = True
    cost: Cost | None = None
    cost_chips: int = 0
    cost_minutes: int = 0
    cue: str = field(default="", kw_only=True)

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        needed = (Test(self.needs_item, at_least=1),) if self.needs_item else ()
        every = (*self._short_rules(), *self._written)
        return tuple(replace(r, tests=(*needed, *r.tests)) for r in every) if needed else every

    def _short_rules(self) -> Iterator[Rule]:
        for skill in self.chips_count_for:
            if skill is not Skill.DODGE:
                yield Rule(Moment.ATTACKING, Effect.SKILL, skill.value)
            else:
                when = Moment.ATTACKED if self.is_limited else Moment.ALWAYS
                yield Rule(when, Effect.SKILL, skill.value)
        extras = {"strike": self.extra_strike_wounds, "shoot": self.extra_shoot_wounds}
        for action, more in extras.items():
            if more:
                yield Rule(Moment.ATTACKING, Effect.DAMAGE, amount=more, only_with=(action,))
        for skill in self.acts_first:
            yield Rule(Moment.ATTACKING, Effect.FIRST, skill.value)
        yield from _toughness(self.extra_wound_limit)
        for sight in self.shows:
            yield Rule(Moment.USED, Effect.SHOW, sight.value, to=OTHER)
        if self.heals:
            yield Rule(Moment.USED, Effect.HEAL, amount=self.heals, to=OTHER)
        if self.steals:
            yield Rule(Moment.USED, Effect.TAKE, to=OTHER)


@frozen
class Item(Thing):
    """With `looks_like`, players know it by that name, and are not told its rules.

    `spare` copies start with nobody, and belong to whoever finds their card.
    """

    keywords: tuple[str, ...] = ()
    weapon: Weapon | None = None
    wounds: int = 0
    extra_wound_limit: int = 0
    transferable: bool = True
    # These belong to one copy that somebody carries. A definition's `hidden` is how copies start.
    id: str = ""
    hidden: bool = False
    _: KW_ONLY
    spent: int = 0
    ready_at: int = 0
    # These do not.
    looks_like: str = ""
    spare: int = 0
    obvious: bool = True
    cost: Cost | None = None
    cost_chips: int = 0
    cost_minutes: int = 0
    cue: str = ""

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        more = self.extra_wound_limit
        return (*_toughness(more), *self._written) if more else self._written

    @property
    def label(self) -> str:
        return self.looks_like or self.name

    @property
    def words(self) -> frozenset[str]:
        arms = (WEAPON, self.weapon.value) if self.weapon else ()
        return all_plain(self.name, self.label, *self.keywords, *arms)

    def as_defined(self, defined: "Item") -> "Item":
        """This copy, under a definition that may have been edited since."""
        now = replace(
            defined, id=self.id, hidden=self.hidden, spent=self.spent, ready_at=self.ready_at
        )
        return self if now == self else now


@frozen
class Envelope(Thing):
    """`about` is the character's name for MEET, and the keyword for KEYWORD.

    `condition` is the writer's own wording. Until it is opened, only the rules that open it work.
    """

    opens: Trigger = Trigger.GM
    about: str = ""
    _: KW_ONLY
    condition: str = ""
    gives: tuple[str, ...] = ()

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        gifts = (Rule(Moment.GAINED, Effect.GIVE, name) for name in self.gives)
        return (*gifts, *(rule for rule in self._written if rule not in self.seal.rules))

    @cached_property
    def seal(self) -> Thing:
        """What watches for the moment to open it."""
        opening = (r for r in self._written if r.do is Effect.OPEN and r.what in ("", self.name))
        return Thing(self.name, rules=tuple(opening))


@frozen
class Document(Thing):
    """Something to read, which has no rules of its own. `file` is within the event's folder."""

    file: str = ""


@frozen
class Condition(Thing):
    """With neither `rounds` nor `minutes` it lasts until it is removed.

    `since` and `giver` belong to one copy: the second of play at which it was given, and by whom.
    """

    rounds: int = 0
    minutes: int = 0
    known: Known = Known.PUBLIC
    since: int = 0
    while_giver: Sustained | None = None
    giver: str = ""

    @property
    def obvious(self) -> bool:  # type: ignore[override]
        return self.known is Known.PUBLIC

    @property
    def ends_at(self) -> int | None:
        return self.since + 60 * self.minutes if self.minutes else None


@frozen
class Sign(Thing):
    """A place or a prop. Whoever scans it is its owner for that moment, with uses of their own.

    It `holds` a copy of each of those items at the start, and is then a `container`: all who pass
    its `tests` share what lies there.
    """

    holds: tuple[str, ...] = ()
    container: bool = False
    tests: tuple[Test, ...] = ()
    cue: str = field(default="", kw_only=True)

    obvious = True


@frozen
class Stat:
    """A named number. `value` belongs to one character's copy; a definition's is the default."""

    name: str
    text: str = ""
    value: int = 0
    least: int = 0
    most: int = MOST_OF_A_STAT
    known: Known = Known.OWNER
    transferable: bool = False

    def within_bounds(self, value: int) -> int:
        return max(self.least, min(value, self.most))

    def at(self, value: int) -> "Stat":
        return replace(self, value=self.within_bounds(value))

    def toward(self, value: int) -> int:
        """As near as its bounds allow. A debt or a surplus may shrink, but it does not vanish."""
        return max(min(self.least, self.value), min(value, max(self.most, self.value)))


def _toughness(more: int) -> tuple[Rule, ...]:
    return (Rule(Moment.ALWAYS, Effect.LIMIT, amount=more),) if more else ()


BUILT_IN_CARDS = (
    Card("Firearms", say("Your chips count when you shoot."), chips_count_for=(Skill.SHOOT,)),
    Card(
        "Brawling",
        say("Your chips count when you strike or grab."),
        chips_count_for=(Skill.STRIKE, Skill.GRAB),
    ),
    Card(
        "Martial Arts",
        say("Your chips count when you strike or grab. A strike does 3 more wounds."),
        chips_count_for=(Skill.STRIKE, Skill.GRAB),
        extra_strike_wounds=3,
    ),
    Card("Grab", say("Your chips count when you grab."), chips_count_for=(Skill.GRAB,)),
    Card(
        "Don't Mess With the School-Marm",
        say("While you carry the Ruler, your chips count when you strike."),
        needs_item="Ruler",
        chips_count_for=(Skill.STRIKE,),
    ),
    Card(
        "Quick-draw", say("Your shots resolve before the other turns."), acts_first=(Skill.SHOOT,)
    ),
    Card("Dodge", say("Your chips count when you dodge."), chips_count_for=(Skill.DODGE,)),
    Card("Extra Tough", say("It takes 1 more wound to put you down."), extra_wound_limit=1),
    Card("X-Ray Vision", say("Sees the items that someone carries."), shows=(Sight.ITEMS,)),
)

BUILT_IN_ITEMS = (
    Item("Ruler", say("Twelve inches of hardwood.")),
    Item("Six-gun", say("A revolver."), weapon=Weapon.GUN, wounds=4),
)
