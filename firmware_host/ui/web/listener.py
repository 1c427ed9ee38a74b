"""Serves pages from a thread of its own, so that no browser can hold up a panel."""

import asyncio
import errno
import logging
import socket
import ssl
import threading
from collections import defaultdict
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Middleware

from firmware_host.errors import UserError
from firmware_host.ui.web import guards
from firmware_host.ui.web.addresses import EVERY_ADDRESS, LOOPBACK, network_address
from firmware_host.ui.web.exchange import LARGEST_BODY

MOST_CONNECTIONS = 100
_OTHER_FILES = 128
_HANDSHAKE_SECONDS = 5

_log = logging.getLogger(__name__)


class Listener:
    """Every request passes the common guards, and then the `checks`."""

    most_connections = MOST_CONNECTIONS
    largest_body = LARGEST_BODY
    tls: ssl.SSLContext | None = None

    def __init__(self, listen: str, port: int, hosts: tuple[str, ...], *checks: Middleware) -> None:
        self._address = (listen, port)
        self._serving: tuple[asyncio.AbstractEventLoop, threading.Thread] | None = None
        self._closing = asyncio.Event()
        self.app = web.Application(
            client_max_size=self.largest_body,
            middlewares=[guards.plain_answers, guards.own_site_only(hosts), *checks],
        )
        self.app.on_response_prepare.append(guards.add_headers)

    @property
    def port(self) -> int:
        return self._address[1]

    @property
    def network_url(self) -> str:
        """For a phone. Looked up each time, as the Wi-Fi may come up long after the station."""
        address, port = self._address
        return (
            f"{self._scheme}://{network_address() if address == EVERY_ADDRESS else address}:{port}"
        )

    @property
    def url(self) -> str:
        """For a browser on this machine."""
        address, port = self._address
        return f"{self._scheme}://{LOOPBACK if address == EVERY_ADDRESS else address}:{port}/"

    @property
    def _scheme(self) -> str:
        return "https" if self.tls else "http"

    def start(self) -> None:
        """Returns once the port is open."""
        self.most_connections = _within_the_file_limit(self.most_connections)
        listener = _listen(*self._address)
        self._address = listener.getsockname()
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=self._run, args=(loop, listener), name="web", daemon=True)
        self._serving = loop, thread
        thread.start()

    def close(self) -> None:
        if self._serving:
            loop, thread = self._serving
            self._serving = None
            loop.call_soon_threadsafe(self._closing.set)
            thread.join()

    def _run(self, loop: asyncio.AbstractEventLoop, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        runner = web.AppRunner(
            self.app,
            access_log=None,
            logger=_log,
            auto_decompress=False,
            keepalive_timeout=30,
            shutdown_timeout=0.2,
        )
        await runner.setup()
        handlers = runner.server
        assert handlers

        def accept() -> web.RequestHandler:
            if len(connections := handlers.connections) >= self.most_connections:
                _make_room(connections, self.most_connections)
            return handlers()

        listening = await asyncio.get_running_loop().create_server(
            accept,
            sock=listener,
            ssl=self.tls,
            ssl_handshake_timeout=_HANDSHAKE_SECONDS if self.tls else None,
        )
        await self._closing.wait()
        listening.close()
        for connection in handlers.connections:
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()


def tls_for(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password given, OpenSSL would wait for one to be typed.
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        cause = "not a PEM certificate with its own key, which must have no password"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    else:
        return context
    raise UserError(f"{certificate}{f' and {key}' if key else ''}: {cause}.")


def _within_the_file_limit(connections: int) -> int:
    """macOS starts a program with 256 files, and Windows has no such limit."""
    try:
        import resource
    except ImportError:
        return connections

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < (wanted := connections + _OTHER_FILES):
        allowed = wanted if ceiling < 0 else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
        return max(allowed - _OTHER_FILES, MOST_CONNECTIONS)
    return connections


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except (OSError, OverflowError, TypeError) as error:
        match error:
            case OSError(errno=errno.EADDRINUSE):
                cause = f"Port {port} is in use. Stop the program that has it, or choose another."
            case OSError(errno=errno.EACCES) | OverflowError():
                cause = f"Port {port} is not allowed. Choose one from 1024 to 65535."
            case _:
                cause = (
                    f'console, listen: "{address}" is not an IPv4 address of this machine.'
                    f' Write "{EVERY_ADDRESS}" for phones, or "{LOOPBACK}" for this machine alone.'
                )
        raise UserError(cause) from None


def _make_room(connections: list[web.RequestHandler], most: int) -> None:
    """Idle sockets could use up the station's file handles. Whoever has most loses the oldest."""
    by_client: defaultdict[object, list[asyncio.Transport]] = defaultdict(list)
    for connection in connections:
        if (transport := connection.transport) and not transport.is_closing():
            client, *_ = transport.get_extra_info("peername") or (None,)
            by_client[client].append(transport)
    for _ in range(sum(map(len, by_client.values())) + 1 - most):
        max(by_client.values(), key=len).pop(0).abort()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """The complaint about a malformed request quotes it, and it may hold a secret."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_log.addFilter(_is_our_fault)
