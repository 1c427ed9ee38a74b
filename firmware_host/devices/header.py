"""Finds and opens the GPIO chip behind a Pi's pin header."""

import struct
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.errors import UserError

if TYPE_CHECKING:
    from firmware_host.devices.lgpio_ports import PortFactory

DEVICES = Path("/dev")
# The chip's number differs between models and between kernels, but its label does not.
HEADER_LABELS = (b"pinctrl-rp1", b"pinctrl-bcm")
GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("32s32sI")  # Name, label, and the number of lines.


class NotReady(UserError):
    """A device is absent or forbidden, as any may be until udev has dealt with it."""


def forbidden(device: Path | str, group: str) -> NotReady:
    return NotReady(
        f"You may not use {device}. Use sudo, or run `sudo adduser $USER {group}` and log in"
        " again. If the service says this, run its installer again."
    )


def open_header() -> "PortFactory":
    try:
        # lgpio makes a file in LG_WD, or else here, and moves the whole process there.
        with chdir("."):
            # Named outright: gpiozero would fall back to another library with only a warning.
            from firmware_host.devices.lgpio_ports import PortFactory
    except ModuleNotFoundError:
        raise UserError(
            "The GPIO library lgpio is missing. On a Raspberry Pi, run `sudo apt install"
            " python3-lgpio` and make the virtual environment with --system-site-packages."
            " Anywhere else, use `standoff run --virtual`."
        ) from None
    except OSError as error:
        raise UserError(
            f"The GPIO library lgpio cannot start: {error}."
            " Start from a folder that you can write to."
        ) from None
    return PortFactory(chip=_header_chip())


def _header_chip() -> int:
    """Asks the kernel itself: lgpio hides why a chip will not open, and closes one in 0.1 s."""
    from fcntl import ioctl

    fault = NotReady(
        f"No GPIO chip in {DEVICES} belongs to a Raspberry Pi's pin header."
        " On any other computer, use `standoff run --virtual`."
    )
    for path in sorted(DEVICES.glob("gpiochip*")):
        try:
            with path.open("r+b", buffering=0) as chip:
                _, label, _ = _CHIP_INFO.unpack(ioctl(chip, GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
        except PermissionError:
            fault = forbidden(path, "gpio")
        else:
            if label.startswith(HEADER_LABELS):
                return int(path.name.removeprefix("gpiochip"))
    raise fault
