"""The table: scans, answers and the passing of time go in, and views come out."""

import logging
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import structs

from firmware_host.cues import Usual
from firmware_host.event.folder import Event
from firmware_host.event.identities.badge_codes import BadBadge, as_thing_code
from firmware_host.game.deadlines import Deadlines
from firmware_host.game.game import Game
from firmware_host.game.paused_uses import PausedUses
from firmware_host.game.printed import Printed
from firmware_host.game.resuming import count_repeats_once, follow_the_records, resume_open_scenes
from firmware_host.game.session import Telling
from firmware_host.inputs import Fitting, Health
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from firmware_host.table import modes, signs
from firmware_host.table.badge_check import BadgeCheck, WrongTries
from firmware_host.table.card_scans import CardScans
from firmware_host.table.cues import Cues
from firmware_host.table.dialog import GONE
from firmware_host.table.news import Unread
from firmware_host.table.part_words import part_news
from firmware_host.table.people import People
from firmware_host.table.phones.phones import Phones
from firmware_host.table.reports import Network, SceneReport, StationReport
from firmware_host.table.seat import Seat
from firmware_host.table.seating import Seating
from firmware_host.table.self_test import SeatsUnderTest
from firmware_host.table.spreading import spread
from firmware_host.table.starting import carry_out
from firmware_host.table.status import Status
from firmware_host.table.timeouts import Timeouts
from firmware_host.table.upkeep.upkeep import Upkeep
from firmware_host.table.views import Answer, Mode, PublicView, SeatView, Sign, Step
from firmware_host.table.visit import Services, duty_of
from rules.scene import Refused
from rules.text import say

log = logging.getLogger(__name__)


class Table:
    """One thread owns it. Making a view changes nothing; after a change from outside, `tick`.

    `seats` counts the panels, and may be 0. `listeners` hear of every step in every scene.
    """

    def __init__(
        self,
        event: Event,
        name: str,
        seats: int,
        journal: Journal,
        clock: Callable[[], float],
        new_chance: Callable[[], Random],
        upkeep: Upkeep,
        phones: bool = False,
    ) -> None:
        self.journal = journal
        self.cast = cast = Cast(event, journal)
        self.game = game = Game(journal, cast, new_chance(), event.table_dice, clock)
        self.status = Status(game, upkeep, has_panels=seats > 0)
        self.listeners: list[Callable[[list[Telling]], None]] = []
        self.phones: Phones | None = None
        self._name = name
        self._clock = clock
        self._public = Unread()
        self._unabsorbed: set[str] | None = None
        self._people = people = People(seats, event.trust_players)
        self.cues = cues = Cues(game, people, clock)
        self._badges = BadgeCheck(event.badges, cast, WrongTries())
        self._seating = Seating(people, game, cast, journal)
        paused_uses = PausedUses(
            game,
            partial(carry_out, game, people, cues),
            lambda who: people.stir(people.player_of(who)),
        )
        self._timeouts = Timeouts(people, game, paused_uses, event.timeout_seconds)
        self._deadlines = Deadlines(game)
        self._services = Services(
            event=event,
            cast=cast,
            history=journal,
            game=game,
            people=people,
            cues=cues,
            paused_uses=paused_uses,
            printed=Printed(journal, cast),
            status=self.status,
            under_test=SeatsUnderTest(),
            chance=new_chance(),
            clock=clock,
            sign_in=self._sign_in,
            phone_options=lambda visit: self.phones.options(visit) if self.phones else [],
        )
        self._card_scans = CardScans(self._services)
        with suppress(StorageError), game.at_second_hand():
            resume_open_scenes(game)
            count_repeats_once(game)
        self._seating.restore_seats(clock())
        if phones:
            self.phones = Phones(self._services, self._seating, self._timeouts, self)
            self._settle()  # The last step of each resumed scene is told, and then replaced.
            self.phones.retell_stories()
        self._settle()

    @property
    def is_in_use(self) -> bool:
        people = self._people
        return bool(people.at_panels or self._public) or any(s.is_browsing for s in people.seats)

    def holder(self, seat: int) -> str | None:
        return self._seat(seat).holder

    # What goes in.

    def scan(self, text: str) -> None:
        try:
            admitted = self._take_scan(text)
        except BadBadge as cause:
            admitted = False
            self._seating.turn_away(self._clock(), *cause.args)
        self.cues.give(Usual.SCAN if admitted else Usual.REFUSED)
        self._settle()

    def admit(self, badge_id: str, seat: int) -> None:
        """Seats someone at a free seat of their choice, as typing their code there would."""
        self._seating.admit(badge_id, self._clock(), at=self._seat(seat))
        self._settle()

    def see_off(self, players: Container[str] | None = None) -> None:
        """Sends away those players, or everyone, unless they are in a scene."""
        self._settle()
        for player in list(self._people.at_panels):
            if (players is None or player in players) and not self.game.sessions_played_by(player):
                self._people.leave(player, self._clock())
        self._settle()

    def touch(self, seat: int) -> None:
        self._touch(self._seat(seat))

    def answer(self, seat: int, question: str, answer: Answer) -> None:
        self.answer_at(self._seat(seat), question, answer)

    def answer_at(self, seat: Seat, question: str, answer: Answer) -> None:
        self._touch(seat)
        self._settle(panels=not seat.is_phone)
        if question != seat.state.dialog.id:
            raise Refused(GONE)
        try:
            self._people.stir(seat.holder or "")
            self._take_answer(seat, answer)
        except StorageError as error:
            log.error("Nothing was stored: %s", error)
            raise Refused(say("That was not saved, so it did not count. See a GM.")) from None
        finally:
            self._settle(panels=not seat.is_phone)

    def mark_read(self, seat: int | None, number: int) -> None:
        if seat is None:
            self._public.mark_read(number)
        else:
            self._seat(seat).unread.mark_read(number)
            self._seat(seat).give_time(self._clock())  # Reading takes nobody's time.

    def tick(self) -> None:
        now = self._clock()
        if self._unabsorbed is not None:
            self.absorb(())
        # The game notes why nothing could be stored, and the screens say so.
        with suppress(StorageError):
            self.game.tick()
            self._services.paused_uses.tick(now)
        with suppress(StorageError):
            self._timeouts.enforce(now)
        if self.phones:
            self.phones.tick(now)
        self._services.under_test.tick(now)
        self._seating.follow_the_parts(self.status.parts, now)
        self._settle()

    @property
    def has_chores(self) -> bool:
        return self._deadlines.has_chores

    def do_a_chore(self) -> None:
        """A few milliseconds of work that nobody at the table is waiting for."""
        with suppress(StorageError):
            self._deadlines.do_a_chore()

    def part_changed(self, change: Health | Fitting) -> None:
        now = self._clock()
        self.status.parts.note(change)
        self._seating.follow_the_parts(self.status.parts, now)
        for seat in self._people.seats:
            if seat.holder and isinstance(change, Health):
                seat.flash(part_news(change), now)
        self._settle()

    def set_network(self, network: Network) -> None:
        self.status.network = network
        self.game.claims = network.claims
        self.game.is_catching_up = network.is_catching_up
        self._deadlines.grace = self.status.grace_seconds(self._name)
        for peer in network.peers:
            # Time passes here only once all that happened in it is known.
            if peer.present and not network.is_catching_up:
                self.game.clock.hear(*peer.report.clock)
                self.game.edit_times.is_in_touch = True

    def absorb(self, changed: Iterable[str]) -> None:
        """Lets open scenes take in what other stations' records did to these characters."""
        self._unabsorbed = {*changed, *(self._unabsorbed or ())}
        with suppress(StorageError), self.game.at_second_hand():  # Each tick tries again.
            follow_the_records(self.game, sorted(self._unabsorbed))
            self._unabsorbed = None

    def drop_half_given_answers(self) -> None:
        for seat in self._people.seats:
            seat.uncover()
            with suppress(Exception):  # It may be what has just failed.
                seat.state.dialog.restart()

    # What comes out.

    def view(self, seat: int) -> SeatView:
        return self.view_of(self._seat(seat))

    def view_of(self, viewed: Seat) -> SeatView:
        now = self._clock()
        state, duty = viewed.state, duty_of(self.game, viewed.holder)
        is_bidding = state.mode in (Mode.ASKED, Mode.PAGE)  # A practice fight is a page.
        question = state.dialog.question(modes.way_out(viewed), is_bidding)
        announcement = self._seating.announcement(now)
        if announcement and state.mode is Mode.FREE and isinstance(question.form, Sign):
            question = structs.replace(question, form=Sign(announcement, question.form.choices))
        # On a panel, news waits while a menu is open or an answer is half given.
        news_waits = (viewed.is_browsing or state.under) and not viewed.is_phone
        return SeatView(
            state.mode,
            modes.owner(self._services, viewed, duty),
            question,
            () if news_waits else viewed.unread.news,
            self._alert(viewed, bool(duty), now),
            self.status.is_cut_off,
            0 if viewed.is_phone else self._timeouts.brief.seconds_left(viewed, now),
            modes.under_a_key(viewed, duty),
        )

    def public_view(self) -> PublicView:
        """What goes on at the table itself, without the scenes on phones elsewhere."""
        here = self._people.table.scenes(self.game)
        scenes = [each.seen for each in here if each.seen]
        return PublicView(
            signs.welcome(self._name, self.status),
            self._seating.announcement(self._clock()),
            self._public.news,
            tuple(scenes),
            next(iter(self.status.faults()), "") if scenes else "",
            bool(self._services.under_test),
            self.status.is_cut_off,
        )

    def report(self) -> StationReport:
        sessions = self.game.sessions.values()
        scenes = [
            SceneReport(s.id, s.scene.title, s.board.title, s.board.lines, s.waiting_names)
            for s in sessions
        ]
        busy = [who for session in sessions for who in session.characters]
        clock = self.game.clock.setting.id, self.game.clock.now
        return StationReport(
            self._name, self.status.own_faults(), tuple(scenes), tuple(busy), clock
        )

    def _alert(self, seat: Seat, is_asked: bool, now: float) -> str:
        if not self._seating.lacks_a_part(seat):
            return seat.alert(now) or self._timeouts.warning(seat, is_asked, now)
        # A holder's own alerts ask for keys that are not there.
        return ("" if seat.holder else seat.alert(now)) or self._seating.directions(seat)

    def _seat(self, number: int) -> Seat:
        return self._people.seats[number - 1]

    def _touch(self, seat: Seat) -> None:
        now = self._clock()
        self._timeouts.check_proof(seat, now)
        seat.touch(now)
        self._seating.has_found(seat)

    def _take_answer(self, seat: Seat, answer: Answer) -> None:
        state = seat.state
        if answer is Step.MENU:
            modes.open_menu(self._services, seat)
            return
        has_ended = state.dialog.answer(answer)
        # A page that was kept up while its menu went away has nothing to go back to.
        is_orphan = state.mode is Mode.HOME and state.under is not None
        if isinstance(answer, Step) and (has_ended or is_orphan):
            modes.step_out(self._services, seat)
        elif has_ended and seat.state.dialog is state.dialog:
            seat.uncover()

    def _settle(self, panels: bool = True) -> None:
        """Brings the seats up to date with the game. Panels left out catch up at the next tick."""
        now, people = self._clock(), self._people
        with suppress(StorageError):
            playing = (who for each in self.game.sessions.values() for who in each.characters)
            self._deadlines.see_to(
                [*people.table.players(), *playing] if self.game.rules.has_deadlines else ()
            )
        tellings, self.game.tellings = self.game.tellings, []
        if self.phones:
            self.phones.follow_the_game(now)
        here = spread(tellings, people, self._public, self.cast, now)
        if panels:
            self._seating.arrange(now)
            for seat in people.seats:
                modes.settle(self._services, seat, duty_of(self.game, seat.holder))
        if self.phones:
            self.phones.settle(now)
        people.stirred.clear()
        if tellings:
            for listener in self.listeners:
                listener(tellings)
            self.cues.hear(tellings, here)

    def _take_scan(self, text: str) -> bool:
        if code := as_thing_code(text):
            self._card_scans.take(code)
            return True
        player = None
        try:
            badge = self._badges.scanned(text)
            player = badge if self._seating.admit(badge, self._clock()) else None
        finally:
            self._card_scans.note_badge(player)
        return bool(player)

    def _sign_in(self, seat: Seat, badge_id: str, code: str) -> None:
        now = self._clock()
        try:
            player = self._badges.typed(seat.number, badge_id, code, now)
        except BadBadge as cause:
            raise Refused(cause.args[0]) from None
        self._card_scans.note_badge(player if self._seating.admit(player, now, at=seat) else None)
