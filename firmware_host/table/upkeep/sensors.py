"""The Pi's supply voltage and temperature, from files that any user may read."""

import logging
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

# The kernel asks the firmware every two seconds, and its alarm stands for that long.
_WATCH_SECONDS = 1.0
_SEARCH_SECONDS = 10.0
# The unit makes this file if the kernel's log has an alarm from before this start.
EARLIER_ALARM = "run/standoff/under-voltage"

log = logging.getLogger(__name__)


class Power(Enum):
    UNKNOWN = auto()
    GOOD = auto()
    WAS_LOW = auto()
    LOW = auto()


class Sensors:
    """`root` is the top of the file system. Another machine than a Pi has no such readings."""

    def __init__(self, root: Path = Path("/")) -> None:
        self.is_low = False
        self._root = root
        self._alarm: Path | None = None
        self._was_low = False
        self._watch_at = float("-inf")

    def watch(self, now: float) -> None:
        """Call it often. The kernel keeps no note of an alarm that has passed."""
        if now < self._watch_at:
            return
        # Its driver may load after the station has started.
        self._alarm = self._alarm or self._find_alarm()
        self._watch_at = now + (_WATCH_SECONDS if self._alarm else _SEARCH_SECONDS)
        is_low = self._alarm is not None and _read(self._alarm) == "1"
        if is_low and not self._was_low:
            log.warning("The supply voltage is low")
            self._was_low = True
        self.is_low = is_low

    def power(self) -> Power:
        if self.is_low:
            return Power.LOW
        with suppress(OSError):  # At a terminal, the unit's folder is another user's.
            self._was_low = self._was_low or (self._root / EARLIER_ALARM).exists()
        return Power.WAS_LOW if self._was_low else Power.GOOD if self._alarm else Power.UNKNOWN

    def celsius(self) -> int | None:
        with suppress(ValueError):
            return round(int(_read(self._root / "sys/class/thermal/thermal_zone0/temp")) / 1000)
        return None

    def _find_alarm(self) -> Path | None:
        """Its number differs between models."""
        names = self._root.glob("sys/class/hwmon/hwmon*/name")
        return next((n.with_name("in0_lcrit_alarm") for n in names if _read(n) == "rpi_volt"), None)


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("ascii", "replace").strip()
    return ""
