"""Words for players: whole messages, each with an id and arguments, ready for gettext.

The id is the English wording, with {names} in it. Give it to `say` or `say_counted` as a literal,
so that it can be extracted, and never join messages into a sentence: word order differs.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol, TypeAlias

Argument: TypeAlias = str | int | tuple[str, ...]
"""A name, a number, another message, or a list of names or messages."""


NAME = "name"
"""The context under which a catalogue has what is data, and no message: a card's name, say."""


class Text(str):
    """A message. As a `str` it is the English, until it is translated.

    A plain `str` is an event's own word, or a name.
    """

    id: str
    plural: str
    arguments: Mapping[str, Argument]


class Catalogue(Protocol):
    """What `gettext.translation` gives."""

    def __hash__(self) -> int: ...

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


def say(id: str, /, **arguments: Argument) -> Text:
    return message(id, "", arguments)


def say_counted(id: str, plural: str, count: int, /, **arguments: Argument) -> Text:
    """Both wordings can name {count}."""
    return message(id, plural, {"count": count, **arguments})


def message(id: str, plural: str, arguments: Mapping[str, Argument]) -> Text:
    wording = plural if plural and arguments.get("count") != 1 else id
    return _text(_filled(wording, arguments), id, plural, arguments)


def _text(words: str, id: str, plural: str, arguments: Mapping[str, Argument]) -> Text:
    text = Text(words)
    text.id, text.plural, text.arguments = id, plural, arguments
    return text


def translated(text: str, catalogue: Catalogue | None) -> str:
    """No catalogue means English. A message keeps its id."""
    if catalogue is None:
        return text
    if not isinstance(text, Text):
        return catalogue.pgettext(NAME, text)

    def argument(value: Argument) -> Argument:
        if isinstance(value, tuple):
            return tuple(translated(each, catalogue) for each in value)
        return translated(value, catalogue) if isinstance(value, str) else value

    count = text.arguments.get("count")
    if text.plural and isinstance(count, int):
        wording = catalogue.ngettext(text.id, text.plural, count)
    else:
        wording = catalogue.gettext(text.id)
    words = _filled(wording, {name: argument(value) for name, value in text.arguments.items()})
    return _text(words, text.id, text.plural, text.arguments)


def _filled(wording: str, arguments: Mapping[str, Argument]) -> str:
    """Not `str.format`, which would obey a wording from a file or another station."""
    filled, gaps = _pieces(wording)
    for name, after in gaps:
        value = arguments.get(name, "?")
        filled += f"{', '.join(value) if isinstance(value, tuple) else value}{after}"
    return filled


@lru_cache(maxsize=1024)
def _pieces(wording: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The first words, then each name in braces with the words that follow it."""
    first, *others = wording.split("{")
    return first, tuple(each.partition("}")[::2] for each in others)
