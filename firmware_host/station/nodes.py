"""What a panel can ask or show, beyond the rules' own questions, and what an answer can be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from msgspec import Struct

from rules.questions import Amount, Option, Pick
from rules.scene import Beat


class Deed(Struct, frozen=True):
    """An answer. Walking a menu has no effect; only carrying out the deed at its end has."""

    carry_out: Callable[[], object]


class Reading(Struct, frozen=True):
    beats: tuple[Beat, ...]


class Digits(Struct, frozen=True):
    """A badge number or a code. A secret one is masked, and ends by itself at its `length`."""

    title: str
    note: tuple[str, ...]
    length: int
    then: Callable[[str], Node | Deed]
    secret: bool = False


class QrCode(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    text: str


Node: TypeAlias = Pick[Any] | Amount[Any] | Reading | Digits | QrCode
MenuOption: TypeAlias = Option[Any]


def entry(label: str, then: Callable[[], Node | Deed]) -> MenuOption:
    return Option(label, then)


def deed(label: str, carry_out: Callable[[], object]) -> MenuOption:
    return Option(label, lambda: Deed(carry_out))


def notice(title: str, *lines: str) -> Reading:
    return Reading((Beat(title, lines),))


def menu(title: str, options: Iterable[MenuOption], *note: str, empty: str = "") -> Node:
    """Numbers repeated labels, since an answer is remembered by its label."""
    seen: Counter[str] = Counter()
    distinct = []
    for each in options:
        seen[each.label] += 1
        count = seen[each.label]
        distinct.append(each if count == 1 else Option(f"{each.label} ({count})", each.then))
    return Pick(title, tuple(distinct), note) if distinct else notice(title, empty)


def bound(item: MenuOption, act: Callable[[Any], object]) -> MenuOption:
    return Option(item.label, lambda: answered_by(item.then(), act))


def answered_by(step: Any, act: Callable[[Any], object]) -> Any:
    """A rules question whose every answer has become the deed of acting on it."""
    match step:
        case Pick(title, options, note):
            return Pick(title, tuple(bound(each, act) for each in options), note)
        case Amount(title, most, then, note, least, refusal, instead):
            others = tuple(bound(each, act) for each in instead)
            return Amount(
                title, most, lambda n: answered_by(then(n), act), note, least, refusal, others
            )
    return Deed(lambda: act(step))
