"""What a GM can do to the station itself. It lasts from one event to the next."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct

from firmware_host.errors import UserError
from firmware_host.event.folder import Event
from firmware_host.table.upkeep import health, offers, sticks
from firmware_host.table.upkeep.health import Check
from firmware_host.table.upkeep.jobs import Failure, Job
from firmware_host.table.upkeep.offers import Offer
from firmware_host.table.upkeep.sensors import Sensors
from rules.scene import Refused
from rules.text import say

NEWS_SECONDS = 30
MAY_PULL = say("You may pull the stick.")

_BACKUP_PATIENCE_SECONDS = 120

log = logging.getLogger(__name__)


class FoundPack(Struct, frozen=True):
    name: str
    path: Path


Found = Offer | tuple[FoundPack, ...]
"""A pack that would load, or several to choose from."""


class Upkeep:
    """Any thread may use it, and nothing here waits for a stick.

    Whoever runs the station closes it once a pack is `accepted`, and then calls `install`.
    `attempts` counts the installs that have ended, and `load_failure` says why the last one failed.
    """

    def __init__(
        self,
        folder: Path,
        station: str,
        clock: Callable[[], float],
        stick_root: Path | None = None,
        sensors: Sensors | None = None,
    ) -> None:
        self.folder = folder
        self.station = station
        self.stick_root = stick_root
        self.sensors = sensors or Sensors()
        self.accepted: Offer | None = None
        self.attempts = 0
        self.load_failure = ""
        self._clock = clock
        self._backup: Job[str] | None = None
        self._news: tuple[tuple[str, ...], float] = (), 0.0

    @property
    def is_backing_up(self) -> bool:
        return self._backup is not None and self._backup.outcome is None

    def search_sticks(self) -> Job[Found]:
        return Job(self._search)

    def examine(self, pack: FoundPack) -> Job[Found]:
        return Job(partial(self._examine, pack))

    def accept(self, offer: Offer) -> None:
        if self.accepted not in (None, offer):
            raise Refused("Another pack is being loaded.")
        self.accepted = offer

    def install(self) -> Job[Event]:
        return Job(self._install)

    def back_up(self) -> Job[str]:
        """Gives the file's name. Asking again meanwhile starts no second backup."""
        if self._backup is None or not self.is_backing_up:
            self._backup = Job(self._back_up)
        return self._backup

    def news(self) -> tuple[str, ...]:
        """For screens that anyone can see. The GM may have walked off, or their menu closed."""
        if self.is_backing_up:
            return say("Backing up"), say("Leave the stick in.")
        lines, until = self._news
        return lines if self._clock() < until else ()

    def checks(self, storage_fault: str = "") -> list[Check]:
        failed = [Check("Last pack", "not loaded", self.load_failure)] if self.load_failure else []
        return [
            health.power(self.sensors.power()),
            health.temperature(self.sensors.celsius()),
            health.disk(self.folder, storage_fault),
            *failed,
        ]

    def _search(self) -> Found:
        root = self.stick_root
        paths = sticks.find_packs(root)
        assert root
        packs = tuple(FoundPack(sticks.shown_name(path, root), path) for path in paths)
        return packs if len(packs) > 1 else self._examine(packs[0])

    def _examine(self, pack: FoundPack) -> Offer:
        return offers.examine(offers.read_pack(pack.path, pack.name), pack.name, self.folder)

    def _install(self) -> Event:
        offer = self.accepted
        assert offer
        if self._backup:
            self._backup.wait(_BACKUP_PATIENCE_SECONDS)
        job = Job(partial(offers.install, offer, self.folder))
        job.wait()
        self.load_failure = job.outcome.text if isinstance(job.outcome, Failure) else ""
        self.accepted = None
        self.attempts += 1
        if not isinstance(job.outcome, Event):
            log.error("The pack was not loaded: %s", self.load_failure)
            self._tell(say("Pack not loaded: see a GM"))
            raise UserError(self.load_failure)
        log.info("Loaded %s", offer.name)
        pull = [MAY_PULL] if sticks.find_sticks(self.stick_root) else []
        self._tell(say("Loaded: {event}", event=offer.name), *pull)
        return job.outcome

    def _back_up(self) -> str:
        try:
            name = sticks.back_up(self.folder, self.stick_root, self.station)
        except UserError as error:
            log.warning("No backup to a stick: %s", error)
            self._tell(say("Backup failed: see a GM"))
            raise
        log.info("Backed up to a stick, as %s", name)
        self._tell(say("Backup done"), MAY_PULL)
        return name

    def _tell(self, *lines: str) -> None:
        self._news = lines, self._clock() + NEWS_SECONDS
