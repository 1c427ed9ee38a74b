"""One thread owns the station. Devices, the web and the network reach it through a queue."""

import gc
import logging
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from queue import Empty, SimpleQueue
from random import Random, SystemRandom
from typing import TypeVar

from firmware_host.app.daemon.notify import Notifier
from firmware_host.app.daemon.output_health import output_checks
from firmware_host.app.daemon.showing import DIM_SECONDS, Showing
from firmware_host.app.lasting import lasting
from firmware_host.cues import Cue
from firmware_host.devices.display import Glow
from firmware_host.devices.hardware import REST_AFTER_SECONDS, hardware_on
from firmware_host.devices.outputs.outputs import Outputs
from firmware_host.devices.station_file import StationFile
from firmware_host.devices.wiring import Wiring, unclaimed_wiring
from firmware_host.errors import UserError, log_a_fault
from firmware_host.event.folder import Event
from firmware_host.inputs import Health, Input
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import JournalDamaged
from firmware_host.journal.shares import require_own_disk
from firmware_host.table.table import Table
from firmware_host.table.upkeep.upkeep import Upkeep
from firmware_host.ui.panel.panels import Panels
from rules.systems import systems

BLANK_SECONDS = 900
_TICK_SECONDS = 0.2
_IDLE_TICK_SECONDS = 1.0
_RESTING_TICK_SECONDS = 2.0  # An under-voltage alarm stands for this long.
_CHORE_TICK_SECONDS = 0.02
_QUIET_SECONDS = 0.5

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class Daemon:
    """`run` serves in real time. On a fake clock, tests call `step` and each `service`."""

    def __init__(
        self,
        event: Event,
        layout: StationFile,
        wiring: Wiring | None,
        clock: Callable[[], float],
        new_chance: Callable[[], Random] = SystemRandom,
        upkeep: Upkeep | None = None,
        phones: bool = False,
    ) -> None:
        self.event = event
        self.clock = clock
        self.upkeep = upkeep or Upkeep(event.folder, layout.name, clock)
        self.on_cues: list[Callable[[list[Cue]], None]] = []
        self.each_step: list[Callable[[], None]] = []
        # A key goes ahead of whatever the network has asked. Each job rings the bell once.
        self._inputs: deque[Callable[[], None]] = deque()
        self._questions: deque[Callable[[], None]] = deque()
        self._bell: SimpleQueue[bool] = SimpleQueue()
        self._after_commit: list[Callable[[], None]] = []
        self._stopping = False
        self._touched_at = self._input_at = self._chore_at = clock()
        self._unfinished = False
        require_own_disk(event.folder)
        journal = Journal(event, layout.name)
        self._revision = journal.revision
        kinds = [seat.kind for seat in layout.seats]
        try:
            self.table = Table(
                event, layout.name, len(kinds), journal, clock, new_chance, self.upkeep, phones
            )
            self.panels = Panels(self.table, kinds, clock, new_chance, event.catalogue)
            self.hardware = hardware_on(wiring, layout, clock, self._report)
        except BaseException:
            journal.close()  # The station may go on to wait for a pack, which needs the lock.
            raise
        if layout.pad_seats:
            self.table.status.parts.pair_pads = self.hardware.pair_pads
        self.showing = Showing(self.hardware, layout.screens)
        if not wiring and (layout.wired.pins or layout.wired.expects_speaker):
            wiring = unclaimed_wiring(layout)  # A station of phones alone can have a lock too.
        self.outputs = Outputs(layout.wired, wiring, clock, event.sounds.sound_of)
        self.table.status.outputs = partial(output_checks, self.outputs, layout.wired, event.sounds)

    def ask(self, question: Callable[[Table], Result]) -> "Future[Result]":
        """From any thread. The answer, or the exception, comes back through the future."""
        future: Future[Result] = Future()

        def answer() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(question(self.table))
                except Exception as error:
                    future.set_exception(error)
                    if isinstance(error, JournalDamaged):
                        raise

        self._questions.append(answer)
        self._bell.put(True)
        return future

    def on_commit(self, callback: Callable[[], None]) -> None:
        self._after_commit.append(callback)

    @property
    def has_work(self) -> bool:
        return self._unfinished or not self._bell.empty()

    def step(self, wait: float = 0.0) -> None:
        """Does one job, if one comes within the wait, and brings the screens up to date."""
        try:
            has_a_job = self._bell.get(timeout=wait)
        except Empty:
            has_a_job = False
        self._unfinished = has_a_job
        try:
            if has_a_job:
                (self._inputs or self._questions).popleft()()
            self.upkeep.sensors.watch(self.clock())
            self.showing.show(self.panels.refresh())
            self._play_the_cues()
            self._glow()
            self._do_a_chore()
        finally:
            self._unfinished = False
        if self._revision != self.table.journal.revision:
            self._revision = self.table.journal.revision
            for callback in self._after_commit:
                callback()
        for callback in self.each_step:
            callback()

    def run(self, notifier: Notifier) -> None:
        """Until it is stopped or shut down, or a new pack is accepted."""
        _favour_the_keys()
        self.step()
        self.hardware.start()
        self.outputs.start()
        notifier.ready()
        log.info("Ready for a scan" if self.showing.frames else "Ready")
        _load_the_rules()  # While the screens are being lit, not at the first scan.
        while not (self._stopping or self.table.status.shutting_down or self.upkeep.accepted):
            try:
                self.step(self._pause())
            except UserError:
                raise
            except Exception as error:
                log_a_fault(error)
                self.table.drop_half_given_answers()
            else:
                if self.hardware.is_serving() and self.outputs.is_serving():
                    notifier.alive()

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        self._stopping = True
        self._bell.put(False)

    def close(self) -> None:
        self.outputs.close()
        self.hardware.close()
        self.table.journal.close()

    def _report(self, happened: Input) -> None:
        if not isinstance(happened, Health):
            self._touched_at = self._input_at = self.clock()
        self._inputs.append(partial(self.panels.handle, happened))
        self._bell.put(True)

    def _do_a_chore(self) -> None:
        """Chores wait for a pause in the keys, though not for ever."""
        now = self.clock()
        is_quiet = self._bell.empty() and now - self._input_at >= _QUIET_SECONDS
        if (is_quiet or now - self._chore_at >= _IDLE_TICK_SECONDS) and self.table.has_chores:
            self._chore_at = now
            self.table.do_a_chore()

    def _pause(self) -> float:
        if self.table.has_chores:
            return _CHORE_TICK_SECONDS
        tick = _TICK_SECONDS if self.table.is_in_use else _IDLE_TICK_SECONDS
        if self.clock() - self._touched_at >= REST_AFTER_SECONDS and not self.table.phones:
            tick = _RESTING_TICK_SECONDS
        # On a fixed beat, so that no countdown's timing tells when another player acted.
        return tick - self.clock() % tick

    def _play_the_cues(self) -> None:
        cues = self.table.cues
        due = cues.take()
        self.outputs.play(due, cues.lit() if self.outputs.has_lamps else frozenset())
        for callback in self.on_cues:
            callback(due)

    def _glow(self) -> None:
        if self.table.is_in_use:
            self._touched_at = self.clock()
        idle = self.clock() - self._touched_at
        dimmed = Glow.DIM if idle >= DIM_SECONDS else Glow.BRIGHT
        self.showing.set_glow(Glow.OFF if idle >= BLANK_SECONDS else dimmed)


def _favour_the_keys() -> None:
    """A key passes between threads several times, and may wait for a busy one at each."""
    sys.setswitchinterval(0.0003)
    # A full collection stops every thread. By default, a crowd of phones causes one in seconds.
    gc.set_threshold(700, 10, 100)


@cache
def _load_the_rules() -> None:
    with lasting():
        systems()
