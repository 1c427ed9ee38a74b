"""What waits for a GM, as a panel lists it."""

from functools import partial

from firmware_host.game import needs
from firmware_host.game.gm.settling import ways_to_settle
from firmware_host.journal.branches import STRANDED
from firmware_host.table.menus.gm_acting import Acting
from firmware_host.table.nodes import Node, entry, menu
from firmware_host.table.visit import Visit
from rules.engine.gm_facts import on_the_way
from rules.facts import GmNeeded, Need
from rules.gm.calls import Done, Settle, Take
from rules.gm.scenes import End, Resume
from rules.text import say

_TITLE = say("Waiting for a GM")


def calls_menu(visit: Visit) -> Node:
    services, acting = visit.services, Acting(visit)

    def read(need: GmNeeded, ids: tuple[str, ...]) -> Node:
        ways = ways_to_settle(services.game, ids)
        options = [acting.option(way.what, way.what, Settle(ids, way.what)) for way in ways]
        options.append(acting.option("done", say("Dealt with"), Done(ids)))
        taker = needs.taken_by(ids, services.history)
        if taker != visit.visitor.id:
            options.append(acting.option("take", say("I'm on it"), Take(ids)))
        session = services.game.session_of(need.who)
        if session and needs.holds_up(ids, session.mark, services.history):
            options.insert(0, acting.option("resume", say("Resume the fight"), Resume(session.id)))
        if ids[0].startswith(STRANDED):
            end = End(ids[0].removeprefix(STRANDED))
            options.insert(0, acting.option("end", say("End it, keep wounds"), end))
        place = needs.place_of_call(need.who, services.history) if need.need is Need.CALL else ""
        notes = need.text, place, taker and on_the_way(taker)
        return menu(_TITLE, options, *filter(None, notes))

    waiting = reversed(needs.alike(services.history, services.cast).items())
    options = [entry(ids[0], need.text, partial(read, need, ids)) for need, ids in waiting]
    return menu(_TITLE, options, empty=say("Nobody is waiting."))
