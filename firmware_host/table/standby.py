"""The screens and keys of a station with no event to run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from firmware_host.inputs import TABLE, Health, Input, KeyPress, PanelKind, Scan
from firmware_host.station.controls import meaning
from firmware_host.station.nodes import Deed, Node, Reading, deed, entry, menu, notice
from firmware_host.station.panel import Panel
from firmware_host.station.panel_trial import PanelTrial
from firmware_host.station.timeouts import IDLE_SECONDS
from firmware_host.table.menus.upkeep import health_node, pack_node
from firmware_host.table.upkeep.health import Check, Parts
from firmware_host.table.upkeep.offers import Offer
from firmware_host.table.upkeep.waiting import BADGE_FIRST, Waiting
from firmware_host.views.pages import beat_pages, small_lines
from firmware_host.views.view import BODY_LINES, View
from rules.scene import Beat, Refused


class Standby:
    """Like a Station: inputs go in, and `refresh` gives a view for each screen."""

    def __init__(
        self, waiting: Waiting, panels: Sequence[PanelKind], clock: Callable[[], float]
    ) -> None:
        self.console_address: Callable[[], str] = lambda: ""
        self._waiting = waiting
        self._clock = clock
        self._kinds = dict(enumerate(panels, 1))
        self._panels = [Panel(seat, kind, Random()) for seat, kind in self._kinds.items()]
        self._parts = Parts()
        self._trial: PanelTrial | None = None

    def health(self) -> list[Check]:
        return [*self._parts.checks(), *self._waiting.upkeep.checks()]

    def handle(self, happened: Input) -> None:
        now = self._clock()
        match happened:
            case KeyPress(seat, key) if self._trial:
                self._trial.press(seat, key, now)
            case KeyPress(seat, key) if not self._waiting.upkeep.accepted:
                try:
                    self._press(self._panels[seat - 1], key, now)
                except Refused as refusal:
                    self._panels[seat - 1].flash(str(refusal), now)
            case Scan(text):
                answer = "GM's badge seen" if self._waiting.scanned(text) else "The scanner works"
                for panel in self._panels:
                    panel.flash(answer, now)
            case Health():
                self._parts.note(happened)

    def refresh(self) -> dict[int, View]:
        now = self._clock()
        if offer := self._waiting.upkeep.accepted:
            loading = Beat(offer.name, ("Keep the power on.",), "Loading")
            return dict.fromkeys((TABLE, *self._kinds), beat_pages(loading)[0])
        if self._trial and not self._trial.is_over(now):
            return self._trial.views(now)
        self._trial = None
        search, idle = self._waiting.search, self._idle_view()
        views = {TABLE: self._table_view() if search else idle}
        for panel in self._panels:
            if now - panel.touched_at >= IDLE_SECONDS:
                panel.menu = None
            panel.ask(search, self._about_the_stick if search else None, now)
            dialog = panel.menu or panel.dialog
            view = (
                dialog.view("close") if dialog else replace(idle, hint=panel.controls.hint("menu"))
            )
            panel.guard.note(view, now)
            views[panel.number] = replace(view, alert=panel.alert(now) or view.alert)
        return views

    def _idle_view(self) -> View:
        if self._waiting.is_empty:
            title, advice = "No event yet", "Put in a USB stick with the event's .pack file"
        else:
            title, advice = "Cannot read the event", "GM: put in a USB stick with its .pack file"
        address = self.console_address()
        lines = [f"{advice}, or send it at", address] if address else [f"{advice}."]
        if fault := next((each for each in self.health() if each.cure), None):
            lines.append(f"{fault.name}: {fault.state}")
        return View(title, tuple(small_lines(lines, most=BODY_LINES)))

    def _table_view(self) -> View:
        node = self._about_the_stick()
        beat = node.beats[0] if isinstance(node, Reading) else Beat(node.title, ("See a panel.",))
        return beat_pages(beat)[0]

    def _about_the_stick(self) -> Node:
        waiting = self._waiting
        if (search := waiting.search) is None:  # The console has just sent another pack.
            return notice("Loading")
        if isinstance(offer := search.outcome, Offer) and waiting.needs_badge(offer):
            return notice("A different event", offer.name, BADGE_FIRST)
        return pack_node(search, waiting.choose, waiting.accept, waiting.dismiss)

    def _press(self, panel: Panel, key: str, now: float) -> None:
        panel.touched_at = now
        panel.guard.check(meaning(key), now)
        panel.clear_alert()
        if not (dialog := panel.menu or panel.dialog):
            panel.open_menu(partial(self._menu, panel))
        elif outcome := dialog.press(meaning(key)):
            if isinstance(outcome, Deed):
                outcome.carry_out()
            elif dialog is panel.dialog:
                self._waiting.dismiss()
            panel.menu = None

    def _menu(self, panel: Panel) -> Node:
        options = [
            entry("Health", lambda: health_node(self.health())),
            deed("Test screens, keys", self._try_panels),
            deed("Load a pack", self._waiting.search_again),
        ]
        return menu(f"Panel {panel.number}", options)

    def _try_panels(self) -> None:
        self._trial = PanelTrial(self._kinds, self._clock())
