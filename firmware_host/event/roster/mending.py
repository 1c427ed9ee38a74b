"""Works out which of a roster's cells to change, and what they become. It writes no file."""

from collections.abc import Mapping
from functools import partial

from firmware_host.event.roster import cells
from firmware_host.event.roster.columns import Table
from firmware_host.event.spreadsheets.grid import Cell
from firmware_host.event.spreadsheets.rewriting import with_cells
from rules.words.spelling import plain

Texts = dict[Cell, str]


def rewritten(data: bytes, table: Table, texts: Mapping[Cell, str]) -> bytes:
    """The file that `table` was read from, with those cells changed."""
    return with_cells(data, table.sheet, table.separator, texts) if texts else data


def cell_at(table: Table, row: int, position: int) -> Cell:
    return Cell(table.turned[position], row) if table.turned else Cell(row, position + 1)


def respelt(table: Table, column: str, old: str, new: str) -> Texts:
    """Each list in that column which names `old`, with `new` in its place. Counts are kept."""
    change = partial(cells.respelt, lambda name: plain(name) == plain(old), new, {plain(old)})
    return {
        cell_at(table, row.number, at): changed
        for row in table.unjoined
        for at in table.positions.get(column, ())
        for text in row.cells[at : at + 1]
        if (changed := change(text)) != text
    }
