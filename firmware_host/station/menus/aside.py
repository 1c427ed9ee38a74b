"""The menu behind the back key, while a scene is on."""

from functools import partial

from firmware_host.journal.records import Status
from firmware_host.station.desk import Desk
from firmware_host.station.dialog import Dialog
from firmware_host.station.menus.gm import gm_menu
from firmware_host.station.menus.personal import call_a_gm, own_things, story_of
from firmware_host.station.menus.sign_in import private, type_a_badge
from firmware_host.station.nodes import Deed, MenuOption, Node, bound, deed, entry, menu, notice
from rules.questions import Amount
from rules.scene import TakeBack


def aside_menu(desk: Desk) -> Node:
    services, player = desk.services, desk.visitor.id
    stage = services.stage
    sessions = stage.sessions_played_by(player)
    if not sessions:
        return notice("Over", "You are no longer in it.")
    session = next(
        (each for each in sessions for p in each.prompts if each.players[p.who] == player),
        sessions[0],
    )
    mine = session.played_by(player)
    who = next((prompt.who for prompt in session.prompts if prompt.who in mine), mine[0])
    me, play = session.characters[who], partial(stage.play, session.id)
    options = _alternatives(desk.panel.dialog)
    if session.status is Status.PAUSED:
        options.append(deed("Go on without a GM", partial(stage.resume, session.id)))
    else:
        locked = [each for each in session.scene.locked() if each in mine]
        options += [
            deed(
                f"Take back {session.names[each] if len(mine) > 1 else 'my choice'}",
                partial(play, TakeBack(each)),
            )
            for each in locked
            if desk.panel.can_take_back
        ]
        options += [bound(aside, play) for aside in session.scene.asides(who)]
    if desk.visitor.is_gm:
        options.append(private(desk, "GM menu", partial(gm_menu, desk)))
    sheet, *things = own_things(desk, me)
    options += [
        sheet,
        call_a_gm(desk, me),
        entry("Who's in", partial(notice, session.board.title, *session.board.lines)),
        entry("Story", partial(story_of, desk, session.id)),
        *things,
        entry("Type a badge", partial(type_a_badge, services, desk.panel)),
    ]
    return menu("Menu", options)


def _alternatives(dialog: Dialog | None) -> list[MenuOption]:
    """A number's screen has no room for the other answers to its question, so they are here."""
    if dialog is None or not isinstance(node := dialog.node(), Amount):
        return []

    def choose(label: str) -> None:
        if isinstance(outcome := dialog.answer(label), Deed):
            outcome.carry_out()

    options = [deed(each.label, partial(choose, each.label)) for each in node.instead]
    return [*options, deed("Change my last bid", dialog.back)] if dialog.begun else options
