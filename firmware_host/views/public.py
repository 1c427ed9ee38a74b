"""Views that anyone at the table may see. They are built from boards and names alone."""

from collections.abc import Sequence

from msgspec import structs

from firmware_host.views.pages import GAP, small_lines
from firmware_host.views.view import (
    BANNER_COLUMNS,
    BODY_LINES,
    SMALL_COLUMNS,
    Banner,
    Line,
    Row,
    View,
)
from rules.names import cut
from rules.scene import Board

FLIP_SECONDS = 3


def board_view(board: Board, status: str, now: float) -> View:
    """A board too long for the screen turns its own pages, above a status that stays."""
    foot = [
        structs.replace(line, text=line.text.rjust(SMALL_COLUMNS))
        for line in small_lines([status], 2)
    ]
    room = BODY_LINES - len(foot)
    entries: Sequence[str] = board.lines
    if len(entries) <= room < len(small_lines(entries, indent=" ")):
        # One line each keeps a small fight on one page; the menu has the board in full.
        entries = [cut(line, SMALL_COLUMNS) for line in entries]
    page = _in_turn(entries, room, now)
    return View(board.title, (*page, *[GAP] * (room - len(page)), *foot))


def waiting_for(names: Sequence[str], sealed: bool) -> str:
    """Two names are cut to share one line, which leaves the board its room."""
    whole = f"{'To lock in' if sealed else 'Waiting for'}: {', '.join(names)}"
    if len(whole) <= SMALL_COLUMNS or len(names) > 2:
        return whole
    return f"To lock: {', '.join(cut(name, 7) for name in names)}"


def pass_view(name: str, board: Board | None, now: float) -> View:
    """Names the next holder, who can catch up on the board while the panel comes over."""
    lines = board.lines if board else ("They have scanned in.",)
    return View("Pass this panel to", (Banner(cut(name, BANNER_COLUMNS)), *_in_turn(lines, 3, now)))


def idle_view(title: str, faults: Sequence[str], can_scan: bool, now: float) -> View:
    rows: list[Row] = [GAP, Banner("Scan your badge" if can_scan else "Type your badge")]
    return View(title, (*rows, *_in_turn(faults, 2, now)))


def _in_turn(entries: Sequence[str], room: int, now: float) -> list[Line]:
    """The page whose turn it is. An entry is never split between two."""
    pages: list[list[Line]] = [[]]
    for entry in entries:
        lines = small_lines([entry], most=room, indent=" ")
        if len(pages[-1]) + len(lines) > room:
            pages.append([])
        pages[-1] += lines
    return pages[int(now / FLIP_SECONDS) % len(pages)]
