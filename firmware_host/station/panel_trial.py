"""The test of screens and keys: every pixel lit, then a frame and the keys as they are pressed."""

from collections.abc import Mapping

from firmware_host.inputs import LEGENDS, TABLE, PanelKind
from firmware_host.views.view import Pattern, View

LIT_SECONDS = 3
IDLE_SECONDS = 30


class PanelTrial:
    """It has the table screen and the seats in `kinds`, until someone ends it or all walk off."""

    def __init__(self, kinds: Mapping[int, PanelKind], now: float) -> None:
        self.seats = dict(kinds)
        self._began = self._touched_at = now
        self._pressed: dict[int, list[str]] = {seat: [] for seat in kinds}

    def is_over(self, now: float) -> bool:
        return not self.seats or now - self._touched_at >= IDLE_SECONDS

    def press(self, seat: int, key: str, now: float) -> None:
        """The back key has to be tested too, so it takes two in a row to end."""
        pressed = self._pressed[seat]
        if key in ("*", "back") and pressed[-1:] == [key]:
            self.seats.clear()
        self._pressed[seat] = [*(each for each in pressed if each != key), key]
        self._touched_at = now

    def views(self, now: float) -> dict[int, View]:
        lit = now - self._began < LIT_SECONDS
        views = {TABLE: View("Table screen", pattern=Pattern(lit))}
        for seat, kind in self.seats.items():
            pressed = tuple(self._pressed[seat])
            card = Pattern(lit and not pressed, LEGENDS[kind], pressed)
            views[seat] = View(f"Panel {seat}", pattern=card)
        return views
