"""Puts a whole view into a language."""

from collections.abc import Callable
from dataclasses import fields, replace
from enum import Enum
from typing import Any, Generic, TypeVar, cast
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from rules.scene import Beat, Board
from rules.text import Catalogue, Text, translated

# These fields stay as they are, even if they spell a name that a catalogue knows.
_NOT_WORDS = frozenset({"id", "kind", "owner", "by", "address"})

_View = TypeVar("_View")
_Wording = Callable[[str, Catalogue | None], str]

_parts: WeakKeyDictionary[Beat | Board, dict[object, Beat | Board]] = WeakKeyDictionary()


def in_language(view: _View, catalogue: Catalogue | None, word: _Wording = translated) -> _View:
    """A screen that puts some things its own way gives the `word` that does so."""
    if catalogue is None and word is translated:
        return view
    return cast(_View, _translated(view, catalogue, word))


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


def _translated(value: Any, catalogue: Catalogue | None, word: _Wording) -> Any:
    match value:
        case Enum():
            return value
        case str():
            return word(value, catalogue)
        case tuple():
            return tuple(_translated(each, catalogue, word) for each in value)
        case dict():
            return _fields(value, catalogue, word)
        case Struct():
            return type(value)(**_fields(structs.asdict(value), catalogue, word))
        case Beat() | Board():
            return _part_of_a_scene(value, catalogue, word)
    return value


def _fields(held: dict[str, Any], catalogue: Catalogue | None, word: _Wording) -> dict[str, Any]:
    """A free panel has a message in place of an owner."""
    return {
        name: each
        if name in _NOT_WORDS and not (name == "owner" and isinstance(each, Text))
        else _translated(each, catalogue, word)
        for name, each in held.items()
    }


def _part_of_a_scene(part: Beat | Board, catalogue: Catalogue | None, word: _Wording) -> Any:
    """A log repeats it with each view, so its translations are kept for as long as it lives."""
    kept = _parts.setdefault(part, {})
    if (catalogue, word) not in kept:
        held = {each.name: getattr(part, each.name) for each in fields(part)}
        kept[catalogue, word] = replace(part, **_fields(held, catalogue, word))
    return kept[catalogue, word]
