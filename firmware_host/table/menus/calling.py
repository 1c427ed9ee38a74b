"""A player's call for a GM, and where they can be found."""

from functools import partial

from firmware_host.cues import Usual
from firmware_host.game import needs
from firmware_host.table.nodes import Deed, MenuOption, Typed, deed
from firmware_host.table.visit import Visit
from rules.character import Character
from rules.corrections import typed
from rules.engine.gm_facts import CallPlaced, caller_subject, on_the_way
from rules.facts import GmNeeded, Need
from rules.text import say

_LONGEST_PLACE = 60


def call_a_gm(visit: Visit, me: Character) -> MenuOption:
    return deed("call gm", say("Call a GM"), partial(_call, visit, me))


def placed(visit: Visit, who: str) -> CallPlaced:
    """As far as the station can tell."""
    if _is_at_the_station(visit):
        place = f"At the station {visit.services.game.journal.station_name}"
    else:
        company = [each.name for each in visit.nearby() if each.id not in visit.visitor.party]
        place = f"With {', '.join(company)}" if company else ""
    return CallPlaced(caller_subject(who), place)


def _call(visit: Visit, me: Character) -> None:
    """It goes out at once. A phone that has no move to make is then asked where it is."""
    history, here = visit.services.history, placed(visit, me.id)
    need = GmNeeded(me.id, Need.CALL, f"{me.name} calls for a GM")
    if all(each != need for _, each in history.needs()):
        visit.store(need, here)
        visit.services.cues.give(Usual.GM, visit.seat)
    elif _is_at_the_station(visit) and here.place != needs.place_of_call(me.id, history):
        visit.store(here)
    if _is_at_the_station(visit) or visit.services.game.sessions_played_by(visit.visitor.id):
        visit.flash(_news(visit, need))
    else:
        visit.show(partial(_where, visit, need))


def _is_at_the_station(visit: Visit) -> bool:
    return visit.spot is visit.services.people.table


def _news(visit: Visit, need: GmNeeded) -> str:
    history = visit.services.history
    waiting = [need_id for need_id, each in history.needs() if each == need]
    taker = needs.taken_by(waiting, history) if waiting else ""
    return on_the_way(taker) if taker else say("A GM has been called")


def _where(visit: Visit, need: GmNeeded) -> Typed:
    news = _news(visit, need)

    def tell(words: str) -> None:
        if place := typed(words, "place", required=False):
            visit.store(CallPlaced(caller_subject(need.who), place))
        visit.flash(news)

    return Typed(news, say("Where are you?"), _LONGEST_PLACE, lambda w: Deed(partial(tell, w)))
