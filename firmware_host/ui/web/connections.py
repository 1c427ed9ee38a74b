"""Takes connections on one port, with TLS and without, and keeps their number bounded."""

import asyncio
import socket
import ssl
from asyncio.sslproto import SSLProtocol
from collections import defaultdict
from collections.abc import Callable
from typing import cast

OPENING_SECONDS = 10
"""For a client's first byte, and again for its handshake."""

_TLS_HANDSHAKE = 0x16
_AFTER_AN_ERROR_SECONDS = 0.01


class Connections:
    """`http` makes the protocol that answers one connection."""

    def __init__(
        self, http: Callable[[], asyncio.Protocol], tls: ssl.SSLContext | None, most: int
    ) -> None:
        self._http = http
        self._tls = tls
        self._most = most
        self._held: list[tuple[str, socket.socket, asyncio.Transport]] = []

    async def accept_from(self, listener: socket.socket) -> None:
        """Until cancelled. One at a time, so that a crowd's handshakes take turns with all else.

        On Windows, asyncio's own server stops for good at the first error, such as a client's
        early reset.
        """
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                accepted, (client, *_) = await loop.sock_accept(listener)
                transport, _ = await loop.connect_accepted_socket(self._opening, accepted)
            except OSError:
                await asyncio.sleep(_AFTER_AN_ERROR_SECONDS)
            else:
                self._held.append((client, accepted, transport))
                self._make_room()

    def abort(self) -> None:
        for _, accepted, transport in self._held:
            if _is_open(accepted):
                transport.abort()

    def _opening(self) -> asyncio.Protocol:
        return _Opening(self._http, self._tls)

    def _make_room(self) -> None:
        """Idle sockets could use up the file handles. Whoever has most loses the oldest."""
        self._held = [each for each in self._held if _is_open(each[1])]
        if len(self._held) > self._most:
            places: defaultdict[str, list[int]] = defaultdict(list)
            for place, (client, _, _) in enumerate(self._held):
                places[client].append(place)
            _, _, transport = self._held.pop(max(places.values(), key=len)[0])
            transport.abort()


def _is_open(accepted: socket.socket) -> bool:
    """A transport that is closing keeps its socket for as long as the client does not read."""
    return accepted.fileno() >= 0


class _Tls(SSLProtocol):
    """What `loop.start_tls` uses, which has no way to take bytes that were read already."""

    max_size = 16 * 1024  # Each connection holds this much. The usual is 256 kB.


class _Opening(asyncio.Protocol):
    """Waits for the first byte, which tells TLS from HTTP, and hands the connection on."""

    def __init__(self, http: Callable[[], asyncio.Protocol], tls: ssl.SSLContext | None) -> None:
        self._http = http
        self._tls = tls
        self._loop = asyncio.get_running_loop()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._patience = self._loop.call_later(OPENING_SECONDS, self._transport.abort)

    def connection_lost(self, error: Exception | None) -> None:
        self._patience.cancel()

    def data_received(self, data: bytes) -> None:
        self._patience.cancel()
        http = self._http()
        if not (self._tls and data[0] == _TLS_HANDSHAKE):
            self._hand_to(http)
            http.data_received(data)
            return
        tls = _Tls(
            self._loop,
            http,
            self._tls,
            waiter=None,  # type: ignore[arg-type]
            server_side=True,
            ssl_handshake_timeout=OPENING_SECONDS,
        )
        self._hand_to(tls)
        for start in range(0, len(data), tls.max_size):
            part = data[start : start + tls.max_size]
            tls.get_buffer(len(part))[: len(part)] = part
            tls.buffer_updated(len(part))

    def _hand_to(self, protocol: asyncio.BaseProtocol) -> None:
        self._transport.set_protocol(protocol)
        protocol.connection_made(self._transport)
