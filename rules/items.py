"""Which items can change hands, and between whom."""

from collections.abc import Iterable

from rules.cards import Item
from rules.character import Character


def to_give(owner: Character) -> tuple[Item, ...]:
    return tuple(item for item in owner.items if item.transferable)


def loose(owner: Character) -> tuple[Item, ...]:
    """What a thief, or someone searching a body, can take."""
    return tuple(item for item in to_give(owner) if not item.hidden)


def takers(others: Iterable[Character]) -> tuple[Character, ...]:
    return tuple(each for each in others if not each.dead)


def searchable(searcher: Character, others: Iterable[Character]) -> tuple[Character, ...]:
    return tuple(each for each in others if searcher.is_up and not each.is_up)
