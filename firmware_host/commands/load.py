from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.event.findings import warn
from firmware_host.event.packs import load_pack
from firmware_host.event.summary import event_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", type=Path, help="a file from `standoff pack`")
    parser.add_argument(
        "folder",
        metavar="EVENT_DIR",
        type=Path,
        help="the event folder to make or bring up to date",
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="if the folder holds a different event, move that aside first",
    )


def run(arguments: Namespace) -> None:
    loaded = load_pack(arguments.pack, arguments.folder, arguments.replace)
    warn(loaded.event.warnings)
    print(f"Loaded {event_line(loaded.event)}.", *loaded.notes, sep="\n")
