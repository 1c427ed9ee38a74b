from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.demo import STATION
from firmware_host.devices.station_file import INSTALLED, read_station_file
from firmware_host.event.folder import load_event
from firmware_host.launch.options import add_page_arguments, serve_page, start_logging
from firmware_host.launch.serving import serve_real


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")
    parser.add_argument(
        "--station",
        metavar="FILE",
        type=Path,
        help=f"the station file ({INSTALLED}; with --virtual, the demo's four seats)",
    )
    parser.add_argument("--virtual", action="store_true", help="use virtual wires and a web page")
    add_page_arguments(parser)


def run(arguments: Namespace) -> int:
    layout = read_station_file(arguments.station or (STATION if arguments.virtual else INSTALLED))
    # Absolute, because importing lgpio can change the working directory.
    event = load_event(arguments.folder.absolute())
    start_logging()
    if not arguments.virtual:
        return serve_real(event, layout)
    serve_page(event, layout, arguments)
    return 0
