"""All of a station's panels and its table screen."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from firmware_host.inputs import TABLE, BackHeld, Fitting, Health, Input, KeyPress, PanelKind, Scan
from firmware_host.table.views import Seats
from firmware_host.ui.panel.keys import Controls, meaning
from firmware_host.ui.panel.panel import Panel
from firmware_host.ui.panel.screen import Screen
from firmware_host.ui.panel.setting_up import as_fitted
from firmware_host.ui.panel.table_screen import TableScreen
from rules.text import Catalogue


class Panels:
    """After a key, call `refresh` before the next: a key answers what was last shown."""

    def __init__(
        self,
        seats: Seats,
        kinds: Sequence[PanelKind],
        clock: Callable[[], float],
        new_chance: Callable[[], Random],
        catalogue: Catalogue | None = None,
    ) -> None:
        self._seats = seats
        self._clock = clock
        self._controls = Controls(False, catalogue)
        self.fittings: dict[int, Fitting] = {}
        # A generator each, so that what one panel draws never changes what another shows.
        self._panels = {
            n: Panel(seats, n, kind, new_chance(), catalogue) for n, kind in enumerate(kinds, 1)
        }
        self._screens: dict[int, TableScreen | Panel] = {
            TABLE: TableScreen(seats, catalogue),
            **self._panels,
        }

    def handle(self, happened: Input) -> None:
        match happened:
            case KeyPress(seat, key):
                self._panels[seat].press(key, self._clock())
            case BackHeld(seat, is_held):
                self._panels[seat].hold_back(is_held)
            case Scan(text):
                self._seats.scan(text)
            case Health():
                self._seats.part_changed(happened)
            case Fitting(place):
                self.fittings[place] = happened
                self._seats.part_changed(happened)

    def steady_at(self, seat: int, key: str) -> float:
        """When a person who had read that panel could first mean that key."""
        return self._panels[seat].guard.steady_at(meaning(key))

    def refresh(self) -> dict[int, Screen]:
        """Lets time pass, here and at the table, and gives what each place should show."""
        now = self._clock()
        for each in self._screens.values():
            each.tick(now)
        self._seats.tick()
        return {
            place: as_fitted(
                each.screen,
                partial(self._directions_at, place),
                self.fittings.get(place),
                self._controls,
                now,
            )
            for place, each in self._screens.items()
        }

    def _directions_at(self, place: int) -> str:
        return self._seats.view(place).alert
