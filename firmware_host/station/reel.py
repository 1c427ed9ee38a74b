"""Public beats waiting to be read on one screen."""

from collections import deque
from collections.abc import Iterable

from firmware_host.station.session import Session
from firmware_host.views.pages import beat_pages
from firmware_host.views.view import Banner, DiceRow, Line, View
from rules.scene import Beat, Board

_LETTERS_A_SECOND = 22
_SHORTEST_SECONDS = 2.5
_MOST_PAGES = 40


class Reel:
    def __init__(self) -> None:
        self._pages: deque[tuple[View, str]] = deque(maxlen=_MOST_PAGES)
        self._shown_at: float | None = None
        self._last: tuple[View, str, Board] | None = None

    def __bool__(self) -> bool:
        return bool(self._pages)

    def add(self, beats: Iterable[Beat], scene_id: str) -> None:
        self._pages.extend((page, scene_id) for beat in beats for page in beat_pages(beat))

    def clear(self) -> None:
        self._pages.clear()
        self._shown_at = self._last = None

    def catch_up(self) -> None:
        """Drops all but the page that is being read."""
        while len(self._pages) > (self._shown_at is not None):
            self._pages.pop()

    def skip(self) -> None:
        self._pages.popleft()
        self._shown_at = None

    def hold(self) -> None:
        """Something covers the page, so its time starts again when it is next shown."""
        self._shown_at = None

    def turn(self, now: float) -> None:
        """Moves on from a page that has had its time."""
        if self._shown_at is not None and now >= self._shown_at + _reading_time(self._pages[0][0]):
            self.skip()

    def page(self, now: float, sessions: Iterable[Session]) -> View:
        page, scene_id = self._pages[0]
        if self._shown_at is None:
            self._shown_at = now
            boards = [each.board for each in sessions if each.id == scene_id]
            self._last = (page, scene_id, boards[0]) if boards else None
        return page

    def last_page(self, session: Session) -> View | None:
        """The latest news can stay up for as long as the board behind it stays the same."""
        is_fresh = self._last and self._last[1:] == (session.id, session.board)
        return self._last[0] if self._last and is_fresh else None

    def forget_last_page(self) -> None:
        self._last = None


def _reading_time(page: View) -> float:
    letters = len(page.title) + sum(len(r.text) for r in page.rows if isinstance(r, Line | Banner))
    dice = any(isinstance(row, DiceRow) for row in page.rows)
    return max(_SHORTEST_SECONDS, 1 + dice + letters / _LETTERS_A_SECOND)
