import os
import platform
import zlib
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import nullcontext
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path

from msgspec.structs import replace

from firmware_host.app.demo import STATION
from firmware_host.app.launch.awake import held_awake
from firmware_host.app.launch.options import add_page_arguments, serve_page
from firmware_host.app.launch.output import start_logging
from firmware_host.app.launch.serving import Show, serve_real
from firmware_host.devices.station_file import (
    EVERY_ADDRESS,
    LOOPBACK,
    Console,
    StationFile,
    no_hardware,
)
from firmware_host.devices.station_reader import INSTALLED, read_installed, read_station_file
from firmware_host.errors import UserError
from firmware_host.event.checking.findings import Findings
from firmware_host.event.folder import load_event
from firmware_host.event.settings import USUAL_PORT, port_in, read_settings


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
        "--join-game",
        action="store_true",
        help="with --virtual: be a station of the real game, through the event's sync.toml",
    )
    parser.add_argument(
        "--sticks", metavar="DIR", type=Path, help="the folder in which USB sticks are mounted"
    )
    parser.add_argument(
        "--phones",
        action="store_true",
        help="seat players at their phones; with no station file, no hardware is needed",
    )
    parser.add_argument(
        "--address",
        type=_address,
        help="which of this machine's addresses to give to phones, such as 192.168.1.20",
    )
    tls = parser.add_mutually_exclusive_group()
    tls.add_argument(
        "--no-tls", action="store_true", help="serve pages unencrypted, for anyone to overhear"
    )
    tls.add_argument(
        "--certificate", metavar="FILE", type=Path, help="a PEM file, in place of the station's own"
    )
    parser.add_argument("--key", metavar="FILE", type=Path, help="its key, if that is apart")
    add_page_arguments(parser)


def run(arguments: Namespace) -> int:
    layout = _layout(arguments)
    # Absolute, because importing lgpio can change the working directory.
    folder, sticks = arguments.folder.absolute(), arguments.sticks and arguments.sticks.absolute()
    start_logging()
    is_in_a_game = arguments.join_game if arguments.virtual else arguments.phones
    with held_awake() if is_in_a_game else nullcontext():
        if not arguments.virtual:
            return serve_real(folder, layout, sticks, arguments.wait_for_event, _show(arguments))
        serve_page(load_event(folder), layout, arguments, sticks, arguments.join_game)
    return 0


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text))
    except ValueError:
        raise ArgumentTypeError("give four numbers, such as 192.168.1.20") from None


def laptop_name(folder: Path) -> str:
    """The same at each start, and another for each computer and each copy of the event."""
    place = folder.resolve()
    mark = os.fsencode(f"{platform.node()} {place} {place.exists() and place.stat().st_ino}")
    return f"Laptop {zlib.crc32(mark) % 0x1000000:06X}"


def _layout(arguments: Namespace) -> StationFile:
    """The station file's, as the options change it."""
    if arguments.key and not arguments.certificate:
        raise UserError("--key goes with a certificate. Add --certificate FILE.")
    if arguments.station:
        layout = read_station_file(arguments.station)
    elif arguments.virtual:
        layout = replace(read_station_file(STATION), name="Virtual table", phones=True)
    elif arguments.phones:
        layout = no_hardware(laptop_name(arguments.folder))
        printed = port_in(read_settings(arguments.folder, Findings()).address)
        layout = replace(layout, console=Console(EVERY_ADDRESS, printed))
    else:
        layout = read_installed(
            "Add --phones to play on phones, --virtual for a table in the browser,"
            " or --station FILE for a box."
        )
    if not (layout.console or arguments.phones or arguments.certificate):
        return layout
    console = layout.console or Console(EVERY_ADDRESS if arguments.phones else LOOPBACK, USUAL_PORT)
    if arguments.port is not None:
        console = replace(console, port=arguments.port)
    if arguments.address:
        console = replace(console, address=arguments.address)
    if arguments.no_tls:
        console = replace(console, tls=False)
    if arguments.certificate:
        key = arguments.key and arguments.key.absolute()
        console = replace(console, certificate=arguments.certificate.absolute(), key=key, tls=True)
    return replace(layout, console=console, phones=layout.phones or arguments.phones)


def _show(arguments: Namespace) -> Show | None:
    """A service's log is no place for a GM's link, so only the option prints one."""
    if not arguments.phones:
        return None
    from firmware_host.app.launch.welcome import welcome

    return partial(welcome, in_a_browser=not arguments.no_browser)
