"""Everything that rules do outside a scene, each as a pure function from a `Setting`."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.cards import Condition, Item, Sign, Thing
from rules.character import Character, ChipsInUse
from rules.engine import clock, meeting, using
from rules.engine.answers import Answers, Awaited, Given, Paused
from rules.engine.chance import DieKind
from rules.engine.effects.numbers import movable
from rules.engine.effort_use import UseOpening
from rules.engine.encounter import Encounter, Fighter
from rules.engine.firing import is_held, settle
from rules.engine.matching import holds, is_forbidden
from rules.engine.occasion import Cause
from rules.engine.only_once import ROLLS
from rules.engine.prices import own_rules
from rules.engine.rule import OTHER, Effect, Moment, Rule
from rules.engine.situation import Situation, Start
from rules.engine.thing_facts import ConditionRemoved, Noted, Paid
from rules.facts import Arrived, ChipsReturned, Fact, ItemMoved
from rules.names import short_names
from rules.questions import Option, Pick
from rules.rulebook import Rulebook
from rules.scene import NOT_NOW, Beat, Move, Opening, Prompt, Refused
from rules.text import say
from rules.words.scanning import TARGET_MUST_SCAN


class Setting(NamedTuple):
    """`now` is seconds of play. `key` is new for each action, and makes its ids.

    `company` is everyone at the station, as they stand, with all whom the action concerns.
    `elsewhere` is `rulebook.named`, as they stand. `chips_used` is the actor's, in their scene.
    `chance` gives a large number that nobody can foresee, and the same again for the same lot.
    `id_of` gives what stands for a thing whatever it is renamed.
    """

    rulebook: Rulebook
    now: int
    key: str
    company: tuple[Character, ...]
    elsewhere: tuple[Character, ...] = ()
    chips_used: int = 0
    chance: Callable[[str], int] = lambda _: 0
    id_of: Callable[[str], str] = str


class Pause(NamedTuple):
    """A use that waits for its user's answer. Nothing of it counts until it has gone on.

    `go_on` takes a new setting for the same `company`, and raises Refused if it is now too late.
    """

    prompt: Prompt
    concerns: tuple[str, ...]
    company: tuple[str, ...]
    go_on: "Callable[[Setting, Move], Result]"


class Named(NamedTuple):
    """A target who has not come forward, and the id for any scene that comes of it."""

    who: str
    scene_id: str


class Result(NamedTuple):
    """Store the `facts`; what a player should read is among them, as messages.

    `story` is what bystanders see. A contest that it `starts`, or an `effort`, is opened with them.
    `shown` is the label of a thing that was used for all to see.
    """

    facts: tuple[Fact, ...] = ()
    story: tuple[Beat, ...] = ()
    pause: Pause | None = None
    starts: Start | None = None
    effort: Opening | None = None
    named: Named | None = None
    shown: str = ""


class _Outside(Situation):
    def __init__(self, setting: Setting, answers: Answers | None = None) -> None:
        stock = setting.rulebook.stock
        if setting.elsewhere:
            stock = replace(stock, named=setting.elsewhere)
        fighters = tuple(Fighter(each, used=setting.chips_used) for each in setting.company)
        super().__init__(
            Encounter(fighters, stock, setting.now, setting.key, is_a_fight=False), answers
        )
        self._chance = setting.chance

    def roll(self, who: str, title: str, die: DieKind, count: int = 1) -> tuple[int, ...]:
        """Each character's rolls are counted, so that one that is undone comes up the same."""
        rolls = dict(self[who].noted).get(ROLLS, 0) + 1
        self.apply(Noted(who, ROLLS, rolls))
        lots = (f"{who} {rolls} {die.name} {each}" for each in range(count))
        return tuple(die.faces[self._chance(lot) % len(die.faces)] for lot in lots)

    def result(self) -> Result:
        settle(self)
        self.finish()
        story = tuple(beat for each in self.happenings for beat in each.story())
        return Result(tuple(self.facts), story, starts=self.starts)


def usable(user: Character, in_a_scene: bool = False) -> tuple[Thing, ...]:
    """What their menu lists, one of each name. A fight has the action `use` for the rest."""
    found: dict[str, Thing] = {}
    for thing in sorted(user.things, key=lambda each: _is_used_up(user, each)):
        at_any_time = using.is_only_words(thing) or using.is_a_heal(thing) or not user.is_up
        if (
            type(thing) is not Thing
            and using.can_be_used(thing)
            and (at_any_time or not in_a_scene)
        ):
            # Disguised items are all listed, or the list would tell them apart.
            found.setdefault(thing.name if thing.label == thing.name else thing.id, thing)
    return tuple(found.values())


def why_not(setting: Setting, who: str, thing: Thing) -> str:
    """Empty if they can use it now."""
    return using.why_not(_Outside(setting), who, thing)


def ways_to_use(setting: Setting, who: str, thing: Thing) -> Pick[Result]:
    """Each option is final, with the target's id, "gm" or "use" as its id. There may be none."""
    situation, names = _Outside(setting), short_names(setting.company) | {who: say("Myself")}
    if reason := using.why_not(situation, who, thing):
        return Pick(thing.label, (), (reason,), "use")
    only_words = using.is_only_words(thing)
    ways: list[tuple[str, str, str]] = []
    title: str
    if using.needs_target(thing) or (only_words and not isinstance(thing, Item)):
        refusals = {
            each.id: using.why_not(situation, who, thing, each.id)
            for each in sorted(setting.company, key=lambda each: each.id == who)
            if (each.id != who or using.reaches_self(thing))
            and not (each.dead and using.is_a_heal(thing))
        }
        ways += [(each, names[each], each) for each, refusal in refusals.items() if not refusal]
        reason = next(iter(refusals.values()), "")
        ways += [("gm", say("Nobody: tell a GM"), "")] if only_words else []
        title = say("Use it on whom?")
    else:
        title, ways = thing.label, [("use", say("Use it"), "")]
    options = tuple(
        Option(label, partial(use, setting, who, thing, target, id == "gm"), id, final=True)
        for id, label, target in ways
    )
    note = () if options else tuple(filter(None, (reason, TARGET_MUST_SCAN)))
    return Pick(title, options, note, "use")


def use(setting: Setting, who: str, thing: Thing, target: str = "", for_gm: bool = False) -> Result:
    """A card, an item, a condition, an opened envelope or a sign. Raises Refused."""

    def with_answers(given: Given, setting: Setting) -> Result:
        try:
            return _use(_Outside(setting, Awaited(given)), who, thing, target, for_gm)
        except Paused as pause:
            (prompt,), place = pause.asked, pause.place
            assert isinstance(prompt, Prompt)

            def go_on(later: Setting, move: Move) -> Result:
                return with_answers((*given, (place, move)), later._replace(key=setting.key))

            company = tuple(each.id for each in setting.company)
            return Result(pause=Pause(prompt, (who, target or who), company, go_on))

    return with_answers((), setting)


def _use(situation: _Outside, who: str, thing: Thing, target: str, for_gm: bool) -> Result:
    if not (situation.knows(who) and (not target or situation.knows(target))):
        raise Refused(NOT_NOW)
    if not (isinstance(thing, Sign) or is_held(situation, who, thing)):
        raise Refused(say("{card} is not held, so it cannot be used.", card=thing.label))
    if reason := using.why_not(situation, who, thing, target):
        raise Refused(reason)
    if thing.is_an_effort:
        sign, on = thing if isinstance(thing, Sign) else None, situation[target] if target else None
        effort = UseOpening(situation[who], on, thing.name, thing.id, sign, stock=situation.stock)
        return Result(effort=effort)
    shown = _shown(situation, who, thing)
    occasion = using.begin_use(situation, who, thing, target)
    using.finish_use(situation, occasion)
    if occasion.attempt and occasion.attempt.cancelled:
        situation.tell(who, thing.label, say("It has no effect."))
    elif situation.starts:
        pass  # The contest tells of it.
    elif for_gm:
        using.ask_a_gm(situation, who, thing)
    elif target and target != who and using.is_only_words(thing):
        situation.tell(
            who, thing.label, say("{name} reads your card.", name=situation.name(target))
        )
    elif isinstance(thing, Sign) and not situation.has_told(who):
        situation.tell(who, thing.label, say("Nothing seems to happen."))
    elif not situation.has_told(who):
        # The same whether or not a secret test held.
        situation.tell(who, thing.label, say("You use {thing}.", thing=thing.label))
    return situation.result()._replace(shown=shown)


def _shown(situation: Situation, who: str, thing: Thing) -> str:
    """Whatever comes of its rules, which may be a secret. A locked sign stays shut."""
    is_shut = isinstance(thing, Sign) and not _unlocks(situation, who, thing)
    return thing.label if thing.obvious and not is_shut else ""


def endable(user: Character, rulebook: Rulebook) -> tuple[ChipsInUse, ...]:
    """Chips that pay for a lasting effect. What is done at once, as a heal is, leaves none."""
    return tuple(
        use
        for use in user.chips_in_use
        if any(using.is_only_words(t) or _lasting(t, rulebook) for t in user.called(use.card))
    )


def end_use(setting: Setting, who: str, use: ChipsInUse) -> Result:
    """The conditions that it gave end too, so `use.on` has to be in the setting."""
    situation = _Outside(setting)
    situation.apply(ChipsReturned(who, use.id))
    for thing in situation[who].called(use.card)[:1]:
        for name, is_for_other in _lasting(thing, setting.rulebook):
            holder = use.on if is_for_other else who
            if situation.knows(holder) and any(
                c.name == name for c in situation[holder].conditions
            ):
                situation.apply(ConditionRemoved(holder, name), Cause(who))
    return situation.result()


def let_go(setting: Setting, who: str, holder: str) -> Result:
    """What they keep up on the `holder` ends."""
    situation = _Outside(setting)
    situation.let_go(who, of=holder)
    return situation.result()


def meet(setting: Setting, who: str) -> Result:
    """They and each of the company meet. Asking again within ten minutes adds nothing."""
    situation = _Outside(setting)
    for other in (each.id for each in setting.company if each.id != who):
        meeting.meet(situation, who, other)
        meeting.meet(situation, other, who)
    return situation.result()


def see(setting: Setting, who: str, thing: Item | Sign, holder: str = "") -> Result:
    """They scan a sign, or are shown an item by its `holder`."""
    situation = _Outside(setting)
    is_a_use = isinstance(thing, Sign) and not using.can_be_used(thing)
    shown = _shown(situation, who, thing) if is_a_use else ""
    meeting.see(situation, who, thing, holder)
    return situation.result()._replace(shown=shown)


def move_item(setting: Setting, item: Item, source: str, to: str, how: str) -> Result:
    """`how` is "give", "take" or "drop", which a rule's `with` can name. Raises Refused."""
    situation = _Outside(setting)
    if situation.knows(to) and is_forbidden(situation, to, item.words):
        raise Refused(say("{name} cannot carry that.", name=situation.name(to)))
    if how == "take" and situation.knows(source) and not can_be_searched(setting, source):
        raise Refused(say("You find nothing to take."))
    actor = to if how == "take" else source
    situation.apply(ItemMoved(to, item, source), Cause(actor, {how}))
    if situation.knows(to):
        meeting.see(situation, to, item, source if situation.knows(source) else "")
    return situation.result()


def move_money(setting: Setting, stat: str, amount: int, source: str, to: str) -> Result:
    """Raises Refused unless it is `transferable`, and both can bear the amount."""
    situation = _Outside(setting)
    money = situation[source].stat(stat)
    if not (
        money
        and money.transferable
        and 0 < amount <= movable(stat, situation[source], situation[to])
    ):
        raise Refused(say("That much cannot change hands."))
    situation.apply(Paid(source, stat, amount, to))
    return situation.result()


def can_be_searched(setting: Setting, who: str) -> bool:
    return not is_forbidden(_Outside(setting), who, {"search"})


def can_open(setting: Setting, who: str, place: Sign) -> bool:
    """Whether they can see what lies there, take it, and put more in."""
    return _unlocks(_Outside(setting), who, place)


def _unlocks(situation: Situation, who: str, place: Sign) -> bool:
    lock = Rule(Moment.USED, Effect.TAKE, tests=place.tests)
    return situation[who].is_up and holds(situation, place, lock, using.occasion_of(who, place, ""))


def happen(setting: Setting, facts: Iterable[Fact], by: str = "") -> Result:
    """These facts, not yet stored, and after them whatever they set off.

    It is for a GM's change. A scene's facts have had their turn.
    """
    situation = _Outside(setting)
    for fact in facts:
        situation.apply(fact, Cause(by))
        if isinstance(fact, Arrived):
            situation.keep(fact.character)
            for thing in fact.character.things:
                situation.start_timing(fact.who, thing)
    return situation.result()


class Fallen(NamedTuple):
    """What came of something due. Unless it looked at anyone `named`, it concerns its owner alone.

    `after` is the owner and those named, as it leaves them.
    """

    due: clock.Due
    result: Result
    named: tuple[str, ...]
    after: tuple[Character, ...]


class _WhenDue(_Outside):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.looked_at: set[str] = set()

    def named(self, name: str) -> list[str]:
        self.looked_at.update(found := super().named(name))
        return found

    def copy(self) -> Situation:
        self.looked_at.update(self._elsewhere)
        return super().copy()

    def roll(self, who: str, title: str, die: DieKind, count: int = 1) -> tuple[int, ...]:
        """By what fell due, so that every station rolls the same, whatever else it has rolled."""
        lots = [f"{self.new_id()} {die.name}" for _ in range(count)]
        return tuple(die.faces[self._chance(lot) % len(die.faces)] for lot in lots)


def fall_due(setting: Setting, due: clock.Due) -> Fallen:
    """As of its own time, and with its owner alone, so that every station finds the same."""
    owner = tuple(each for each in setting.company if each.id == due.who)
    key = f"{due.who}/{setting.id_of(due.key)}/{due.at}"
    situation = _WhenDue(setting._replace(now=due.at, key=key, company=owner))
    clock.fall_due(situation, due)
    facts, named = tuple(situation.facts), tuple(sorted(situation.looked_at - {due.who}))
    # The first fact is the note that this is done, which the situation has not applied.
    after = facts[0].apply(situation[due.who]) if facts else situation[due.who]
    result = Result(facts, tuple(situation.story))
    return Fallen(due, result, named, (after, *(situation[who] for who in named)))


def catch_up(setting: Setting) -> Iterator[Fallen]:
    """All that has fallen due for the company by now, in one order of time."""
    named = setting.elsewhere or setting.rulebook.named
    cast = {each.id: each for each in (*named, *setting.company)}
    coming = {each.id: clock.next_due(each) for each in setting.company}
    queue = sorted(filter(None, coming.values()))
    while queue and (due := heapq.heappop(queue)).at <= setting.now:
        if due != coming[due.who]:
            continue
        elsewhere = tuple(cast[each.id] for each in named)
        fallen = fall_due(setting._replace(company=(cast[due.who],), elsewhere=elsewhere), due)
        yield fallen
        for each in fallen.after:
            cast[each.id] = each
            if each.id in coming and (then := clock.next_due(each)) != coming[each.id]:
                coming[each.id] = then
                if then:
                    heapq.heappush(queue, then)


def _is_used_up(user: Character, thing: Thing) -> tuple[bool, int]:
    spent, ready_at = user.spent_of(thing) if isinstance(thing, Item) else (0, 0)
    return 0 < thing.most_uses <= spent, ready_at


def _lasting(thing: Thing, rulebook: Rulebook) -> list[tuple[str, bool]]:
    """Each condition that its use gives, and whether that is to the target."""
    return [
        (rule.what, rule.to == OTHER)
        for rule in own_rules(thing)
        if rule.do is Effect.GIVE and isinstance(rulebook.stock.thing(rule.what), Condition)
    ]
