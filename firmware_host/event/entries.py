"""Typed access to a TOML or JSON file, where every mistake names its file, entry and cure."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from firmware_host.errors import UserError, unreadable
from firmware_host.problems import Code, Cure, Place, Step, add_it
from rules.rulebook import Named
from rules.words.spelling import plain

LARGEST_FILE = 2_000_000
# tomllib's time and memory grow with the square of a key's parts, and it makes numbers that are
# too long to print in a message.
_PAST_ALL_REASON = r"""(?mx)
    (?:^|[\[{,]) [ \t]*+ (?: (?:[\w-]++ | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+') [ \t]*+\.[ \t]*+ ){20}
    | [=\[,] \s*+ 0[xob]\w{100}
"""
# What comes along with text that was copied from a web page or a word processor.
_PASTED = {
    "\xa0": "a no-break space, which needs retyping as a plain one",
    "```": "a row of ``` marks, which needs deleting",
}

# What someone who is new to TOML is likely to have typed, and its cure.
Slips = tuple[tuple[str, str], ...]
_SLIPS: Slips = (
    (r"[.=\[,]\s*[“”„‘’]", 'Use straight quotation marks ("), not curly ones.'),
    (r"=\s*(?i:true|false|yes|no)\b", "Write true or false, in small letters."),
    (r"=\s*\[?\s*[^\W\d]", 'Put text in "quotation marks".'),
    (r'=\s*"', 'For text of several lines, or with a " in it, write """ at each end.'),
)

Choice = TypeVar("Choice", bound=StrEnum)


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    names = {plain(each): each for each in known}
    return "".join(names[each] for each in get_close_matches(plain(name), names, 1, likeness))


def guess(name: str, known: Iterable[str]) -> str:
    """The nearest known name as a question, or nothing."""
    return f'Did you mean "{found}"?' if (found := nearest(name, known)) else ""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else the list."""
    names = list({plain(each): each for each in known}.values())
    if question := guess(name, names):
        return question
    shown = names[:20]
    return f"Use one of: {', '.join(shown)}." if shown else "Remove it."


def read_entries(path: Path, slips: Slips | None = None) -> "Entries":
    """As TOML if its name says so, or else as JSON.

    `slips` give the cure for a line that is not TOML. None is quoted, since it may hold a secret.
    """
    is_toml = path.suffix.lower() == ".toml"
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            cause = "larger than the limit of 2 MB."
            raise UserError.at(path, cause, "Is it the right file?", Code.TOO_LARGE)
        if is_toml:
            values = _toml(path, data.decode("utf-8-sig"), slips)
        else:
            values = json.loads(data, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeDecodeError:
        cure = "Save the file as UTF-8."
        raise UserError.at(path, "the text is not UTF-8.", cure, Code.UNREADABLE) from None
    except (ValueError, RecursionError) as error:
        cause = f"not valid {'TOML' if is_toml else 'JSON'}: {error}."
        raise UserError.at(path, cause, "Correct it there.", Code.SYNTAX) from None
    return Entries(values, str(path))


def _toml(path: Path, text: str, slips: Slips | None) -> dict[str, object]:
    text = re.sub("\r\n?", "\n", text)
    if slow := re.search(_PAST_ALL_REASON, text):
        row = text.count("\n", 0, slow.end()) + 1
        raise ValueError(f"line {row} has a key of over 20 parts, or a number of over 100 digits")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14, tomllib gives the place only in words.
        if not (at := re.match(r"(Cannot)?.*\(at line (\d+), column (\d+)", str(error))):
            raise
        is_a_repeat, line = at[1], text.split("\n")[int(at[2]) - 1]
        for pasted, what in _PASTED.items():
            if line.startswith(pasted, int(at[3]) - 1):
                raise ValueError(f"line {at[2]} has {what}") from None
        for slip, cure in () if slips is None else (*slips, *(() if is_a_repeat else _SLIPS)):
            if re.search(slip, line):
                cause = f"line {at[2]} is not valid TOML."
                raise UserError.at(path, cause, cure, Code.SYNTAX) from None
        raise


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"the key {key!r} appears twice in one object")
    return dict(pairs)


class Names:
    """Known names, for looking many up without going through them each time."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = dict.fromkeys(names)
        self._plain = {plain(name): name for name in reversed(self._exact)}

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact)

    def spelling_of(self, name: str) -> str | None:
        return name if name in self._exact else self._plain.get(plain(name))


class Entries:
    """One table of a file. A getter with no default requires its key.

    Keys match in any letter case. Call `finish` after reading, to refuse keys that nothing read.
    """

    def __init__(self, values: object, place: Place | str) -> None:
        """A file's name will do for the place of its outermost table."""
        self.place = place if isinstance(place, Place) else Place(place)
        if not isinstance(values, Mapping):
            raise self.error("", "expected a table of keys and values.")
        self._values: Mapping[str, object] = values
        self._spelling = {key.casefold(): key for key in values}
        self._known: set[str] = set()

    def error(self, key: str, cause: str, cure: Cure = "", code: Code = Code.INVALID) -> UserError:
        """With no key, it is about the whole table."""
        return UserError.at(self.place.at(key), cause, cure, code)

    def call_it(self, label: str) -> None:
        """In errors, once an entry of a list turns out to have a name."""
        *above, own = self.place.path
        self.place = Place(self.place.file, (*above, Step(own.key, own.number, label)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __contains__(self, key: str) -> bool:
        return self.raw(key) is not None

    def raw(self, key: str) -> object:
        """The value as written, or None."""
        self._known.add(key)
        return self._values.get(key, self._values.get(self._spelling.get(key.casefold(), key)))

    def text(self, key: str, default: str | None = None) -> str:
        return self._text(key, self._required(key, default))

    def name(self, key: str, default: str | None = None) -> str:
        """Text that is safe to print, on one line."""
        name = self.text(key, default)
        if not name.strip() or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
            raise self.error(key, "write a name on one line, without control characters.")
        return name

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self._required(key, default)
        if not isinstance(value, bool):
            raise self.error(key, f"{value!r} will not do.", "Write true or false, without quotes.")
        return value

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return self._whole(key, self._required(key, default), least, most)

    def choice(self, key: str, kind: type[Choice], default: Choice | None = None) -> Choice:
        return self._member(key, self.text(key, default), kind)

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._text(key, value) for value in self._list(key))

    def numbers(self, key: str, least: int, most: int) -> tuple[int, ...]:
        return tuple(self._whole(key, value, least, most) for value in self._list(key))

    def choices(self, key: str, kind: type[Choice]) -> tuple[Choice, ...]:
        return tuple(self._member(key, text, kind) for text in self.texts(key))

    def spelled(self, key: str, name: str, known: Iterable[str]) -> str:
        """The known name that `name`, found under `key`, stands for."""
        names = known if isinstance(known, Names) else Names(known)
        if (found := names.spelling_of(name)) is None:
            raise self.error(
                key, f"{name!r} is unknown.", suggestion(name, names), Code.UNKNOWN_NAME
            )
        return found

    def look_up(self, key: str, among: Iterable[Named]) -> tuple[Named, ...]:
        """The definitions that a list of names stands for."""
        known = {each.name: each for each in among}
        names = Names(known)
        return tuple(known[self.spelled(key, name, names)] for name in self.texts(key))

    def table(self, key: str) -> "Entries":
        """A table within this one; empty if absent."""
        return Entries(self._required(key, {}), self.place.inside(key))

    def tables(self, key: str, each: str) -> list["Entries"]:
        """A list of tables, which errors call `each` 1, `each` 2 and so on."""
        return [
            Entries(value, self.place.inside(Step(key, number, f"{each} {number}")))
            for number, value in enumerate(self._list(key), 1)
        ]

    def one_or_more(self, key: str, each: str) -> list["Entries"]:
        """A lone table needs no list."""
        if isinstance(lone := self.raw(key), Mapping):
            return [Entries(lone, self.place.inside(Step(key, 1)))]
        return self.tables(key, each)

    def finish(self, *ignored: str) -> None:
        known = {key.casefold() for key in (*self._known, *ignored)}
        for key in self._values:
            if key.casefold() not in known:
                raise self.error(
                    key, "unknown key.", suggestion(key, sorted(self._known)), Code.UNKNOWN_KEY
                )
            if self._spelling[key.casefold()] != key and key not in self._known:
                raise self.error(
                    key, "written twice, in different letter case.", "Keep one.", Code.DUPLICATE
                )

    def _required(self, key: str, default: object) -> object:
        value = self.raw(key)
        if value is None and default is None:
            raise self.error(key, "missing.", add_it(), Code.MISSING)
        return default if value is None else value

    def _list(self, key: str) -> list[object]:
        value = self._required(key, [])
        if not isinstance(value, list):
            raise self.error(key, "expected a list.", "Put it in [square brackets].")
        return value

    def _text(self, key: str, value: object) -> str:
        if not isinstance(value, str):
            raise self.error(key, f"{value!r} is not text.", "Put it in quotes.")
        return value

    def _whole(self, key: str, value: object, least: int, most: int) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise self.error(
                key, f"{value!r} will not do.", f"Write a whole number from {least} to {most}."
            )
        return value

    def _member(self, key: str, text: str, kind: type[Choice]) -> Choice:
        for member in kind:
            if plain(member) == plain(text):
                return member
        raise self.error(
            key, f"{text!r} is unknown.", f"Use one of: {', '.join(kind)}.", Code.UNKNOWN_NAME
        )
