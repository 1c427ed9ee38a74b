from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.app.demo import STATION
from firmware_host.app.launch.options import add_page_arguments, serve_page, start_logging
from firmware_host.app.launch.serving import serve_real
from firmware_host.devices.station_file import INSTALLED, read_station_file
from firmware_host.event.folder import load_event


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")
    parser.add_argument(
        "--station",
        metavar="FILE",
        type=Path,
        help=f"the station file ({INSTALLED}; with --virtual, the demo's four seats)",
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--virtual", action="store_true", help="use virtual wires and a web page")
    how.add_argument(
        "--wait-for-event",
        action="store_true",
        help="if the folder holds no event that can be read, wait for a pack",
    )
    parser.add_argument(
        "--sticks", metavar="DIR", type=Path, help="the folder in which USB sticks are mounted"
    )
    add_page_arguments(parser)


def run(arguments: Namespace) -> int:
    layout = read_station_file(arguments.station or (STATION if arguments.virtual else INSTALLED))
    # Absolute, because importing lgpio can change the working directory.
    folder, sticks = arguments.folder.absolute(), arguments.sticks and arguments.sticks.absolute()
    start_logging()
    if not arguments.virtual:
        return serve_real(folder, layout, sticks, arguments.wait_for_event)
    serve_page(load_event(folder), layout, arguments, sticks)
    return 0
