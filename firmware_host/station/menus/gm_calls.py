"""What waits for a GM, as a panel lists it."""

from functools import partial

from firmware_host.journal.records import Entry
from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Node, deed, entry, menu

_MOST_NEEDS = 30


def calls_menu(desk: Desk) -> Node:
    def read(need_id: str, text: str) -> Node:
        dismiss = partial(desk.services.stage.commit, Entry(dismisses=(need_id,)))
        return menu("Waiting for a GM", [deed("Dealt with", dismiss)], text)

    latest = desk.needs()[::-1][:_MOST_NEEDS]
    options = [entry(need.text, partial(read, need_id, need.text)) for need_id, need in latest]
    return menu("Waiting for a GM", options, empty="Nobody is waiting.")
