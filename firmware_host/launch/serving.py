"""Starts a daemon with all that its station file and event ask for, and stops it cleanly."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from random import Random

from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.notify import Notifier
from firmware_host.devices.station_file import StationFile
from firmware_host.event.files import SYNC
from firmware_host.event.folder import Event
from rules.names import counted

SHUT_DOWN_STATUS = 64
"""The exit status after a GM's "Shut down". The systemd unit powers the Pi off on it."""

log = logging.getLogger(__name__)


def serve_real(event: Event, layout: StationFile) -> int:
    from firmware_host.devices.wiring import real_wiring

    with ExitStack() as running:
        daemon = Daemon(event, layout, real_wiring(layout), time.monotonic)
        running.callback(daemon.close)
        if console := layout.console:
            from firmware_host.web.server import WebServer

            server = WebServer(
                daemon, table=None, listen=console.listen, port=console.port, hosts=console.hosts
            )
            server.start()
            running.callback(server.close)
        _serve(daemon, running)
    return SHUT_DOWN_STATUS if daemon.station.shutting_down else 0


def serve_virtual(
    event: Event, layout: StationFile, port: int, show: Callable[[str], None]
) -> None:
    """`show` is given the page's address once it is served."""
    from firmware_host.daemon.virtual_table import VirtualTable
    from firmware_host.virtual.hardware import VirtualHardware
    from firmware_host.web.server import WebServer

    with ExitStack() as running:
        wires = VirtualHardware(layout, time.monotonic)
        daemon = Daemon(event, layout, wires.wiring, time.monotonic)
        running.callback(daemon.close)
        table = VirtualTable(daemon, layout, wires, Random())
        # A phone can rehearse on the console. The table's own routes answer this machine alone.
        console = layout.console
        listen, hosts = (console.listen, console.hosts) if console else ("127.0.0.1", ())
        server = WebServer(daemon, table=table, listen=listen, port=port, hosts=hosts)
        server.start()
        running.callback(server.close)
        _serve(daemon, running, lambda: show(server.url))


def _serve(daemon: Daemon, running: ExitStack, announce: Callable[[], None] = lambda: None) -> None:
    if (daemon.event.folder / SYNC).exists():
        from firmware_host.sync.link import Link

        link = Link(daemon.event, daemon)
        link.start()
        running.callback(link.close)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: daemon.stop())
    if warnings := daemon.event.warnings:
        # Only their number, since they quote the roster.
        log.warning("The event has %s: run `standoff check`", counted(len(warnings), "warning"))
    announce()
    daemon.run(Notifier())
