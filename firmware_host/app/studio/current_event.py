"""The event that the studio has open, and what its files say just now."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware_host.app.studio.cautions import cautions_of, insist_on_agreement
from firmware_host.app.studio.history import STEPS, Edit
from firmware_host.app.studio.reading import Reading, read
from firmware_host.errors import UserError
from firmware_host.event.artwork import is_artwork
from firmware_host.event.definitions.editing import version
from firmware_host.event.folder import Event
from firmware_host.event.languages import is_catalogue
from firmware_host.event.storage import files
from firmware_host.problems import quoted

_FOLLOWED = {files.SETTINGS, files.RUN, files.EDITIONS, *files.ROSTERS}
_NOT_IN_A_FOLDERS_NAME = re.compile(r"[^\w '&,()-]")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_FOLDER_NAME = 60


class CurrentEvent:
    """Events that are given no folder are kept on the `shelf`."""

    def __init__(self, folder: Path | None, shelf: Path) -> None:
        if folder and folder.exists() and not folder.is_dir():
            raise UserError(f"{folder}: is a file. Give an event's folder, or none.")
        self.folder = self._given = folder.resolve() if folder else None
        self.shelf = shelf
        self.lock = threading.RLock()
        self._latest: tuple[str, Reading] | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.folder and _holds_an_event(self.folder))

    @property
    def open_folder(self) -> Path:
        if not (self.folder and self.is_open):
            raise UserError("No event is open. Start with a cast.")
        return self.folder

    @contextmanager
    def changing(self, words: str) -> Iterator[Edit]:
        """Every change to an event's files is made in such a block, and is saved as it ends.

        It can then be undone. If it takes something from someone, the page asks first, and sends
        its request again. So the block must do nothing else that lasts.
        """
        with self.lock:
            yield (edit := Edit(self.open_folder, words))
            insist_on_agreement(edit.words, cautions_of(edit))
            edit.save()

    def saved_events(self) -> dict[str, Path]:
        """Those of the shelf, and the one that the studio was started on. The latest is first."""
        found = {each.name: each for each in self.shelf.glob("*")}
        if (given := self._given) and given not in (each.resolve() for each in found.values()):
            found[str(given) if given.name in found else given.name] = given
        events = [each for each in found.items() if _holds_an_event(each[1])]
        return dict(sorted(events, key=lambda each: -each[1].stat().st_mtime))

    def saved(self, name: str) -> Path:
        if not (folder := self.saved_events().get(name)):
            raise UserError(f"There is no event {quoted(name)} to open.")
        return folder

    def switch_to(self, name: str) -> None:
        """Opens one of the saved events, or with no name closes the one that is open."""
        with self.lock:
            self.folder, self._latest = self.saved(name) if name else None, None

    def folder_for(self, name: str) -> Path:
        """Where a new event would be saved."""
        return self.folder or self.place_on_the_shelf(name)

    def place_on_the_shelf(self, name: str) -> Path:
        words = _NOT_IN_A_FOLDERS_NAME.sub(" ", name).split()
        safe = " ".join(words)[:_LONGEST_FOLDER_NAME].strip()
        if not safe or _WINDOWS_DEVICES.fullmatch(safe):
            raise UserError("First give your event a name.")
        if (self.shelf / safe).exists():
            raise UserError(f"You have an event {quoted(safe)} already. Open it, or rename this.")
        return self.shelf / safe

    def stamp(self) -> str:
        """Changes whenever a file does that the organiser may edit, and when a lock has gone."""
        # Only then are files opened, since on Windows that can make another program's save fail.
        met_a_lock = bool((latest := self._latest) and latest[1].met_a_lock)
        return version([self._marks(), met_a_lock and self._is_locked()])

    def _is_locked(self) -> bool:
        try:
            for path in self._followed():
                path.open("rb").close()
        except OSError as error:
            return isinstance(error, PermissionError)
        return False

    def _followed(self) -> list[Path]:
        return [
            path
            for path in (sorted(self.folder.iterdir()) if self.folder else ())
            if path.name.lower() in _FOLLOWED or is_artwork(path.name) or is_catalogue(path.name)
        ]

    def _marks(self) -> list[object]:
        marks: list[object] = [self.folder]
        with suppress(OSError):
            for path in self._followed():
                stat = path.stat()
                marks.append((path.name, stat.st_mtime_ns, stat.st_size, stat.st_ino))
            if self.folder:
                marks.append((self.folder / STEPS).stat().st_mtime_ns)
        for path in latest[1].documents if (latest := self._latest) else ():
            with suppress(OSError):
                marks.append((path, (stat := path.stat()).st_mtime_ns, stat.st_ctime_ns))
        return marks

    def reading(self) -> tuple[str, Reading]:
        """With its stamp."""
        with self.lock:
            # Only a reading names the documents, and the stamp has to cover those too.
            for _ in range(2):
                if self._latest and self._latest[0] == self.stamp():
                    break
                notices = self._latest[1].notices if self._latest else ()
                marks, reading = self._marks(), read(self.open_folder, notices)
                self._latest = version([marks, reading.met_a_lock]), reading
            assert self._latest
            return self._latest

    @contextmanager
    def without_notices(self) -> Iterator[None]:
        """For a change that needs no telling afterwards, as that a skipped row has left."""
        with self.lock:
            earlier = self.reading()
            yield
            read(self.open_folder, ())  # It records the change, so the next reading finds none.
            self._latest = earlier

    def event(self) -> Event:
        if not (event := self.reading()[1].event):
            raise UserError("The event has problems. Mend those on the Cast page first.")
        return event


def _holds_an_event(folder: Path) -> bool:
    """A spreadsheet that is saving takes its file away for a moment, so settings count too."""
    return (folder / files.SETTINGS).exists() or bool(files.rosters_in(folder))


def open_in_its_program(path: Path) -> None:
    """As a double click would."""
    try:
        if sys.platform == "win32":
            os.startfile(path)
            return
        quiet = subprocess.DEVNULL
        opener = "open" if sys.platform == "darwin" else "xdg-open"
        process = subprocess.Popen(
            [opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
        )
        with suppress(subprocess.TimeoutExpired):  # Some stay until the program is closed.
            if process.wait(2):
                raise OSError
    except OSError:
        raise UserError(f"This computer would not open it. Open it yourself: {path}") from None
