"""What a screen says while it asks nothing. All of it is public."""

from firmware_host.game.session import Session
from firmware_host.table.menus.sign_in import type_a_badge
from firmware_host.table.nodes import Standing, entry
from firmware_host.table.seat import Seat
from firmware_host.table.status import Status
from firmware_host.table.visit import Services
from rules.scene import Beat
from rules.text import say, say_counted

OUT_OF_ORDER = Beat(say("Out of order"), (say("Use another panel."),))
SKIPPED = Beat(say("You are being skipped"), (say("Scan your badge to come back."),))
_MOST_NAMED = 2


def welcome(title: str, status: Status) -> Beat:
    banner = say("Scan your badge") if status.can_scan else say("Type your badge")
    return Beat(title, status.notices(), banner)


def free_seat(services: Services, seat: Seat) -> Standing:
    title = say("Panel {number}", number=seat.number)
    label = say("type it instead") if services.status.can_scan else say("begin")
    by_hand = entry("type", label, lambda: type_a_badge(services.sign_in, seat))
    return Standing(welcome(title, services.status), (by_hand,))


def passing(name: str, needs_proof: bool) -> Beat:
    lines = (say("{name}: scan your badge.", name=name),) if needs_proof else ()
    return Beat(say("Pass this panel on"), lines, say("To {name}", name=name))


def waiting(session: Session) -> Beat:
    names, board = waiting_names(session), session.board
    named = (say("Waiting for {names}.", names=names),) if len(names) > _MOST_NAMED else ()
    return Beat(status(session), (*named, board.title, *board.lines))


def waiting_names(session: Session) -> tuple[str, ...]:
    return tuple(session.names[prompt.who] for prompt in session.prompts)


def status(session: Session) -> str:
    if not (names := waiting_names(session)):
        return say("Paused for a GM")
    if len(names) > _MOST_NAMED:
        return say_counted("Waiting for {count} player", "Waiting for {count} players", len(names))
    return say("Waiting for {names}", names=names)
