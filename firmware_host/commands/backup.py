from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path

from firmware_host.journal.snapshots import write_backup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="EVENT_DIR", type=Path)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        default=Path(),
        help="the file, or a folder in which to number a new one (default: the current folder)",
    )


def run(arguments: Namespace) -> None:
    target = arguments.output
    if target.is_dir():
        name = arguments.folder.resolve().name
        numbered = (arguments.output / f"{name}-backup-{number}.zip" for number in count(1))
        target = next(path for path in numbered if not path.exists())
    write_backup(arguments.folder, target)
    print(f"Wrote {target}. It holds every secret of the event, so keep it from players.")
