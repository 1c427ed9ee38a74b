"""How a panel's menus make a GM's changes."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from firmware_host.game.gm.actions import Change, Request, look, perform
from firmware_host.station.desk import Desk
from firmware_host.station.menus.sign_in import proven
from firmware_host.station.nodes import Deed, Digits, MenuOption, Node, deed, notice
from rules.questions import Pick

REASON = "at the panel"


class Acting:
    """Made as a screen is, so that its changes rest on what that screen shows."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._id = os.urandom(16).hex()
        self._seen = look(desk.services.game.journal)

    def option(self, label: str, change: Change) -> MenuOption:
        return deed(label, partial(self.make, change))

    def make(self, change: Change) -> None:
        desk = self._desk
        request = Request(self._id, desk.visitor.id, self._seen, change, REASON)
        made = perform(desk.services.game, request).record.entry
        if made.action and made.action.scene:
            desk.flash("Done")  # The fight's own screens tell the rest.
        else:
            desk.show(notice("Done", f"{made.correction}."))


def held_still(desk: Desk, first: Callable[[], Node]) -> Deed:
    """Opens a menu whose screens stay as the GM found them, where others follow the game."""
    return Deed(lambda: desk.panel.open_menu(partial(proven, desk, _Screens(first).walk)))


class _Screens:
    """Keeps the screens of the last walk through a menu. One that was left is made afresh."""

    def __init__(self, first: Callable[[], Node]) -> None:
        self._first = first
        self._last: dict[tuple[object, ...], Any] = {}
        self._this: dict[tuple[object, ...], Any] = {}

    def walk(self) -> Node:
        self._last, self._this = self._this, {}
        node: Node = self._screen((), self._first)
        return node

    def _screen(self, path: tuple[object, ...], make: Callable[[], Any]) -> Any:
        node = self._this[path] = self._last[path] if path in self._last else make()
        if isinstance(node, Pick):
            options = (
                replace(each, then=partial(self._screen, (*path, place), each.then))
                for place, each in enumerate(node.options)
            )
            return replace(node, options=tuple(options))
        if isinstance(node, Digits):
            return structs.replace(
                node, then=lambda typed: self._screen((*path, typed), partial(node.then, typed))
            )
        return node
