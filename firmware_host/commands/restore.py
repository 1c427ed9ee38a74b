from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.event.summary import event_line
from firmware_host.journal.snapshots import restore_backup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("backup", metavar="BACKUP", type=Path, help="from `standoff backup`")
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="made if it is missing")


def run(arguments: Namespace) -> None:
    aside = restore_backup(arguments.backup, arguments.folder)
    if aside:
        print(f"What it replaced is kept in {aside}.")
    try:
        print(f"Restored {event_line(load_event(arguments.folder))}.")
    except UserError:
        print("Restored, but the event has mistakes: `standoff check` lists them.")
