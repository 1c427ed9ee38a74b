"""Reads a cast that runs across the top, with its headings down the side."""

from collections.abc import Container, Iterable, Iterator
from itertools import zip_longest

from firmware_host.errors import UserError
from firmware_host.event.columns import NAMES, Column, Meanings, bare_heading, positions_in
from firmware_host.event.grid import Row

_MOST_HEADINGS = 200
_LAST_SIDE = 5


def name_rows(
    top: list[Row], meanings: Meanings, tickable: Container[str], is_certain: bool
) -> Iterator[tuple[int, Row]]:
    """Each row that may hold the names, after the number of known headings down its side."""
    for row in top:
        side = _side(row, meanings)
        is_headed = bool(positions_in(Row(0, [_at(row, side)]), meanings).keys() & NAMES)
        if side is None or not any(map(str.strip, row.cells[side + 1 :])):
            continue
        others = [each for each in top if each is not row and _at(each, side)]
        # The corner above the headings is often left empty.
        if not is_headed and any(each.number < row.number for each in others):
            continue
        headings = Row(0, [_at(each, side) for each in others])
        meant = positions_in(headings, meanings)
        if not is_headed and meant.keys() & NAMES:
            continue
        places = {at for each in meant.values() for at in each}
        known = [
            each
            for at, each in enumerate(others)
            if at in places or bare_heading(headings.cells[at]) in tickable
        ]
        # Someone may be called Chip, so one heading needs numbers beside it, or no other rows.
        is_likely = (
            (len(known) > 1 and 4 * len(known) >= len(others))
            or any(_holds_numbers(each.cells[side + 1 :]) for each in known)
            or (len(known) == len(others) > 0)
        )
        if is_certain or is_likely:
            yield len(known) + is_headed, row


def turn(
    file: str, rows: Iterable[Row], names: Row, meanings: Meanings
) -> tuple[tuple[int, ...], list[Row]]:
    """Each heading's row in the sheet, and the sheet's columns as rows, from the headings on."""
    side = _side(names, meanings) or 0
    kept: list[Row] = []
    for row in rows:
        is_a_title = not any(map(str.strip, row.cells[side + 1 :]))
        if not is_a_title or bare_heading(_at(row, side)) in meanings:
            kept.append(row)
        if len(kept) > _MOST_HEADINGS:
            raise UserError(
                f"{file}: the cast runs across the top, with more than the limit of"
                f" {_MOST_HEADINGS} headings. Put one character on each row."
            )
    columns = enumerate(zip_longest(*(row.cells[side:] for row in kept), fillvalue=""), side + 1)
    turned = [Row(number, list(cells)) for number, cells in columns if "".join(cells).strip()]
    if not _at(names, side):
        turned[0].cells[kept.index(names)] = Column.NAME
    return tuple(row.number for row in kept), turned


def _side(names: Row, meanings: Meanings) -> int | None:
    """Where the headings are: at the row's own, or else just before its first name."""
    first = next(at for at, cell in enumerate(names.cells) if cell.strip())
    if positions_in(Row(0, [names.cells[first]]), meanings).keys() & NAMES:
        return first
    return first - 1 if 0 < first <= _LAST_SIDE else None


def _at(row: Row, position: int | None) -> str:
    return "" if position is None else "".join(row.cells[position : position + 1]).strip()


def _holds_numbers(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) > 1 and all(map(str.isdecimal, filled))
