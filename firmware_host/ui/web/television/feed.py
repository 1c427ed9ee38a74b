"""The television's one tie to the station. Only the bystander's view passes through it."""

import hmac
from functools import partial

from firmware_host.cues import Usual
from firmware_host.event.folder import Event
from firmware_host.game.session import Telling
from firmware_host.table.running import Running
from firmware_host.table.table import Table
from firmware_host.ui.web.exchange import ask
from firmware_host.ui.web.television.programme import Programme, Watcher


def sound_files(event: Event) -> dict[str, str]:
    """By cue. Nobody can guess one, since a sound that is still to come may be a surprise."""
    return {
        cue: hmac.digest(event.badges.key, f"sound {cue}".encode(), "sha256")[:12].hex()
        for cue in event.sounds.cues
        if cue not in (Usual.SCAN, Usual.REFUSED) and event.sounds.sound_of(cue)
    }


def programme_at(table: Table) -> Programme:
    """Without minor scenes, such as a fight that is still gathering."""
    game = table.game
    programme = Programme(
        lambda: tuple(s.seen for s in game.sessions.values() if not s.scene.is_minor and s.seen)
    )

    def hear(tellings: list[Telling]) -> None:
        news = (each for each in tellings if not (each.is_repeat or each.mark.minor))
        programme.hear(beat for each in news for beat in each.seen)

    table.listeners.append(hear)
    table.cues.listeners.append(partial(programme.sound, files=sound_files(game.journal.event)))
    return programme


class Feed:
    def __init__(self, running: Running) -> None:
        self._running = running
        self._programme: Programme | None = None
        self.event_name = running.event.name
        self.language = running.event.languages.usual
        self.catalogue = running.event.catalogue
        sound_of = running.event.sounds.sound_of
        self.sounds = {file: sound_of(cue) for cue, file in sound_files(running.event).items()}

    async def watch(self, watcher: Watcher) -> None:
        await ask(self._running, lambda table: self._at(table).watch(watcher))

    def unwatch(self, watcher: Watcher) -> None:
        self._running.ask(lambda table: self._at(table).unwatch(watcher))

    def _at(self, table: Table) -> Programme:
        """Made for its first watcher, so that a game with no television does none of this."""
        self._programme = self._programme or programme_at(table)
        return self._programme
