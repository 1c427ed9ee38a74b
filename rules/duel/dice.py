"""Fudge dice: which are kept, and how likely each throw is."""

from collections.abc import Iterable
from functools import cache
from math import comb

from rules.text import say

FACES = (-1, 0, 1)
KEPT = 3
LEVELS = (
    say("Failure"),
    say("Marginal"),
    say("Good"),
    say("Great"),
    say("Amazing"),
    say("Legendary"),
    say("Ultimate"),
    say("Transcendent"),
)
TOP_LEVEL = len(LEVELS) - 1

Faces = tuple[int, ...]


def keep(faces: Iterable[int], best: bool) -> Faces:
    """The best or the worst three, lowest first."""
    ordered = sorted(faces)
    return tuple(ordered[-KEPT:] if best else ordered[:KEPT])


@cache
def throws(dice: int, held: Faces, best: bool, by_total: bool) -> tuple[tuple[Faces, int], ...]:
    """One throw of `dice` for each set that could be kept along with `held`, and its ways.

    Where no die can be added later, sets with one total are as good as each other.
    """
    found: dict[Faces | int, tuple[Faces, int]] = {}
    for minuses in range(dice + 1):
        for pluses in range(dice - minuses + 1):
            faces = (-1,) * minuses + (0,) * (dice - minuses - pluses) + (1,) * pluses
            kept = keep(held + faces, best)
            result = sum(kept) if by_total else kept
            example, ways = found.get(result, (faces, 0))
            found[result] = example, ways + comb(dice, minuses) * comb(dice - minuses, pluses)
    return tuple(found.values())
