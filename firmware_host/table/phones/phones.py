"""Keeps the phones' seats up to date, with work in proportion to what has changed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from firmware_host.errors import UserError, log_a_fault
from firmware_host.event.identities.badge_codes import BadBadge
from firmware_host.game.session import Session
from firmware_host.journal.records import StorageError
from firmware_host.table import modes
from firmware_host.table.dialog import Dialog
from firmware_host.table.menus.printed import take_code
from firmware_host.table.nodes import MenuOption, Node, Standing, deed
from firmware_host.table.people import Spot, Visitor
from firmware_host.table.phones import drawing, glance, menus
from firmware_host.table.phones.bookmarks import Bookmarks
from firmware_host.table.phones.logins import Logins
from firmware_host.table.phones.meeting import Meetings
from firmware_host.table.phones.seat import PhoneSeat, Watcher
from firmware_host.table.phones.viewing import Viewer, lies_there
from firmware_host.table.phones.waits import Waits
from firmware_host.table.seat import Seat
from firmware_host.table.seating import Seating
from firmware_host.table.timeouts import Timeouts
from firmware_host.table.views import TAKE, Answer, Mode, SeatView
from firmware_host.table.visit import Services, Visit, duty_of
from rules.cards import Document
from rules.engine.outside import Pause
from rules.scene import Beat, Refused
from rules.text import say

_AT_A_PANEL = Beat(say("You are at the station"), (say("Your questions come to its panels."),))


class Host(Protocol):
    """The table."""

    def view_of(self, viewed: Seat) -> SeatView: ...

    def answer_at(self, seat: Seat, question: str, answer: Answer) -> None: ...


class Phones:
    """A seat outlasts its login while its player is in a scene, so that they can be timed out.

    `page` gives the address of the phones' page, once that is served.
    """

    def __init__(
        self, services: Services, seating: Seating, timeouts: Timeouts, host: Host
    ) -> None:
        self.logins = Logins(services.event, services.cast)
        self.meetings = Meetings(services.people)
        self.page: Callable[[], str] = lambda: ""
        self._services = services
        self._people = services.people
        self._game = services.game
        self._seating = seating
        self._timeouts = timeouts
        self._host = host
        self._seats: dict[str, PhoneSeat] = {}
        # Only these are looked at as time passes.
        self._busy: dict[str, PhoneSeat] = {}
        self._second = 0
        self._sessions: dict[str, Session] = {}
        self._waits = Waits(services.event.timeout_seconds)
        self._viewer = Viewer(host.view_of, self.meetings.codes, self._waits)
        self._clock_setting = services.game.clock.setting.id
        self._revision = -1
        self._changed: set[str] = set()
        services.game.journal.watch(self._changed.update)
        for player in self.logins.players():
            if self.logins.is_good(player):
                self._seat(player)
            else:
                self.logins.forget(player)
        self._bookmarks = Bookmarks(services.game, self._people, self._seats)
        self._bookmarks.bring_company_together(self.meetings, services.clock())

    # What a phone does. Each of these raises Refused, with words for that phone alone.

    def sign_in(self, number: str, code: str, address: str) -> str:
        """With no badge number, the code is a one-time one. Gives the login's token."""
        logins, now = self.logins, self._services.clock()
        try:
            if number:
                player = logins.check_typed(number, code, address, now)
            else:
                player = logins.check_one_time(code, address, now)
        except BadBadge as cause:
            raise Refused(cause.args[0]) from None
        token = logins.begin(player)
        seat = self._seat(player)
        seat.dismiss_watchers()
        self._take_up(seat)
        return token

    def sign_out(self, player: str) -> None:
        self.logins.end(player)
        self._shut_out(player)

    def watch(self, player: str, watcher: Watcher) -> None:
        """The phone has woken or reloaded, perhaps in another's hand, so its pages are put away."""
        seat = self._seats[player]
        if menus.may_show_a_secret(seat):
            seat.close_pages()
        seat.watchers.append(watcher)
        seat.shown = None
        self._people.stir(player)

    def unwatch(self, player: str, watcher: Watcher) -> None:
        if (seat := self._seats.get(player)) and watcher in seat.watchers:
            seat.watchers.remove(watcher)

    def touch(self, player: str) -> None:
        self._seats[player].touch(self._services.clock())
        self._people.stir(player)

    def answer(self, player: str, question: str, answer: Answer) -> None:
        seat = self._seats[player]
        if seat.state.mode is Mode.NOTE and question == seat.base.dialog.id:
            seat.uncover()  # The answer was on its way. The message is unread, and comes back.
        if seat.state.mode is not Mode.ASKED:  # A menu may be older than the game's clock.
            self._settle(seat, self._services.clock())
        if question == seat.state.dialog.id and not self._game.sessions_played_by(player):
            seat.unread.clear()
        was_free = not self._game.sessions_played_by(player)
        self._host.answer_at(seat, question, answer)
        here = self._visit(seat).scenes() if was_free else []
        if len(here) == 2 and all(len(each.players) == 1 for each in here):
            drawing.give_way(self._visit(seat))

    def peek(self, player: str) -> glance.Peek:
        """It is asked for while a thumb is held, so that no view has these secrets."""
        return glance.peek(self._in_use(player))

    def document(self, player: str) -> Document | None:
        """The one that they have open."""
        name = menus.open_document(seat := self._seats[player])
        return glance.document(self._visit(seat), name) if name else None

    def take_code(self, player: str, code: str) -> None:
        """One that somebody in front of them is showing."""
        seat = self._seats[player]
        sessions = self._game.sessions_played_by(player)
        if sessions and not drawing.gathers_alone(player, sessions):
            raise Refused(say("Finish this first, or show them your own code."))
        if player in self._people.at_panels:
            self._take_up(seat)
        self.meetings.meet(player, code, self._services.clock())
        self._people.visitors[player].verdict = None
        seat.close_pages()
        seat.unread.clear()
        drawing.give_way(self._visit(seat))

    def take_printed(self, player: str, code: str) -> None:
        """That of an item's card or a sign. It has 44 bits, so wrong ones need no slowing."""
        take_code(self._in_use(player), code)

    def walk_away(self, player: str) -> None:
        self._seating.dismiss_extras(self._people.visitors[player])
        self.meetings.part(player)

    def link(self, code: str) -> str:
        """The code follows a #, so that a scanner app's preview of the link does not spend it."""
        return f"{self.page()}#{code}"

    # What the table does.

    def retell_stories(self) -> None:
        self._bookmarks.retell_stories()

    def options(self, visit: Visit) -> list[MenuOption]:
        return menus.options(self, visit)

    def tick(self, now: float) -> None:
        if int(now) == self._second:
            return
        self._second = int(now)
        for player, seat in list(self._busy.items()):
            if self._timeouts.is_due(seat, seat.is_asked, now):
                self._people.stir(player)
                with suppress(StorageError):
                    self._timeouts.enforce_at(seat, now)
            if self._alert(seat, now) != seat.alerting:
                self._people.stir(player)
            if seat.shown and seat.shown.code:
                self.meetings.codes.show(player, now)
            if self.meetings.has_lapsed(player, now):
                self._let_company_lapse(player, now)

    def follow_the_game(self, now: float) -> None:
        """Stirs the spots that a change to a scene or a character concerns."""
        game = self._game
        if (
            self._revision == game.journal.revision
            and game.sessions.keys() == self._sessions.keys()
        ):
            return
        self._revision = game.journal.revision
        if self._clock_setting != game.clock.setting.id:
            self._clock_setting = game.clock.setting.id
            for player in self._seats:
                self._people.stir(player)
        before, self._sessions = self._sessions, dict(game.sessions)
        for scene_id in {**before, **self._sessions}:
            old, new = before.get(scene_id), self._sessions.get(scene_id)
            if old is not new:
                self._follow_scene(old, new, now)
        if self._changed:
            self._follow_characters(game.journal.concerned(self._changed), now)
            self._changed.clear()

    def settle(self, now: float) -> None:
        stirred = self._people.stirred
        while stirred:
            del stirred[spot := next(iter(stirred))]
            for player in list(spot.visitors):
                if seat := self._seats.get(player):
                    self._settle_or_start_again(seat, now)

    def _settle_or_start_again(self, seat: PhoneSeat, now: float) -> None:
        """A fault in one phone's menu must not stick to it, or hold up the others."""
        try:
            self._settle(seat, now)
        except UserError:
            raise
        except Exception as error:
            log_a_fault(error)
            seat.reset(now)
            with suppress(Exception):  # It may be what has just failed.
                self._settle(seat, now)

    def _follow_scene(self, old: Session | None, new: Session | None, now: float) -> None:
        people = self._people
        were, are = ([*each.players.values()] if each else [] for each in (old, new))
        for player in dict.fromkeys(were + are):
            if not people.seats and new and player in are and player not in new.named:
                self._seat(player)
            if seat := people.phone_of(player):
                self.meetings.renew(player, now)
                visitor = people.visitors[player]
                if player not in were:
                    visitor.was_playing, visitor.verdict = True, None
                    seat.unread.clear()
            people.stir(player)
        if new:
            self.meetings.gather(new, now)
            self._waits.follow(new, now)
        elif old:
            self._waits.forget(old.id)

    def _follow_characters(self, changed: set[str], now: float) -> None:
        people = self._people
        for player in sorted(changed & people.visitors.keys()):
            people.stir(player)
            if player in self._seats and not self.logins.is_good(player):
                self.logins.forget(player)
                self._shut_out(player)
        if others := changed - people.visitors.keys():
            for player in self._busy:
                spot = people.spot_of(player)
                if not others.isdisjoint((*spot.players(), *spot.bodies(now))):
                    people.stir(player)

    def _settle(self, seat: PhoneSeat, now: float) -> None:
        player, people = seat.player, self._people
        visitor, sessions = people.visitors[player], self._game.sessions_played_by(player)
        at_panels = player in people.at_panels
        if not self.logins.is_good(player) and (at_panels or not sessions):
            self._remove(player, now)
            return
        duty = None if at_panels else duty_of(self._game, player)
        if at_panels:
            self._stand_by(seat, now)
        else:
            if seat.base.mode is Mode.PASSING:
                seat.reset(now)
            if visitor.was_playing and not sessions:
                self._seating.dismiss_extras(visitor)
            visitor.was_playing = bool(sessions)
            modes.settle(self._services, seat, duty)
        seat.note_prompt(duty.topic if duty else self._reaction_asked_of(visitor))
        seat.alerting = self._alert(seat, now)
        is_astir = (
            sessions or seat.is_browsing or seat.alerting or lies_there(self._visit(seat), seat)
        )
        if is_astir or self.meetings.is_in_company(player):
            self._busy[player] = seat
        else:
            self._busy.pop(player, None)
        self._bookmarks.keep(seat, self.meetings.is_in_company(player), bool(sessions))
        if seat.watchers:
            seat.show(
                self._viewer.view(self._visit(seat), seat, [] if at_panels else sessions, now)
            )
        else:
            seat.shown = None

    def _reaction_asked_of(self, visitor: Visitor) -> Pause | None:
        pauses = self._services.paused_uses.brief
        return next((each for each in pauses if each.prompt.who in visitor.party), None)

    def _in_use(self, player: str) -> Visit:
        if not self._people.phone_of(player):
            raise Refused(say("You are at the station"))
        self.touch(player)
        return self._visit(self._seats[player])

    def _visit(self, seat: PhoneSeat) -> Visit:
        return Visit(self._services, self._people.visitors[seat.player], seat)

    def _alert(self, seat: PhoneSeat, now: float) -> str:
        """It moves on whole seconds, and not at the moment that another player stirs the spot."""
        return seat.alert(int(now)) or self._timeouts.warning(seat, seat.is_asked, int(now))

    def _stand_by(self, seat: PhoneSeat, now: float) -> None:
        """Their badge was scanned, as it would be with a dead battery. The phone shows no more."""

        def sign() -> Node:
            take = deed(TAKE, say("Play on this phone"), partial(self._take_up, seat))
            return Standing(_AT_A_PANEL, (take,))

        if seat.base.mode is not Mode.PASSING:
            seat.reset(now)
            seat.enter(Mode.PASSING, None, Dialog(sign))

    def _take_up(self, seat: PhoneSeat) -> None:
        """Whoever was at the panels stays by the table, and a GM stops answering for them."""
        player, people, now = seat.player, self._people, self._services.clock()
        if player in people.at_panels:
            people.leave(player, now)
            self.meetings.bring(player, people.table, now)
        elif player == self.meetings.on_the_table:
            self.meetings.bring(player, people.table, now)
        with suppress(StorageError):
            self._game.hand_over(player)
        self._game.come_back(player)
        seat.reset(now)
        people.stir(player)

    def _let_company_lapse(self, player: str, now: float) -> None:
        if self._game.sessions_played_by(player):
            self.meetings.renew(player, now)
        else:
            self.meetings.part(player)

    def _seat(self, player: str) -> PhoneSeat:
        people = self._people
        if player not in self._seats:
            self._seating.register(player)
            people.phones[player] = self._seats[player] = PhoneSeat(player, self._services.clock())
            if player not in people.at_panels:
                people.move(player, Spot())
        return self._seats[player]

    def _shut_out(self, player: str) -> None:
        if seat := self._seats.get(player):
            seat.dismiss_watchers()
            self.meetings.codes.withdraw(player)
            self._people.stir(player)

    def _remove(self, player: str, now: float) -> None:
        del self._seats[player], self._people.phones[player]
        self._busy.pop(player, None)
        self.meetings.part(player)
        if player not in self._people.at_panels:
            self._people.leave(player, now)
