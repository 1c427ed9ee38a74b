"""What `standoff run` and `standoff demo` share on the command line."""

import logging
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from firmware_host.app.launch.serving import serve_virtual
from firmware_host.devices.station_file import StationFile
from firmware_host.event.folder import Event

DEFAULT_PORT = 8080


def add_page_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="N",
        type=_port,
        default=DEFAULT_PORT,
        help=f"the virtual table's port on 127.0.0.1 ({DEFAULT_PORT}; 0 picks a free one)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")


def serve_page(
    event: Event, layout: StationFile, arguments: Namespace, sticks: Path | None = None
) -> None:
    def show(url: str) -> None:
        print(f"The table is at {url} (Ctrl+C stops it)", flush=True)
        if not arguments.no_browser:
            import webbrowser

            # A text-mode browser would hold up the station.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    serve_virtual(event, layout, arguments.port, sticks, show)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a number from 0 to 65535")
    return int(text)
