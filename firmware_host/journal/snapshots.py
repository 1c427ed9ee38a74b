"""A backup of a whole event as one zip file, and the way back."""

import errno
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct, structs

from firmware_host.errors import UserError
from firmware_host.event.folder import load_despite_slips, load_event
from firmware_host.event.storage import files as event_files
from firmware_host.event.storage.archives import ZIP_ERRORS
from firmware_host.event.storage.files import JOURNAL, PARTIAL, drafting
from firmware_host.event.storage.packs import is_pack
from firmware_host.event.storage.replacing import finish_interrupted, replacing
from firmware_host.journal import files
from firmware_host.journal.database import Database
from firmware_host.journal.files import Lock, TooNew, copy_journal
from firmware_host.journal.finding import Copy, find_play, holds, play_to_read
from firmware_host.journal.opening import valid_editions
from firmware_host.journal.records import JournalDamaged, StorageError

# The format of the zip's layout. The journal in it states its own.
_FORMAT = 1
_MARK = b"Standoff backup, format "
_STAYS = (files.SET_ASIDE, files.SERVER, files.LOCK, files.LOGINS, files.GM_LOGINS)
_JOURNAL_FILES = (*(path.name for path in files.journal_files(Path())), files.LAST_STEP)
_LEFT_OUT = (*_STAYS, files.BACKUPS, *_JOURNAL_FILES)


class Restored(Struct, frozen=True):
    """`aside` holds what was replaced, if anything was. It may have play that the backup lacks."""

    aside: Path | None
    can_merge_back: bool


def is_backup(path: Path) -> bool:
    """Of any version."""
    with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return archive.comment.startswith(_MARK)
    return False


def write_backup(folder: Path, target: Path) -> None:
    """Works while a station runs, and even if the roster has a mistake in it."""
    finish_interrupted(folder)
    if not _is_event(folder):
        raise UserError(f"{folder}: not an event folder. Give the folder that has event.toml.")
    if target.exists() and not is_backup(target):
        raise UserError(f"{target}: exists, and is not a backup. Choose another name.")
    members = list(_worth_keeping(folder))
    try:
        with (
            drafting(target, alone=True) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
        ):
            zipped.comment = b"%s%d" % (_MARK, _FORMAT)
            for path in members:
                with _at_one_moment(path) as steady:
                    if steady:
                        zipped.write(steady, path.relative_to(folder))
    except OSError as error:
        is_a_member = error.filename and not str(error.filename).endswith(PARTIAL)
        place = error.filename if is_a_member else target
        raise UserError.at(Path(place), f"{error.strerror}.", "No backup was made.") from None


def restore_backup(backup: Path, folder: Path, replace: bool = False) -> Restored:
    """Changes nothing unless the backup is sound, and of this game or `replace` is given."""
    if is_pack(backup):
        raise UserError(f"{backup}: a pack, not a backup. Use `standoff load`.")
    if not is_backup(backup):
        raise UserError(
            f"{backup}: not a backup, or cut short. Give a file from `standoff backup`."
        )
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    finish_interrupted(folder)
    others = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if not _is_event(folder) and others - {files.LOCK, backup.name}:
        raise UserError(f"{folder}: holds other files. Give an event folder or a new one.")
    with closing(Lock(folder)), replacing(folder, "restore") as change:
        restored, present = _unpack(backup, change.new), _present_play(folder)
        if not replace and (what := _other_game(folder, change.new, present, restored)):
            raise UserError(
                f"{folder}: holds {what} {backup}. Restore into another folder, or add --replace"
                " to move this aside with all that was played."
            )
        with suppress(UserError, OSError):  # what is replaced may be past reading
            _keep_revoked(folder, change.new)
        incoming = (path.name for path in change.new.iterdir())
        own = (path.name for path in event_files.definition_files(folder))
        paths = (folder / name for name in {*incoming, *own, *_JOURNAL_FILES, files.BACKUPS})
        if outgoing := sorted(filter(Path.exists, paths)):
            change.outgoing = outgoing
            change.keep_in(folder / files.SET_ASIDE, "before-restore")
        can_merge_back = False
        if present and restored and _game(present) == _game(restored):
            can_merge_back = not holds(restored, present.last)
    return Restored(change.aside, can_merge_back)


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
    yield folder / JOURNAL
    for path in sorted(folder.iterdir()):
        if path.name in _LEFT_OUT or path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _worth_keeping(path)
        elif path.is_file() and not is_backup(path):
            yield path


@contextmanager
def _at_one_moment(path: Path) -> Iterator[Path | None]:
    """None for the journal of a folder where nothing was played."""
    if path.name != JOURNAL:
        yield path
        return
    with TemporaryDirectory() as scratch:
        try:
            if source := _journal_to_keep(path):
                with closing(Database(source)) as journal:
                    copy_journal(journal, Path(scratch) / JOURNAL)
        except JournalDamaged:
            raise UserError(
                f"{path}: damaged or missing, so no backup was made. Start a station on"
                f" {path.parent}, which mends what it can, and try again."
            ) from None
        except StorageError as error:
            raise UserError(f"{path}: {error}. No backup was made.") from None
        yield source and Path(scratch) / JOURNAL


def _journal_to_keep(path: Path) -> Path | None:
    try:
        best = play_to_read(path.parent)
    except TooNew:
        return path  # It can be kept, though not read.
    return best.path if best else None


@contextmanager
def _reading(backup: Path, destination: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(backup) as zipped:
            if (number := zipped.comment.removeprefix(_MARK)).isdigit() and int(number) > _FORMAT:
                raise TooNew(backup)
            size = sum(member.file_size for member in zipped.infolist())
            if size > shutil.disk_usage(destination).free:
                raise UserError(f"{backup}: needs {size // 10**6 + 1} MB. Make room on the disk.")
            yield zipped
    except (*ZIP_ERRORS, JournalDamaged) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # the disk's fault, not the backup's
        raise UserError(f"{backup}: damaged. Use another backup.") from None


def _unpack(backup: Path, staged: Path) -> Copy | None:
    """Gives its journal."""
    with _reading(backup, staged) as zipped:
        names = zipped.namelist()
        zipped.extractall(staged, [each for each in names if each.split("/")[0] not in _STAYS])
        for path in staged.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
        if (staged / JOURNAL).exists():
            with closing(Database(staged / JOURNAL)) as journal:
                journal.check()
        try:
            return play_to_read(staged)
        except TooNew:
            raise TooNew(backup) from None


def _present_play(folder: Path) -> Copy | None:
    with suppress(UserError, StorageError):  # it may be past reading
        best = find_play(folder).best
        return best if best and best.last else None
    return None


def _game(copy: Copy) -> tuple[str, int]:
    return copy.label.event, copy.label.run


def _other_game(folder: Path, staged: Path, present: Copy | None, restored: Copy | None) -> str:
    """What the folder holds, if the backup is no earlier or later state of it."""
    with suppress(UserError, OSError):
        if event_files.read_key(folder) != event_files.read_key(staged):
            return "a different event from"
    if present and not (restored and _game(restored) == _game(present)):
        return f"play of run {present.label.run}, of which there is none in"
    return ""


def _keep_revoked(folder: Path, staged: Path) -> None:
    """A badge that was lost after the backup was made is still lost."""
    if event_files.read_key(folder) != event_files.read_key(staged):
        return
    with suppress(UserError):
        event_files.raise_editions(staged, event_files.read_editions(folder))
    try:
        event = load_event(folder)
    except UserError:  # A spoilt file may be why it is being restored.
        event = structs.replace(load_despite_slips(staged), folder=folder)
    event_files.raise_editions(staged, valid_editions(event))
