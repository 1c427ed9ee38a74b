"""Tells systemd that the station is up and still being served. Without systemd it does nothing."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

FEEDS_PER_TIMEOUT = 4


class Notifier:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        # systemd writes an abstract socket's leading zero byte as "@".
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6 / FEEDS_PER_TIMEOUT
        self._clock = clock
        self._next_feed = float("-inf")

    def ready(self) -> None:
        self._send(b"READY=1")

    def alive(self) -> None:
        """Feeds the watchdog if that is due, so it may be called on every turn of a loop."""
        if self._interval and (now := self._clock()) >= self._next_feed:
            self._next_feed = now + self._interval
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        # A busy or restarting systemd must not hold up the station; the next feed makes up for it.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.settimeout(0.1)
            sender.sendto(message, self._address)
