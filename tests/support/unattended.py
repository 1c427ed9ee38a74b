"""A station as its unit runs it: with or without an event, and with USB sticks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from firmware_host.app.daemon.waiter import Waiter
from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.event.storage.packs import make_pack
from tests.support.builds import expander_seats
from tests.support.served import Client
from tests.support.table import Player, Table, demo_event, flat

OTHER_KEY = "7c" * 32


def pack_of(name="Dry Gulch", key=None, added="", run=None, settings=""):
    """The demo's event, perhaps with rows `added` to its roster. Another `key` is another event."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = demo_event(Path(scratch, "event"), settings)
        _, rest = (folder / "event.toml").read_text("utf-8").split("\n", 1)
        (folder / "event.toml").write_text(f'name = "{name}"\n{rest}', "utf-8")
        with (folder / "roster.csv").open("a", encoding="utf-8") as roster:
            roster.write(added)
        if key:
            (folder / "secret.key").write_text(key)
        if run:
            (folder / "run.txt").write_text(f"{run}\n")
        return make_pack(load_event(folder))


def put_stick(root, files, device="sda1"):
    """It appears whole, as a mount does."""
    staged = Path(tempfile.mkdtemp(dir=root.parent))
    for name, data in files.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
    root.mkdir(exist_ok=True)
    return staged.rename(root / device)


class Unattended(Table):
    """At the wire, on a fake clock. `waiter` is None while an event is running.

    Work in the background ends before the table settles, unless the test `holds_up` that work.
    """

    waiter = None
    holds_up = False

    def _start(self):
        self.waiter = None
        try:
            super()._start()
        except UserError:
            self._wait()

    def _wait(self):
        self.daemon = self.waiter = Waiter(self.upkeep, self.layout, self.wires.wiring, self.clock)
        self.station = self.waiter.standby
        self.settle()

    def settle(self):
        self._settle_once()
        while not self.holds_up and (jobs := _jobs()):
            for job in jobs:
                job.join()
            self._settle_once()
        self._settle_once()
        if self.waiter and self.waiter.is_done:
            self.close()
            self._start()
        elif not self.waiter and self.upkeep.accepted:
            self.close()
            self._wait()
        elif self.waiter and not self.holds_up and (self.upkeep.accepted or _jobs()):
            self.settle()

    def _settle_once(self):
        if not self.waiter:
            return super().settle()
        waiter = self.waiter
        waiter.step()
        while True:
            self.clock.advance(waiter.hardware.service())
            while waiter.has_work:
                waiter.step()
            if self.wires.quiet and waiter.hardware.settled:
                break
        for place, texts in self.history.items():
            texts.append(self.text(place))
        return None

    def text(self, place):
        if not self.waiter:
            return super().text(place)
        frame = self.waiter.showing.frames[place]
        return frame.text if self.wires.picture(place).tobytes() == frame.picture.tobytes() else ""

    def says(self, place):
        return flat(self.text(place))

    def someone_at(self, seat):
        return _Anyone(self, seat)

    def put_stick(self, files, device="sda1"):
        stick = put_stick(self.sticks, files, device)
        self.wait(2)
        return stick

    def pull_stick(self):
        shutil.rmtree(self.sticks / "sda1")
        self.wait(2)

    def write_system_file(self, name, text):
        (self.system / name).parent.mkdir(parents=True, exist_ok=True)
        (self.system / name).write_text(f"{text}\n")


class _Anyone(Player):
    seat = None

    def __init__(self, table, seat):
        super().__init__(table, "")
        self.seat = seat


def _jobs():
    return [thread for thread in threading.enumerate() if thread.name == "upkeep"]


_ON_VIRTUAL_WIRES = """
import sys, time
from firmware_host import cli
from firmware_host.devices import wiring
from firmware_host.devices.virtual.hardware import VirtualHardware

wiring.real_wiring = lambda layout, state: VirtualHardware(layout, time.monotonic).wiring
sys.exit(cli.main(sys.argv[1:]))
"""


class Service:
    """`standoff run` with the unit's own options, in a process of its own and with a console."""

    def __init__(self, home, **environment):
        self.folder, self.sticks, self.runtime = home / "event", home / "sticks", home / "run"
        self.runtime.mkdir(exist_ok=True)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        station_file = home / "station.toml"
        station_file.write_text(f'name = "Saloon"\n{expander_seats(2)}[console]\nport = {port}\n')
        unit = (Path(__file__).parents[2] / "systemd/standoff.service").read_text()
        start = next(line for line in unit.splitlines() if line.startswith("ExecStart="))
        places = {
            "/var/lib/standoff/event": self.folder,
            "/media/standoff": self.sticks,
            "/etc/standoff/station.toml": station_file,
        }
        self.url, self.web, self._log = f"http://127.0.0.1:{port}/", Client(port), home / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _ON_VIRTUAL_WIRES]
                + [places.get(word, word) for word in start.split()[1:]],
                stderr=log,
                env=os.environ | {"RUNTIME_DIRECTORY": str(self.runtime)} | environment,
            )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def wait_for(self, words, times=1):
        deadline = time.monotonic() + 60
        while self.log.count(words) < times:
            assert time.monotonic() < deadline, self.log
            assert self.process.poll() is None, self.log
            time.sleep(0.02)

    def send(self, pack):
        return self.web.request("/gm/api/pack", pack, Content_Type="application/octet-stream")

    def load(self, pack):
        """Returns once the station is running again."""
        starts = self.log.count("Ready for a scan")
        offer = self.send(pack).json
        with suppress(ConnectionError):  # The pages may close before the answer is out.
            self.web("/gm/api/pack/load", {"id": offer["id"]})
        self.wait_for("Ready for a scan", starts + 1)
        return offer
