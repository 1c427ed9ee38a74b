"""Who is at the table. None of this is stored: a scan brings anyone back."""

from msgspec import Struct

from firmware_host.event.badge_codes import is_gm
from firmware_host.table.seat import Seat
from rules.scene import Beat

BODY_SECONDS = 180


class Visitor(Struct):
    """The person behind a badge, which was of that `edition` when they came.

    `party` holds the characters that they can bring into a scene: their own, an NPC's extras, or
    none for a GM. `met` holds those who were near. `declined` holds the scenes and envelopes that
    they have said no to on this visit, and `missed` the envelopes whose offer a question displaced.
    """

    id: str
    name: str
    party: tuple[str, ...] = ()
    edition: int = 0
    waiting_since: float | None = None
    was_playing: bool = False
    was_up: bool = True
    verdict: Beat | None = None
    met: set[str] = set()
    declined: set[str] = set()
    missed: set[str] = set()

    @property
    def is_gm(self) -> bool:
        return is_gm(self.id)


class People:
    def __init__(self, seats: int) -> None:
        self.seats = [Seat(number) for number in range(1, seats + 1)]
        self.visitors: dict[str, Visitor] = {}
        self._bodies: dict[str, float] = {}

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.holder == player), None)

    def free_seats(self) -> list[Seat]:
        """Those at which nobody is typing come first."""
        free = [seat for seat in self.seats if seat.working and seat.holder is None]
        return sorted(free, key=lambda seat: seat.is_browsing)

    def seat(self, seat: Seat, player: str, now: float, passed: bool = False) -> None:
        self.visitors[player].waiting_since = None
        seat.give(player, now, passed)

    def unseat(self, seat: Seat, now: float) -> None:
        """The holder waits for another seat."""
        if seat.holder is not None:
            self.visitors[seat.holder].waiting_since = now
        seat.give(None, now)

    def leave(self, player: str, now: float) -> None:
        if seat := self.seat_of(player):
            seat.give(None, now)
        self.visitors.pop(player, None)

    def players(self) -> dict[str, str]:
        """The badge behind each character that a visitor could bring into a scene."""
        return {who: visitor.id for visitor in self.visitors.values() for who in visitor.party}

    def note_body(self, who: str, now: float) -> None:
        """Someone down or dead lies by the table for a while, to be healed or searched."""
        self._bodies = {each: self._bodies[each] for each in self.bodies(now)} | {who: now}

    def bodies(self, now: float) -> list[str]:
        return [who for who, since in self._bodies.items() if now - since < BODY_SECONDS]
