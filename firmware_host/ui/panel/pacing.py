"""Holds each page of news for long enough to read."""

from firmware_host.table.views import News
from firmware_host.ui.panel.layout import Setting, beat_screens
from firmware_host.ui.panel.screen import Banner, DiceRow, Hint, Line, Screen

_LETTERS_A_SECOND = 22
_SHORTEST_SECONDS = 2.5


class Pacer:
    def __init__(self) -> None:
        self._number: int | None = None
        self._pages: list[Screen] = []
        self._place = 0
        self._shown_at = 0.0

    @property
    def is_showing(self) -> bool:
        return self._number is not None

    def show(
        self, news: News, setting: Setting, now: float, hints: tuple[Hint, ...] = ()
    ) -> Screen:
        if news.number != self._number:
            self._number, self._place, self._shown_at = news.number, 0, now
        self._pages = beat_screens(news.beat, setting, hints)
        self._place = min(self._place, len(self._pages) - 1)
        return self._pages[self._place]

    def hide(self) -> None:
        """If the beat comes back, it starts again."""
        self._number = None

    def skip(self, now: float) -> int | None:
        """Turns the page. After a beat's last, gives the number of the news that has been read."""
        self._place, self._shown_at = self._place + 1, now
        if self._place < len(self._pages):
            return None
        number, self._number = self._number, None
        return number

    def tick(self, now: float) -> int | None:
        if self.is_showing and now >= self._shown_at + reading_seconds(self._pages[self._place]):
            return self.skip(now)
        return None


def reading_seconds(page: Screen) -> float:
    words = (*page.heading, *(row.text for row in page.rows if isinstance(row, Line | Banner)))
    dice = any(isinstance(row, DiceRow) for row in page.rows)
    return max(_SHORTEST_SECONDS, 1 + dice + sum(map(len, words)) / _LETTERS_A_SECOND)
