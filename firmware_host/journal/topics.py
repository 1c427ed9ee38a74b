"""Where each fact is filed, and the GM's notice when two stations changed one topic apart."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from firmware_host.journal.records import Entry, Record
from rules.declaration import stored_facts
from rules.engine.only_once import filed_under
from rules.engine.thing_facts import Noted, UsesSpent
from rules.facts import NOBODY, Fact, GmNeeded, ItemMoved, Topic
from rules.touches import item_subject

ITEM, ARRIVAL = "item", "arrival"

GIFTS = Topic("gifts", "{name} was given a new item {places}. They have each of them.")


class Filing(Struct, frozen=True):
    """One row of the index: the fact at that `place` in its record, under one `subject`.

    `topic` is "" if there can be no conflict to flag. Then `cover` may name the note under which
    it counts once, however many stations store it.
    """

    place: int
    fact: Fact
    subject: str
    topic: str
    cover: str


def filings(entry: Entry) -> Iterator[Filing]:
    """A fact is filed under its character, whomever it pays, and the item that it concerns."""
    covered: dict[str, list[str]] = {}
    is_all_covered = _is_all_covered(entry)
    for place, fact in enumerate(entry.facts):
        if isinstance(fact, GmNeeded):
            continue
        cover, *_ = [covered[who].pop(0) if covered.get(who) else "" for who in filed_under(fact)]
        if isinstance(fact, Noted) and fact.covers:
            note = [f"{fact.who} {fact.at} {fact.key}"] * min(fact.covers, len(entry.facts))
            covered.setdefault(fact.who, [])[: len(note)] = note
        topic = fact.topic.name if fact.topic and not (cover or is_all_covered) else ""
        for subject, its_topic in _subjects(fact, topic, entry):
            yield Filing(place, fact, subject, its_topic, cover)


def _subjects(fact: Fact, topic: str, entry: Entry) -> Iterable[tuple[str, str]]:
    match fact:
        case ItemMoved(item=item):
            is_gift = topic and fact.source == NOBODY and entry.action and not entry.scene
            return (fact.who, GIFTS.name if is_gift else ""), (item_subject(item.id), topic)
        case UsesSpent(item=item_id) if item_id:
            return (fact.who, ""), (item_subject(item_id), topic)
    return ((who, topic) for who in filed_under(fact))


def _is_all_covered(entry: Entry) -> bool:
    """What falls due by the clock leads with its notes. No note covers an item's destruction."""
    return (
        bool(entry.facts)
        and isinstance(entry.facts[0], Noted)
        and any(isinstance(fact, Noted) and fact.covers for fact in entry.facts)
    )


def subjects(records: Iterable[Record]) -> set[str]:
    return {each.subject for record in records for each in filings(record.entry)}


def notice(topic: str, name: str, stations: Iterable[str]) -> str:
    text = dict((GIFTS, *(kind.topic for kind in stored_facts().values() if kind.topic)))[topic]
    places = [f"at {station}" for station in sorted(set(stations))]
    when = "while they were out of touch" if places[1:] else "before and after a restore"
    return text.format(name=name, places=f"{' and '.join(places)} {when}")
