"""Asks for each key of a panel in turn."""

from collections.abc import Callable

from firmware_host.devices.doctor.lines import Contact, Lines
from firmware_host.devices.doctor.panel_wires import PanelWires
from firmware_host.devices.doctor.visit import Fault, Visit

FIRST_KEY_SECONDS = 30  # Time to get to the seat.
KEY_SECONDS = 6
SILENT_KEYS_TO_GIVE_UP = 9  # More than two loose rows would explain.


class KeyWalk:
    def __init__(self, visit: Visit, place: int, lines: Lines, show: Callable[[str], None]) -> None:
        self._visit = visit
        self._place = place
        self._lines = lines
        self._show = show
        self._resting: set[Contact] = set()
        seats = dict(enumerate(visit.layout.seats, 1))
        seat = seats.pop(place)
        others = {
            number: other.lines
            for number, other in seats.items()
            if not (seat.expander or other.expander)
        }
        self._wires = PanelWires(place, seat, others, lines.name)

    def check(self, press_keys: bool) -> None:
        try:
            self._resting = self._lines.contacts()
            faults = list(self._wires.at_rest(self._resting))
            if press_keys and not faults:
                faults = self._walk()
                self._show("Fault" if faults else "Keys OK")
        except OSError:
            problem = f"Seat {self._place} expander stopped answering."
            faults = [Fault(problem, "Look for a loose wire in the seat's cable.")]
        self._visit.report(*faults)
        if press_keys and not faults:
            self._visit.good(f"Seat {self._place}: all {len(self._wires.keys)} keys")

    def _walk(self) -> list[Fault]:
        self._visit.note("Press each key once, when asked. If one does nothing, wait.")
        heard: dict[str, Contact | None] = {}
        for key in self._wires.keys:
            heard[key] = self._press(key, KEY_SECONDS if heard else FIRST_KEY_SECONDS)
            if len(heard) == SILENT_KEYS_TO_GIVE_UP and not any(heard.values()):
                break
        if not any(heard.values()):
            return [self._wires.silent()]
        if doubtful := self._wires.doubtful(heard):
            self._visit.note("Once more, to be sure:")
            heard |= {key: self._press(key, KEY_SECONDS) for key in doubtful}
        return list(self._wires.faults(heard))

    def _press(self, key: str, seconds: float) -> Contact | None:
        self._visit.note(f"Seat {self._place}: press {key}")
        self._show(f"Press {key}")
        contacts = self._steady(seconds, count=1)
        if contacts:
            self._steady(KEY_SECONDS, count=0)
        return min(contacts, default=None)

    def _steady(self, seconds: float, count: int) -> set[Contact]:
        """Waits for this many contacts, the same in two polls running, since keys bounce."""
        before = None
        for _ in self._visit.polls(seconds):
            contacts = self._lines.contacts() - self._resting
            if contacts == before and len(contacts) == count:
                return contacts
            before = contacts
        return set()
