"""Keeps a key that was meant for one screen from answering the next."""

from firmware_host.station.controls import Command, Press
from firmware_host.views.view import Choices, Field, View
from rules.scene import Refused

REACTION_SECONDS = 0.6


class KeyGuard:
    """When something other than the panel's own key changes what a key picks, that key rests."""

    def __init__(self) -> None:
        self.steady_at = float("-inf")
        self._picks: dict[Press, tuple[str, str]] = {}
        self._resting: set[Press] = set()
        self._just_pressed = False

    def note(self, view: View, now: float) -> None:
        picks = _picks(view)
        changed = {key for key, pick in picks.items() if pick != self._picks.get(key)}
        if changed and not self._just_pressed:
            self._resting = changed | (self._resting if now < self.steady_at else set())
            self.steady_at = now + REACTION_SECONDS
        self._picks, self._just_pressed = picks, False

    def check(self, press: Press, now: float) -> None:
        if now < self.steady_at and press in self._resting:
            raise Refused("The screen just changed")
        self._just_pressed, self.steady_at = True, float("-inf")


def _picks(view: View) -> dict[Press, tuple[str, str]]:
    picks: dict[Press, tuple[str, str]] = {}
    for row in view.rows:
        if isinstance(row, Field) and row.wheel:
            picks[Command.OK] = view.title, row.wheel
        for cell in row.cells if isinstance(row, Choices) else ():
            if not cell.continued and (cell.key or cell.selected):
                picks[int(cell.key) if cell.key else Command.OK] = view.title, cell.label
    return picks
