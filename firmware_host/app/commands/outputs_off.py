import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.devices.outputs.outputs import Outputs
from firmware_host.devices.station_reader import INSTALLED, read_installed, read_station_file
from firmware_host.devices.wiring import unclaimed_wiring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--station", type=Path, metavar="FILE", help=f"the station file (default: {INSTALLED})"
    )


def run(arguments: argparse.Namespace) -> int:
    """A Pi can keep a pin as a killed process left it."""
    file = arguments.station
    layout = read_station_file(file) if file else read_installed("Add --station FILE.")
    with TemporaryDirectory() as scratch:
        os.environ["LG_WD"] = scratch  # lgpio would leave a pipe in the current folder.
        outputs = Outputs(layout.wired, unclaimed_wiring(layout), time.monotonic)
        outputs.close()
    return int(any(each.fault for each in outputs.on_pins))
