"""Everything on USB that has keys. All of it is grabbed, whether it is the station's or not."""

from contextlib import suppress

from firmware_host.devices.framing import GARBLED, SILENCE_SECONDS, Framing
from firmware_host.devices.input_devices import (
    DOWN,
    EVERY_KEY,
    UP,
    Identity,
    InputDevice,
    Stroke,
    strokes_in,
)
from firmware_host.devices.keystrokes import MODIFIERS, Typist
from firmware_host.devices.pad import PadKeys
from firmware_host.devices.wiring import Wiring

# This many characters with no pause are a scanner's work. The shortest printed code has twelve.
SHORTEST_PROOF = 10
# Fingers that drum so fast keep one key down this long, and into the next. No scanner does.
FINGER_SECONDS = 0.025
_LETTERS = frozenset((*range(16, 26), *range(30, 39), *range(44, 51)))


class Keyboard:
    """All the input devices of one plug. Nothing but its use tells a pad from a scanner."""

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.devices: dict[str, InputDevice] = {}
        self.keys = PadKeys()
        self.has_letters = self.was_pressed = self.is_no_scanner = False
        self._is_drummed = False
        self._down_at: dict[int, float] = {}
        self._typist = Typist()
        self._framing = Framing()
        self._lone_key = ""
        self._quiet_at = float("-inf")

    @property
    def can_type(self) -> bool:
        return any(device.can_type for device in self.devices.values())

    @property
    def due(self) -> float:
        """When silence will have ended a scan, or shown a key to be a lone one."""
        return min(self._framing.due, self._quiet_at if self._lone_key else float("inf"))

    def strokes(self) -> list[Stroke]:
        """Raises OSError once it has been pulled."""
        return [each for d in self.devices.values() for each in strokes_in(d.stream.read())]

    def scans(self, strokes: list[Stroke], now: float, is_known: bool) -> list[str]:
        """Until it `is_known` for a scanner, only what no hand could have typed is a scan."""
        texts = self._framing.feed(self._typist.typed(strokes), now)
        if is_known:
            return [text for text in texts if text[1:] or text == GARBLED]
        self._watch_for_fingers(strokes)
        return [text for text in texts if len(text) >= SHORTEST_PROOF and not self._is_drummed]

    def lone_key(self, strokes: list[Stroke], now: float) -> str:
        """A key with a pause before and after it, which no scan holds."""
        self.has_letters |= any(each.code in _LETTERS for each in strokes)
        if keys := self.keys.presses(strokes, now):
            self._lone_key = keys[0] if len(keys) == 1 and now >= self._quiet_at else ""
        if keys or any(each.value == DOWN and each.code in _LETTERS for each in strokes):
            self._quiet_at = now + SILENCE_SECONDS
        if now < self._quiet_at:
            return ""
        key, self._lone_key = self._lone_key, ""
        self.was_pressed |= bool(key)
        return key

    def close(self) -> None:
        for device in self.devices.values():
            with suppress(OSError):
                device.stream.close()

    def _watch_for_fingers(self, strokes: list[Stroke]) -> None:
        for each in strokes:
            if each.code == EVERY_KEY:
                self._down_at.clear()
            elif each.value == UP:
                self._down_at.pop(each.code, None)
            elif each.value == DOWN and each.code not in MODIFIERS:
                earliest = min(self._down_at.values(), default=each.at)
                self._is_drummed |= each.at - earliest >= FINGER_SECONDS
                self._down_at[each.code] = each.at


class Keyboards:
    """`refusal` says why a device could not be taken, when last looked for."""

    def __init__(self, wiring: Wiring) -> None:
        self.by_port: dict[str, Keyboard] = {}
        self.refusal: OSError | None = None
        self._wiring = wiring
        self._seen: set[str] = set()

    def look(self) -> list[Keyboard]:
        """Takes what has been plugged in, and gives those plugs that are new."""
        new, paths, self.refusal = [], set(self._wiring.list_inputs()), None
        self._seen &= paths
        for path in sorted(paths - self._seen):
            try:
                device = self._wiring.open_input(path)
            except OSError as error:  # udev may not yet have given it its group.
                self.refusal = error
                continue
            self._seen.add(path)
            if device:
                port = device.identity.port
                if port not in self.by_port:
                    new.append(self.by_port.setdefault(port, Keyboard(device.identity)))
                self.by_port[port].devices[path] = device
        return new

    def drop(self, keyboard: Keyboard) -> None:
        keyboard.close()
        self._seen -= keyboard.devices.keys()
        del self.by_port[keyboard.identity.port]

    def close(self) -> None:
        for keyboard in list(self.by_port.values()):
            self.drop(keyboard)
