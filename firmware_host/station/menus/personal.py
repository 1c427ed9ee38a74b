"""The options that a character has both in a scene and out of one."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.menus.cards import cards_menu
from firmware_host.station.menus.envelopes import envelopes_menu
from firmware_host.station.menus.sign_in import private
from firmware_host.station.nodes import MenuOption, Node, Reading, deed, notice
from rules.character import Character
from rules.facts import GmNeeded, Need
from rules.sheet_pages import sheet_pages


def own_things(desk: Desk, me: Character) -> list[MenuOption]:
    """The same options whatever the character holds, so that the menu tells an onlooker nothing."""

    def sheet() -> Node:
        session = desk.services.stage.session_of(me.id)
        return Reading(sheet_pages(me, session.scene.private_notes(me.id) if session else ()))

    options = [
        private(desk, "My sheet", sheet),
        private(desk, "Use card", partial(cards_menu, desk, me)),
    ]
    if desk.services.rulebook.envelopes:
        options.append(private(desk, "Envelopes", partial(envelopes_menu, desk, me)))
    return options


def call_a_gm(desk: Desk, me: Character) -> MenuOption:
    def call() -> None:
        need = GmNeeded(me.id, Need.CALL, f"{me.name} calls for a GM")
        if all(need != waiting for _, waiting in desk.services.history.needs()):
            desk.store(need)
        desk.flash("A GM has been called")

    return deed("Call a GM", call)


def story_of(desk: Desk, scene_id: str) -> Node:
    beats = tuple(desk.services.history.story(scene_id))
    return Reading(beats) if beats else notice("The story", "Nothing has happened yet.")
