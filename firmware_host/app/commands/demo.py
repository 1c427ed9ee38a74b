import shutil
import tempfile
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from firmware_host.app.demo import GAMES, STATION
from firmware_host.app.launch.options import add_page_arguments, serve_page
from firmware_host.app.launch.output import start_logging
from firmware_host.devices.station_reader import read_station_file
from firmware_host.event.folder import Event, load_event
from firmware_host.game.clock import GameClock
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        choices=GAMES,
        default="western",
        help="the western has chips and duels, and the airship has contests of its own",
    )
    parser.add_argument(
        "--station",
        metavar="FILE",
        type=Path,
        default=STATION,
        help="a station file, in place of the demo's four seats",
    )
    add_page_arguments(parser)


def run(arguments: Namespace) -> None:
    start_logging()
    with tempfile.TemporaryDirectory(prefix="standoff-demo-") as scratch:
        # One level down, since a pack of another event moves this one aside.
        folder = Path(scratch, "event")
        folder.mkdir()
        for file in GAMES[arguments.game].iterdir():
            shutil.copyfile(file, folder / file.name)
        layout = replace(read_station_file(arguments.station), phones=True)
        if arguments.game == "airship" and arguments.station == STATION:
            layout = replace(layout, name="Wardroom")
        event = load_event(folder)
        start_the_clock(event)
        serve_page(event, layout, arguments)


def start_the_clock(event: Event) -> None:
    """In a real game a GM does, but the demo's timed cards should work at once."""
    with closing(Journal(event, "Demo")) as journal:
        journal.append(Entry((GameClock(journal, time.monotonic).set_to(0, running=True),)))
