"""What phones add to the menus: meeting by a code, signing in, and a GM's signing out."""

from functools import partial
from typing import Protocol

from firmware_host.table.menus.messages import from_a_gm
from firmware_host.table.menus.narrowing import one_of
from firmware_host.table.nodes import (
    Deed,
    Digits,
    MenuOption,
    Node,
    Standing,
    Still,
    deed,
    entry,
    menu,
    notice,
)
from firmware_host.table.phones.codes import MEETING_DIGITS
from firmware_host.table.phones.logins import Logins
from firmware_host.table.phones.meeting import Meetings
from firmware_host.table.seat import Seat
from firmware_host.table.views import Link, Mode, Read
from firmware_host.table.visit import Visit
from rules.character import Character
from rules.scene import Beat
from rules.text import say

_MY_CODE = "my code"
# The options of the home menu that concern nobody else.
_DONE_ALONE = (None, "sheet", "past", "envelopes", "documents", "messages")


class PhoneServices(Protocol):
    logins: Logins
    meetings: Meetings

    def link(self, code: str) -> str: ...

    def sign_out(self, player: str) -> None: ...

    def walk_away(self, player: str) -> None: ...


def options(phones: PhoneServices, visit: Visit) -> list[MenuOption]:
    if visit.seat.is_phone:
        return _on_a_phone(phones, visit)
    then = _signed_in if visit.visitor.is_gm else _at_a_panel
    return [entry("phones", say("Phones"), partial(then, phones, visit))]


def wants_company(seat: Seat) -> bool:
    """Whether a phone is in a menu for which others have to come near."""
    return seat.state.mode is Mode.HOME and seat.state.dialog.first_answer not in _DONE_ALONE


def may_show_a_secret(seat: Seat) -> bool:
    """Whatever its owner has opened. A practice fight, which is no page to read, goes on."""
    if seat.state.mode is Mode.PAGE:
        return isinstance(seat.state.dialog.node, Read)
    return seat.state.dialog.begun and not is_showing_its_code(seat)


def is_showing_its_code(seat: Seat) -> bool:
    return seat.state.dialog.first_answer == _MY_CODE


def is_reading_its_sheet(seat: Seat) -> bool:
    return seat.state.dialog.first_answer == "sheet"


def open_document(seat: Seat) -> str:
    """Its name, if they are reading one."""
    dialog = seat.state.dialog
    page = dialog.node if dialog.first_answer == "documents" else None
    return page.beats[0].title if isinstance(page, Read) else ""


def _on_a_phone(phones: PhoneServices, visit: Visit) -> list[MenuOption]:
    player = visit.visitor.id
    why = say("Whoever takes it can fight you, trade with you or use a card on you.")
    found = [entry(_MY_CODE, say("Show my code"), lambda: Standing(Beat(say("My code"), (why,))))]
    is_alone = visit.spot is not visit.services.people.table and len(visit.spot.visitors) == 1
    has_a_gang = bool(set(visit.visitor.party) - {player})
    if visit.services.game.sessions_played_by(player):
        return found
    found.append(entry("messages", say("Messages from GMs"), partial(from_a_gm, visit)))
    if has_a_gang or not is_alone:
        found.append(deed("walk away", say("Walk away"), partial(phones.walk_away, player)))
    return found


def _at_a_panel(phones: PhoneServices, visit: Visit) -> Node:
    player, clock = visit.visitor.id, visit.services.clock

    def link(title: str, code: str) -> Node:
        return Link(title, (say("Scan, or type:"), code), phones.link(code))

    def show_code() -> None:
        code = phones.meetings.codes.show(player, clock())
        visit.show(lambda: link(say("Meet here"), code))

    def meet(code: str) -> None:
        phones.meetings.meet(player, code, clock())
        visit.flash(say("They are with you"))

    def sign_in() -> None:
        code = phones.logins.one_time_code(player, clock())
        visit.show(lambda: link(say("Sign in"), code))

    theirs = Digits(
        say("Their code"),
        (say("It is on their phone."),),
        MEETING_DIGITS,
        lambda code: Deed(partial(meet, code)),
    )
    for_me = deed("show", say("Show my sign-in code"), sign_in)
    warning = say("Let nobody else see it.")
    found = [
        deed("show", say("Show them a code"), show_code),
        entry("type", say("Type their code"), lambda: theirs),
        entry("sign in", say("Sign in my phone"), lambda: menu(say("Phone"), [for_me], warning)),
    ]
    return menu(say("Phones"), found)


def _signed_in(phones: PhoneServices, visit: Visit) -> Node:
    title = say("Sign out whose phone?")

    def sign_out(character: Character) -> None:
        phones.sign_out(character.id)
        visit.flash(say("Signed out"))

    def confirm(character: Character) -> Node:
        out = deed("out", say("Sign it out"), partial(sign_out, character), final=True)
        return menu(character.name, [out], say("Their sheet's code still works."))

    def listing() -> Node:
        owners = sorted(visit.characters(phones.logins.players()), key=lambda c: c.name.casefold())
        if not owners:
            return notice(title, say("No phone is signed in."))
        return one_of(title, owners, confirm)

    return Still(listing)
