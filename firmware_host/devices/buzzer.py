"""An active buzzer on one pin. Everyone hears it, so it marks only what everyone may know."""

from enum import Enum

from firmware_host.devices.wiring import Pin


class Sound(Enum):
    """Each is its beeps, as (start, end) in seconds."""

    SCANNED = ((0.0, 0.06),)
    REFUSED = ((0.0, 0.4),)
    RESULT = ((0.0, 0.06), (0.14, 0.2))


class Buzzer:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._on = False
        self._playing: tuple[Sound, float] | None = None
        pin.output_with_state(False)

    def play(self, sound: Sound, now: float) -> None:
        self._playing = (sound, now)

    def poll(self, now: float) -> None:
        if self._playing:
            sound, began = self._playing
            on = any(start <= now - began < end for start, end in sound.value)
            if on != self._on:
                self._pin.state = self._on = on

    def close(self) -> None:
        self._playing = None
        self._pin.state = self._on = False
