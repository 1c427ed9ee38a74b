"""The menu behind the back key, while a scene is on."""

from functools import partial

from firmware_host.game.session import Session
from firmware_host.journal.records import Status
from firmware_host.table.dialog import Dialog
from firmware_host.table.menus.calling import call_a_gm
from firmware_host.table.menus.home import home_menu
from firmware_host.table.menus.personal import own_things, sheet_option
from firmware_host.table.menus.sign_in import type_a_badge
from firmware_host.table.menus.stories import retelling
from firmware_host.table.nodes import (
    MenuOption,
    Node,
    Open,
    OpenList,
    Still,
    bound,
    deed,
    entry,
    for_anyone,
    notice,
)
from firmware_host.table.views import Step
from firmware_host.table.visit import Visit, duty_of
from rules.questions import Amount, Pick
from rules.scene import TakeBack
from rules.text import say


def aside_menu(visit: Visit) -> Node:
    services, player, seat = visit.services, visit.visitor.id, visit.seat
    if not (sessions := services.game.sessions_played_by(player)):
        return Open(notice(say("It is over"), say("You are no longer in it.")))
    duty = duty_of(services.game, player)
    session = duty.session if duty else sessions[0]
    me = session.characters[duty.prompt.who if duty else session.played_by(player)[0]]
    gm = [entry("gm", say("GM menu"), partial(home_menu, visit))] if visit.visitor.is_gm else []
    board = session.board
    options = [
        *map(visit.trusted, _take_backs(visit, session)),
        sheet_option(visit, me),
        *map(visit.trusted, () if seat.is_phone else _other_answers(seat.base.dialog)),
        *map(visit.trusted, _moves(visit, session, me.id)),
        *gm,
        call_a_gm(visit, me),
        visit.trusted(entry("board", say("Who is in"), partial(notice, board.title, *board.lines))),
        entry(
            "story", say("The story so far"), lambda: Still(partial(retelling, visit, session.mark))
        ),
        *own_things(visit, me),
        *(() if visit.visitor.is_gm else services.phone_options(visit)),
    ]
    if not seat.is_phone:
        by_hand = partial(type_a_badge, services.sign_in, seat)
        options.append(for_anyone(entry("type", say("Type a badge"), by_hand)))
    return OpenList(Pick(say("Menu"), tuple(options)))


def _take_backs(visit: Visit, session: Session) -> list[MenuOption]:
    mine = session.played_by(visit.visitor.id)
    if session.status is Status.PAUSED or not visit.seat.can_take_back:
        return []
    return [
        deed(
            f"take back {who}",
            say("Unlock {name}", name=session.names[who]) if mine[1:] else say("Take it back"),
            partial(visit.services.game.play, session.id, TakeBack(who)),
        )
        for who in session.scene.locked()
        if who in mine
    ]


def _moves(visit: Visit, session: Session, who: str) -> list[MenuOption]:
    """What a scene offers may come from a sheet, and is its owner's to choose."""
    game = visit.services.game
    if session.status is Status.PAUSED:
        return [deed("go on", say("Go on without a GM"), partial(game.resume, session.id))]
    asides = session.scene.asides(who) if visit.is_trusted else ()
    return [bound(aside, partial(game.play, session.id)) for aside in asides]


def _other_answers(asked: Dialog) -> list[MenuOption]:
    """A panel has no keys for these while it asks for a number."""
    if not isinstance(asked.node, Amount):
        return []
    options = [
        deed(each.id, each.label, partial(asked.answer, each.id), final=True)
        for each in asked.node.instead
    ]
    change = deed("change", say("Go back one step"), partial(asked.answer, Step.BACK))
    return [*options, change] if asked.begun else options
