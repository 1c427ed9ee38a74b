"""Views that anyone at the table may see. They are built from boards and names alone."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_host.views.pages import GAP, cut, small_lines
from firmware_host.views.view import (
    BANNER_COLUMNS,
    BODY_LINES,
    SMALL_COLUMNS,
    Banner,
    Line,
    Row,
    View,
)
from rules.scene import Board

FLIP_SECONDS = 3


def board_view(board: Board, status: str, now: float) -> View:
    """A board too long for the screen turns its own pages, above a status that stays."""
    foot = [replace(line, text=line.text.rjust(SMALL_COLUMNS)) for line in small_lines([status], 2)]
    lines = small_lines(board.lines, indent=" ")
    if len(lines) + len(foot) > BODY_LINES:
        # One line each keeps a small fight on one page; the menu has the board in full.
        tight = [Line(cut(line, SMALL_COLUMNS), small=True) for line in board.lines]
        lines = tight if len(tight) + len(foot) <= BODY_LINES else lines
    room = BODY_LINES - len(foot)
    page = _in_turn(lines, room, now)
    return View(board.title, (*page, *[GAP] * (room - len(page)), *foot))


def waiting_for(names: Sequence[str], sealed: bool) -> str:
    """Two names are cut to share one line, which leaves the board its room."""
    whole = f"{'To lock in' if sealed else 'Waiting for'}: {', '.join(names)}"
    if len(whole) <= SMALL_COLUMNS or len(names) > 2:
        return whole
    return f"To lock: {', '.join(cut(name, 7) for name in names)}"


def pass_view(name: str, board: Board | None, now: float) -> View:
    """Names the next holder, who can catch up on the board while the panel comes over."""
    lines = (
        small_lines(board.lines, indent=" ") if board else small_lines(["They have scanned in."])
    )
    return View("Pass this panel to", (Banner(cut(name, BANNER_COLUMNS)), *_in_turn(lines, 3, now)))


def idle_view(title: str, faults: Sequence[str], can_scan: bool, now: float) -> View:
    rows: list[Row] = [GAP, Banner("Scan your badge" if can_scan else "Type your badge")]
    return View(title, (*rows, *_in_turn(small_lines(faults), 2, now)))


def _in_turn(lines: list[Line], room: int, now: float) -> list[Line]:
    start = int(now / FLIP_SECONDS) % max(1, -(-len(lines) // room)) * room
    return lines[start : start + room]
