"""What each fact is about, and the GM's notice when two stations changed it apart."""

from collections.abc import Iterable

from firmware_host.journal.records import Entry, Record
from rules.declaration import stored_facts
from rules.facts import Fact, GmNeeded, ItemMoved
from rules.thing_facts import Noted

ITEM, ARRIVAL = "item", "arrival"


def item_subject(item_id: str) -> str:
    return f"item {item_id}"


def is_item(subject: str) -> bool:
    return subject.startswith(item_subject(""))


def filing(fact: Fact, entry: Entry) -> tuple[tuple[str, str], ...]:
    """The subjects that a fact is filed under: its character, and the item that it moves.

    Each comes with the name of a topic, or with "" if there can be no conflict to flag.
    """
    if isinstance(fact, GmNeeded):
        return ()
    # Every station finds what falls due by the clock, and it counts once.
    fell_due = isinstance(entry.facts[0], Noted) and entry.facts[0].covers
    topic = fact.topic.name if fact.topic and not fell_due else ""
    if isinstance(fact, ItemMoved):
        return (fact.who, ""), (item_subject(fact.item.id), topic)
    return ((fact.who, topic),)


def subjects(records: Iterable[Record]) -> set[str]:
    entries = (each.entry for each in records)
    return {subject for each in entries for fact in each.facts for subject, _ in filing(fact, each)}


def notice(topic: str, name: str, stations: Iterable[str]) -> str:
    places = " and ".join(f"at {station}" for station in sorted(stations))
    notices = dict(kind.topic for kind in stored_facts().values() if kind.topic)
    return notices[topic].format(name=name, places=f"{places} while they were out of touch")
