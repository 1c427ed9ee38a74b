"""What a key does, by what its panel is showing."""

from functools import partial

from firmware_host.station.agenda import Note
from firmware_host.station.controls import Command, Press
from firmware_host.station.desk import Desk, Services
from firmware_host.station.dialog import Exit
from firmware_host.station.menus.aside import aside_menu
from firmware_host.station.menus.sign_in import type_a_badge
from firmware_host.station.nodes import Deed
from firmware_host.station.panel import Panel
from rules.scene import Refused


def press_key(services: Services, panel: Panel, press: Press) -> None:
    """Raises Refused with the answer for this panel."""
    now = panel.touched_at = services.clock()
    panel.guard.check(press, now)
    panel.clear_alert()
    panel.reel.forget_last_page()
    if panel.menu:
        _in_menu(panel, press)
    elif panel.holder is None:
        if press is not Command.OK:
            raise Refused("Scan your badge first")
        panel.open_menu(partial(type_a_badge, services, panel))
    elif panel.holder in services.stage.absent:
        services.stage.absent.discard(panel.holder)
        panel.reel.clear()
        panel.being_passed = False
    elif panel.is_reading:
        if isinstance(press, int):
            # It may be the first digit of a bid, and the second alone would be another bid.
            raise Refused("Press # to move on")
        panel.reel.skip()
    elif panel.being_passed:
        key, name = panel.controls.take
        if press != key:
            raise Refused(f"Pass it on, then press {name}")
        panel.being_passed = False
    else:
        _in_dialog(Desk(services, services.room.visitors[panel.holder], panel), press)


def _in_menu(panel: Panel, press: Press) -> None:
    assert panel.menu is not None
    if outcome := panel.menu.press(press):
        panel.menu = None
    if isinstance(outcome, Deed):
        outcome.carry_out()


def _in_dialog(desk: Desk, press: Press) -> None:
    panel, services = desk.panel, desk.services
    if panel.dialog is None and press is not Command.BACK:
        raise Refused("Not your move yet")
    outcome = panel.dialog.press(press) if panel.dialog else Exit.BACKED_OUT
    is_note = isinstance(panel.topic, Note)
    if outcome and is_note:
        desk.visitor.inbox.popleft()
        panel.topic = None
    if isinstance(outcome, Deed):
        outcome.carry_out()
    elif outcome and not is_note:
        if services.stage.sessions_played_by(desk.visitor.id):
            panel.open_menu(partial(aside_menu, desk))
        else:
            services.room.leave(desk.visitor.id, services.clock())
