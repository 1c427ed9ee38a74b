"""The menu of someone who has scanned in and is in no scene."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.menus import extras
from firmware_host.station.menus.gm import gm_menu
from firmware_host.station.menus.items import items_menu
from firmware_host.station.menus.personal import call_a_gm, own_things, story_of
from firmware_host.station.menus.sign_in import private, proven
from firmware_host.station.nodes import Node, bound, deed, entry, menu
from firmware_host.station.session import Session
from rules.character import Role
from rules.questions import Amount, Pick
from rules.scene import Move, Opening

_RECENT_SCENES = 8


def home_menu(desk: Desk) -> Node:
    visitor, services = desk.visitor, desk.services
    if visitor.is_gm:
        return proven(desk, partial(gm_menu, desk))
    me = desk.characters(visitor.party or (visitor.id,))[0]
    if me.role is Role.NPC:
        return extras.how_many(desk, me)
    invitations = [
        (session, invitation)
        for session in services.stage.sessions.values()
        if (invitation := session.scene.invitation(me))
    ]
    for session, invitation in invitations:
        if invitation.question and session.id not in visitor.offered:
            wait = deed("Wait", partial(visitor.offered.add, session.id))
            join = bound(invitation.option, partial(_join, desk, session))
            return menu(session.scene.title, [wait, join], invitation.question)
    sheet, *things = own_things(desk, me)
    options = [
        *(bound(each.option, partial(_join, desk, session)) for session, each in invitations),
        *(bound(offer, partial(_start, desk)) for offer in desk.offers(me)),
        sheet,
        private(desk, "Items", partial(items_menu, desk, me)),
        *things,
        entry("Past fights", partial(_past_scenes, desk)),
        call_a_gm(desk, me),
    ]
    return menu(me.name, options, *(() if me.is_up else ("Down: see a GM",)))


def _start(desk: Desk, opening: Opening) -> None:
    _bring_the_gang(desk, desk.services.stage.start(opening, desk.services.room.players()))


def _join(desk: Desk, session: Session, move: Move) -> None:
    desk.services.stage.play(session.id, move, desk.services.room.players())
    _bring_the_gang(desk, session.id)


def _bring_the_gang(desk: Desk, scene_id: str) -> None:
    """The other extras follow the first into any scene that takes them without a question."""
    stage = desk.services.stage
    for extra in desk.characters(desk.visitor.party[1:]):
        session = stage.sessions.get(scene_id)
        invitation = session.scene.invitation(extra) if session else None
        if invitation and not isinstance(move := invitation.option.then(), Pick | Amount):
            stage.play(scene_id, move, desk.services.room.players())


def _past_scenes(desk: Desk) -> Node:
    marks = desk.services.history.recent_scenes(_RECENT_SCENES, member=desk.visitor.id)
    options = [entry(mark.title, partial(story_of, desk, mark.id)) for mark in marks]
    return menu("Latest first", options, empty="You have been in no fight yet.")
