"""What a GM can do to the station itself."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.menus.sign_in import proven
from firmware_host.station.nodes import Node, deed, entry, menu
from firmware_host.table.menus.upkeep import backup_node, health_node, pack_node
from firmware_host.table.upkeep.jobs import Job
from firmware_host.table.upkeep.upkeep import Found


def station_menu(desk: Desk) -> Node:
    services, upkeep = desk.services, desk.services.upkeep
    options = [
        entry("Health", lambda: health_node(services.health())),
        deed("Test screens, keys", partial(services.try_panels, desk.panel)),
        deed("Back up to a stick", partial(_back_up, desk)),
        deed("Load a pack", lambda: _follow(desk, upkeep.search_sticks())),
    ]
    return menu("Station", options)


def _back_up(desk: Desk) -> None:
    desk.panel.open_menu(partial(backup_node, desk.services.upkeep.back_up()))


def _follow(desk: Desk, search: Job[Found]) -> None:
    upkeep = desk.services.upkeep
    node = partial(
        pack_node, search, lambda pack: _follow(desk, upkeep.examine(pack)), upkeep.accept
    )
    desk.panel.open_menu(partial(proven, desk, node))
