from argparse import ArgumentParser, Namespace
from pathlib import Path

from firmware_host.journal.snapshots import restore_backup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("backup", metavar="BACKUP", type=Path, help="from `standoff backup`")
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path, help="made if it is missing")


def run(arguments: Namespace) -> None:
    aside = restore_backup(arguments.backup, arguments.folder)
    print(f"Restored {arguments.folder}.")
    if aside:
        print(f"What it replaced is kept in {aside}.")
