import argparse
import os
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.devices.doctor.examination import examine
from firmware_host.devices.doctor.visit import Visit
from firmware_host.devices.station_reader import INSTALLED, read_installed, read_station_file
from firmware_host.devices.wiring import real_wiring
from firmware_host.errors import UserError
from rules.names import counted

ROOT = Path("/")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--station",
        type=Path,
        metavar="FILE",
        help=f"the station file (default: {INSTALLED})",
    )
    parser.add_argument(
        "--quick", action="store_true", help="find the parts and draw the pattern; ask nothing"
    )
    parser.add_argument(
        "--seat", type=int, metavar="N", help="try only this seat's screen and keys"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.station:
        layout = read_station_file(arguments.station)
    else:
        layout = read_installed("Run systemd/install.sh on the Pi first, or add --station FILE.")
    if arguments.seat not in (None, *range(1, len(layout.seats) + 1)):
        file = arguments.station or INSTALLED
        raise UserError(f"--seat: {file} has seats 1 to {len(layout.seats)}.")
    visit = Visit(layout, ROOT, partial(print, flush=True), input, time.monotonic, time.sleep)
    with TemporaryDirectory() as scratch:
        os.environ["LG_WD"] = scratch  # lgpio would leave a pipe in the current folder.
        examine(visit, partial(real_wiring, patience=0), arguments.quick, arguments.seat)
    print(f"\n{counted(len(visit.faults), 'fault') if visit.faults else 'No faults'} found.")
    return 1 if visit.faults else 0
