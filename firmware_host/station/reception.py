"""Brings people to panels and sees them off."""

import json
from collections.abc import Container
from contextlib import suppress

from firmware_host.event.badge_codes import is_gm
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from firmware_host.station.panel import Panel
from firmware_host.station.room import Room, Visitor
from firmware_host.station.seating import panel_for
from firmware_host.station.stage import Stage
from firmware_host.views.view import SMALL_COLUMNS
from rules.character import Role
from rules.names import short_names
from rules.scene import Beat

ANNOUNCEMENT_SECONDS = 4
LONGEST_QUEUE_SECONDS = 120
_NOTE = "panels"


class Reception:
    def __init__(self, room: Room, stage: Stage, cast: Cast, journal: Journal) -> None:
        self._room = room
        self._stage = stage
        self._cast = cast
        self._journal = journal
        self._announcement: tuple[Beat, float] | None = None

    def announcement(self, now: float) -> Beat | None:
        beat, until = self._announcement or (None, now)
        return beat if now < until else None

    def announce(self, title: str, banner: str, now: float, *lines: str) -> None:
        """On the screens that nobody holds or, if all are held, in every panel's footer."""
        brief = f"{title}: {banner}"
        self._announce(
            Beat(title, lines, banner), brief if len(brief) <= SMALL_COLUMNS else banner, now
        )

    def has_found(self, panel: Panel) -> None:
        """Someone who presses a key needs no more directions to that panel."""
        if self._announcement and self._announcement[0].banner == _take(panel):
            self._announcement = None

    def turn_away(self, answer: str, now: float) -> None:
        self._announce(Beat("Badge refused", (answer, "Try again or see a GM")), answer, now)

    def _announce(self, beat: Beat, brief: str, now: float) -> None:
        self._announcement = beat, now + ANNOUNCEMENT_SECONDS
        if not self._room.free_panels():
            for panel in self._room.panels:
                panel.flash(brief, now)

    def admit(self, player: str, now: float, at: Panel | None = None) -> bool:
        """Takes in a good badge, perhaps typed `at` a panel. Says whether it was let in."""
        room, stage = self._room, self._stage
        character, name = self._cast.get(player), self._name(player)
        if character and character.dead:
            room.note_body(player, now)
            self.announce(name, "Dead: see a GM", now)
            return False
        if player in stage.claims and not stage.session_of(player):
            self.announce(
                name, "Busy elsewhere", now, f"Finish the fight at {stage.claims[player]}."
            )
            return False
        with suppress(StorageError):  # Then the GM goes on answering for them.
            stage.hand_over(player)
        stage.absent.discard(player)
        visitor = self._visitor(player)
        visitor.edition = self._cast.edition(player)
        if panel := room.panel_of(player):
            if panel.proven:
                panel.flash("You are at this panel", now)
                if room.free_panels():
                    self.announce(name, f"At panel {panel.number}", now)
            panel.proven, panel.being_passed, panel.touched_at = True, False, now
        elif free := [at] if at and at.holder is None else room.free_panels():
            room.seat(free[0], player, now)
            self._point_to(free[0], name, now)
        else:
            if visitor.waiting_since is None:
                visitor.waiting_since = now
            if not self._find_panel(visitor, self._needy(stage.duties()), now):
                self.announce(name, "Please wait", now, "A panel will come to you.")
        return True

    def arrange(self, asked: Container[str], now: float) -> None:
        """Sees off those who are done, and finds panels for those who have something to answer."""
        room = self._room
        playing = {p: None for each in self._stage.sessions.values() for p in each.players.values()}
        self._stage.absent &= playing.keys()
        for player in playing:
            visitor = self._visitor(player)
            visitor.was_playing = True
            if player not in asked:
                visitor.waiting_since = None
        for visitor in list(room.visitors.values()):
            if visitor.edition < self._cast.edition(visitor.id):
                self._sign_out(visitor, visitor.id in playing, now)
            elif visitor.id not in playing:
                self._see_to_onlooker(visitor, now)
        needy = self._needy(asked)
        unseated = [room.visitors[player] for player in needy if not room.panel_of(player)]
        for visitor in unseated:
            if visitor.waiting_since is None:
                visitor.waiting_since = now
        for visitor in sorted(unseated, key=lambda each: (not each.is_gm, each.waiting_since)):
            self._find_panel(visitor, needy, now)

    def note_seats(self) -> None:
        holders = json.dumps([panel.holder for panel in self._room.panels])
        if holders != self._journal.recall(_NOTE):
            self._journal.remember(_NOTE, holders)

    def restore_seats(self, now: float) -> None:
        """Those in a resumed scene get their panels back, and scan again to see a secret."""
        holders = json.loads(self._journal.recall(_NOTE) or "[]")
        for panel, holder in zip(self._room.panels, holders, strict=False):
            if holder and self._stage.sessions_played_by(holder):
                self._room.seat(panel, self._visitor(holder).id, now)
                panel.proven, panel.can_take_back = False, True

    def _sign_out(self, visitor: Visitor, is_playing: bool, now: float) -> None:
        """Their badge was replaced, so whoever is here may only have found it."""
        visitor.edition = self._cast.edition(visitor.id)
        visitor.inbox.clear()
        if not is_playing:
            self._room.leave(visitor.id, now)
        elif panel := self._room.panel_of(visitor.id):
            self._room.seat(panel, visitor.id, now, passed=True)

    def _see_to_onlooker(self, visitor: Visitor, now: float) -> None:
        room = self._room
        panel = room.panel_of(visitor.id)
        character = self._cast.get(visitor.id)
        if visitor.was_playing:
            visitor.was_playing = False
            visitor.party = self._own_party(visitor.id)
            if panel:
                panel.menu = None
            else:
                room.leave(visitor.id, now)
        elif panel is None:
            since = visitor.waiting_since
            if since is None or now - since > LONGEST_QUEUE_SECONDS:
                room.leave(visitor.id, now)
        gone = not visitor.is_gm and (character is None or character.dead)
        if gone and not (panel and panel.reel and character):
            room.leave(visitor.id, now)

    def _needy(self, asked: Container[str]) -> list[str]:
        return [
            player
            for player in self._room.visitors
            if player in asked or not self._stage.sessions_played_by(player)
        ]

    def _find_panel(self, visitor: Visitor, needy: Container[str], now: float) -> bool:
        panel = panel_for(visitor, self._room, self._stage, needy, now)
        if panel is None:
            return False
        if panel.holder is None:
            self._point_to(panel, visitor.name, now)
        self._room.seat(panel, visitor.id, now, passed=True)
        return True

    def _point_to(self, panel: Panel, name: str, now: float) -> None:
        self._announcement = (
            Beat(name, (), _take(panel)),
            now + ANNOUNCEMENT_SECONDS,
        )

    def _visitor(self, player: str) -> Visitor:
        if player not in self._room.visitors:
            self._room.visitors[player] = Visitor(
                player, self._name(player), self._own_party(player), self._cast.edition(player)
            )
        return self._room.visitors[player]

    def _own_party(self, player: str) -> tuple[str, ...]:
        character = self._cast.get(player)
        return (player,) if character and character.role is Role.PLAYER else ()

    def _name(self, player: str) -> str:
        character = self._cast.get(player)
        return short_names([character])[player] if character else "GM" if is_gm(player) else player


def _take(panel: Panel) -> str:
    return f"Take panel {panel.number}"
