"""Breaks text and menus of any length into pages."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from firmware_host.views.view import (
    BANNER_COLUMNS,
    BODY_HEIGHT,
    BODY_LINES,
    COLUMNS,
    SMALL_COLUMNS,
    Banner,
    Choice,
    Choices,
    DiceRow,
    Line,
    Row,
    View,
)
from rules.names import cut
from rules.scene import Beat

GAP = Line("", small=True)
_DICE_IN_A_ROW = 10
_LABEL_COLUMNS = COLUMNS - 2
_HALF_COLUMNS = 9
_DIGIT_KEYS = 9


@lru_cache(maxsize=256)
def wrap(text: str, columns: int, indent: str = "") -> tuple[str, ...]:
    # The fonts have accented letters, but no combining accents.
    paragraphs = unicodedata.normalize("NFC", text).splitlines()
    return tuple(
        line
        for each in paragraphs
        for line in textwrap.wrap(each, columns, subsequent_indent=indent, break_on_hyphens=False)
    )


def small_lines(texts: Iterable[str], most: int | None = None, indent: str = "") -> list[Line]:
    lines = [line for text in texts for line in wrap(text, SMALL_COLUMNS, indent)]
    if most is not None and len(lines) > most:
        lines = [*lines[: most - 1], cut(f"{lines[most - 1]} {lines[most]}…", SMALL_COLUMNS)]
    return [Line(line, small=True) for line in lines]


def paged(rows: Iterable[Row]) -> list[tuple[Row, ...]]:
    pages: list[list[Row]] = [[]]
    for row in rows:
        if sum(each.height for each in pages[-1]) + row.height > BODY_HEIGHT:
            pages.append([])
        pages[-1].append(row)
    return [tuple(page) for page in pages]


def beat_pages(beat: Beat) -> list[View]:
    """In the small font, if that saves a page."""
    head: list[Row] = [Banner(line) for line in wrap(beat.banner, BANNER_COLUMNS)]
    for start in range(0, len(beat.dice), _DICE_IN_A_ROW):
        head.append(DiceRow(beat.dice[start : start + _DICE_IN_A_ROW]))
    plain = paged([*head, *(Line(line) for text in beat.lines for line in wrap(text, COLUMNS))])
    pages = min(plain, paged([*head, *small_lines(beat.lines)]), key=len)
    if head and len(pages) == 1 and sum(row.height for row in pages[0]) <= BODY_HEIGHT - 16:
        pages = [(GAP, *pages[0])]
    return [View(beat.title, rows) for rows in pages]


class MenuPage(NamedTuple):
    """`rows` holds one or two options each, by their place in the whole menu."""

    note: tuple[Line, ...]
    rows: tuple[tuple[int, ...], ...]

    @property
    def places(self) -> list[int]:
        return [place for row in self.rows for place in row]

    def body(self, labels: Sequence[str], selected: int | None) -> tuple[Row, ...]:
        """With digit keys, unless an option is `selected`."""
        body: list[Row] = list(self.note)
        for row in self.rows:
            cells = []
            for place in row:
                key = str(self.places.index(place) + 1) if selected is None else ""
                small = len(labels[place]) > _LABEL_COLUMNS
                first, *more = _label_lines(labels[place])
                cells.append(Choice(key, first, place == selected, small))
            body.append(Choices(tuple(cells)))
            body += [Choices((Choice("", line, place == selected, True, True),)) for line in more]
        return tuple(body)


@lru_cache(maxsize=32)
def menu_pages(labels: tuple[str, ...], note: tuple[str, ...]) -> tuple[MenuPage, ...]:
    """Short options pair up, but only where one column would not fit on a page."""

    def height(row: tuple[int, ...]) -> int:
        return len(_label_lines(labels[row[0]]))

    rows: list[tuple[int, ...]] = [(place,) for place in range(len(labels))]
    if sum(map(height, rows)) + len(small_lines(note)) > BODY_LINES:
        rows = _paired(labels)
    lines = tuple(small_lines(note, most=max(2, BODY_LINES - sum(map(height, rows)))))
    pages = [MenuPage(lines, ())]
    for row in rows:
        page = pages[-1]
        used = len(page.note) + sum(map(height, page.rows))
        if used + height(row) > BODY_LINES or len(page.places) + len(row) > _DIGIT_KEYS:
            pages.append(MenuPage((), (row,)))
        else:
            pages[-1] = MenuPage(page.note, (*page.rows, row))
    return tuple(pages)


def _paired(labels: Sequence[str]) -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for place, label in enumerate(labels):
        if rows and len(rows[-1]) == 1 and max(len(label), len(labels[place - 1])) <= _HALF_COLUMNS:
            rows[-1] += (place,)
        else:
            rows.append((place,))
    return rows


def _label_lines(label: str) -> list[str]:
    if len(label) <= _LABEL_COLUMNS:
        return [label]
    first, *more = wrap(label, SMALL_COLUMNS - 2) or ("",)
    return [first, cut(" ".join(more), SMALL_COLUMNS - 2)] if more else [first]
