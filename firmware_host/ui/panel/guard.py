"""Keeps a key that was meant for one screen from answering the next."""

from collections.abc import Mapping

from firmware_host.ui.panel.keys import Press

REACTION_SECONDS = 0.6
DOUBLE_TAP_SECONDS = 0.3


class KeyGuard:
    """A key rests when something else has changed its meaning, or it has just given an answer."""

    def __init__(self) -> None:
        self._meanings: Mapping[Press, object] = {}
        self._rests_until: dict[Press, float] = {}
        self._just_pressed = False

    def note(self, meanings: Mapping[Press, object], now: float) -> None:
        if not self._just_pressed:
            changed = (key for key, each in meanings.items() if each != self._meanings.get(key))
            self._rests_until |= dict.fromkeys(changed, now + REACTION_SECONDS)
        self._meanings, self._just_pressed = meanings, False

    def steady_at(self, press: Press) -> float:
        return self._rests_until.get(press, float("-inf"))

    def lets_through(self, press: Press, now: float) -> bool:
        if now < self.steady_at(press):
            return False
        self._just_pressed, self._rests_until = True, {}
        return True

    def has_answered(self, press: Press, now: float) -> None:
        self._rests_until[press] = now + DOUBLE_TAP_SECONDS
