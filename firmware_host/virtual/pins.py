"""gpiozero's mock pins, with keypads wired to them."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from firmware_host.virtual.keypad import VirtualKeypad


class VirtualPin(MockPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any) -> None:
        self.bcm = int(info.name.removeprefix("GPIO"))
        self.keypad: VirtualKeypad | None = None
        self.low_on_keypad: set[int] = set()
        self.when_driven: Callable[[bool], None] | None = None
        super().__init__(factory, info)

    def _get_state(self) -> bool:
        if self.keypad and self.keypad.touched and self._function == "input":
            return self._state and self.bcm not in self.keypad.low_lines(self.low_on_keypad)
        return self._state

    def _set_state(self, value: bool) -> None:
        super()._set_state(value)
        if not value:
            self.low_on_keypad.add(self.bcm)
        elif self.low_on_keypad - {self.bcm}:
            raise RuntimeError(f"GPIO {self.bcm} is high: two keys would short it to a low row")
        if self.when_driven:
            self.when_driven(bool(value))

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        if value == "input":
            self.low_on_keypad.discard(self.bcm)

    def _change_state(self, value: bool) -> bool:
        # MockPin would log every change for ever.
        changed = self._state != value
        self._state: bool = value
        return changed


class VirtualPins:
    def __init__(self) -> None:
        self._factory = MockFactory(revision="902120", pin_class=VirtualPin)  # A Zero 2 W.
        self.pin: Callable[[int], VirtualPin] = cache(self._factory.pin)

    def connect(self, keypad: VirtualKeypad, numbers: tuple[int, ...]) -> None:
        driven_low: set[int] = set()
        for pin in map(self.pin, numbers):
            pin.keypad, pin.low_on_keypad = keypad, driven_low
