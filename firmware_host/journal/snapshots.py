"""A backup of a whole event as one zip file, and the way back."""

import errno
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.errors import UserError
from firmware_host.event import files as event_files
from firmware_host.event.archives import ZIP_ERRORS
from firmware_host.event.folder import load_event
from firmware_host.event.packs import is_pack
from firmware_host.journal import files
from firmware_host.journal.database import Database
from firmware_host.journal.files import JOURNAL, Lock, copy_journal
from firmware_host.journal.opening import reissued_badges
from firmware_host.journal.records import JournalDamaged, StorageError

_MARK = b"Standoff backup, format 1"
_STAYS = (files.SET_ASIDE, files.SERVER)
_LEFT_OUT = (*_STAYS, files.BACKUPS, files.LOCK, f"{JOURNAL}-shm", f"{JOURNAL}-wal")


def is_backup(path: Path) -> bool:
    with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return archive.comment == _MARK
    return False


def write_backup(folder: Path, target: Path) -> None:
    """Works while a station runs, and even if the roster has a mistake in it."""
    if not _is_event(folder):
        raise UserError(f"{folder}: not an event folder. Give the folder that has event.toml.")
    if target.exists() and not is_backup(target):
        raise UserError(f"{target}: exists, and is not a backup. Choose another name.")
    members = list(_worth_keeping(folder))
    partial = target.with_name(f".{target.name}.partial")
    try:
        files.create_private(partial)
        with partial.open("wb") as file:
            with zipfile.ZipFile(
                file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as zipped:
                zipped.comment = _MARK
                for path in members:
                    with _at_one_moment(path) as steady:
                        zipped.write(steady, path.relative_to(folder))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        place = target if error.filename in (None, str(partial)) else error.filename
        raise UserError(f"{place}: {error.strerror}. No backup was made.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def restore_backup(backup: Path, folder: Path) -> Path | None:
    """Changes nothing unless the backup is sound. Gives the folder of what it replaced, if any."""
    if is_pack(backup):
        raise UserError(f"{backup}: a pack, not a backup. Use `standoff load`.")
    if not is_backup(backup):
        raise UserError(
            f"{backup}: not a backup, or cut short. Give a file from `standoff backup`."
        )
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not _is_event(folder) and {p.name for p in folder.iterdir()} - {files.LOCK, backup.name}:
        raise UserError(f"{folder}: holds other files. Give an event folder or a new one.")
    with closing(Lock(folder)), TemporaryDirectory(prefix=".restoring-", dir=folder) as scratch:
        staged = Path(scratch)
        _unpack(backup, staged)
        with suppress(UserError):  # what is replaced may be past reading
            _keep_revoked(folder, staged)
        incoming = [path for path in staged.iterdir() if path.name not in (*_STAYS, files.LOCK)]
        own = {path.name for path in (*incoming, *event_files.definition_files(folder))} | {
            files.BACKUPS
        }
        outgoing = [folder / name for name in own - {JOURNAL} if (folder / name).exists()]
        aside = None
        if outgoing or (folder / JOURNAL).exists():
            aside = files.new_folder(folder / files.SET_ASIDE, "before-restore")
            for path in outgoing:
                path.rename(aside / path.name)
            files.move_journal(folder, aside)
        for path in incoming:
            path.rename(folder / path.name)
    if hasattr(os, "sync"):
        os.sync()
    return aside


def extract_journal(backup: Path, target: Path) -> None:
    with _reading(backup, target.parent) as zipped:
        if JOURNAL not in zipped.namelist():
            raise UserError(f"{backup}: has no journal. Back up the station where play happened.")
        with zipped.open(JOURNAL) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)


def _is_event(folder: Path) -> bool:
    names = (event_files.SETTINGS, event_files.KEY, JOURNAL)
    return any((folder / name).exists() for name in names)


def _worth_keeping(folder: Path) -> Iterator[Path]:
    """Leaves out what a station or the server makes again by itself, and other backups."""
    for path in sorted(folder.iterdir()):
        if path.name in _LEFT_OUT or path.name.startswith(".") or path.suffix == ".damaged":
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _worth_keeping(path)
        elif path.is_file() and (path.name == JOURNAL or not is_backup(path)):
            yield path


@contextmanager
def _at_one_moment(path: Path) -> Iterator[Path]:
    if path.name != JOURNAL:
        yield path
        return
    with TemporaryDirectory() as scratch:
        try:
            with closing(Database(path)) as journal:
                copy_journal(journal, Path(scratch) / JOURNAL)
        except JournalDamaged:
            raise UserError(
                f"{path}: damaged, so no backup was made. Start a station on {path.parent}, which"
                " mends it from an automatic backup, and try again."
            ) from None
        except StorageError as error:
            raise UserError(f"{path}: {error}. No backup was made.") from None
        yield Path(scratch) / JOURNAL


@contextmanager
def _reading(backup: Path, destination: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(backup) as zipped:
            size = sum(member.file_size for member in zipped.infolist())
            if size > shutil.disk_usage(destination).free:
                raise UserError(f"{backup}: needs {size // 10**6 + 1} MB. Make room on the disk.")
            yield zipped
    except (*ZIP_ERRORS, JournalDamaged) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # the disk's fault, not the backup's
        raise UserError(f"{backup}: damaged. Use another backup.") from None


def _unpack(backup: Path, staged: Path) -> None:
    with _reading(backup, staged) as zipped:
        zipped.extractall(staged)
        for path in staged.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
        if (staged / JOURNAL).exists():
            with closing(Database(staged / JOURNAL)) as journal:
                journal.check()


def _keep_revoked(folder: Path, staged: Path) -> None:
    """A badge that was lost after the backup was made is still lost."""
    present = load_event(folder)
    if event_files.read_key(folder) == event_files.read_key(staged):
        event_files.raise_editions(staged, present.editions)
        event_files.raise_editions(staged, reissued_badges(present))
