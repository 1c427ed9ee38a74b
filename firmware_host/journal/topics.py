"""What each fact is about, and the GM's notice when two stations changed it apart."""

from collections.abc import Iterable
from enum import StrEnum

from firmware_host.journal.records import Record
from rules import facts
from rules.facts import Fact, ItemMoved


class Topic(StrEnum):
    HEALTH = "health"
    CHIPS = "chips"
    CARDS = "cards"
    POOLS = "pools"
    EFFECTS = "effects"
    XP = "xp"
    ITEM = "item"
    ARRIVAL = "arrival"
    NONE = ""  # comes out the same in any order, so there is nothing to flag


_TOPICS: dict[type[Fact], Topic] = {
    facts.WoundsChanged: Topic.HEALTH,
    facts.Died: Topic.HEALTH,
    facts.Revived: Topic.HEALTH,
    facts.Harmed: Topic.HEALTH,
    facts.HarmHealed: Topic.HEALTH,
    facts.ChipsChanged: Topic.CHIPS,
    facts.ChipsUsed: Topic.CHIPS,
    facts.CardGiven: Topic.CARDS,
    facts.CardTaken: Topic.CARDS,
    facts.PoolChanged: Topic.POOLS,
    facts.EffectSet: Topic.EFFECTS,
    facts.XpChanged: Topic.XP,
    facts.KeyBoughtOff: Topic.XP,
    facts.Arrived: Topic.ARRIVAL,
}

_NOTICES = {
    Topic.HEALTH: "{name} was hurt or healed {places}. All of it counts.",
    Topic.CHIPS: "{name}'s chips changed {places}. All of it counts.",
    Topic.CARDS: "{name}'s cards changed {places}. For each card the last change stands.",
    Topic.POOLS: "{name}'s pools changed {places}. All of it counts.",
    Topic.EFFECTS: "{name}'s Effects changed {places}. For each Effect the last change stands.",
    Topic.XP: "{name}'s XP changed {places}. All of it counts.",
    Topic.ITEM: "One {name} was moved {places}. The last move stands.",
    Topic.ARRIVAL: "Badge {name} went to a walk-in {places}. The last one has it.",
}


def item_subject(item_id: str) -> str:
    return f"item {item_id}"


def is_item(subject: str) -> bool:
    return subject.startswith(item_subject(""))


def filing(fact: Fact) -> tuple[tuple[str, Topic], ...]:
    """The subjects that a fact is filed under: its character, and the item that it moves."""
    if isinstance(fact, facts.GmNeeded):
        return ()
    if isinstance(fact, ItemMoved):
        return (fact.who, Topic.NONE), (item_subject(fact.item.id), Topic.ITEM)
    return ((fact.who, _TOPICS.get(type(fact), Topic.NONE)),)


def subjects(records: Iterable[Record]) -> set[str]:
    return {subject for each in records for fact in each.entry.facts for subject, _ in filing(fact)}


def notice(topic: Topic, name: str, stations: Iterable[str]) -> str:
    places = " and ".join(f"at {station}" for station in sorted(stations))
    return _NOTICES[topic].format(name=name, places=f"{places} while they were out of touch")
