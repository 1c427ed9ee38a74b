"""The menu behind the back key, while a scene is on."""

from functools import partial

from firmware_host.game.session import Session
from firmware_host.journal.records import Status
from firmware_host.table.dialog import Dialog
from firmware_host.table.menus.home import for_a_gm
from firmware_host.table.menus.personal import call_a_gm, own_things, sheet_option
from firmware_host.table.menus.sign_in import type_a_badge
from firmware_host.table.menus.stories import retelling
from firmware_host.table.nodes import (
    MenuOption,
    Node,
    Still,
    bound,
    deed,
    entry,
    menu,
    notice,
    private,
)
from firmware_host.table.views import Step
from firmware_host.table.visit import Visit, duty_of
from rules.questions import Amount
from rules.scene import TakeBack
from rules.text import say


def aside_menu(visit: Visit) -> Node:
    services, player = visit.services, visit.visitor.id
    if not (sessions := services.game.sessions_played_by(player)):
        return notice(say("It is over"), say("You are no longer in it."))
    duty = duty_of(services.game, player)
    session = duty.session if duty else sessions[0]
    me = session.characters[duty.prompt.who if duty else session.played_by(player)[0]]
    gm = [private("gm", say("GM menu"), partial(for_a_gm, visit))] if visit.visitor.is_gm else []
    board = session.board
    options = [
        *_take_backs(visit, session),
        sheet_option(visit, me),
        *(() if visit.seat.is_phone else _other_answers(visit.seat.base.dialog)),
        *_moves(visit, session, me.id),
        *gm,
        call_a_gm(visit, me),
        entry("board", say("Who is in"), partial(notice, board.title, *board.lines)),
        entry(
            "story", say("The story so far"), lambda: Still(partial(retelling, visit, session.mark))
        ),
        *own_things(visit, me),
        *(() if visit.visitor.is_gm else services.phone_options(visit)),
    ]
    if not visit.seat.is_phone:
        by_hand = partial(type_a_badge, services.sign_in, visit.seat)
        options.append(entry("type", say("Type a badge"), by_hand))
    return menu(say("Menu"), options)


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
    may_choose = visit.seat.is_proven or visit.services.event.trust_players
    asides = session.scene.asides(who) if may_choose else ()
    return [bound(aside, partial(game.play, session.id)) for aside in asides]


def _other_answers(asked: Dialog) -> list[MenuOption]:
    """A panel has no keys for these while it asks for a number."""
    if not isinstance(asked.node, Amount):
        return []
    options = [
        deed(each.id, each.label, partial(asked.answer, each.id), final=True)
        for each in asked.node.instead
    ]
    change = deed("change", say("Change my last bid"), partial(asked.answer, Step.BACK))
    return [*options, change] if asked.begun else options
