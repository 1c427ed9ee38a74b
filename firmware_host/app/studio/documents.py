"""Takes a writer's files in as documents, and gives each to whoever it is named after."""

import re
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from firmware_host.app.studio.current_event import CurrentEvent
from firmware_host.app.studio.history import Edit
from firmware_host.errors import UserError
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.editing import Change
from firmware_host.event.definitions.gifts import GIVEN_TO, GMS
from firmware_host.event.documents.checking import flaw
from firmware_host.event.documents.files import FILE, OTHER_KIND, TABLE, is_document, is_pdf
from firmware_host.event.documents.reading import check_size
from firmware_host.event.folder import preview_roster
from firmware_host.problems import Code, quoted
from rules.cards import Document
from rules.names import counted
from rules.words.spelling import plain

# What writers put in a file's name beside the character's.
_FILLER = re.compile(r"v?\d+|character|char|sheet|final|draft|pc|npc|copy")
_FOR_GMS = {"gm", "gms"}
_CLUTTER = re.compile(r"[.~].*|thumbs\.db|desktop\.ini", re.IGNORECASE)


def take_documents(current: CurrentEvent, body: bytes) -> list[str]:
    """Says what became of each file. A bad one is left out, and the others are taken."""
    told: list[str] = []
    sound: dict[PurePosixPath, bytes] = {}
    for path, size, data in _unbundled(body):
        if not any(map(_CLUTTER.fullmatch, path.parts)):
            refusal, note = _judged(path, size, data)
            told += [f"{quoted(str(path))} {refusal or note}"] * bool(refusal or note)
            sound |= {} if refusal else {path: data}
    with current.changing(f"Add {counted(len(sound), 'document')}") as edit:
        shelver = _Shelver(edit)
        told += [shelver.take(path, sound[path]) for path in sorted(sound)]
        edit.set(shelver.changes)
    return told


def _unbundled(body: bytes) -> Iterator[tuple[PurePosixPath, int, bytes]]:
    """A line lists each file's path, its size, and how much of it follows."""
    line, _, rest = body.partition(b"\n")
    try:
        listed = msgspec.json.decode(line, type=list[tuple[str, int, int]])
    except msgspec.DecodeError:
        raise UserError("That is not a list of documents.") from None
    start = 0
    for path, size, sent in listed:
        fit = re.sub(r'[\\:*?"<>|]', "-", unicodedata.normalize("NFC", path))
        yield PurePosixPath(fit.strip("/")), size, rest[start : start + sent]
        start += sent


def _judged(path: PurePosixPath, size: int, data: bytes) -> tuple[str, str]:
    """Why it is refused, or else what its writer should know of it."""
    if not is_document(f"a{path.suffix}"):
        return f"was left out: it is neither Markdown nor PDF. {OTHER_KIND}", ""
    if not is_document(_file_for(path)):
        return "was left out: its name is too long, or it lies too deep. Rename or move it.", ""
    try:
        check_size(Path(path.name), size)
    except UserError as error:
        return f"was left out: it {error.problems[0].text}", ""
    with tempfile.TemporaryDirectory() as scratch:
        (trial := Path(scratch, f"trial{path.suffix}")).write_bytes(data)
        found = flaw(trial)
    if found and found.code is not Code.IGNORED:
        return f"was left out: it {found.text}", ""
    return "", found.text if found else ""


def _file_for(path: PurePosixPath) -> str:
    return "/".join((TABLE, *path.parts[path.parts[0].casefold() == TABLE :]))


class _Shelver:
    def __init__(self, edit: Edit) -> None:
        book, cast = preview_roster(edit.folder, Findings())
        self._edit, self._cast = edit, _Cast(each.name for each in cast)
        self._by_file = {each.file.casefold(): each for each in book.documents}
        self._by_name = {plain(each.name): each for each in book.documents}
        self._taken: set[str] = set()
        self.changes: list[Change] = []

    def take(self, path: PurePosixPath, data: bytes) -> str:
        owner, is_sure, folder = self._cast.owner_of(path)
        name = " ".join(path.stem.replace("_", " ").split()) or path.name
        name, file = f"{name} ({folder})" if folder else name, _file_for(path)
        if old := self._by_file.get(file.casefold()) or self._namesake(name, file):
            return self._replace(old, path, data)
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        name = next(each for each in names if plain(each) not in self._by_name)
        self._by_name[plain(name)] = Document(name, file=file)
        self._taken.add(name)
        if self._edit.read(file) not in (None, data):
            self._edit.cautions.append(f"The file {quoted(file)} will be replaced.")
        self._edit.write(file, data)
        values = {FILE: file, **({GIVEN_TO: [owner]} if owner else {})}
        self.changes.append(Change((TABLE, name), values))
        if owner and not is_sure:
            self._edit.cautions.append(f"{owner} will get {quoted(str(path))}.")
        if not owner:
            return f"{quoted(name)} is named after no one character. Say who gets it in its form."
        return f"{quoted(name)} goes to {owner}."

    def _namesake(self, name: str, file: str) -> Document | None:
        """One that this is a later version of."""
        old = self._by_name.get(plain(name))
        is_earlier = old and old.name not in self._taken and is_pdf(old.file) == is_pdf(file)
        return old if is_earlier else None

    def _replace(self, old: Document, path: PurePosixPath, data: bytes) -> str:
        self._taken.add(old.name)
        if (before := self._edit.read(old.file)) == data:
            return f"{quoted(old.name)} is as it was."
        if before is not None:
            self._edit.cautions.append(f"{quoted(str(path))} will replace {quoted(old.name)}.")
        self._edit.write(old.file, data)
        return f"{quoted(old.name)} has its new file."


class _Cast:
    """A wrong match would give a secret away, so a name that merely occurs is none."""

    def __init__(self, names: Iterable[str]) -> None:
        self._whole: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_word: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self._whole[_words(name)].append(name)
            for word in set(_words(name)):
                self._by_word[word].append(name)

    def owner_of(self, path: PurePosixPath) -> tuple[str, bool, str]:
        """Their name or "", whether that is beyond doubt, and the folder that says so, if any."""
        # The GMs' notes on a character must not go to that character.
        if _FOR_GMS.intersection(_words(f"{path.parent.name} {path.stem}")):
            return GMS, True, path.parent.name
        for folder in reversed(path.parts[:-1]):
            if owner := self._named(folder):
                return *owner, folder
        if owner := self._named(path.stem):
            return *owner, ""
        parts = {each[0] for part in path.stem.split(" - ") if (each := self._named(part))}
        return parts.pop() if len(parts) == 1 else "", False, ""

    def _named(self, text: str) -> tuple[str, bool] | None:
        words = _words(text)
        bare = tuple(each for each in words if not _FILLER.fullmatch(each))
        sure = self._whole.get(words) or self._whole.get(bare)
        with_the_first = self._by_word.get(bare[0], []) if bare else []
        found = sure or [each for each in with_the_first if set(bare) <= set(_words(each))]
        return (found[0], bool(sure)) if len(found) == 1 and words else None


def _words(text: str) -> tuple[str, ...]:
    """In any order, and without accents, which files' names often lack."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each) and each not in "'’")
    return tuple(sorted(re.findall(r"[^\W_]+", bare)))
