"""The GM console's page, and what it asks of the station."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from aiohttp import web

from firmware_host.daemon.daemon import Daemon
from firmware_host.event.folder import Event
from firmware_host.event.search import Search
from firmware_host.gm import corrections
from firmware_host.journal.records import Entry
from firmware_host.station.station import Station
from firmware_host.web import console_views as views
from firmware_host.web.changes import Change, find_character
from firmware_host.web.console_views import View
from firmware_host.web.exchange import Body, as_json, ask, read, redirect, static, static_folder
from firmware_host.web.login_routes import CONSOLE
from rules.character import Character, Role
from rules.rulebook import plain
from rules.scene import Move, Refused

LONGEST_LIST = 60
# How many characters the station looks up before it turns to the panels again.
_BATCH = 50


class _Undo(Body):
    id: str


class _Dismiss(Body):
    ids: tuple[str, ...]


class _UndoStep(Body):
    """`told` is the length of the story that the GM had before them."""

    told: int


class _Overrule(Body):
    verdict: str


class _Remove(Body):
    who: str


class ConsoleRoutes:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._queue: tuple[str, list[View]] = ("", [])
        self._printing = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(CONSOLE.rstrip("/"), redirect(CONSOLE)),
            web.get(CONSOLE, static("console/index.html")),
            *static_folder("console", CONSOLE),
            web.get("/gm/api/game", self._game),
            web.get("/gm/api/now", self._now),
            web.post("/gm/api/dismiss", self._dismiss),
            web.get("/gm/api/cast", self._cast),
            web.get("/gm/api/cast/{who}", self._sheet),
            web.get("/gm/api/cast/{who}/{paper:badge|sheet}.pdf", self._print),
            web.get("/gm/api/changes", self._changes),
            web.post("/gm/api/changes", self._change),
            web.post("/gm/api/undo", self._undo),
            web.get("/gm/api/scenes", self._scenes),
            web.get("/gm/api/scenes/{id}", self._scene),
            web.get("/gm/api/scenes/{id}/verdicts", self._verdicts),
            web.post("/gm/api/scenes/{id}/overrule", self._overrule),
            web.post("/gm/api/scenes/{id}/undo", self._undo_step),
            web.post("/gm/api/scenes/{id}/remove", self._remove),
            web.post("/gm/api/scenes/{id}/end", self._end),
            web.post("/gm/api/scenes/{id}/resume", self._resume),
        ]

    async def _answer(self, question: Callable[[Station], object]) -> web.Response:
        return as_json(await ask(self._daemon, question))

    async def _do(self, deed: Callable[[Station], object]) -> web.Response:
        await ask(self._daemon, deed)
        return as_json({})

    async def _game(self, request: web.Request) -> web.Response:
        return as_json(views.game(self._daemon.event))

    async def _now(self, request: web.Request) -> web.Response:
        """Each open page asks every second, and fetches the rest when `revision` changes."""

        def now(station: Station) -> View:
            revision = f"{station.journal.origin}.{station.journal.revision}"
            if self._queue[0] != revision:
                self._queue = revision, views.queue(station)
            present = views.stations(station, self._daemon.clock())
            return present | {"revision": revision, "queue": self._queue[1]}

        return await self._answer(now)

    async def _dismiss(self, request: web.Request) -> web.Response:
        wanted = set((await read(request, _Dismiss)).ids)

        def dismiss(station: Station) -> None:
            if waiting := tuple(each for each, _ in station.journal.needs() if each in wanted):
                station.stage.commit(Entry(dismisses=waiting))

        return await self._do(dismiss)

    async def _cast(self, request: web.Request) -> web.Response:
        """Those found by name or badge come before those found by what they hold."""
        search, only_hurt = Search(request.query.get("q", "")), "hurt" in request.query
        roster = self._daemon.event.cast
        walk_ins = await ask(self._daemon, lambda station: station.journal.walk_ins())

        def order(character: Character) -> tuple[bool, str]:
            return not search.finds(character.id, character.name), plain(character.name)

        likeliest_first = (each.id for each in sorted(roster.values(), key=order))
        ids = list(dict.fromkeys((*walk_ins, *likeliest_first)))
        found: list[Character] = []
        for start in range(0, len(ids), _BATCH):
            batch = await ask(self._daemon, partial(_look_up, ids[start : start + _BATCH]))
            found += [
                each
                for each in batch
                if (_is_hurt(each) or not only_hurt) and search.finds(each.id, *_known_by(each))
            ]
            if len(found) > LONGEST_LIST:
                break
        found.sort(key=order)
        listed = [views.summary(each) for each in found[:LONGEST_LIST]]
        return as_json({"cast": listed, "more": len(found) > LONGEST_LIST})

    async def _sheet(self, request: web.Request) -> web.Response:
        who = request.match_info["who"]
        return await self._answer(
            lambda station: views.sheet(find_character(station, who), station)
        )

    async def _print(self, request: web.Request) -> web.Response:
        who, paper = request.match_info["who"], request.match_info["paper"]
        character, edition = await ask(
            self._daemon, lambda station: (find_character(station, who), station.cast.edition(who))
        )
        if character.role is Role.EXTRA:
            raise Refused(f"{character.name} is an extra, and has no {paper}.")
        async with self._printing:
            pdf = await asyncio.to_thread(_pdf, paper, self._daemon.event, character, edition)
        name = f'inline; filename="{paper}-{character.badge}.pdf"'
        return web.Response(
            body=pdf, content_type="application/pdf", headers={"Content-Disposition": name}
        )

    async def _changes(self, request: web.Request) -> web.Response:
        made = await ask(self._daemon, lambda station: station.journal.corrections(200))
        # An undo shows on the change that it undid.
        listed = [views.change(each, undone) for each, undone in made if not each.entry.undoes]
        return as_json({"changes": listed})

    async def _change(self, request: web.Request) -> web.Response:
        change = await read(request, cast(type[Change], Change))

        def make(station: Station) -> View:
            station.stage.commit(change.entry(station))
            return views.change(*station.journal.corrections(1)[0])

        return await self._answer(make)

    async def _undo(self, request: web.Request) -> web.Response:
        record_id = (await read(request, _Undo)).id
        return await self._do(
            lambda station: station.stage.commit(corrections.undo(station.journal, record_id))
        )

    async def _scenes(self, request: web.Request) -> web.Response:
        marks = await ask(self._daemon, lambda station: station.journal.recent_scenes(200))
        return as_json({"scenes": [views.listed_scene(mark) for mark in marks]})

    async def _scene(self, request: web.Request) -> web.Response:
        return await self._answer(partial(views.scene, request.match_info["id"]))

    async def _verdicts(self, request: web.Request) -> web.Response:
        scene_id = request.match_info["id"]
        options = await ask(self._daemon, lambda station: station.stage.overrules(scene_id))
        return as_json({"verdicts": [option.label for option in options]})

    async def _overrule(self, request: web.Request) -> web.Response:
        scene_id, verdict = request.match_info["id"], (await read(request, _Overrule)).verdict

        def overrule(station: Station) -> None:
            for option in station.stage.overrules(scene_id):
                if option.label == verdict and isinstance(move := option.then(), Move):
                    station.stage.overrule(scene_id, move)
                    return
            raise Refused("That result can no longer be overruled.")

        return await self._do(overrule)

    async def _undo_step(self, request: web.Request) -> web.Response:
        scene_id, told = request.match_info["id"], (await read(request, _UndoStep)).told

        def undo_step(station: Station) -> None:
            if len(station.journal.story(scene_id)) != told:
                raise Refused("The fight has moved on. Read its story again first.")
            station.stage.undo_step(scene_id)

        return await self._do(undo_step)

    async def _remove(self, request: web.Request) -> web.Response:
        who = (await read(request, _Remove)).who
        return await self._do(lambda station: station.stage.remove(request.match_info["id"], who))

    async def _end(self, request: web.Request) -> web.Response:
        await read(request, Body)
        return await self._do(lambda station: station.stage.end(request.match_info["id"]))

    async def _resume(self, request: web.Request) -> web.Response:
        await read(request, Body)
        return await self._do(lambda station: station.stage.resume(request.match_info["id"]))


def _look_up(ids: Sequence[str], station: Station) -> list[Character]:
    return [character for who in ids if (character := station.cast.get(who))]


def _is_hurt(character: Character) -> bool:
    return bool(character.wounds or character.dead or (character.duel and character.duel.harm))


def _known_by(character: Character) -> list[str]:
    held = [card.name for card in character.cards] + [item.name for item in character.items]
    return [character.name, *character.keywords, *held]


def _pdf(paper: str, event: Event, character: Character, edition: int) -> bytes:
    # reportlab is slow to import and large, and most nights need no reprint.
    from firmware_host.printing.badges import badge_pdf
    from firmware_host.printing.sheets import sheet_pdf

    return (badge_pdf if paper == "badge" else sheet_pdf)(event, character, edition)
