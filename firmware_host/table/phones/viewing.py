"""What one phone shows, once its seat is settled."""

from collections.abc import Callable

from msgspec import Struct, structs

from firmware_host.game.session import Session
from firmware_host.table import modes
from firmware_host.table.phones import drawing, glance, menus
from firmware_host.table.phones.codes import Codes
from firmware_host.table.phones.seat import PhoneSeat, PhoneView, Times
from firmware_host.table.phones.waits import Waits
from firmware_host.table.seat import Seat
from firmware_host.table.views import Mode, SeatView
from firmware_host.table.visit import Visit
from rules.names import short_names


class Viewer(Struct, frozen=True):
    view_of: Callable[[Seat], SeatView]
    codes: Codes
    waits: Waits

    def view(self, visit: Visit, seat: PhoneSeat, sessions: list[Session], now: float) -> PhoneView:
        player, mode = seat.player, seat.state.mode
        is_here = player not in visit.services.people.at_panels
        is_inviting = mode in modes.IN_A_SCENE and any(map(_wants_newcomers, sessions))
        shows_code = is_inviting or menus.is_showing_its_code(seat)
        if is_down := lies_there(visit, seat):
            shows_code |= mode in (Mode.HOME, Mode.VERDICT) and not seat.is_browsing
        has_a_code = shows_code or is_down or menus.wants_company(seat)
        company: tuple[str, ...] = ()
        if mode is Mode.HOME or menus.is_showing_its_code(seat):
            others = (each for each in visit.nearby() if each.id not in visit.visitor.party)
            company = tuple(short_names(others).values())
        is_drawing = mode is Mode.ASKED and drawing.gathers_alone(player, sessions)
        ends_at = self.waits.ends_at(sessions[0]) if sessions and mode is Mode.WAITING else None
        clock, document = visit.services.game.clock, menus.open_document(seat)
        return PhoneView(
            structs.replace(self.view_of(seat), alert=seat.alerting),
            self.codes.show(player, now) if has_a_code else "",
            has_a_code and not shows_code,
            company,
            (mode is Mode.HOME or is_drawing) and not seat.is_browsing,
            seat.turn,
            glance.name_in_the_story(visit) if seat.unread or mode is Mode.VERDICT else "",
            glance.health(visit, not shows_code) if is_here else glance.Health(),
            glance.sheet(visit) if menus.is_reading_its_sheet(seat) else (),
            bool(document and glance.document(visit, document)),
            (clock.setting.id, ends_at),
            Times(
                clock.now if clock.was_ever_set else None,
                clock.is_running,
                None if ends_at is None else max(0, round(ends_at - now)),
            ),
        )


def lies_there(visit: Visit, seat: PhoneSeat) -> bool:
    """Someone who is down shows their code without being asked, to be searched or healed."""
    services, player = visit.services, seat.player
    own = services.cast.get(player)
    is_free = services.people.phone_of(player) and not services.game.session_of(player)
    return bool(own and not own.is_up and is_free and seat.watchers)


def _wants_newcomers(session: Session) -> bool:
    scene = session.scene
    invitation = scene.invitation(scene.characters[0])
    return bool(invitation and (invitation.question or not scene.has_begun))
