"""What a GM's actions work on."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from msgspec import Struct

from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Action, Record, SceneMark
from rules.character import Character
from rules.questions import Option
from rules.scene import Move, Opening, Refused


class Verdict(Struct, frozen=True):
    """Another outcome for one `result`, which came about in the record `step`.

    `was` tells the result as it stands.
    """

    id: str
    result: str
    step: str
    was: str
    move: Move


class Scenes(Protocol):
    """Whatever runs this station's scenes."""

    def acting(self, action: Action) -> AbstractContextManager[None]: ...
    def start(self, opening: Opening, players: Mapping[str, str], scene_id: str) -> str: ...
    def play(self, scene_id: str, move: Move, players: Mapping[str, str]) -> None: ...
    def resume(self, scene_id: str) -> None: ...
    def end(self, scene_id: str) -> None: ...
    def remove(self, scene_id: str, who: str) -> None: ...
    def last_step(self, scene_id: str) -> list[Record]: ...
    def undo_step(self, scene_id: str) -> None: ...
    def overrules(self, scene_id: str) -> tuple[Option[Verdict], ...]: ...
    def overrule(self, scene_id: str, verdict: Verdict) -> None: ...
    def open_choices(self, scene_id: str) -> set[str]: ...
    def go_back(self, scene_id: str, record_id: str) -> None: ...


class Game(Struct, frozen=True):
    journal: Journal
    cast: Cast
    scenes: Scenes

    def character(self, who: str) -> Character:
        if not (character := self.cast.get(who)):
            raise Refused("Nobody in the cast has that badge.")
        return character

    def mark(self, scene_id: str) -> SceneMark:
        records = self.journal.scene_records(scene_id)
        if not records or not (mark := records[-1].entry.scene):
            raise Refused("This station has no record of that fight.")
        return mark
