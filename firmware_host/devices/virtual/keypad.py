"""A panel as copper: contacts that bounce, and that join lines with no diodes, so keys ghost."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random

from msgspec import Struct

from firmware_host.devices.station_file import Seat
from firmware_host.inputs import LEGENDS

GROUND = -1
BOUNCE_SECONDS = 0.005
TAP_SECONDS = 0.06
LIFT_SECONDS = 0.04
LONGEST_STEP_SECONDS = 0.012


class _Touch(Struct):
    key: str
    since: float
    until: float


class VirtualKeypad:
    """Call `tap`, `hold` and `release` from any thread.

    Faults to set: `cut_lines` (loose wires) and `grounded_lines`, by pin number.
    """

    def __init__(self, seat: Seat, clock: Callable[[], float], random: Random) -> None:
        self.plugged = True
        self.lines = frozenset(seat.lines)
        self.cut_lines: set[int] = set()
        self.grounded_lines: set[int] = set()
        self._clock = clock
        self._random = random
        self._contacts = {
            key: (row, column)
            for row, keys in zip(seat.rows or (GROUND,), LEGENDS[seat.kind], strict=True)
            for column, key in zip(seat.columns, keys, strict=True)
        }
        self._touches: list[_Touch] = []
        self._taps: deque[str] = deque()
        self._tap_age: float | None = None
        self._not_before = 0.0
        self._read_at = 0.0

    @property
    def touched(self) -> bool:
        return bool(self._taps or self._touches or self.grounded_lines)

    @property
    def tapping(self) -> bool:
        return bool(self._taps)

    def tap(self, key: str, not_before: float) -> None:
        self._not_before = not_before
        self._taps.append(self._known(key))

    def drop_taps(self) -> None:
        self._taps, self._tap_age = deque(), None

    def hold(self, key: str, since: float, until: float) -> None:
        self._touches.append(_Touch(self._known(key), since, until))

    def release(self, key: str) -> None:
        for touch in tuple(self._touches):
            if touch.key == key:
                touch.until = min(touch.until, self._clock())

    def low_lines(self, driven_low: Iterable[int]) -> set[int]:
        """Every line that closed contacts join, by any path, to ground or to a line driven low."""
        low = {GROUND, *driven_low, *self.grounded_lines}
        joined = [self._contacts[key] for key in self._closed_keys()] if self.plugged else []
        for _ in joined:
            for pair in joined:
                if not low.isdisjoint(pair) and self.cut_lines.isdisjoint(pair):
                    low.update(pair)
        return low

    def _known(self, key: str) -> str:
        if key not in self._contacts:
            raise ValueError(f"this panel's keys are {' '.join(self._contacts)}")
        return key

    def _closed_keys(self) -> list[str]:
        now = self._clock()
        closed = self._tapped_key(now)
        for touch in tuple(self._touches):
            if now > touch.until + BOUNCE_SECONDS:
                self._touches.remove(touch)
            elif self._is_closed(now - touch.since, touch.until - touch.since):
                closed.append(touch.key)
        return closed

    def _tapped_key(self, now: float) -> list[str]:
        """A tap ages only while it is read, so that no pause or jump of the clock loses it."""
        taps, age = self._taps, self._tap_age
        if not taps:
            return []
        step = min(now - self._read_at, LONGEST_STEP_SECONDS)
        self._read_at = now
        if age is None and now < self._not_before:
            return []
        if age is None:
            self._tap_age = -self._random.uniform(0.001, 0.01)
            return []
        self._tap_age = age = age + step
        if age >= TAP_SECONDS + LIFT_SECONDS:
            taps.popleft()
            self._tap_age = None
            return []
        return [taps[0]] if self._is_closed(age, TAP_SECONDS) else []

    def _is_closed(self, age: float, length: float) -> bool:
        if 0 <= age < BOUNCE_SECONDS or length <= age < length + BOUNCE_SECONDS:
            return self._random.random() < 0.5
        return 0 <= age < length
