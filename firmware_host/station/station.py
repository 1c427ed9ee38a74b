"""The station: inputs and the passing of time go in, and a view for each screen comes out."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random

from firmware_host.event.badge_codes import BadBadge
from firmware_host.event.folder import Event
from firmware_host.inputs import TABLE, Health, Input, KeyPress, PanelKind, Part, Scan
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from firmware_host.station import showing
from firmware_host.station.agenda import question_for
from firmware_host.station.chip_timers import ChipTimers
from firmware_host.station.controls import meaning
from firmware_host.station.desk import Desk, Services
from firmware_host.station.door import Door
from firmware_host.station.keying import press_key
from firmware_host.station.menus.envelopes import offer_envelopes
from firmware_host.station.nodes import notice
from firmware_host.station.panel import Panel
from firmware_host.station.panel_trial import PanelTrial
from firmware_host.station.reception import Reception
from firmware_host.station.reel import Reel
from firmware_host.station.reports import Cue, Network, SceneReport, StationReport
from firmware_host.station.resuming import resume_open_scenes
from firmware_host.station.room import Room
from firmware_host.station.session import Duty
from firmware_host.station.stage import Stage
from firmware_host.station.timeouts import Timeouts
from firmware_host.upkeep import health
from firmware_host.upkeep.health import Check, part_name
from firmware_host.upkeep.upkeep import Upkeep
from firmware_host.views.view import SMALL_COLUMNS, View
from rules.scene import Refused

log = logging.getLogger(__name__)


class Station:
    """One thread owns it. After any change, `refresh` brings the screens up to date."""

    def __init__(
        self,
        event: Event,
        name: str,
        panels: Sequence[PanelKind],
        journal: Journal,
        clock: Callable[[], float],
        new_chance: Callable[[], Random],
        upkeep: Upkeep,
    ) -> None:
        self.journal = journal
        self.cast = Cast(event, journal)
        self.stage = Stage(journal, self.cast, new_chance(), event.table_dice)
        self.network: Network | None = None
        self.console_link: Callable[[str], str] | None = None
        self.shutting_down = False
        self.cues: list[Cue] = []
        self._name = name
        self._upkeep = upkeep
        self._kinds = dict(enumerate(panels, 1))
        self._trial: PanelTrial | None = None
        self._tried_by: dict[int, str | None] = {}
        self._clock = clock
        self._parts = health.Parts()
        self._reel = Reel()
        # A generator each, so that what one panel draws never changes what another shows.
        self._room = Room([Panel(n, kind, new_chance()) for n, kind in enumerate(panels, 1)])
        self._door = Door(event.badges, self.cast)
        self._reception = Reception(self._room, self.stage, self.cast, journal)
        self._timeouts = Timeouts(self._room, self.stage, event.timeout_seconds)
        self._services = Services(
            event.rulebook,
            self.cast,
            journal,
            self.stage,
            self._room,
            ChipTimers(journal, clock()),
            new_chance(),
            clock,
            self._sign_in,
            lambda badge: self.console_link(badge) if self.console_link else None,
            self._shut_down,
            upkeep,
            self.health,
            self._try_panels,
        )
        with suppress(StorageError):
            resume_open_scenes(self.stage, journal, self.cast)
        # Each resumed scene shows its last result again, but the log has that already.
        self._retold = set(self.stage.sessions)
        self._reception.restore_seats(clock())
        self.stage.with_each_commit = self._reception.note_seats

    @property
    def is_in_use(self) -> bool:
        return bool(self._room.visitors or self._reel) or any(p.menu for p in self._room.panels)

    def handle(self, happened: Input) -> None:
        match happened:
            case KeyPress(seat, key) if self._trial and seat in self._trial.seats:
                now = self._room.panels[seat - 1].touched_at = self._clock()
                self._trial.press(seat, key, now)
            case KeyPress(seat, key) if (panel := self._room.panels[seat - 1]).working:
                self._reception.has_found(panel)
                with self._answering(panel):
                    press_key(self._services, panel, meaning(key))
            case Scan(text):
                self._scanned(text)
            case Health():
                self._part_changed(happened)

    def refresh(self) -> dict[int, View]:
        now = self._clock()
        # The stage notes why nothing could be stored, and the screens say so.
        with suppress(StorageError):
            self._services.timers.tick(self.stage, now)
        with suppress(StorageError):
            self._timeouts.enforce(now)
        self._spread_the_story(now)
        duties = self.stage.duties()
        self._reception.arrange(duties, now)
        can_scan = (Part.SCANNER, TABLE) not in self._parts.broken
        announcement = self._reception.announcement(now)
        notes = (*self._faults(), *self._upkeep.news())
        around = showing.Surroundings(self._name, notes, can_scan, announcement, now)
        views = {TABLE: showing.table_view(self._reel, [*self.stage.sessions.values()], around)}
        patterns = self._patterns(now)
        if TABLE in patterns and not (self.stage.sessions or announcement):
            views[TABLE] = patterns[TABLE]
        for panel in self._room.panels:
            if panel.number in patterns:
                view = patterns[panel.number]
            elif panel.holder is None:
                view = showing.free_panel_view(panel, around)
            else:
                view = self._held_view(panel, duties.get(panel.holder), now)
            panel.guard.note(view, now)
            views[panel.number] = replace(view, alert=panel.alert(now) or view.alert)
        cut_off = self.network is not None and not self.network.connected
        return {place: replace(v, cut_off=True) for place, v in views.items()} if cut_off else views

    def admit(self, badge_id: str, seat: int) -> None:
        """Seats someone at a free panel of their choice, as typing their code there would."""
        self._reception.admit(badge_id, self._clock(), at=self._room.panels[seat - 1])

    def holder(self, seat: int) -> str | None:
        return self._room.panels[seat - 1].holder

    def steady_at(self, seat: int) -> float:
        """When a person could first have read what that panel shows."""
        return self._room.panels[seat - 1].guard.steady_at

    def drop_half_typed_input(self) -> None:
        for panel in self._room.panels:
            panel.menu = panel.dialog = None

    def report(self) -> StationReport:
        sessions = self.stage.sessions.values()
        scenes = [
            SceneReport(s.id, s.scene.title, s.board.title, s.board.lines, showing.waiting_names(s))
            for s in sessions
        ]
        busy = [who for session in sessions for who in session.characters]
        return StationReport(self._name, self._own_faults(), tuple(scenes), tuple(busy))

    def health(self) -> list[Check]:
        checks = [*self._parts.checks(), *self._upkeep.checks(self.stage.storage_fault)]
        if network := self.network:
            heard = [peer.report.name for peer in network.peers if peer.present]
            silent = [peer.report.name for peer in network.peers if not peer.present]
            differing = [p.report.name for p in network.peers if p.present and p.differs]
            checks.append(
                health.link(network.connected, heard, silent, differing, network.problems)
            )
        return checks

    def set_network(self, network: Network) -> None:
        self.network = network
        self.stage.claims = network.claims

    def absorb(self, changed: Iterable[str]) -> None:
        """Lets open scenes take in what other stations' records did to these characters."""
        with suppress(StorageError):
            self.stage.take_in(changed)

    def _try_panels(self, own: Panel) -> None:
        """Nobody else's panel is touched, so a fight goes on meanwhile."""
        panels = [own, *(panel for panel in self._room.free_panels() if not panel.menu)]
        self._tried_by = {panel.number: panel.holder for panel in panels}
        self._trial = PanelTrial({n: self._kinds[n] for n in self._tried_by}, self._clock())

    def _patterns(self, now: float) -> dict[int, View]:
        if trial := self._trial:
            for seat in list(trial.seats):
                panel = self._room.panels[seat - 1]
                if panel.holder != self._tried_by[seat] or not panel.working:
                    del trial.seats[seat]
            if not trial.is_over(now):
                return trial.views(now)
        self._trial = None
        return {}

    def _held_view(self, panel: Panel, duty: Duty | None, now: float) -> View:
        assert panel.holder is not None
        visitor = self._room.visitors[panel.holder]
        desk = Desk(self._services, visitor, panel)
        offer_envelopes(desk)
        panel.ask(*question_for(desk, duty), now)
        sessions = [duty.session] if duty else self.stage.sessions_played_by(visitor.id)
        absent = visitor.id in self.stage.absent
        view = showing.held_panel_view(
            panel, visitor, duty, next(iter(sessions), None), absent, now
        )
        return replace(view, alert=self._timeouts.countdown(panel, now) if duty else "")

    def _spread_the_story(self, now: float) -> None:
        for panel in self._room.panels:
            panel.reel.turn(now)
        self._reel.turn(now)
        tellings, self.stage.tellings = self.stage.tellings, []
        if any(telling.story for telling in tellings):
            self._reel.catch_up()  # Nobody can hurry the table screen, and play has moved on.
        for telling in tellings:
            unlogged = () if telling.scene_id in self._retold else telling.story
            self._retold.discard(telling.scene_id)
            for beat in unlogged:
                log.info("%s", " | ".join(beat.as_text().split("\n  ")))
            held = [beat for beat in telling.story if not beat.quiet]
            # The table screen's board already says what each player chose.
            self._reel.add((beat for beat in held if not beat.by), telling.scene_id)
            self.cues += [Cue.RESULT] if any(beat.banner or beat.dice for beat in held) else []
            for panel in self._room.panels:
                if panel.holder in telling.audience:
                    news = [b for b in held if telling.players.get(b.by) != panel.holder]
                    panel.reel.add(news, telling.scene_id)
            for who in telling.players if telling.story else ():
                if (character := self.cast.get(who)) and not character.is_up:
                    self._room.note_body(who, now)

    def _scanned(self, text: str) -> None:
        try:
            admitted = self._reception.admit(self._door.scanned(text), self._clock())
        except BadBadge as answer:
            admitted = False
            self._reception.turn_away(str(answer), self._clock())
        self.cues.append(Cue.ADMITTED if admitted else Cue.TURNED_AWAY)

    def _sign_in(self, panel: Panel, badge_id: str, code: str) -> None:
        now = self._clock()
        try:
            self._reception.admit(self._door.typed(badge_id, code, now), now, at=panel)
        except BadBadge as answer:
            raise Refused(str(answer)) from None

    def _part_changed(self, change: Health) -> None:
        now = self._clock()
        self._parts.note(change)
        news = f"{part_name(change.part, change.place)} {'is back' if change.working else 'failed'}"
        for panel in self._room.panels:
            panel.working = (
                not {(Part.KEYS, panel.number), (Part.SCREEN, panel.number)} & self._parts.broken
            )
            if not panel.working:
                self._room.unseat(panel, now)
            elif panel.holder:
                panel.flash(news, now)

    def _own_faults(self) -> tuple[str, ...]:
        storage = [f"{self.stage.storage_fault}: see a GM"] if self.stage.storage_fault else []
        power = ["Power is low: see a GM"] if self._upkeep.sensors.is_low else []
        parts = [f"{part_name(*part)} not working" for part in sorted(self._parts.broken)]
        return (*storage, *parts, *power)

    def _faults(self) -> tuple[str, ...]:
        differs = self.network and any(p.differs and p.present for p in self.network.peers)
        return (*self._own_faults(), *(["Stations differ: see a GM"] if differs else []))

    def _shut_down(self) -> None:
        self.shutting_down = True

    @contextmanager
    def _answering(self, panel: Panel) -> Iterator[None]:
        """A refusal shows on the panel that caused it, and nowhere else."""
        try:
            yield
        except StorageError as error:
            log.error("Nothing was stored: %s", error)
            answer = notice("Not saved", f"{error}, so that did not count. See a GM.")
            panel.open_menu(lambda: answer)
        except Refused as refusal:
            if len(str(refusal)) <= SMALL_COLUMNS:
                panel.flash(str(refusal), self._clock())
            else:
                answer = notice("Not possible", str(refusal))
                panel.open_menu(lambda: answer)
