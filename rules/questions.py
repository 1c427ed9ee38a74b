"""Legal choices, as a tree of small questions that any panel can ask and any bot can walk."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

Answer = TypeVar("Answer", covariant=True)


@dataclass(frozen=True)
class Option(Generic[Answer]):
    """One line of a menu. `then` is called when it is chosen, so deep trees cost nothing."""

    label: str
    then: Callable[[], Answer | Question[Answer]]


@dataclass(frozen=True)
class Pick(Generic[Answer]):
    """Choose one option. Labels differ from each other."""

    title: str
    options: tuple[Option[Answer], ...]
    note: tuple[str, ...] = ()


@dataclass(frozen=True)
class Amount(Generic[Answer]):
    """Give a number. `most` may be a secret, so it is never shown; `refusal` is."""

    title: str
    most: int
    then: Callable[[int], Answer | Question[Answer]]
    note: tuple[str, ...] = ()
    least: int = 0
    refusal: str = "Too high"
    instead: tuple[Option[Answer], ...] = ()


Question: TypeAlias = Pick[Answer] | Amount[Answer]

_Ready = TypeVar("_Ready")


def option(label: str, outcome: _Ready | Question[_Ready]) -> Option[_Ready]:
    """An option whose answer, or next question, is already at hand."""
    return Option(label, lambda: outcome)
