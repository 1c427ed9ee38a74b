"""What the menus work with: one visitor at one panel, and the services that they may use."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from firmware_host.gm.needs import open_needs
from firmware_host.journal.cast import Cast
from firmware_host.journal.history import History
from firmware_host.journal.records import Entry
from firmware_host.station.chip_timers import ChipTimers
from firmware_host.station.nodes import Node, notice
from firmware_host.station.panel import Panel
from firmware_host.station.room import Room, Visitor
from firmware_host.station.stage import Stage
from firmware_host.upkeep.health import Check
from firmware_host.upkeep.upkeep import Upkeep
from rules.character import Character
from rules.facts import Fact, GmNeeded
from rules.questions import Option
from rules.rulebook import Rulebook
from rules.scene import Opening
from rules.systems import offers


class Services(NamedTuple):
    rulebook: Rulebook
    cast: Cast
    history: History
    stage: Stage
    room: Room
    timers: ChipTimers
    chance: Random
    clock: Callable[[], float]
    sign_in: Callable[[Panel, str, str], None]
    console_link: Callable[[str], str | None]
    shut_down: Callable[[], None]
    upkeep: Upkeep
    health: Callable[[], list[Check]]
    try_panels: Callable[[Panel], None]


class Desk(NamedTuple):
    services: Services
    visitor: Visitor
    panel: Panel

    def characters(self, ids: list[str] | tuple[str, ...]) -> list[Character]:
        return [each for who in dict.fromkeys(ids) if (each := self.services.cast.get(who))]

    def nearby(self) -> list[Character]:
        """Everyone at the table, with those in its scenes and those lying by it."""
        services = self.services
        playing = [who for each in services.stage.sessions.values() for who in each.characters]
        bodies = self.characters(services.room.bodies(services.clock()))
        fallen = [body.id for body in bodies if not body.is_up]
        return self.characters([*services.room.players(), *playing, *fallen])

    def bystanders(self) -> list[Character]:
        """Those nearby who are in no scene and are not this visitor's."""
        stage, own = self.services.stage, self.visitor.party
        return [c for c in self.nearby() if c.id not in own and not stage.session_of(c.id)]

    def offers(self, character: Character) -> tuple[Option[Opening], ...]:
        """What the character could start, with those who have scanned in and are free."""
        players = self.services.room.players()
        others = tuple(each for each in self.bystanders() if each.id in players)
        return offers(character, others, self.services.rulebook)

    def needs(self) -> list[tuple[str, GmNeeded]]:
        return open_needs(self.services.history, self.services.cast)

    def store(self, *facts: Fact) -> None:
        self.services.timers.start(facts, self.services.clock())
        if facts:
            self.services.stage.commit(Entry(facts))

    def show(self, node: Node) -> None:
        self.panel.open_menu(lambda: node)

    def tell(self, who: str, title: str, *lines: str) -> None:
        """Leaves a private note for a character's player, if they are at the table."""
        room, session = self.services.room, self.services.stage.session_of(who)
        player = session.players[who] if session else room.players().get(who)
        if player in room.visitors:
            room.visitors[player].inbox.append(notice(title, *lines))

    def flash(self, alert: str) -> None:
        self.panel.flash(alert, self.services.clock())
