"""Station files for tests: the reference builds, and ways to vary them."""

import tempfile
from pathlib import Path

from firmware_host.devices.station_reader import read_station_file

TWO_SEATS = """
[[seat]]
rows = [5, 6, 13, 19]
columns = [12, 16, 20, 21]

[[seat]]
screen = 0x3D
rows = [17, 27, 22, 23]
columns = [24, 25, 26, 18]
"""

MULTIPLEXER = "[multiplexer]\nreset_pin = 4\n[table_screen]\n"

FOUR_BUTTON_SEATS = MULTIPLEXER + "".join(
    f'[[seat]]\nchannel = {channel}\npanel = "buttons"\nbuttons = {pins}\n'
    for channel, pins in enumerate(
        ([5, 6, 13, 19], [12, 16, 20, 21], [17, 27, 22, 23], [24, 25, 26, 18])
    )
)


def expander_seats(count=8, panel="4x4"):
    return MULTIPLEXER + "".join(
        f'[[seat]]\nchannel = {channel}\nexpander = 0x20\npanel = "{panel}"\n'
        for channel in range(count)
    )


PLUG_TOGETHER = "plug_together = true\n"


def pad_seats(count=8):
    """Paired already. To play on them, press "#" and "*" as on a keypad."""
    return MULTIPLEXER + "".join(
        f'[[seat]]\nchannel = {channel}\npanel = "pad"\n' for channel in range(count)
    )


def layout_of(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "station.toml")
        path.write_text(text, encoding="utf-8")
        return read_station_file(path)
