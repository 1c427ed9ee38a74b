"""Typing a badge where scanning fails, and proving whose a passed panel is."""

from collections.abc import Callable
from functools import partial

from firmware_host.event.badge_codes import LONGEST_NUMBER, id_of
from firmware_host.station.desk import Desk, Services
from firmware_host.station.nodes import Deed, Digits, MenuOption, Node, entry, menu
from firmware_host.station.panel import Panel

_CODE_LENGTH = 6


def type_a_badge(services: Services, panel: Panel) -> Node:
    def number(prefix: str, length: int, hint: str) -> Node:
        return Digits(
            "Badge number",
            (hint,),
            length,
            lambda typed: _code(services, panel, prefix + id_of(typed)),
        )

    player = partial(number, "", LONGEST_NUMBER, "On the back of the badge")
    gm = partial(number, "GM", 2, "The number after GM")
    options = [entry("A player's badge", player), entry("A GM's badge", gm)]
    return menu("Type a badge", options, "For when scanning fails")


def private(desk: Desk, label: str, then: Callable[[], Node]) -> MenuOption:
    """Anyone could be at a panel that was passed on or left, so a secret takes its owner's scan."""
    return entry(label, partial(proven, desk, then))


def proven(desk: Desk, then: Callable[[], Node]) -> Node:
    if desk.panel.proven:
        return then()
    by_code = entry("Type my code", partial(_code, desk.services, desk.panel, desk.visitor.id))
    return menu("Scan your badge", [by_code], "This is private, so show", "that it is you.")


def _code(services: Services, panel: Panel, badge_id: str) -> Node:
    def sign_in(code: str) -> Deed:
        return Deed(partial(services.sign_in, panel, badge_id, code))

    return Digits(
        "Secret code", ("Six digits, from your", "private sheet"), _CODE_LENGTH, sign_in, True
    )
