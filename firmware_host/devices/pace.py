"""How many bytes the bus carries in a given time, learnt from the traffic itself.

A Pi's I2C clock follows its core clock. Set to 100 kHz, it falls to 62.5 on an idle Pi 3 and to 40
on an idle Pi 4, and nothing tells a program so.
"""

from collections import deque

SLOWEST_SECONDS_A_BYTE = 9 / 40_000
FEWEST_BYTES, MOST_BYTES = 24, 136  # With their commands: sixteen columns, and a whole page.


class Pace:
    def __init__(self) -> None:
        # The median of a few, since a write can also wait for another thread or a jammed bus.
        self._seconds_a_byte = deque([SLOWEST_SECONDS_A_BYTE], maxlen=5)

    def note(self, count: int, seconds: float) -> None:
        if count >= FEWEST_BYTES:
            self._seconds_a_byte.append(seconds / count)

    def has_room(self, seconds: float) -> bool:
        return self._usual() * FEWEST_BYTES < seconds

    def bytes_in(self, seconds: float) -> int:
        """Never so few that the screens would starve."""
        if self._usual() * MOST_BYTES <= seconds:
            return MOST_BYTES
        return max(FEWEST_BYTES, int(seconds / self._usual()))

    def _usual(self) -> float:
        return sorted(self._seconds_a_byte)[len(self._seconds_a_byte) // 2]
