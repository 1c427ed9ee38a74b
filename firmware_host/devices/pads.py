"""Gives each seat its USB pad, and finds a scanner among the other keyboards."""

from collections import deque
from collections.abc import Callable, Collection

from firmware_host.devices.asking import Asking
from firmware_host.devices.input_devices import Identity, Stroke
from firmware_host.devices.keyboards import Keyboard, Keyboards
from firmware_host.devices.pad import PAIRING_KEYS
from firmware_host.devices.pairings import Pairings
from firmware_host.devices.presence import next_round
from firmware_host.devices.station_file import FEWEST_SEATS, StationFile
from firmware_host.devices.wiring import Wiring
from firmware_host.inputs import NOWHERE, BackHeld, Fit, Fitting, Input, KeyPress, Scan

OPEN_SECONDS = 120.0
EAGER_LOOK_SECONDS = 0.2


class Pads:
    """Poll it when the bell rings, and when it is `due`. Only `open` is for other threads.

    A new seat, or a pad of a new make, is taken only while the set-up is open: until there are
    two seats, when a GM opens it, and for a while after each pad that is paired then.
    """

    def __init__(self, layout: StationFile, wiring: Wiring, report: Callable[[Input], None]):
        self.due = self._look_at = self._open_until = float("-inf")
        self.pairings = Pairings.kept_in(wiring.pairings)
        self.pairings.pads = {n: p for n, p in self.pairings.pads.items() if n in layout.pad_seats}
        self.keyboards = Keyboards(wiring)
        self.is_open = False
        self._places = layout.pad_seats
        self._is_listed = not layout.plug_together  # Then each place is a seat, paired or not.
        self._screens: dict[int, Fit] = dict.fromkeys(self._places, Fit.READY)
        self._wiring = wiring
        self._report = report
        self._seated: dict[int, Keyboard] = {}
        self._fittings = {NOWHERE: Fitting(NOWHERE, Fit.EMPTY)}
        self._asking = Asking()
        self._holding: set[int] = set()
        self._orders: deque[bool] = deque()

    def open(self, afresh: bool) -> None:
        self._orders.append(afresh)
        self._wiring.bell.ring()

    def note_screens(self, screens: dict[int, Fit]) -> None:
        """Each place's screen is READY, or else the place is EMPTY, DOUBLED or OVERHEARD."""
        if screens != self._screens:
            self._screens, self.due = screens, float("-inf")

    def has_a_scanner(self) -> bool:
        """Until it has scanned, it may be any unused keyboard that is not a seat's missing pad."""
        pairings = self.pairings
        if pairings.scanner and not pairings.is_a_pads_model(pairings.scanner.model):
            return self._has_the_known_scanner()
        unused = [k for k in self._unseated() if not (k.was_pressed or k.is_no_scanner)]
        alike = sum(pairings.is_a_pads_model(each.identity.model) for each in unused)
        is_unlike = alike < len(unused) and not pairings.scanner
        return is_unlike or alike > len(self._without_a_pad()) or self._has_the_known_scanner()

    def note_a_serial_scanner(self) -> None:
        """No keyboard that is there beside it can then hide its loss."""
        for keyboard in self.keyboards.by_port.values():
            keyboard.is_no_scanner = True

    def poll(self, now: float) -> list[int]:
        """Gives the seats at which a key was pressed."""
        while self._orders:
            self._open(self._orders.popleft(), now)
        self.is_open = now < self._open_until or self._is_unfinished()
        pressed = []
        # What has gone is noted before what has come, which may be in the same port.
        for keyboard in list(self.keyboards.by_port.values()):
            seat = next((n for n, each in self._seated.items() if each is keyboard), None)
            try:
                strokes = keyboard.strokes()
            except OSError:
                self._lose(keyboard, seat)
                continue
            if seat is None:
                self._hear_another(keyboard, strokes, now)
                continue
            for key in keyboard.keys.presses(strokes, now):
                if key not in PAIRING_KEYS and self._screens[seat] is Fit.READY:
                    self._report(KeyPress(seat, key))
                    pressed.append(seat)
        if now >= self._look_at:
            self._look(now)
        self._tell(now)
        keyboards = self.keyboards.by_port.values()
        self.due = min([self._look_at, *(min(k.due, k.keys.due(now)) for k in keyboards)])
        return pressed

    def close(self) -> None:
        self.keyboards.close()

    def _is_unfinished(self) -> bool:
        return len(self.pairings.pads) < (len(self._places) if self._is_listed else FEWEST_SEATS)

    def _open(self, afresh: bool, now: float) -> None:
        self._open_until = now + OPEN_SECONDS
        if afresh:
            self._seated, self.pairings.pads = {}, {}
            self._keep()

    def _keep(self) -> None:
        self.pairings.keep_in(self._wiring.pairings)

    def _unseated(self) -> list[Keyboard]:
        keyboards = self.keyboards.by_port.values()
        return [each for each in keyboards if each.can_type and each not in self._seated.values()]

    def _has_the_known_scanner(self) -> bool:
        return any(self.pairings.is_the_scanner(each.identity) for each in self._unseated())

    def _without_a_pad(self) -> Collection[int]:
        return self.pairings.pads.keys() - self._seated.keys()

    def _look(self, now: float) -> None:
        for keyboard in self.keyboards.look():
            for seat in self._without_a_pad():
                if self.pairings.pads[seat] == keyboard.identity:
                    self._seated[seat] = keyboard
        self._look_at = now + EAGER_LOOK_SECONDS if self._without_a_pad() else next_round(now)

    def _lose(self, keyboard: Keyboard, seat: int | None) -> None:
        self.keyboards.drop(keyboard)
        self._look_at = float("-inf")
        if seat is not None:
            del self._seated[seat]
        # With two out at once, either may come back in the other's port.
        if len(out := self._without_a_pad()) > 1 or (
            out and seat is None and self.pairings.is_a_pads_model(keyboard.identity.model)
        ):
            pads = self.pairings.pads
            if unsure := {n: Identity("", pads[n].model) for n in out if pads[n].port}:
                pads |= unsure
                self._keep()

    def _hear_another(self, keyboard: Keyboard, strokes: list[Stroke], now: float) -> None:
        is_known = self.pairings.is_the_scanner(keyboard.identity)
        for text in keyboard.scans(strokes, now, is_known):
            if not (is_known or self._has_the_known_scanner()):
                self.pairings.scanner = keyboard.identity
                self._keep()
            self._report(Scan(text))
        if (key := keyboard.lone_key(strokes, now)) and self._may_pair(keyboard):
            for seat, asked in self._asking.keys.items():
                if asked == key and seat not in self._seated:
                    self._pair(seat, keyboard, now)

    def _may_pair(self, keyboard: Keyboard) -> bool:
        is_familiar = self.is_open or self.pairings.is_a_pads_model(keyboard.identity.model)
        return is_familiar and not keyboard.has_letters

    def _pair(self, seat: int, keyboard: Keyboard, now: float) -> None:
        pads = self.pairings.pads
        if self.is_open:
            self._open_until = now + OPEN_SECONDS
        if self.pairings.scanner == keyboard.identity:
            self.pairings.scanner = None
        self._seated[seat], pads[seat] = keyboard, keyboard.identity
        self._keep()

    def _fit(self, seat: int, now: float) -> Fit:
        screen, is_a_seat = self._screens[seat], self._is_listed or seat in self.pairings.pads
        if screen in (Fit.DOUBLED, Fit.OVERHEARD) or (screen is Fit.EMPTY and not is_a_seat):
            return screen
        if keyboard := self._seated.get(seat):
            return Fit.STUCK if keyboard.keys.is_stuck(now) else Fit.READY
        if not (is_a_seat or self.is_open):
            return Fit.SPARE
        spare = [k for k in self._unseated() if k.identity != self.pairings.scanner]
        if screen is Fit.READY and any(map(self._may_pair, spare)):
            return Fit.ASKING
        if any(each.was_pressed and not self._may_pair(each) for each in spare):
            return Fit.OTHER_PAD
        return Fit.NO_PAD

    def _tell(self, now: float) -> None:
        fits = {seat: self._fit(seat, now) for seat in self._places}
        self._asking.follow([seat for seat, fit in fits.items() if fit is Fit.ASKING], now)
        is_extra = not self._asking.keys and any(
            each.was_pressed and self.pairings.is_a_pads_model(each.identity.model)
            for each in self._unseated()
        )
        fits[NOWHERE] = Fit.EXTRA_PAD if is_extra and not self._without_a_pad() else Fit.EMPTY
        for seat, fit in fits.items():
            keyboard = self._seated.get(seat)
            is_held = keyboard is not None and keyboard.keys.holds_back(now)
            if is_held != (seat in self._holding):
                self._holding ^= {seat}
                self._report(BackHeld(seat, is_held))
            fitting = Fitting(seat, fit, self._asking.keys.get(seat, ""))
            if fitting != self._fittings.get(seat):
                self._fittings[seat] = fitting
                self._report(fitting)
