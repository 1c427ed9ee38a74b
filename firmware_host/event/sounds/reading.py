"""Reads an event's cues, and checks the sounds that it names under [sounds]."""

import wave
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from firmware_host.cues import Usual
from firmware_host.errors import UserError
from firmware_host.event.artwork import SOUNDS, named_file
from firmware_host.event.checking.findings import Findings
from firmware_host.event.entries import Entries, suggestion
from firmware_host.problems import Code, Place, Problem
from rules.rulebook import Rulebook
from rules.words.spelling import plain

MOST_SECONDS = 10
MOST_MEGABYTES = 15  # Of them all, so that a pack has room for the rest.
_RATES = range(8000, 48001)
_SHIPPED = Path(__file__).parent
_SAVE_IT = "Save it again as a 16-bit WAV file, mono or stereo, at 48,000 Hz or less."


class Sounds(Struct, frozen=True):
    """`cues_of_things` goes by a thing's name. `own` goes by a cue's, and has None for silence."""

    cues_of_things: Mapping[str, str] = {}
    own: Mapping[str, Path | None] = {}

    @property
    def cues(self) -> list[str]:
        return list(dict.fromkeys((*map(str, Usual), *self.cues_of_things.values())))

    def sound_of(self, cue: str) -> Path | None:
        return self.own.get(cue, _SHIPPED / f"{cue if cue in tuple(Usual) else 'thing'}.wav")


def read_sounds(top: Entries, book: Rulebook, folder: Path, findings: Findings) -> Sounds:
    things = {each.name: plain(each.cue) for each in book.things if each.cue}
    known, own = Sounds(things).cues, {}
    table = findings.attempt(partial(top.table, SOUNDS))
    for cue in table or ():
        assert table
        own[plain(cue)] = findings.attempt(partial(checked_sound, table, cue, folder))
        if plain(cue) not in known:
            cause, cure = "nothing has this cue, so it is never heard.", suggestion(cue, known)
            findings.warnings.append(Problem(table.place.at(cue), cause, cure, Code.UNKNOWN_NAME))
    findings.attempt(partial(check_together, top.place.at(SOUNDS), own.values()))
    return Sounds(things, own)


def check_together(place: Place, sounds: Iterable[Path | None]) -> None:
    if sum(each.stat().st_size for each in set(sounds) if each) > MOST_MEGABYTES * 2**20:
        cause = f"the sounds together are larger than the limit of {MOST_MEGABYTES} MB."
        cure = "Shorten some, or save them in mono at 22,050 Hz."
        raise UserError.at(place, cause, cure, Code.TOO_LARGE)


def checked_sound(table: Entries, cue: str, folder: Path) -> Path | None:
    path = named_file(table, cue, folder, SOUNDS)
    if path and (flaw := _flaw(path)):
        raise table.error(cue, f'"{path.name}" {flaw[0]}', *flaw[1:])
    return path


def _flaw(path: Path) -> tuple[str, str, Code] | None:
    """Only what every Python, ALSA and every browser read alike will pass."""
    try:
        with wave.open(str(path)) as sound:
            channels, width, rate, frames, *_ = sound.getparams()
            if channels > 2 or width > 2 or rate not in _RATES:
                return "is in a form that not every station can play.", _SAVE_IT, Code.INVALID
            found = len(sound.readframes(MOST_SECONDS * rate + 1)) // (channels * width)
    except (OSError, EOFError, RuntimeError, wave.Error):
        return "is damaged, or not plain WAV sound.", _SAVE_IT, Code.DAMAGED
    if found > MOST_SECONDS * rate:
        cause = f"is longer than the limit of {MOST_SECONDS} seconds."
        return cause, "Cut it shorter.", Code.OVER_LIMIT
    if not found or found < frames:
        return "is empty, or breaks off before its end.", "Copy or save it again.", Code.DAMAGED
    return None
