"""Brings people to seats and sees them off."""

import json
from collections.abc import Container
from contextlib import suppress

from firmware_host.event.identities.badge_codes import is_gm
from firmware_host.game.game import Game
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from firmware_host.table.choosing_seats import seat_for
from firmware_host.table.people import People, Visitor
from firmware_host.table.seat import Seat
from firmware_host.table.upkeep.health import Parts
from firmware_host.table.views import Mode
from firmware_host.table.visit import duty_of
from rules.character import Character, Role
from rules.names import short_names
from rules.scene import Beat
from rules.text import say

ANNOUNCEMENT_SECONDS = 4
LONGEST_QUEUE_SECONDS = 120
PAD_PATIENCE_SECONDS = 30
_BLINK_SECONDS = 1.2
_NOTE = "panels"


class Seating:
    def __init__(self, people: People, game: Game, cast: Cast, journal: Journal) -> None:
        self._people = people
        self._game = game
        self._cast = cast
        self._journal = journal
        self._announcement: tuple[Beat, float, Seat | None] | None = None
        self._noted: list[str | None] = json.loads(journal.recall(_NOTE) or "[]")
        self._without_a_pad: dict[Seat, tuple[str | None, float]] = {}
        self._moved_from: dict[Seat, str | None] = {}

    def announcement(self, now: float) -> Beat | None:
        """The answer to the last scan, for the screens that nobody holds."""
        beat, until, _ = self._announcement or (None, now, None)
        return beat if now < until else None

    def has_found(self, seat: Seat) -> None:
        """Someone who presses a key needs no more directions to that seat."""
        if self._announcement and self._announcement[2] is seat:
            self._announcement = None
        self._moved_from = {old: who for old, who in self._moved_from.items() if who != seat.holder}

    def lacks_a_part(self, seat: Seat) -> bool:
        return not seat.working or seat in self._without_a_pad

    def directions(self, seat: Seat) -> str:
        """For whoever stands before a seat that lacks a part."""
        people = self._people
        if seat.holder:
            return say("Scan for a new panel") if people.free_seats() else ""
        moved = people.at_panels.get(self._moved_from.get(seat) or "")
        if moved and (new := people.seat_of(moved.id)):
            return say("{name}: take panel {number}", name=moved.name, number=new.number)
        if moved and self._has_a_working_seat():
            return say("{name}: please wait", name=moved.name)
        is_wanted = any(each.waiting_since is not None for each in people.at_panels.values())
        return say("To play, do this:") if is_wanted and seat in self._without_a_pad else ""

    def turn_away(self, now: float, cause: str, cure: str = "") -> None:
        lines = cause, cure or say("Try again, or see a GM.")
        self._announce(Beat(say("Scan refused"), lines), cause, now)

    def admit(self, player: str, now: float, at: Seat | None = None) -> bool:
        """Takes in a good badge, perhaps typed `at` a seat. Says whether it was let in."""
        people, game = self._people, self._game
        character, name = self._cast.get(player), self._name(player)
        if character and character.dead:
            people.table.note_body(player, now)
        if character and self._is_past_playing(character):
            line = say("{name} is dead.", name=name)
            self._announce(Beat(name, (line,), say("See a GM")), line, now)
            return False
        if player in game.claims and not game.session_of(player):
            line = say("Finish the fight at {station}.", station=game.claims[player])
            self._announce(Beat(name, (line,), say("Busy elsewhere")), line, now)
            return False
        with suppress(StorageError):  # Then the GM goes on answering for them.
            game.hand_over(player)
        game.come_back(player)
        visitor = self._visitor(player)
        visitor.edition, name = self._cast.edition(player), visitor.name
        seat = people.seat_of(player)
        if seat and seat in self._without_a_pad and people.free_seats():
            self._take_out_of_use(seat, now)
        if seat := people.seat_of(player):
            if seat.is_proven:
                seat.flash(say("You are at this panel"), now, _BLINK_SECONDS)
            # While others are free, a panel that waits for them is not one that is passed round.
            if seat.is_proven or (seat.base.mode is Mode.PASSING and people.free_seats()):
                self._point_to(seat, name, now)
            seat.prove(now)
        elif free := [at] if at and at.holder is None else people.free_seats():
            people.seat(free[0], player, now)
            self._point_to(free[0], name, now)
        else:
            self._queue(visitor, now)
        return True

    def arrange(self, now: float) -> None:
        """Sees off those who are done, and finds seats for those who have something to answer."""
        people = self._people
        playing = {
            player: None
            for each in self._game.sessions.values()
            for player in each.players.values()
            if player in people.at_panels or not (player in people.phones or player in each.named)
        }
        asked = {player for player in playing if duty_of(self._game, player)}
        for player in playing:
            visitor = self._visitor(player)
            visitor.was_playing, visitor.verdict = True, None
            if player not in asked:
                visitor.waiting_since = None
        for visitor in list(people.at_panels.values()):
            self._notice_a_fall(visitor)
            if visitor.edition < self._cast.edition(visitor.id):
                self._sign_out(visitor, visitor.id in playing, now)
            elif visitor.id not in playing:
                self._see_to_onlooker(visitor, now)
        needy = self._needy(asked)
        unseated = [people.visitors[player] for player in needy if not people.seat_of(player)]
        for visitor in unseated:
            if visitor.waiting_since is None:
                visitor.waiting_since = now
        for visitor in sorted(unseated, key=lambda each: (not each.is_gm, each.waiting_since)):
            self._find_seat(visitor, needy, now)
        if playing:
            self._note_seats()

    def follow_the_parts(self, parts: Parts, now: float) -> None:
        """Whoever is at a broken seat waits for another. A pulled pad has time to be put back."""
        for seat in self._people.seats:
            is_kept = False
            if parts.lacks_its_pad(seat.number):
                holder, since = self._without_a_pad.setdefault(seat, (seat.holder, now))
                is_kept = bool(holder) and seat.holder == holder
                is_kept &= now - since < PAD_PATIENCE_SECONDS
            else:
                self._without_a_pad.pop(seat, None)
            if is_kept or parts.is_working(seat.number):
                seat.set_working(True)
            elif seat.working:
                self._take_out_of_use(seat, now)

    def restore_seats(self, now: float) -> None:
        """Those in a resumed scene get their seats back, and scan again to see a secret."""
        for seat, holder in zip(self._people.seats, self._noted, strict=False):
            if holder and self._game.sessions_played_by(holder):
                self._people.seat(seat, self._visitor(holder).id, now)
                seat.forget_proof()
                seat.allow_take_back()

    def register(self, player: str) -> Visitor:
        """Makes them known, and no more: they are nowhere yet."""
        if player not in self._people.visitors:
            character = self._cast.get(player)
            self._people.visitors[player] = Visitor(
                player,
                self._name(player),
                self._own_party(player),
                self._cast.edition(player),
                was_up=not character or character.is_up,
            )
        return self._people.visitors[player]

    def dismiss_extras(self, visitor: Visitor) -> None:
        """Those whom an NPC brought in last for one scene."""
        if visitor.party != (own := self._own_party(visitor.id)):
            visitor.party = own
            self._people.stir(visitor.id)

    def _take_out_of_use(self, seat: Seat, now: float) -> None:
        self._moved_from[seat] = seat.holder
        seat.set_working(False)
        self._people.unseat(seat, now)

    def _has_a_working_seat(self) -> bool:
        return any(seat.working for seat in self._people.seats)

    def _own_party(self, player: str) -> tuple[str, ...]:
        character = self._cast.get(player)
        return (player,) if character and character.role is Role.PLAYER else ()

    def _note_seats(self) -> None:
        if (holders := [seat.holder for seat in self._people.seats]) != self._noted:
            self._noted = holders
            with suppress(StorageError):  # They would only be given other seats.
                self._journal.remember(_NOTE, json.dumps(holders))

    def _queue(self, visitor: Visitor, now: float) -> None:
        if visitor.waiting_since is None:
            visitor.waiting_since = now
        if not self._has_a_working_seat():
            line = say("No panel is ready")
            self._announce(Beat(visitor.name, (line,), say("Please wait")), line, now)
        elif not self._find_seat(visitor, self._needy(self._game.duties()), now):
            beat = Beat(visitor.name, (say("A panel will come to you."),), say("Please wait"))
            self._announce(beat, say("{name}: please wait", name=visitor.name), now)

    def _announce(self, beat: Beat, brief: str, now: float) -> None:
        self._announcement = beat, now + ANNOUNCEMENT_SECONDS, None
        if not self._people.free_seats():
            for seat in self._people.seats:
                seat.flash(brief, now)

    def _point_to(self, seat: Seat, name: str, now: float) -> None:
        beat = Beat(name, (), say("Take panel {number}", number=seat.number))
        self._announcement = beat, now + ANNOUNCEMENT_SECONDS, seat

    def _notice_a_fall(self, visitor: Visitor) -> None:
        """Whoever goes down is sent to a GM, and leaves their seat behind."""
        party = [each for who in visitor.party if (each := self._cast.get(who))]
        is_up = not party or any(each.is_up for each in party)
        if visitor.was_up and not is_up and (seat := self._people.seat_of(visitor.id)):
            seat.forget_proof(is_watching=True)
        visitor.was_up = is_up

    def _sign_out(self, visitor: Visitor, is_playing: bool, now: float) -> None:
        """Their badge was replaced, so whoever is here may only have found it."""
        visitor.edition = self._cast.edition(visitor.id)
        if not is_playing:
            self._people.leave(visitor.id, now)
        elif seat := self._people.seat_of(visitor.id):
            self._people.seat(seat, visitor.id, now, passed=True)

    def _see_to_onlooker(self, visitor: Visitor, now: float) -> None:
        people = self._people
        seat, character = people.seat_of(visitor.id), self._cast.get(visitor.id)
        if visitor.was_playing:
            visitor.was_playing = False
            self.dismiss_extras(visitor)
            if seat:
                seat.give_time(now)
            else:
                people.leave(visitor.id, now)
        elif seat is None:
            since = visitor.waiting_since
            if since is None or now - since > LONGEST_QUEUE_SECONDS:
                people.leave(visitor.id, now)
        is_gone = not visitor.is_gm and (character is None or self._is_past_playing(character))
        if is_gone and not (seat and character and (seat.unread or visitor.verdict)):
            people.leave(visitor.id, now)

    def _is_past_playing(self, character: Character) -> bool:
        """Where cards have rules, even the dead may have something to read or to use."""
        return character.dead and not (character.messages or self._game.rules.has_rules)

    def _needy(self, asked: Container[str]) -> list[str]:
        return [
            player
            for player in self._people.at_panels
            if player in asked or not self._game.sessions_played_by(player)
        ]

    def _find_seat(self, visitor: Visitor, needy: Container[str], now: float) -> bool:
        if (seat := seat_for(visitor, self._people, self._game, needy, now)) is None:
            return False
        if seat.holder is None or not visitor.was_playing:
            self._point_to(seat, visitor.name, now)
        self._people.seat(seat, visitor.id, now, passed=True)
        return True

    def _visitor(self, player: str) -> Visitor:
        people, visitor = self._people, self.register(player)
        if player not in people.at_panels:
            people.arrive(visitor)
            # Two whose names begin alike have to be told apart.
            here = filter(None, map(self._cast.get, people.at_panels))
            for who, name in short_names(here).items():
                people.visitors[who].name = name
        return visitor

    def _name(self, player: str) -> str:
        if character := self._cast.get(player):
            return short_names([character])[player]
        return say("GM") if is_gm(player) else player
