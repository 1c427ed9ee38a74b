"""The menu that a GM's badge opens."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.menus import gm_calls, gm_characters, gm_scenes, gm_station
from firmware_host.station.nodes import Node, QrCode, deed, entry, menu, notice
from firmware_host.views.pages import wrap


def gm_menu(desk: Desk) -> Node:
    options = [
        entry("Heal", partial(gm_characters.heal_menu, desk)),
        entry("Wound", partial(gm_characters.wound_menu, desk)),
        entry("Undo", partial(gm_scenes.undo_menu, desk)),
        entry("Overrule", partial(gm_scenes.overrule_menu, desk)),
        entry("Fights", partial(gm_scenes.scenes_menu, desk)),
        entry("Calls", partial(gm_calls.calls_menu, desk)),
        deed("Console", partial(_show_console, desk)),
        entry("Shut down", partial(_shut_down_menu, desk)),
        entry("Station", partial(gm_station.station_menu, desk)),
    ]
    waiting = len(desk.needs())
    return menu(f"GM: {waiting} waiting" if waiting else "GM", options)


def _show_console(desk: Desk) -> None:
    if (link := desk.services.console_link(desk.visitor.id)) is None:
        desk.show(notice("Console is off", "Add a [console] table to the station file."))
        return
    host, _, port = link.split("/")[2].partition(":")
    how = ("Closed to", "phones. At:") if host.startswith("127.") else ("Scan with a", "phone, or:")
    lines = (*how, *wrap(host, 12), f":{port}" if port else "")
    desk.show(QrCode("GM console", lines, link))


def _shut_down_menu(desk: Desk) -> Node:
    if desk.services.upkeep.is_backing_up:
        return notice("Backing up", "Wait until that is done.")
    options = [deed("Keep running", lambda: None), deed("Shut down now", desk.services.shut_down)]
    return menu("Shut down?", options, "Open fights will resume", "at the next start.")
