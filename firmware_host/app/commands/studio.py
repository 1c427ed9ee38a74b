import signal
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from pathlib import Path

from firmware_host.app.launch.options import add_page_arguments, open_browser
from firmware_host.app.studio.current_event import CurrentEvent
from firmware_host.app.studio.server import USUAL_PORT, StudioServer
from firmware_host.ui.progress import one_interrupt


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="EVENT_DIR",
        type=Path,
        nargs="?",
        help="the event folder, or one to make (default: choose on the page)",
    )
    add_page_arguments(parser, USUAL_PORT)


def run(arguments: Namespace) -> None:
    current = CurrentEvent(arguments.folder, Path.home() / "Standoff")
    port = USUAL_PORT if arguments.port is None else arguments.port
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        one_interrupt(),
        closing(StudioServer(current, port)) as server,
        suppress(KeyboardInterrupt),
    ):
        server.start()
        print(f"The studio is at {server.link}")
        print("Leave this window open while you work. Ctrl+C stops it.", flush=True)
        if not arguments.no_browser:
            open_browser(server.link)
        while True:
            time.sleep(3600)  # The one wait that Ctrl+C ends on Windows too.
