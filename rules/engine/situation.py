"""An encounter while rules work on it, and what comes of that: facts, news and further moments."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.cards import Condition, Sustained, Thing
from rules.character import Character
from rules.engine.answers import Answers, Asked
from rules.engine.chance import Dice, DieKind
from rules.engine.encounter import Encounter, Presence, RoundEffect
from rules.engine.occasion import Cause, Occasion, badge_words, key_of
from rules.engine.only_once import Aftermath, next_opening
from rules.engine.rule import CHIPS, WOUNDS, Known, Moment, State
from rules.engine.thing_facts import (
    ConditionGiven,
    ConditionRemoved,
    DocumentGiven,
    DocumentTaken,
    EnvelopeGiven,
    EnvelopeTaken,
    MessageSent,
    Noted,
    Paid,
    StatChanged,
    Sustaining,
)
from rules.facts import (
    CardGiven,
    CardTaken,
    ChipsChanged,
    EnvelopeOpened,
    Fact,
    GmNeeded,
    ItemMoved,
    WoundsChanged,
)
from rules.rulebook import Stock
from rules.scene import Amend, Beat, Happening, Move, Prompt, Roll, Rolled, Tick, Told
from rules.text import say
from rules.words.message import Message
from rules.words.spelling import plain

UNNAMED = say("Something happens")
NO_CAUSE = Cause()
_MOST_ROUND_EFFECTS = 100
_COMINGS_AND_GOINGS = (
    *(CardGiven, CardTaken, ItemMoved, ConditionGiven, ConditionRemoved),
    *(EnvelopeGiven, EnvelopeOpened, EnvelopeTaken, DocumentGiven, DocumentTaken),
)


class Start(NamedTuple):
    """A contest that a rule starts, once all else that it does is stored."""

    name: str
    by: str
    target: str


class Situation:
    """It lasts for one move or one deed. With no `answers`, every question takes its default.

    What rules tell gathers in `story`, until `note` puts it among the `happenings`.
    While rules follow from an envelope's `opening`, what they do is noted so as to count once,
    however many stations open it.
    """

    def __init__(self, encounter: Encounter[Any], answers: Answers | None = None) -> None:
        self._encounter = encounter
        self.answers = answers or Answers()
        self.key, self._serial = encounter.key, encounter.serial
        self.facts: list[Fact] = []
        self.happenings: list[Happening] = []
        self.story: list[Beat] = []
        self.opener: Beat | None = None  # Told ahead of the story, if there is any.
        self.waiting: deque[Occasion] = deque()
        self.used_up: list[tuple[str, Thing, Cause]] = []
        self.leaving: list[str] = []
        self.lent: dict[str, Thing] = {}
        self.letting_go: list[tuple[str, Condition]] = []
        self.starts: Start | None = None
        self._rolls: dict[tuple[str, str, Moment], dict[tuple[Dice, str], int]] = {}
        self.ended_for_good: set[tuple[str, str]] = set()
        self.work = self.chained = 0
        self.was_cut_short = False
        self.worked_out: dict[object, Any] = {}  # Until anyone changes.
        self._elsewhere = {each.id: each for each in encounter.stock.named}
        self._letters: dict[tuple[str, str], list[str]] = {}
        self.opening: Noted | None = None
        self._letter_openings: dict[tuple[str, str], Noted | None] = {}
        self._aftermath = Aftermath()

    @property
    def encounter(self) -> Encounter[Any]:
        return self._encounter

    @encounter.setter
    def encounter(self, encounter: Encounter[Any]) -> None:
        self._encounter = encounter
        self.worked_out.clear()

    @property
    def stock(self) -> Stock:
        return self._encounter.stock

    @property
    def now(self) -> int:
        return self._encounter.now

    @property
    def in_a_fight(self) -> bool:
        return self._encounter.is_a_fight

    def __getitem__(self, who: str) -> Character:
        if who in self._encounter:
            character: Character = self._encounter[who].character
            return character
        return self._elsewhere[who]

    def knows(self, who: str) -> bool:
        return who in self._encounter or who in self._elsewhere

    def lend(self, who: str, thing: Thing | None) -> None:
        """Rules that they have only for the attack in hand."""
        self.lent = {who: thing} if thing else {}
        self.worked_out.clear()

    def lent_to(self, who: str) -> tuple[Thing, ...]:
        return (self.lent[who],) if who in self.lent else ()

    def has_rules_at(self, who: str, moment: Moment) -> bool:
        return moment in self[who].moments or any(t.rules_at(moment) for t in self.lent_to(who))

    def things_of(self, who: str) -> tuple[Thing, ...]:
        """What is lent comes after the event's rules, and before their own things."""
        things, at = self[who].things, int(bool(self[who].event_rules))
        return (*things[:at], *self.lent_to(who), *things[at:]) if who in self.lent else things

    def company(self) -> list[str]:
        """Those whom `all` means."""
        return self._encounter.living

    def named(self, name: str) -> list[str]:
        key = "named", name
        if key not in self.worked_out:
            here = () if self.in_a_fight else (each.id for each in self._encounter.fighters)
            everyone = (*self.company(), *self._elsewhere, *here)
            self.worked_out[key] = [who for who in everyone if plain(self[who].name) == plain(name)]
        return list(self.worked_out[key][:1])

    def name(self, who: str) -> str:
        return (self.in_a_fight and self._encounter.names.get(who)) or self[who].name

    def new_id(self) -> str:
        if self.opening:
            return self._aftermath.new_id(self.opening)
        self._serial += 1
        return f"{self.key}/{self._serial}"

    def copy(self) -> "Situation":
        """To read later as it is now, or to try something on."""
        copy = Situation(self._encounter)
        copy._elsewhere, copy.lent = dict(self._elsewhere), dict(self.lent)
        return copy

    def finish(self) -> Encounter[Any]:
        """Ends the move: all is told and posted."""
        self.note()
        self.post()
        return self.as_it_stands()

    def as_it_stands(self) -> Encounter[Any]:
        is_current = self._serial == self._encounter.serial
        return self._encounter if is_current else replace(self._encounter, serial=self._serial)

    # Pausing for an answer.

    def ask(self, prompts: Callable[[], Sequence[Asked]]) -> tuple[Move, ...]:
        """An answer to each, all sealed until the last. Raises Paused until there is one.

        The prompts are made only after any change that came from outside during the pause.
        """
        for change in self.answers.changes():
            self.take_in(change)
        asked = prompts()
        if any(isinstance(each, Prompt) for each in asked):
            self.note(with_opener=True)
            self.post()
        return self.answers.to(asked, self)

    def roll(self, who: str, title: str, die: DieKind, count: int = 1) -> tuple[int, ...]:
        """In secret."""
        (rolled,) = self.ask(lambda: [Roll(who, title, count, die=die, secret=True)])
        assert isinstance(rolled, Rolled)
        return rolled.faces

    def rolls_of(self, thing: Thing, occasion: Occasion) -> dict[tuple[Dice, str], int]:
        """At the latest such moment, by the dice and who rolled them."""
        return self._rolls.setdefault((occasion.who, thing.name, occasion.moment), {})

    def take_in(self, change: Amend | Tick) -> None:
        """What happened outside sets nothing off here. A condition given again starts afresh."""
        if isinstance(change, Tick):
            self.encounter = replace(self._encounter, clock=change.now)
            return
        was, now = self._encounter[change.who], change.character
        kept = {each.name for each in was.character.conditions if each in now.conditions}
        had = tuple(each for each in was.rounds_had if each[0] in kept)
        self.change(now.id, character=now, rounds_had=had)

    def read_the_clock(self) -> None:
        if self.now != self._encounter.clock:
            self.encounter = replace(self._encounter, now=self._encounter.clock)

    # What lasts only as long as the encounter.

    def change(self, who: str, **changes: Any) -> None:
        self.encounter = self._encounter.having(replace(self._encounter[who], **changes))

    def chips_used(self, who: str) -> int:
        return self._encounter[who].used if who in self._encounter else 0

    def round_effects(self, who: str) -> tuple[RoundEffect, ...]:
        return self._encounter[who].round_effects if who in self._encounter else ()

    def add_round_effect(self, who: str, effect: RoundEffect) -> None:
        if len(effects := self.round_effects(who)) < _MOST_ROUND_EFFECTS:
            self.change(who, round_effects=(*effects, effect))

    def spent_here(self, who: str, thing: Thing) -> int:
        """Of the uses that it has for each fight or round."""
        return self._encounter.spent.count((key_of(who, thing), thing.per))

    def spend_here(self, who: str, thing: Thing, uses: int) -> None:
        use = key_of(who, thing), thing.per
        spent = min(thing.most_uses, self.spent_here(who, thing) + uses)
        others = (each for each in self._encounter.spent if each != use)
        self.encounter = replace(self._encounter, spent=(*others, *[use] * spent))

    def leave(self, who: str, how: Presence = Presence.FLED) -> None:
        if self._encounter[who].is_present:
            self.leaving.append(who)
        self.change(who, presence=how)
        self.let_go(who, only=Sustained.HERE)

    # Changes, and the moments that they bring.

    def apply(self, fact: Fact, cause: Cause = NO_CAUSE) -> None:
        if self.opening and not isinstance(fact, Noted | GmNeeded):
            for note in self._aftermath.notes_for(fact, self.opening):
                self.apply(note)
        self.facts.append(fact)
        queued = len(self.waiting)
        for who in filter(self.knows, fact.parties):
            before = self[who]
            self.keep(after := fact.apply(before))
            self._follow(fact, before, after, cause)
        if isinstance(fact, EnvelopeOpened) and not self.stock.before_format_3:
            self._note_the_opening(fact, queued)
        if isinstance(fact, ConditionGiven) and fact.condition.rounds and self.in_a_fight:
            self._start_counting(fact.who, fact.condition.name)

    def _note_the_opening(self, opened: EnvelopeOpened, queued: int) -> None:
        if set_off := range(queued, len(self.waiting)):
            self.apply(note := next_opening(self[opened.who], opened.envelope))
            for place in set_off:
                self.waiting[place] = self.waiting[place]._replace(opening=note)

    def keep(self, character: Character) -> None:
        who, encounter = character.id, self._encounter
        if who in encounter:
            self.change(who, character=character)
            if character.is_up and not encounter[who].character.is_up:
                self._loosen_grabs(who)
        if who in self._elsewhere or who not in encounter:
            self._elsewhere[who] = character
            named = tuple(self._elsewhere[each.id] for each in self.stock.named)
            self.encounter = replace(self._encounter, stock=replace(self.stock, named=named))

    def let_go(self, giver: str, of: str = "", only: Sustained | None = None) -> None:
        """Ends what they keep up, on everyone or `of` one. It runs out once rules are settled."""
        for holder, name in self[giver].sustains:
            defined = self.stock.thing(name)
            is_meant = not only or (isinstance(defined, Condition) and defined.while_giver is only)
            if is_meant and of in ("", holder):
                self.apply(Sustaining(giver, holder, name, is_over=True))
                if self.knows(holder):
                    held = (
                        c for c in self[holder].conditions if (c.name, c.giver) == (name, giver)
                    )
                    self.letting_go += ((holder, each) for each in held)
                else:
                    self.facts.append(ConditionRemoved(holder, name, giver))

    def _loosen_grabs(self, holder: str) -> None:
        """A hold ended when they fell, and getting up does not renew it."""
        for each in self._encounter.fighters:
            if holder in each.grabbed_by:
                self.change(each.id, grabbed_by=tuple(w for w in each.grabbed_by if w != holder))

    def _start_counting(self, who: str, name: str) -> None:
        """For someone who is not in the fight there are no rounds, so it runs out at once."""
        if who in self._encounter and self._encounter[who].is_involved:
            had = self._encounter[who].rounds_had
            self.change(who, rounds_had=tuple(each for each in had if each[0] != name))
        else:
            self.leaving.append(who)

    def expect(self, occasion: Occasion) -> None:
        """It fires once the rules of the present moment have all run."""
        moment, subject = occasion.moment, occasion.subject
        if self.has_rules_at(occasion.who, moment) or (subject and subject.rules_at(moment)):
            self.waiting.append(occasion._replace(opening=self.opening))

    def _follow(self, fact: Fact, before: Character, after: Character, cause: Cause) -> None:
        who = after.id
        by = cause.by or next((p for p in fact.parties if isinstance(fact, Paid) and p != who), "")
        other = by if by != who and self.knows(by) else ""
        caused = Occasion(Moment.CHANGED, who, other, words=cause.words, links=cause.links)
        if (name := _number_changed(fact)) and before.own_number(name) != after.own_number(name):
            self.expect(caused._replace(about={plain(name)}))
        if after.state is not before.state and (after.dead or before.is_up):
            moment = Moment.KILLED if after.state is State.DEAD else Moment.DOWNED
            about = badge_words(self[other]) if other else frozenset()
            self.expect(caused._replace(moment=moment, about=about, attempt=cause.attempt))
        if before.is_up and not after.is_up:
            self.let_go(who)
        if not isinstance(fact, _COMINGS_AND_GOINGS):
            return
        for thing in _only_in(before, after):
            self.expect(caused._replace(moment=Moment.LOST, subject=thing))
        # A condition that is given again starts afresh, and so arrives again.
        again = [fact.condition] if isinstance(fact, ConditionGiven) else []
        for thing in again or _only_in(after, before):
            self.start_timing(who, thing)
            if type(thing) is not Thing:
                self.expect(caused._replace(moment=Moment.GAINED, subject=thing))

    def start_timing(self, who: str, thing: Thing) -> None:
        """Minutes that passed before they had it do not fall due."""
        is_timed = any(rule.when in (Moment.MINUTE, Moment.EVERY) for rule in thing.all_rules)
        if is_timed and not isinstance(thing, Condition):
            self.apply(Noted(who, thing.name, self.now))

    # Who learns what.

    def note(self, *happenings: Happening, with_opener: bool = False) -> None:
        """After whatever the rules have told so far."""
        if self.opener and (self.story or with_opener):
            self.story.insert(0, self.opener)
            self.opener = None
        self.happenings += (*map(Told, self.story), *happenings)
        self.story.clear()

    def tell(self, who: str, title: str, *lines: str) -> None:
        """For their eyes only."""
        self._letters.setdefault((who, title), []).extend(filter(None, lines))
        self._letter_openings.setdefault((who, title), self.opening)

    def tell_about(self, who: str, owner: str, thing: Thing, *lines: str) -> None:
        """Under the name of someone's thing, if `who` may know it."""
        may_know = thing.known is not Known.GM if who == owner else thing.obvious
        self.tell(who, thing.label if may_know and thing.name else UNNAMED, *lines)

    def has_told(self, who: str) -> bool:
        return any(reader == who and lines for (reader, _), lines in self._letters.items())

    def post(self) -> None:
        """Turns what was told into messages."""
        letters, self._letters = self._letters, {}
        outer = self.opening
        for (who, title), lines in letters.items():
            self.opening = self._letter_openings.pop((who, title))
            if lines:
                self.apply(MessageSent(who, Message(self.new_id(), title, tuple(lines))))
        self.opening = outer


def _number_changed(fact: Fact) -> str:
    match fact:
        case WoundsChanged():
            return WOUNDS
        case ChipsChanged():
            return CHIPS
        case StatChanged(name=name) | Paid(name=name):
            return name
    return ""


def _only_in(one: Character, other: Character) -> Iterator[Thing]:
    """A sealed envelope counts as its seal, so an envelope arrives when it is opened."""
    theirs = {(type(thing), key_of("", thing)) for thing in other.things}
    for thing in one.things:
        is_broken_seal = type(thing) is Thing and thing.name in other.opened
        if (type(thing), key_of("", thing)) not in theirs and not is_broken_seal:
            yield thing
