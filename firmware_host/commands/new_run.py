from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.event.files import SYNC
from firmware_host.event.folder import load_event
from firmware_host.journal.cast import read_cast
from firmware_host.journal.opening import begin_next_run


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="the event folder")


def run(arguments: Namespace) -> None:
    event = load_event(arguments.folder)
    archive = begin_next_run(event)
    print(f"Run {event.run} is archived in {archive}.")
    print(f"Run {event.run + 1} starts from the roster, with the same badges.")
    with read_cast(load_event(archive)) as cast:
        walk_ins = [each for each in cast.everyone() if each.id not in event.cast]
    if walk_ins:
        print("To keep a walk-in and their badge, add them to the roster with this number:")
        for each in walk_ins:
            print(f"  {each.badge}  {each.name}")
    if (event.folder / SYNC).exists():
        print("To bring the other stations to this run, pack this folder and load it on each.")
