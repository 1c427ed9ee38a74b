"""Puts a thing's new name wherever the roster's file has its old one: in the cast, or in a rule.

A cell that cannot be written, such as a formula's, keeps the old name, which is still understood.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.contests import TERMS
from firmware_host.event.definitions.mentions import can_name, is_called
from firmware_host.event.definitions.sheet_headings import NEEDS, RULE, STATS, TEST
from firmware_host.event.roster import cells
from firmware_host.event.roster.columns import (
    Column,
    Table,
    Tick,
    declared_columns,
    stat_column,
)
from firmware_host.event.roster.header import read_table
from firmware_host.event.settings import Settings
from firmware_host.event.spreadsheets.files import read_bounded, read_grids
from firmware_host.event.spreadsheets.grid import Cell
from firmware_host.event.spreadsheets.rewriting import with_cells
from rules.declaration import Ranks
from rules.words.spelling import plain

_Spot = tuple[Table, Cell, Callable[[str], str]]
"""A cell that may have the name, and what to make of its text."""


def roster_following(roster: Path, settings: Settings, table: str, old: str, new: str) -> bytes:
    """`settings` still have the old name."""
    data = read_bounded(roster)
    spots = [*_in_the_cast(roster, settings, table, old, new)]
    spots += _in_rules(settings, table, old, new)
    written = _texts(roster, {(each.sheet, each.separator) for each, *_ in spots})
    changed: defaultdict[tuple[str, str], dict[Cell, str]] = defaultdict(dict)
    for sheet, cell, follow in spots:
        where = sheet.sheet, sheet.separator
        if (text := written[where].get(cell)) and follow(text) != text:
            changed[where][cell] = follow(text)
    for where, texts in changed.items():
        data = _with_those_that_can_be(data, *where, [*texts.items()])
    return data


def _texts(
    roster: Path, sheets: Container[tuple[str, str]]
) -> dict[tuple[str, str], dict[Cell, str]]:
    """As the file has them. A table's own rows may be joined from several."""
    return {
        (grid.sheet, grid.separator): {
            Cell(row.number, at): text for row in grid.rows for at, text in enumerate(row.cells, 1)
        }
        for grid in read_grids(roster)
        if (grid.sheet, grid.separator) in sheets
    }


def _with_those_that_can_be(
    data: bytes, sheet: str, separator: str, texts: list[tuple[Cell, str]]
) -> bytes:
    with suppress(UserError):
        return with_cells(data, sheet, separator, dict(texts))
    half = len(texts) // 2
    for part in (texts[:half], texts[half:]) if half else ():
        data = _with_those_that_can_be(data, sheet, separator, part)
    return data


def _cell(sheet: Table, row: int, position: int) -> Cell:
    place = sheet.cells(row, [position])
    return Cell(place.rows[0], place.columns[0])


def _in_the_cast(
    roster: Path, settings: Settings, table: str, old: str, new: str
) -> Iterator[_Spot]:
    book, layout = settings.rulebook, settings.layout
    if not (cast := Findings().attempt(lambda: read_table(roster, layout, book, Findings()))):
        return
    earlier = (key for key, now in layout.old_names.get(table, {}).items() if now == old)
    spellings, known = {plain(old), *earlier}, {plain(each.name) for each in book.things}

    def is_it(entry: str) -> bool:
        return plain(entry) in spellings

    def in_a_heading(text: str) -> str:
        bare = text.partition("(")[0].strip()
        return new if is_it(text) else text.replace(bare, new, 1) if is_it(bare) else text

    # A list with no ranks names cards.
    of_ranks = (each.name for each in declared_columns() if isinstance(each, Ranks))
    for column in (table, *(of_ranks if table == Column.CARDS else ())):
        for at in cast.positions.get(column, ()):
            for row in cast.unjoined:
                yield cast, _cell(cast, row.number, at), partial(cells.respelt, is_it, new, known)
    for at in cast.positions.get(stat_column(old) if table == STATS else Tick(table, old), ()):
        # It may stand in a row of subheadings.
        for below in range(1 if cast.turned else 2):
            yield cast, _cell(cast, cast.header.number + below, at), in_a_heading


def _in_rules(settings: Settings, table: str, old: str, new: str) -> Iterator[_Spot]:
    known = {plain(each.name) for each in settings.rulebook.things}
    in_a_list = partial(cells.respelt, lambda entry: is_called(entry, old), new, known)
    numbers = [each.name for each in settings.rulebook.stats]
    numbers += (each.name for each in settings.rulebook.decks)
    in_a_sum = partial(_in_a_sum, old, new, numbers)
    for sheet in {each.sheet.sheet: each.sheet for each in settings.written}.values():
        keys = {at: _key(str(meaning)) for meaning, (at, *_) in sheet.positions.items()}
        for row in sheet.rows:
            filled = {keys[at]: text for at, text in enumerate(row.cells) if at in keys and text}
            for at, key in keys.items():
                if key in filled and can_name(key, filled, table):
                    is_a_sum = key in (*TERMS, "amount")
                    yield sheet, _cell(sheet, row.number, at), in_a_sum if is_a_sum else in_a_list


def _key(meaning: str) -> str:
    return "has" if meaning == NEEDS else meaning.removeprefix(RULE).removeprefix(TEST)


def _in_a_sum(old: str, new: str, numbers: list[str], text: str) -> str:
    """Longest first, so that "Might" is not found within "Mental Might"."""
    either = "|".join(map(re.escape, sorted({old, *numbers}, key=len, reverse=True)))
    terms = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    return terms.sub(lambda term: new if is_called(term[0], old) else term[0], text)
