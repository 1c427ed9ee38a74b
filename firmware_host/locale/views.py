"""Puts a whole view into a language."""

from dataclasses import fields, replace
from enum import Enum
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from rules.scene import Beat, Board
from rules.text import Catalogue, Text, translated

NOT_WORDS = frozenset({"id", "kind", "owner", "by", "address"})
"""Fields that stay as they are, even if they spell a name that a catalogue knows."""

_View = TypeVar("_View")


def in_language(view: _View, catalogue: Catalogue | None) -> _View:
    return cast(_View, _translated(view, catalogue)) if catalogue else view


class Translator(Generic[_View]):
    """Keeps its last view, as a whole story is too long to translate several times a second."""

    def __init__(self, catalogue: Catalogue | None) -> None:
        self._catalogue = catalogue
        self._last: tuple[_View, _View] | None = None

    def __call__(self, view: _View) -> _View:
        if self._catalogue is None:
            return view
        if self._last is None or self._last[0] != view:
            self._last = view, in_language(view, self._catalogue)
        return self._last[1]


def _translated(value: Any, catalogue: Catalogue) -> Any:
    def part(name: str) -> Any:
        held = getattr(value, name)
        is_a_free_panel = name == "owner" and isinstance(held, Text)
        return held if name in NOT_WORDS and not is_a_free_panel else _translated(held, catalogue)

    match value:
        case Enum():
            return value
        case str():
            return translated(value, catalogue)
        case tuple():
            return tuple(_translated(each, catalogue) for each in value)
        case Struct():
            return type(value)(*map(part, value.__struct_fields__))
        case Beat() | Board():
            return replace(value, **{each.name: part(each.name) for each in fields(value)})
    return value
