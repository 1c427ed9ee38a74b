"""One seat's keys and screen, and who has them."""

from collections.abc import Callable, Hashable
from random import Random

from firmware_host.inputs import PanelKind
from firmware_host.station.controls import Controls
from firmware_host.station.dialog import Dialog
from firmware_host.station.key_guard import KeyGuard
from firmware_host.station.nodes import Node
from firmware_host.station.reel import Reel
from rules.questions import Pick

_ALERT_SECONDS = 2.5


class Panel:
    def __init__(self, number: int, kind: PanelKind, chance: Random) -> None:
        self.number = number
        self.controls = Controls.of(kind)
        self.working = True
        self.reel = Reel()
        self.guard = KeyGuard()
        self._chance = chance
        self.give(None, 0)

    @property
    def is_reading(self) -> bool:
        """News waits while a menu is open or an answer is half given."""
        return bool(self.reel) and not self.menu and not (self.dialog and self.dialog.begun)

    def give(self, holder: str | None, now: float, passed: bool = False) -> None:
        """Nothing of the last holder's stays. A passed panel waits for the new one to take it."""
        self.holder = holder
        self.being_passed = passed
        self.proven = holder is not None and not passed
        # Only what was locked since the panel came to its holder can be taken back.
        self.can_take_back = False
        self.asked_at = self.touched_at = now
        self.topic: Hashable = None
        self.dialog: Dialog | None = None
        self.menu: Dialog | None = None
        self.reel.forget_last_page()
        self.clear_alert()

    def ask(self, topic: Hashable, root: Callable[[], Node] | None, now: float) -> None:
        """Keeps half-given answers for as long as the topic stays the same."""
        if topic != self.topic:
            self.topic, self.dialog = topic, None
            self.asked_at = self.touched_at = now
            if self.menu and isinstance(self.menu.node(), Pick) and not self.menu.begun:
                self.menu = None
        if root is None:
            self.dialog = None
        elif self.dialog:
            self.dialog.root = root
        else:
            self.dialog = Dialog(root, self.controls, self._chance)

    def open_menu(self, root: Callable[[], Node]) -> None:
        """A menu lies over whatever the panel is asking."""
        self.menu = Dialog(root, self.controls, self._chance)

    def flash(self, alert: str, now: float) -> None:
        self._alert, self._alert_ends = alert, now + _ALERT_SECONDS

    def clear_alert(self) -> None:
        self._alert, self._alert_ends = "", 0.0

    def alert(self, now: float) -> str:
        return self._alert if now < self._alert_ends else ""
