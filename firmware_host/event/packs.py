"""An event as one file: a zip of its few known files, with their checksums."""

import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.event import files
from firmware_host.event.archives import ZIP_ERRORS, read_part
from firmware_host.event.folder import Event, load_event
from firmware_host.event.spreadsheet import LARGEST_FILE

_FORMAT = 1
_MANIFEST = "pack.json"
_NAMES = {_MANIFEST, *files.BESIDE_ROSTER, *files.ROSTERS}
# A roster at its limit, and the numbers dealt to it.
_LARGEST_PACK = 2 * LARGEST_FILE


@dataclass(frozen=True)
class Loaded:
    """`revoked` holds the editions that this pack raised."""

    event: Event
    revoked: Mapping[str, int]
    notes: tuple[str, ...]


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name.lower(): path.read_bytes() for path in files.definition_files(folder)}


def make_pack(event: Event) -> bytes:
    contents = _contents(event.folder)
    manifest = {"format": _FORMAT, "sha256": _checksums(contents)}
    pack = io.BytesIO()
    with zipfile.ZipFile(pack, "w") as archive:
        for name, data in {_MANIFEST: json.dumps(manifest).encode(), **contents}.items():
            part = zipfile.ZipInfo(name)
            part.external_attr = 0o600 << 16
            archive.writestr(part, data, zipfile.ZIP_DEFLATED)
    return pack.getvalue()


def is_pack(path: Path) -> bool:
    """Even a damaged one: a zip starts with its first part's name, and ours is the manifest."""
    with path.open("rb") as file:
        return _MANIFEST.encode() in file.read(64)


def load_pack(pack: Path, folder: Path, replace: bool = False) -> Loaded:
    """Tries the pack out in a scratch folder first, so that a bad one changes nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch)
        for name, data in _unpack(pack).items():
            (trial / name).write_bytes(data)
        try:
            packed = load_event(trial)
        except UserError as error:
            raise UserError(str(error).replace(scratch, str(pack))) from None
        contents = _contents(trial)

    notes = []
    if _holds_another_event(folder, packed):
        if not replace:
            raise UserError(
                f"{folder}: holds a different event from {pack}. Load into another folder,"
                " or add --replace to move this one aside with all that was played."
            )
        whole = folder.resolve()
        names = (whole.with_name(f"{whole.name}-replaced-{number}") for number in count(1))
        aside = whole.rename(next(name for name in names if not name.exists()))
        notes.append(f"The event that was here is now in {aside}.")
    folder.resolve().mkdir(mode=0o700, parents=True, exist_ok=True)
    revoked = files.raise_editions(folder, packed.editions)
    notes += _install(contents, packed, folder)
    return Loaded(load_event(folder), revoked, tuple(notes))


def _checksums(contents: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}


def _unpack(pack: Path) -> dict[str, bytes]:
    damaged = UserError(
        f"{pack}: damaged, or not a pack. Nothing was changed."
        " Copy it again, or write a new one with `standoff pack`."
        " For a backup, use `standoff restore`."
    )
    too_large = UserError(f"{pack}: larger than the limit of 40 MB. Nothing was changed.")
    if pack.stat().st_size > _LARGEST_PACK:
        raise too_large
    with pack.open("rb") as opened:
        try:
            archive = zipfile.ZipFile(opened)
            parts = archive.infolist()
            # Only these names are ever written, so no pack can reach outside its folder.
            if not {part.filename for part in parts} <= _NAMES:
                raise damaged
            if sum(part.file_size for part in parts) > _LARGEST_PACK:
                raise too_large
            contents = {name: read_part(archive, name) for name in set(archive.namelist())}
            manifest = json.loads(contents.pop(_MANIFEST))
            if manifest["format"] != _FORMAT:
                raise UserError(f"{pack}: made by a newer Standoff. Update this one.")
            if manifest["sha256"] != _checksums(contents) or files.KEY not in contents:
                raise damaged
        except (*ZIP_ERRORS, KeyError, TypeError):
            raise damaged from None
    return contents


def _holds_another_event(folder: Path, packed: Event) -> bool:
    return (folder / files.KEY).exists() and files.read_key(folder) != packed.badges.key


def _install(contents: dict[str, bytes], packed: Event, folder: Path) -> list[str]:
    """Runs and editions only go forward, so an old pack undoes neither a new run nor a reprint."""
    notes = []
    run = files.read_run(folder)
    if packed.run > run and (folder / files.RUN).exists():
        notes.append(f"The pack starts run {packed.run}. The station will archive run {run}.")
    contents.pop(files.EDITIONS, None)
    contents[files.RUN] = f"{max(run, packed.run)}\n".encode()

    # These may have been edited here, and that work must not be lost.
    editable = (*files.rosters_in(folder), folder / files.SETTINGS, folder / files.DEALT)
    outdated = [
        old for old in editable if old.exists() and old.read_bytes() != contents.get(old.name)
    ]
    for old in outdated:
        files.write_private(old.with_name(f"{old.name}.previous"), old.read_bytes())
    if outdated:
        notes.append("The files that it replaced are kept there, with names ending in .previous.")
    for old in outdated:
        if old.name not in contents and old.name != files.DEALT:
            old.unlink()
    for name in sorted(contents, key=lambda name: name != files.KEY):
        files.write_private(folder / name, contents[name])
    return notes
