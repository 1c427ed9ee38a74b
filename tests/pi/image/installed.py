"""Disks on which the real installer has run."""

from tests.pi.image.cache import cached
from tests.pi.image.supplies import RELEASED_COMMIT, settings_of
from tests.pi.image.system import system
from tests.pi.machine import PI_5, PI_ZERO_2, Machine
from tests.pi.programs import make_overlay
from tests.pi.wires import Wires

BUILD = "two-seats"


def current_disk(source, supplies):
    """Made again when the installer changes, but not for the program's code or its libraries.

    The power is cut as the installer ends, so every scenario shows that an install outlasts that.
    """
    inputs = [source / "systemd", settings_of(source)["project"]["scripts"]]
    return _installed(source, supplies, PI_5, inputs, pulls_the_plug=True)


def released_disk(source, supplies):
    """The released version finds its GPIO chip only by number."""
    return _installed(source, supplies, PI_ZERO_2, [RELEASED_COMMIT], pulls_the_plug=False)


def _installed(source, supplies, board, inputs, pulls_the_plug):
    def build(folder):
        make_overlay(system() / "disk.img", folder / "disk.qcow2")
        wires = Wires(source / "hardware" / BUILD / "station.toml")
        machine = Machine(board, folder / "disk.qcow2", supplies, wires, folder)
        try:
            machine.power_on()
            machine.shell(f"/supplies/{source.name}/systemd/install.sh --build {BUILD}")
            if not pulls_the_plug:
                machine.shell("sync")
        finally:
            machine.cut_power()

    return cached(f"installed-{source.name}", [system().name, *inputs], build) / "disk.qcow2"
