"""Nobody can freeze a table by walking off, and no secret stays on a screen left alone."""

import math

from firmware_host.event.badge_codes import is_gm
from firmware_host.journal.records import Status
from firmware_host.station.agenda import Note
from firmware_host.station.panel import Panel
from firmware_host.station.room import Room
from firmware_host.station.stage import Stage

COUNTDOWN_SECONDS = 30
IDLE_SECONDS = 45
GM_IDLE_SECONDS = 30
ONLOOKER_SECONDS = 90
PAUSE_SECONDS = 600


class Timeouts:
    def __init__(self, room: Room, stage: Stage, prompt_seconds: int) -> None:
        self._room = room
        self._stage = stage
        self._prompt_seconds = prompt_seconds
        self._paused_at: dict[str, float] = {}

    def countdown(self, panel: Panel, now: float) -> str:
        left = math.ceil(panel.touched_at + self._prompt_seconds - now)
        if left <= min(COUNTDOWN_SECONDS, self._prompt_seconds // 2):
            return f"Press a key within {left} s"
        return "Your move: close this" if panel.menu and panel.touched_at == panel.asked_at else ""

    def enforce(self, now: float) -> None:
        for panel in self._room.panels:
            if panel.is_reading:
                panel.touched_at = now  # Reading results takes nobody's time.
            self._check(panel, now)
        paused = [each.id for each in self._stage.sessions.values() if each.status is Status.PAUSED]
        self._paused_at = {scene: self._paused_at.get(scene, now) for scene in paused}
        for scene in paused:
            if now - self._paused_at[scene] >= PAUSE_SECONDS:
                self._paused_at[scene] = now
                self._stage.put_away(scene)

    def _check(self, panel: Panel, now: float) -> None:
        idle = now - panel.touched_at
        if panel.holder and is_gm(panel.holder) and idle >= GM_IDLE_SECONDS:
            panel.proven = False
        if idle < min(IDLE_SECONDS, self._prompt_seconds):
            return
        if idle >= IDLE_SECONDS:
            panel.menu = None
        if panel.holder is None:
            return
        if duty := self._stage.duties().get(panel.holder):
            if idle >= self._prompt_seconds and panel.topic == duty.topic:
                panel.touched_at, panel.menu, panel.proven = now, None, False
                self._stage.time_out(duty.session.id, duty.prompt.who)
        elif idle >= IDLE_SECONDS and isinstance(panel.topic, Note):
            self._room.visitors[panel.holder].inbox.clear()
        elif panel.topic == "home" and not self._stage.sessions_played_by(panel.holder):
            if idle >= IDLE_SECONDS:
                panel.dialog, panel.proven = None, False
            if idle >= ONLOOKER_SECONDS:
                self._room.leave(panel.holder, now)
