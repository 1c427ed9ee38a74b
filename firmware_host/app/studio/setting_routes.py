"""Changing the settings, the picture and font of the badges, and the sounds."""

import tempfile
from itertools import count
from pathlib import Path

from aiohttp import web

from firmware_host.app.studio import drafts, forms
from firmware_host.app.studio.advice import refusal, worded
from firmware_host.app.studio.answering import answering, uploading
from firmware_host.app.studio.current_event import CurrentEvent
from firmware_host.errors import UserError
from firmware_host.event import artwork
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.editing import Change
from firmware_host.event.entries import Entries
from firmware_host.event.settings import read_settings
from firmware_host.event.sounds.reading import check_together, checked_sound
from firmware_host.event.storage import files
from firmware_host.problems import Place, quoted
from firmware_host.ui.print.typefaces import own_font
from firmware_host.ui.web.exchange import Body
from rules.words.spelling import plain

_OF_A_FILE = "file", "sound"


class _Setting(Body):
    path: tuple[str, ...]
    value: str | int | float | bool | list[str] | None
    seen: str


class SettingRoutes:
    def __init__(self, current: CurrentEvent) -> None:
        self._current = current

    def routes(self) -> list[web.RouteDef]:
        lock = self._current.lock
        return [
            web.post("/api/settings", answering(list[_Setting], self._set, lock)),
            web.post("/api/artwork", uploading(self._take_artwork, lock)),
        ]

    def _fields(self) -> list[forms.Field]:
        return [*forms.setting_fields(), *self._current.reading()[1].view["sounds"]]

    def _set(self, asked: list[_Setting]) -> None:
        folder, fields = self._current.open_folder, {f.path: f for f in self._fields()}
        if not all(each.path in fields for each in asked):
            raise UserError("That is not a setting.")
        changes = [Change(each.path, each.value, each.seen) for each in asked]
        for problem in drafts.tried(folder, changes)[2]:
            field = fields.get((*(step.key for step in problem.place.path), problem.place.key))
            said = f"{field.label}: {worded(problem)}" if field else problem
            raise UserError(f"{said} Nothing was saved.")
        labels = (quoted(fields[each.path].label) for each in asked)
        with self._current.changing(f"Change the setting {', '.join(labels)}") as edit:
            edit.set(changes)

    def _take_artwork(self, data: bytes, query: dict[str, str]) -> None:
        file, fields = query.get("file", ""), {".".join(f.path): f for f in self._fields()}
        if not (field := fields.get(query.get("setting", ""))) or field.kind not in _OF_A_FILE:
            raise UserError("That setting takes no file.")
        with tempfile.TemporaryDirectory() as scratch:
            trial, key = Path(scratch), field.path[-1]
            if artwork.is_artwork(file):
                (trial / file).write_bytes(data)
            named = Entries({key: file or " "}, "")
            try:
                if field.kind == "sound":
                    self._try_a_sound(named, key, trial)
                elif (path := artwork.checked_file(named, key, trial)) and key == artwork.FONT:
                    own_font(path)
            except UserError as error:
                raise refusal(error, {}) from None
        with self._current.changing(f"Use {quoted(file)} for {quoted(field.label)}") as edit:
            name = file if edit.read(file) == data else _free(edit.folder / file).name
            edit.write(name, data)
            edit.set([Change(field.path, name)])

    def _try_a_sound(self, named: Entries, cue: str, trial: Path) -> None:
        own = read_settings(self._current.open_folder, Findings()).sounds.own
        check_together(Place(), {**own, plain(cue): checked_sound(named, cue, trial)}.values())


def _free(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return files.first_free(others) if path.exists() else path
