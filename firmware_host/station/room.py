"""Who is at the table. None of this is stored: a scan brings anyone back."""

from collections import deque
from dataclasses import dataclass, field

from firmware_host.event.badge_codes import is_gm
from firmware_host.station.nodes import Node, Reading
from firmware_host.station.panel import Panel

BODY_SECONDS = 180


@dataclass
class Visitor:
    """The person behind a badge.

    `party` holds the characters that they can bring into a scene: their own, an NPC's extras, or
    none for a GM. `inbox` is for their eyes only, and waits until nothing else is asked of them.
    `edition` is that of the badge which they came in with.
    """

    id: str
    name: str
    party: tuple[str, ...] = ()
    edition: int = 0
    waiting_since: float | None = None
    was_playing: bool = False
    inbox: deque[Node] = field(default_factory=lambda: deque(maxlen=8))
    offered: set[str] = field(default_factory=set)

    def drop_offers(self) -> None:
        """News can wait for the next panel, but an envelope's offer takes a new scan."""
        for offer in [note for note in self.inbox if not isinstance(note, Reading)]:
            self.inbox.remove(offer)

    @property
    def is_gm(self) -> bool:
        return is_gm(self.id)


class Room:
    def __init__(self, panels: list[Panel]) -> None:
        self.panels = panels
        self.visitors: dict[str, Visitor] = {}
        self._bodies: dict[str, float] = {}

    def panel_of(self, player: str) -> Panel | None:
        return next((panel for panel in self.panels if panel.holder == player), None)

    def free_panels(self) -> list[Panel]:
        """Those on which nobody is typing come first."""
        free = [panel for panel in self.panels if panel.working and panel.holder is None]
        return sorted(free, key=lambda panel: panel.menu is not None)

    def seat(self, panel: Panel, player: str | None, now: float, passed: bool = False) -> None:
        if panel.holder in self.visitors:
            self.visitors[panel.holder].drop_offers()
        if player is not None:
            self.visitors[player].waiting_since = None
        panel.give(player, now, passed)

    def unseat(self, panel: Panel, now: float) -> None:
        """The holder waits for another panel."""
        if panel.holder is not None:
            self.visitors[panel.holder].waiting_since = now
        self.seat(panel, None, now)
        panel.reel.clear()

    def leave(self, player: str, now: float) -> None:
        if panel := self.panel_of(player):
            self.unseat(panel, now)
        self.visitors.pop(player, None)

    def players(self) -> dict[str, str]:
        """The badge behind each character that a visitor could bring into a scene."""
        return {who: visitor.id for visitor in self.visitors.values() for who in visitor.party}

    def note_body(self, who: str, now: float) -> None:
        """Someone down or dead lies by the table for a while, to be healed or searched."""
        self._bodies = {each: self._bodies[each] for each in self.bodies(now)} | {who: now}

    def bodies(self, now: float) -> list[str]:
        return [who for who, since in self._bodies.items() if now - since < BODY_SECONDS]
