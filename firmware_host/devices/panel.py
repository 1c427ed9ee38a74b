"""One seat's keys: from polled levels to presses, without bounce or ghosts."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from firmware_host.devices.key_lines import KeyLines
from firmware_host.devices.presence import RETRY_SECONDS, Presence
from firmware_host.devices.station_file import Seat
from firmware_host.inputs import LEGENDS, Input, KeyPress, Part

# A press counts at its second sighting, which rules out a spike. It is the wait after a release
# that rules out bounce, and no player feels that one.
PRESS_SECONDS = 0.005
RELEASE_SECONDS = 0.025
RESCAN_SECONDS = 0.025

REPEATING_KEYS = ("up", "down")
REPEAT_AFTER_SECONDS = 0.45
REPEAT_EVERY_SECONDS = 0.12
STUCK_AFTER_SECONDS = 10.0


@dataclass
class _Contact:
    closed_at: float
    last_closed: float
    counted: bool = False
    seen_open: bool = False
    repeat_at: float = float("inf")


class Panel:
    def __init__(
        self, place: int, seat: Seat, lines: KeyLines, report: Callable[[Input], None]
    ) -> None:
        self.place = place
        self.presence = Presence(Part.KEYS, place, report)
        self._report = report
        self._lines = lines
        self._legend = LEGENDS[seat.kind]
        self._rows = tuple(range(len(seat.rows)))
        self._contacts: dict[str, _Contact] = {}
        self._just_connected = True
        self._retry_at = 0.0
        self._scanned_columns: list[int] = []
        self._scanned_keys: list[str] = []
        self._rescan_at = 0.0

    @property
    def is_judging(self) -> bool:
        """A key has been seen once, and needs a second look."""
        return bool(self._contacts) and not all(each.counted for each in self._contacts.values())

    def poll(self, now: float) -> bool:
        """Reports any new presses, and says whether there was one."""
        if self.presence.missing and now < self._retry_at:
            return False
        try:
            closed = self._closed_keys(now)
        except OSError:
            self.presence.failed()
            self._just_connected |= self.presence.missing
            self._retry_at = now + RETRY_SECONDS
            return False
        if self.presence.failures:
            self.presence.answered()
        if self._just_connected:
            # A key that is down from the start is stuck or leant on, and must not answer a prompt.
            self._contacts = {key: _Contact(now, now, counted=True) for key in closed}
            self._just_connected = False
        return bool(closed or self._contacts) and self._debounce(closed, now)

    def release(self) -> None:
        self._lines.low_columns(())

    def _closed_keys(self, now: float) -> list[str]:
        columns = self._lines.low_columns(self._rows)
        if not columns:
            self._scanned_keys = []
            return []
        if not self._rows:
            return [self._legend[0][column] for column in columns]
        # A scan takes five times the bus time of a glance, so a lone key is not scanned each time.
        # Several keys are: one that bounces in mid-scan can hide a ghost's rectangle.
        lone_key = len(self._scanned_keys) == 1 and columns == self._scanned_columns
        if not lone_key or now >= self._rescan_at:
            self._scanned_keys = self._scan()
            self._scanned_columns, self._rescan_at = columns, now + RESCAN_SECONDS
        return self._scanned_keys

    def _scan(self) -> list[str]:
        rows = [self._lines.low_columns((row,)) for row in self._rows]
        keys = [self._legend[row][column] for row in self._rows for column in rows[row]]
        if len(keys) > 3 and any(len({*a} & {*b}) > 1 for a, b in combinations(rows, 2)):
            # Three corners of a rectangle look like all four, so believe nothing new.
            return [key for key in keys if key in self._contacts and self._contacts[key].counted]
        return keys

    def _debounce(self, closed: list[str], now: float) -> bool:
        for key, contact in list(self._contacts.items()):
            if key not in closed:
                released = contact.seen_open and now - contact.last_closed >= RELEASE_SECONDS
                contact.seen_open = True
                if released or not contact.counted:
                    del self._contacts[key]
        pressed = [key for key in closed if self._counts(key, now)]
        for key in pressed:
            self._report(KeyPress(self.place, key))
        return bool(pressed)

    def _counts(self, key: str, now: float) -> bool:
        contact = self._contacts.setdefault(key, _Contact(now, now))
        contact.last_closed, contact.seen_open = now, False
        held = now - contact.closed_at
        if not contact.counted and held >= PRESS_SECONDS:
            contact.counted = True
            if key in REPEATING_KEYS:
                contact.repeat_at = now + REPEAT_AFTER_SECONDS
            return True
        if now >= contact.repeat_at and held < STUCK_AFTER_SECONDS:
            contact.repeat_at = now + REPEAT_EVERY_SECONDS
            return True
        return False
