"""Reads one cell of a roster as text, a number, a choice, or a list."""

import re
import unicodedata
from collections.abc import Callable, Container
from enum import StrEnum

from firmware_host.event.identities.badge_codes import LONGEST_NUMBER
from firmware_host.event.spreadsheets.grid import HOW_TO_SAVE, Row
from firmware_host.problems import Code, Cure, Edit, Place, Problem, quoted
from rules.words.spelling import plain

BADGE_DIGITS = 4
TOTALS = "total", "totals", "sum"
"""What a last row is called that only adds up its columns."""
SKIP = "#"
LONGEST_CELL = 2000
MOST_ITEMS = 100
TOO_MANY_ITEMS = (
    f"more than the limit of {MOST_ITEMS} items.",
    'Make one of many: "50 coins".',
    Code.OVER_LIMIT,
)

_WORDS_OF_PROSE = 5
_BLANKS = {"-", "–", "—", "n/a"}
_TICKS = {"yes", "y", "x", "true", *"✓✔✅☑☒×✕√•●○〇*+"}
_UNTICKED = {"no", "n", "false", "☐", *_BLANKS}
_YES = {*_TICKS, "1", "npc"}
_NO = {*_UNTICKED, "", "0", "pc", "player"}
_FORMULA_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"}
# Control codes, and marks that hide or reverse text, could command a terminal.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*[A-Za-z]|"
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_WHOLE = re.compile(r"([0-9]{1,20})(?:[.,]00?)?")
# Not three decimals: 1.000 could be one or a thousand.
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]{1,2})?(?:E[+-][0-9]+)?", re.IGNORECASE)
_MANY = r"[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+|[1-9][0-9]*"
# Not "Six-gun (6)", which may count its bullets.
_COUNT = re.compile(
    rf"^({_MANY}) ?(?:[xX] |x(?=[A-Z][a-z])|× ?)|(?: \(?[xX]| ?\(?×) ?({_MANY})\)?$"
)
_RANKED = re.compile(r"(.*?\D)[ :=(]*((?:(?<= )-)?[0-9][0-9.]*)\)?")
# Not the comma of "1,000x Dollar". The others are those of Arabic, Chinese and Japanese.
_SEPARATOR = re.compile(r"(?!(?<=[0-9]),[0-9]{3}(?![0-9]))[,;،؛，；、](?![^(\n]*\))|\n")
_JOINER = re.compile(r" ?[/|+&] ?| and ")
_LIST_MARK = re.compile(r"^(?:[0-9]{1,2}[.)] |and )")
_NOTHING = {"none", "(none)"}
# With a currency's sign, 1.000 is a thousand.
_MONEY = re.compile(rf"[$£€¥] ?({_MANY}|0)(?:[.,]00)?|({_MANY}|0)(?:[.,]00)? ?[$£€¥]")
# Not "#7", which may be a name, nor a formula's error such as "#REF!".
_NOTE = re.compile(r"#(?![0-9]|\S*[!?]$|N/A$)")


class BadCell(Exception):
    """A cell that cannot be read. Its reader adds the place."""

    def __init__(self, cause: str, cure: Cure, code: Code = Code.INVALID) -> None:
        super().__init__(cause)
        self.cause, self.cure, self.code = cause, cure, code

    def at(self, place: Place, *more_cure: str | Edit) -> Problem:
        cure = (self.cure,) if isinstance(self.cure, str) else self.cure
        return Problem(place, self.cause, (*cure, *more_cure), self.code)


def cleaned(cell: str, longest: int = LONGEST_CELL) -> str:
    """The cell's visible text, with its line breaks."""
    if len(cell) > longest:
        raise BadCell(
            f"longer than the limit of {longest} letters.", "Shorten it.", Code.OVER_LIMIT
        )
    if "\ufffd" in cell:
        raise BadCell(f"a letter was lost in saving {quoted(cell)}.", f"Retype it. {HOW_TO_SAVE}")
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).splitlines()
    text = "\n".join(map(one_line, lines)).strip()
    if text in _FORMULA_ERRORS:
        raise BadCell(f"{quoted(text)} is a formula's error.", "Correct it in the spreadsheet.")
    return "" if text.lower() in _BLANKS else text


def is_a_note(row: Row) -> bool:
    first, *others = filter(None, map(str.strip, row.cells))
    return not others and bool(_NOTE.match(first))


def is_skipped(name: str) -> bool:
    """Whether a row with this cell for its name is left out, whatever else it holds. Not "# 7"."""
    return name.split()[:1] == [SKIP] and not name.strip("# ").isdecimal()


def unskipped(name: str) -> str:
    return (name.strip().removeprefix(SKIP) if is_skipped(name) else name).strip()


def is_prose(text: str) -> bool:
    return text.count(" ") + 1 >= _WORDS_OF_PROSE


def one_line(text: str) -> str:
    return " ".join(text.split())


def _in_western_digits(text: str) -> str:
    """A Japanese or Arabic keyboard types digits of its own."""
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def whole_number(text: str, most: int, least: int = 0) -> int:
    digits = _in_western_digits(text).lstrip("'+")
    sign = -1 if digits.startswith(("-", "−")) else 1
    found = _NUMBER.fullmatch(digits[sign < 0 :])
    number = sign * float(found[0].replace(",", ".")) if found else least - 1.0
    if not (number.is_integer() and least <= number <= most):
        cure = f"Write a whole number from {least} to {most}."
        raise BadCell(f"{quoted(text)} will not do.", cure)
    return int(number)


def without_currency(text: str) -> str:
    found = _MONEY.fullmatch(text)
    return re.sub(r"\D", "", found[1] or found[2]) if found else text


def badge_number(text: str) -> str:
    """Spreadsheets drop leading zeros, so a short number gets them back."""
    found = _WHOLE.fullmatch(_in_western_digits(text).lstrip("'#=").strip('" '))
    if not found or len(found[1]) > LONGEST_NUMBER:
        raise BadCell(
            f"{quoted(text)} is not a badge number.",
            f"Write up to {LONGEST_NUMBER} digits with nothing between them, or leave it"
            " empty to have one dealt.",
        )
    return found[1].zfill(BADGE_DIGITS)


def _mark(text: str) -> str:
    """Without the selector that turns a tick into an emoji."""
    return text.lower().rstrip("\ufe0f")


def is_ticked(text: str) -> bool:
    return _mark(text) in _TICKS


def is_a_mark(text: str) -> bool:
    """A yes or a no that is not a number."""
    return is_ticked(text) or _mark(text) in _UNTICKED


def yes_or_no(text: str) -> bool:
    if _mark(text) not in _YES | _NO:
        raise BadCell(f"{quoted(text)} will not do.", "Write yes or no, or leave it empty.")
    return _mark(text) in _YES


def one_of(text: str, among: type[StrEnum]) -> StrEnum:
    if (found := next((each for each in among if plain(each) == plain(text)), None)) is None:
        raise BadCell(f"{quoted(text)} will not do.", f"Write one of: {', '.join(among)}.")
    return found


def name_and_rank(entry: str) -> tuple[str, str]:
    """The rank is empty unless the entry ends in a number, as "React 2" does."""
    found = _RANKED.fullmatch(entry)
    return (found[1].strip(" :=("), found[2]) if found else (entry, "")


def listed(text: str, known: Container[str] = ()) -> list[str]:
    """A comma does not split a `known` plain name, nor what stands in brackets."""
    pieces = [piece for part in _SEPARATOR.split(text) if (piece := part.strip(" •"))]
    entries = []
    while pieces:
        spans = range(min(len(pieces), 4), 1, -1)
        span = next((span for span in spans if plain("".join(pieces[:span])) in known), 1)
        entries.append(", ".join(pieces[:span]))
        del pieces[:span]
    names = (name for entry in entries for name in _known_within(entry, known))
    return [name for name in names if name.lower() not in _NOTHING and name not in _BLANKS]


def _known_within(entry: str, known: Container[str]) -> list[str]:
    """Splits "Dodge and Grab" but not "Pen and ink": each part has to be a known name."""
    if not known or plain(entry) in known:
        return [entry]
    parts = _JOINER.split(_LIST_MARK.sub("", entry))
    return parts if all(plain(part) in known for part in parts) else [entry]


def without_count(entry: str) -> str:
    return _COUNT.sub("", entry, 1)


def respelt(is_it: Callable[[str], bool], new: str, known: Container[str], text: str) -> str:
    """Counts, separators and the other entries stay as they were typed."""
    done = ""
    for entry in listed(text, known):
        name = entry if plain(entry) in known else without_count(entry)
        if found := re.search(r"\W+".join(map(re.escape, re.split(r",? ", name))), text):
            done += text[: found.start()] + (new if is_it(name) else found[0])
            text = text[found.end() :]
    return done + text


def copies(name: str, many: int) -> list[str]:
    if many > MOST_ITEMS:
        raise BadCell(
            f"{many} of {quoted(name)} is more than the limit of {MOST_ITEMS} items.",
            f"Make one item of many, with no x: {quoted(f'{many} {name}')}.",
            Code.OVER_LIMIT,
        )
    return [name] * many


def items(text: str, known: Container[str], warn: Callable[[str], None] | None = None) -> list[str]:
    """A list in which "2x Ruler" and "Ruler x2" each stand for two.

    With `warn`, a count that is too large is told to that, and is part of one item's name.
    """
    names = []
    for entry in listed(text, known):
        if (count := _COUNT.search(entry)) and plain(entry) not in known:
            name, many = without_count(entry), int(re.sub(r"\D", "", count[1] or count[2]))
            if warn and many >= MOST_ITEMS:
                warn(
                    f"{quoted(entry)} is read as one item of that name, as it was when play began."
                )
                names.append(entry)
            else:
                names += copies(name, many)
        else:
            names.append(entry)
    if len(names) > MOST_ITEMS:
        raise BadCell(*TOO_MANY_ITEMS)
    return names
