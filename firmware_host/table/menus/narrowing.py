"""Picking one from a long list in the order of the alphabet, by ranges."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.game.gm.finding import ranges
from firmware_host.table.nodes import Deed, MenuOption, Node, entry, menu
from rules.character import Character
from rules.text import say

LONGEST_LIST = 12
_MOST_RANGES = 8

Then = Callable[[Character], Node | Deed]


def narrowed(
    title: str, options: Sequence[MenuOption], most: int, parts: int, empty: str = ""
) -> Node:
    """A list of more than `most` is split into so many `parts` at most."""
    if len(options) <= most:
        return menu(title, options, empty=empty)
    size = max(min(most, 4), -(-len(options) // parts))
    return menu(
        title,
        [
            entry(options[span][0].id, label, partial(narrowed, title, options[span], most, parts))
            for label, span in ranges([each.label for each in options], size)
        ],
    )


def one_of(title: str, characters: Sequence[Character], then: Then, empty: str = "") -> Node:
    options, empty = by_their_names(characters, then), empty or say("The cast is empty.")
    return narrowed(title, options, LONGEST_LIST, _MOST_RANGES, empty)


def by_their_names(characters: Sequence[Character], then: Then) -> list[MenuOption]:
    names = Counter(each.name for each in characters)
    return [
        entry(
            each.id,
            each.name if names[each.name] == 1 else f"{each.name} {each.badge}",
            partial(then, each),
        )
        for each in characters
    ]
