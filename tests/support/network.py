"""A real nats-server on loopback, and a proxy in front of it that can be cut."""

import asyncio
import io
import os
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import redirect_stdout, suppress

import nats
from msgspec.structs import replace

from firmware_host.cli import main
from firmware_host.sync.exchange import stream_config
from firmware_host.sync.settings import USER, read_sync_settings, write_sync_settings
from tests.support.programs import program
from tests.support.waiting import wait_for

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    """The condition's first true value. The limit only keeps a failing test from hanging."""
    return wait_for(condition, condition.__code__, seconds=30, every=0.02)


def certificate(folder, name, *options):
    """The files of an organiser's own certificate and its key."""
    files = folder / f"{name}.pem", folder / f"{name}.key"
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=standoff"
    command = [program("openssl"), *words.split(), *options, "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


class Server:
    """Set up by `standoff sync-setup` in an event's folder, and started as that command says."""

    def __init__(self, event, *options, traces=False):
        """With `traces`, its `log` has all that it is sent, decrypted."""
        self._options = ["--trace"] * traces
        self._program = program("nats-server")
        self._event = event
        self._home = event.folder / "server"
        self.log = self._home / "log"
        self.port = free_port()
        words = ["sync-setup", event.folder, "--server", LOOPBACK, "--port", self.port, *options]
        with redirect_stdout(io.StringIO()):
            assert main(list(map(str, words))) == 0
        self.settings = read_sync_settings(event.folder)
        self.start()

    def admit(self, folder, **changes):
        """Gives another copy of the event its sync.toml."""
        write_sync_settings(folder, replace(self.settings, **changes))

    def start(self):
        command = [self._program, "-c", self._home / "nats.conf", "-l", self.log, *self._options]
        self._process = subprocess.Popen(command)
        eventually(self._listens)

    def kill(self):
        self._process.kill()
        self._process.wait()

    close = kill

    def hang(self):
        self._process.send_signal(signal.SIGSTOP)

    def wake(self):
        self._process.send_signal(signal.SIGCONT)

    def wipe(self):
        """Leaves it stopped."""
        self.kill()
        shutil.rmtree(self.store)

    @property
    def store(self):
        return self._home / "jetstream"

    def publish(self, bodies):
        """Puts bytes in the run's stream as they are. Each has an id of its own, repeats too."""

        async def publish(client):
            config, stream = stream_config(self._event), client.jetstream()
            (subject,) = config.subjects
            await stream.add_stream(config)
            for number, body in enumerate(bodies, 1):
                sender = client if number % 1000 and number < len(bodies) else stream
                await sender.publish(subject, body, headers={"Nats-Msg-Id": os.urandom(12).hex()})

        self._with_client(publish)

    def records(self):
        """All that the run's stream holds."""

        async def read(client):
            stream, name = client.jetstream(), stream_config(self._event).name
            last = (await stream.stream_info(name)).state.last_seq
            return [(await stream.get_msg(name, each + 1)).data for each in range(last)]

        return self._with_client(read)

    def _with_client(self, work):
        async def connected():
            settings = self.settings
            async with await nats.connect(
                settings.address, user=USER, password=settings.password, tls=settings.tls()
            ) as client:
                return await work(client)

        return asyncio.run(connected())

    def _listens(self):
        assert self._process.poll() is None, "nats-server ended"
        with suppress(OSError), socket.create_connection((LOOPBACK, self.port), 1) as connection:
            return connection.recv(4) == b"INFO"


class Proxy:
    """A cable to a server. `carried` keeps all that was sent to it, and `answered` the rest."""

    def __init__(self, server_port, address=LOOPBACK, server_address=LOOPBACK):
        self._server = server_address, server_port
        self._listener = socket.create_server((address, 0))
        self.port = self._listener.getsockname()[1]
        self.carried, self.answered = bytearray(), bytearray()
        self._whole = True
        self._open = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._whole = False
        for each in list(self._open):
            _hang_up(each)

    def mend(self):
        self._whole = True

    def close(self):
        self.cut()
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(near,), daemon=True).start()

    def _carry(self, near):
        with suppress(OSError), near, socket.create_connection(self._server) as far:
            self._open.add(near)
            back = threading.Thread(target=self._copy, args=(far, near, self.answered), daemon=True)
            back.start()
            self._copy(near, far, self.carried)
            back.join()
        self._open.discard(near)

    def _copy(self, source, target, kept):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while self._whole and (data := source.recv(65536)) and self._whole:
                kept += data
                target.sendall(data)
        _hang_up(source)
        _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
