"""What happened in the game, for the debrief and the export. Undone steps are left out."""

import pickle
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum

from msgspec import Struct, structs

from firmware_host.bystander import witness
from firmware_host.bystander.view import SeenEvent
from firmware_host.errors import UserError
from firmware_host.journal.fold import Fold
from firmware_host.journal.history import IN_ORDER, UNDONE, History
from firmware_host.journal.records import Entry, Kind, Record, Status
from rules.character import Character, Role
from rules.engine.game_facts import CLOCK, ClockSet
from rules.engine.only_once import Copies, filed_under
from rules.engine.thing_facts import ThingUsed, UsesSpent
from rules.facts import GROUND, Arrived, EnvelopeOpened, Fact, GmNeeded, ItemMoved, is_a_place
from rules.scene import Beat
from rules.text import say


class What(StrEnum):
    FIGHT = "fight"
    DEATH = "death"
    REVIVAL = "revival"
    CARD = "card"
    ITEM = "item"
    ENVELOPE = "envelope"
    RULING = "ruling"


class Happened(Struct, frozen=True):
    """`at` is seconds of play, if the clock had been set. `who` and `other` are names.

    An item went from `who` to `other`, and `copy` tells it from others of its name.
    All of it is for GMs. `seen` is what a bystander knew of it, if anything.
    """

    what: What
    text: str
    who: str = ""
    other: str = ""
    thing: str = ""
    copy: str = ""
    lines: tuple[str, ...] = ()
    story: tuple[Beat, ...] = ()
    at: int | None = None
    station: str = ""
    seen: SeenEvent | None = None


class Chronicle:
    """By the clock, afresh from each setting of it, and otherwise in the order of the records.

    A long game outgrows a Pi's memory, so this is sorted in a nameless temporary file.
    It can be read any number of times until it is closed.
    """

    def __init__(self, history: History | None) -> None:
        self._file = sqlite3.connect("")
        try:
            self._file.execute("CREATE TABLE told (setting, at, happened)")
            self._file.executemany("INSERT INTO told VALUES (?, ?, ?)", _rows(history))
            self._file.execute("CREATE INDEX by_the_clock ON told (setting, at)")
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error):
                raise UserError(f"No temporary file: {error}. Make room on the disk.") from None
            raise

    def __iter__(self) -> Iterator[Happened]:
        rows = self._file.execute("SELECT happened FROM told ORDER BY setting, at, rowid")
        return (pickle.loads(happened) for (happened,) in rows)

    def public(self) -> Iterator[SeenEvent]:
        return (each.seen for each in self if each.seen)

    def close(self) -> None:
        self._file.close()


def _rows(history: History | None) -> Iterator[tuple[int, int, bytes]]:
    if not history:
        return
    teller, settings = _Teller(history), 0
    for record in history.each(f"FROM records WHERE NOT {UNDONE} {IN_ORDER}"):
        at = record.at
        for fact in record.entry.facts:
            if isinstance(fact, ClockSet):
                settings, at = settings + 1, fact.seconds
        for each in teller.tell(record, at):
            yield (
                settings,
                at or 0,
                pickle.dumps(structs.replace(each, at=at, station=record.station)),
            )


class _Teller:
    """Follows every character and item from the start."""

    def __init__(self, history: History) -> None:
        self._fold = Fold(history.event, history)
        self._cast: dict[str, Character] = dict(history.event.cast)
        self._holders = {item.id: each.id for each in self._cast.values() for item in each.items}
        self._holders |= history.event.starts_in
        self._place_name = history.event.place_name
        self._history = history
        self._scenes_told: set[str] = set()
        self._copies: defaultdict[str, Copies] = defaultdict(Copies)

    def tell(self, record: Record, at: int | None) -> Iterator[Happened]:
        entry = record.entry
        before = {f.who: self._cast[f.who] for f in entry.facts if f.who in self._cast}
        of_facts = [each for fact in _with_every_use(entry) for each in self._follow(fact)]
        if entry.correction:
            author = entry.action.author if entry.action else ""
            reason = (say("Reason: {reason}", reason=entry.reason),) if entry.reason else ()
            yield Happened(What.RULING, entry.correction, author, lines=reason)
            if entry.kind is Kind.FIGHT_BY_HAND:
                yield self._fight_by_hand(entry, before, at)
        if entry.scene and entry.scene.id not in self._scenes_told:
            self._scenes_told.add(entry.scene.id)
            yield from _scene(self._history.scene_records(entry.scene.id), at)
        # A death that is reversed in the same step is one that nobody saw.
        changed = {who for who, was in before.items() if was.dead is not self._cast[who].dead}
        last = {who: each for who, each in of_facts if each.what in (What.DEATH, What.REVIVAL)}
        for who, each in of_facts:
            if who in changed and each is last.get(who):
                seen = witness.death_or_revival(each.who, each.what is What.DEATH, at)
                each = structs.replace(each, seen=seen)
            yield each

    def _follow(self, fact: Fact) -> list[tuple[str, Happened]]:
        if isinstance(fact, GmNeeded) or fact.who.startswith(CLOCK):
            return []
        counts, *_ = [self._copies[who].counts(fact) for who in filed_under(fact)]
        if not counts:
            return []
        return [(fact.who, each) for each in (*self._told(fact), *self._applied(fact))]

    def _fight_by_hand(
        self, entry: Entry, before: Mapping[str, Character], at: int | None
    ) -> Happened:
        entered = entry.facts[: entry.by_hand]
        hurt = [before[fact.who] for fact in entered if fact.who in before]
        fallen = [each.name for each in hurt if each.is_up and not self._cast[each.id].is_up]
        seen = witness.fight_by_hand([each.name for each in hurt], fallen, at)
        return Happened(What.FIGHT, seen.text, lines=seen.lines, seen=seen)

    def _told(self, fact: Fact) -> Iterator[Happened]:
        name = self._name(fact.who)
        text: str
        match fact:
            case ThingUsed(name=thing, target=target):
                other = self._name(target)
                if other:
                    text = say(
                        "{name} used {thing} on {other}.", name=name, thing=thing, other=other
                    )
                else:
                    text = say("{name} used {thing}.", name=name, thing=thing)
                yield Happened(What.CARD, text, name, other, thing)
            case EnvelopeOpened(envelope=thing) if not self._has_opened(fact.who, thing):
                text = say("{name} opened the envelope {thing}.", name=name, thing=thing)
                yield Happened(What.ENVELOPE, text, name, thing=thing)
            case ItemMoved(item=item) if self._holders.get(item.id, fact.source) != fact.who:
                source = self._name(self._holders.get(item.id, fact.source))
                text = _moved(item.name, source, name, fact.who == GROUND)
                yield Happened(What.ITEM, text, source, name, item.name, item.id)

    def _applied(self, fact: Fact) -> Iterator[Happened]:
        if isinstance(fact, ItemMoved):
            self._holders[fact.item.id] = fact.who
        elif isinstance(fact, Arrived):
            self._holders |= {item.id: fact.who for item in fact.character.items}
        before = self._cast.get(fact.who)
        if not (after := self._fold.after(before, fact)):
            return
        self._cast[fact.who], name = after, after.name
        is_news = not isinstance(fact, Arrived) and after.role is not Role.EXTRA
        if before and is_news and after.dead is not before.dead:
            if after.dead:
                yield Happened(What.DEATH, say("{name} died.", name=name), name)
            else:
                yield Happened(What.REVIVAL, say("{name} came back to life.", name=name), name)

    def _has_opened(self, who: str, envelope: str) -> bool:
        return who in self._cast and envelope in self._cast[who].opened

    def _name(self, who: str) -> str:
        if who in self._cast:
            return self._cast[who].name
        if is_a_place(who):
            return self._place_name(who)
        if who == GROUND:
            return say("the ground")
        return who and say("badge {number}", number=who)


def _with_every_use(entry: Entry) -> Iterator[Fact]:
    """A thing that fires by itself, as in a fight, leaves only the use that it spent.

    That is no use where a GM set it, or where a rule took it, which ends the cooldown too.
    """
    is_set = entry.correction and all(isinstance(fact, UsesSpent) for fact in entry.facts)
    chosen: set[tuple[str, str]] = set()
    for fact in entry.facts:
        if isinstance(fact, ThingUsed):
            chosen.add((fact.who, fact.name))
        elif isinstance(fact, UsesSpent) and fact.ready_at != 0 and not is_set:
            if (fact.who, fact.name) not in chosen:
                yield ThingUsed(fact.who, fact.name)
                continue
            chosen.remove((fact.who, fact.name))
        yield fact


def _moved(item: str, source: str, to: str, is_dropped: bool) -> str:
    if not source:
        return say("{item} came into play with {name}.", item=item, name=to)
    if not to:
        return say("{item} left play, last with {name}.", item=item, name=source)
    if is_dropped:
        return say("{name} dropped {item}.", item=item, name=source)
    return say("{item} went from {source} to {name}.", item=item, source=source, name=to)


def _scene(steps: list[Record], at: int | None) -> Iterator[Happened]:
    """A gathering that came to nothing is passed over."""
    mark, story = steps[-1].entry.scene, tuple(b for step in steps for b in step.entry.story)
    assert mark
    if story and (not mark.minor or any(beat.dice for beat in story)):
        outcome = mark.outcome or ("" if mark.status is Status.OVER else say("Unfinished"))
        text = (
            say("{title}. {outcome}", title=mark.title, outcome=outcome) if outcome else mark.title
        )
        present = say("With {names}.", names=tuple(each.name for each in mark.members))
        gists = (beat.gist for beat in story if beat.gist and not beat.verdict)
        seen = mark.witness.event(story, mark.status is Status.OVER, at, steps[0].station)
        lines = (present, *gists)
        yield Happened(
            What.FIGHT, text, lines=lines, story=story, seen=None if mark.minor else seen
        )
