"""The files of an event folder, and the small ones that Standoff keeps there itself."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event.artwork import artwork_files
from firmware_host.event.entries import read_entries
from firmware_host.event.identities.badge_codes import LAST_EDITION
from firmware_host.event.languages import catalogue_files
from firmware_host.problems import Code

JOURNAL = "journal.sqlite3"
SETTINGS = "event.toml"
KEY = "secret.key"
RUN = "run.txt"
IDENTITIES = "identities.json"
# Older versions kept these in its place. They are read once, and then left as they are.
DEALT, ITEMS = "dealt.json", "items.json"
EDITIONS = "editions.json"
SYNC = "sync.toml"
PARTIAL = ".partial"
ROSTERS = tuple(f"roster.{kind}" for kind in ("csv", "tsv", "txt", "xlsx", "ods"))
BESIDE_ROSTER = (SETTINGS, KEY, RUN, IDENTITIES, DEALT, ITEMS, EDITIONS, SYNC)

_KEY_BYTES = 32


@contextmanager
def drafting(target: Path, alone: bool = False) -> Iterator[Path]:
    """Gives an empty private file. It becomes the target whole, and on the disk, or not at all.

    A writer that is `alone` reuses one name, so that power cuts leave no heap of large drafts.
    """
    draft = target.with_name(f".{target.name}{'' if alone else os.urandom(4).hex()}{PARTIAL}")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600, exist_ok=False)
        yield draft
        flush(draft)
        draft.replace(target)
        flush(target.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_private(path: Path, data: bytes | Iterable[bytes]) -> None:
    try:
        with drafting(path) as draft, draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
    except OSError as error:
        cure = "Check that its folder exists and is writable, and that no program has it open."
        code = Code.DISK_FULL if error.errno == errno.ENOSPC else Code.UNREADABLE
        raise UserError.at(path, f"cannot be written: {error.strerror}.", cure, code) from None


def flush(path: Path) -> None:
    """Waits until a file's bytes, or a folder's list of names, are on the disk."""
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    elif os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        with suppress(OSError):  # some file systems cannot sync a folder
            os.fsync(folder)
        os.close(folder)


def rosters_in(folder: Path) -> list[Path]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in found if path.name.lower() in ROSTERS)


def find_roster(folder: Path) -> Path:
    match rosters_in(folder):
        case [roster]:
            return roster
        case []:
            raise UserError.at(
                folder,
                "no roster here.",
                "Save the cast in this folder as roster.csv, roster.xlsx or roster.ods, or make"
                " an event folder with `standoff init`.",
                Code.NO_ROSTER,
            )
        case several:
            names = " and ".join(path.name for path in several)
            raise UserError.at(folder, f"holds {names}.", "Keep only the one that is the roster.")


def definition_files(folder: Path) -> list[Path]:
    """What makes the event, as against what was played."""
    beside = (*(folder / name for name in BESIDE_ROSTER), *artwork_files(folder / SETTINGS))
    return [
        *rosters_in(folder),
        *filter(Path.is_file, (*beside, *catalogue_files(folder).values())),
    ]


def ensure_key(folder: Path) -> bytes:
    """The event's key, made on first need."""
    path = folder / KEY
    if not path.exists():
        if (folder / RUN).exists():
            raise UserError.at(
                path,
                "missing, and printed badges need it.",
                f"Copy it back or load a pack. To start again with new badges, delete {RUN}.",
                Code.MISSING,
            )
        write_private(path, os.urandom(_KEY_BYTES).hex().encode() + b"\n")
        write_run(folder, 1)
    elif os.name == "posix" and path.stat().st_mode & 0o077:
        with suppress(OSError):  # a copy loses its mode, and a memory stick cannot keep one
            path.chmod(0o600)
    return read_key(folder)


def read_key(folder: Path) -> bytes:
    with suppress(ValueError):
        key = bytes.fromhex((folder / KEY).read_text("utf-8-sig"))
        if len(key) == _KEY_BYTES:
            return key
    raise UserError.at(
        folder / KEY, "damaged.", "Delete it, then copy it back or load a pack.", Code.DAMAGED
    )


def read_run(folder: Path) -> int:
    if not (folder / RUN).exists():
        return 1
    with suppress(ValueError):
        if (run := int((folder / RUN).read_text("utf-8-sig"))) >= 1:
            return run
    raise UserError.at(
        folder / RUN, "damaged.", "It should hold the number of this run, from 1.", Code.DAMAGED
    )


def write_run(folder: Path, run: int) -> None:
    write_private(folder / RUN, f"{run}\n".encode())


def read_editions(folder: Path) -> dict[str, int]:
    if not (folder / EDITIONS).exists():
        return {}
    entries = read_entries(folder / EDITIONS)
    return {badge: entries.number(badge, 0, LAST_EDITION) for badge in entries}


def raise_editions(folder: Path, editions: Mapping[str, int]) -> dict[str, int]:
    """Returns those that went up. None goes down, so that nothing brings a revoked badge back."""
    known = read_editions(folder)
    higher = {badge: each for badge, each in editions.items() if each > known.get(badge, 0)}
    if higher:
        write_editions(folder, known | higher)
    return higher


def write_editions(folder: Path, editions: dict[str, int]) -> None:
    write_private(folder / EDITIONS, json.dumps(editions, indent=1).encode())


def write_output(
    path: Path, data: bytes | Iterable[bytes], is_same_kind: Callable[[Path], bool]
) -> None:
    """Replaces only a file of the same kind, so that a slip in its name cannot cost the roster."""
    if path.exists():
        if not path.is_file():
            raise UserError.at(path, "is not a file.", "Give the name of a file to write.")
        if path.stat().st_size and not is_same_kind(path):
            raise UserError.at(
                path, "exists, and is another kind of file.", "Give a different name."
            )
    write_private(path, data)
    hand_over(path)


def hand_over(path: Path) -> None:
    """Gives a private file that was written under sudo to the user, who could not copy it else."""
    if sys.platform != "win32" and "SUDO_UID" in os.environ:
        with suppress(OSError):  # a memory stick has no owners
            os.chown(path, int(os.environ["SUDO_UID"]), -1, follow_symlinks=False)


def first_free(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not path.exists())
