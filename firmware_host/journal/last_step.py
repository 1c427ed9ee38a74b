"""A witness outside the journal: the id of the last step that this station stored.

A journal that has lost its log is sound in itself, and cannot tell that it has gone back. This file
is written after the commit and never waited for, so it may lag the journal but cannot lead it.
"""

import re
from contextlib import suppress
from pathlib import Path

from firmware_host.journal.files import LAST_STEP, create_private
from firmware_host.journal.records import Record

RecordKey = tuple[str, int]


def note_last_step(folder: Path, record: Record) -> None:
    """Written over in place, which needs no room on the disk."""
    with suppress(OSError):
        create_private(folder / LAST_STEP)
        with (folder / LAST_STEP).open("rb+", buffering=0) as file:
            file.write(f"{record.id:40}\n".encode())


def read_last_step(folder: Path) -> RecordKey | None:
    with suppress(OSError):
        if found := re.match(rb"([0-9a-f]{16})\.(\d{1,16}) ", (folder / LAST_STEP).read_bytes()):
            return found[1].decode(), int(found[2])
    return None
