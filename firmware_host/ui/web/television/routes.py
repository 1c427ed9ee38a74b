"""The public page needs no login, and takes nothing in."""

from collections.abc import Callable

import msgspec
from aiohttp import web

from firmware_host.table.running import Running
from firmware_host.table.table import Table
from firmware_host.ui.web.exchange import TELEVISION, as_json, ask, redirect, static, static_folder
from firmware_host.ui.web.phone.encoding import as_data
from firmware_host.ui.web.phone.qr import qr_svg
from firmware_host.ui.web.phone.streams import Stream
from firmware_host.ui.web.phone.wording import worded
from firmware_host.ui.web.television.programme import Programme, Showing
from rules.text import say

MOST_STREAMS_AN_ADDRESS = 3

_PAGE = {
    "quiet": say("All is quiet."),
    "join": say("Play on your phone"),
    "earlier": say("Earlier"),
    "offline": say("Out of touch with the station. Trying again…"),
}


class TelevisionRoutes:
    def __init__(self, running: Running, phones_url: Callable[[], str]) -> None:
        self._running = running
        self._phones_url = phones_url
        self._catalogue = running.event.catalogue
        self._programme: Programme | None = None
        self._streams: dict[str, list[Stream[Showing]]] = {}
        self._encoded: tuple[Showing | None, bytes] = None, b""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(TELEVISION, static("television/index.html")),
            web.get(TELEVISION.rstrip("/"), redirect(TELEVISION)),
            *static_folder("television", TELEVISION),
            web.get(f"{TELEVISION}hello", self._hello),
            web.get(f"{TELEVISION}join.svg", self._qr_code),
            web.get(f"{TELEVISION}views", self._views, allow_head=False),
        ]

    async def _hello(self, request: web.Request) -> web.Response:
        words = {name: worded(text, self._catalogue) for name, text in _PAGE.items()}
        event = self._running.event
        about = {"event": event.name, "language": event.languages.usual}
        return as_json({**about, "address": self._phones_url(), "words": words})

    async def _qr_code(self, request: web.Request) -> web.Response:
        return web.Response(text=qr_svg(self._phones_url()), content_type="image/svg+xml")

    async def _views(self, request: web.Request) -> web.StreamResponse:
        stream, address = Stream[Showing](), request.remote or ""
        streams = self._streams.setdefault(address, [])
        streams.append(stream)
        for outdated in streams[:-MOST_STREAMS_AN_ADDRESS]:
            outdated.offer(None)
        try:
            await ask(self._running, lambda table: self._programme_at(table).watch(stream.offer))
            return await stream.send(request, self._encode)
        finally:
            streams.remove(stream)
            if not streams:
                del self._streams[address]
            self._running.ask(lambda table: self._programme_at(table).unwatch(stream.offer))

    def _programme_at(self, table: Table) -> Programme:
        """Made for its first watcher, so that a game with no television does none of this."""
        if self._programme is None:
            self._programme = Programme(table.game)
            table.listeners.append(self._programme.hear)
        return self._programme

    def _encode(self, showing: Showing) -> bytes:
        if self._encoded[0] is not showing:
            self._encoded = showing, msgspec.json.encode(as_data(showing, self._catalogue))
        return self._encoded[1]
