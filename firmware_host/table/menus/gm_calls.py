"""What waits for a GM, as a panel lists it."""

from functools import partial

from firmware_host.game import needs
from firmware_host.game.gm.scene_changes import Done, Resume
from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Deed, Node, entry, menu
from firmware_host.table.menus.gm_acting import Acting, held_still
from rules.facts import GmNeeded

_TITLE = "Waiting for a GM"


def calls_menu(desk: Desk) -> Deed:
    return held_still(desk, partial(_calls, desk))


def _calls(desk: Desk) -> Node:
    services, acting = desk.services, Acting(desk)

    def read(need: GmNeeded, ids: tuple[str, ...]) -> Node:
        options = [acting.option("Dealt with", Done(ids))]
        session = services.game.session_of(need.who)
        if session and needs.holds_up(ids, session.mark, services.history):
            options.insert(0, acting.option("Resume the fight", Resume(session.id)))
        return menu(_TITLE, options, need.text)

    waiting = reversed(needs.alike(services.history, services.cast).items())
    options = [entry(need.text, partial(read, need, ids)) for need, ids in waiting]
    return menu(_TITLE, options, empty="Nobody is waiting.")
