import os
import socket

import pytest

from firmware_host.app.daemon.notify import Notifier


@pytest.fixture(params=["path", "abstract"])
def heard(request, tmp_path, monkeypatch):
    """Listens as systemd does, and gives the messages that came since it was last asked."""
    name = str(tmp_path / "n") if request.param == "path" else f"@standoff-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
        listener.bind(name if request.param == "path" else "\0" + name[1:])

        def messages():
            try:
                return [listener.recv(100).decode(), *messages()]
            except BlockingIOError:
                return []

        yield messages


def test_start_and_stop_are_announced(heard):
    notifier = Notifier()
    notifier.ready()
    notifier.stopping()
    assert heard() == ["READY=1", "STOPPING=1"]


def test_the_watchdog_is_fed_four_times_in_its_timeout_however_often_asked(heard):
    notifier = Notifier(clock=iter(tick / 10 for tick in range(200)).__next__)
    for _ in range(200):
        notifier.alive()
    assert heard() == ["WATCHDOG=1"] * 4


def test_a_unit_without_a_watchdog_is_not_fed(heard, monkeypatch):
    monkeypatch.delenv("WATCHDOG_USEC")
    Notifier().alive()
    assert heard() == []


def test_nothing_is_sent_without_systemd(heard, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    monkeypatch.delattr(socket, "AF_UNIX")  # As on Windows.
    notifier = Notifier()
    notifier.ready()
    notifier.alive()
    assert heard() == []


def test_a_socket_that_has_gone_is_no_error(heard, monkeypatch, tmp_path):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    Notifier().ready()
    assert heard() == []
