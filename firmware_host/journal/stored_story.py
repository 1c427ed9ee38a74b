"""Beats and scene marks as they are stored. A message keeps its id and arguments, to be translated.

Any other stored text is only its English.
"""

from msgspec import Struct

from firmware_host.journal.records import Member, SceneMark, Status
from rules.scene import Beat, Die
from rules.text import Argument, Text, message

_DEEPEST = 8
_MOST_GAPS = 40
# In one record. A few bytes of messages within messages could otherwise fill the memory.
_MOST_LETTERS = 2_000_000


class StoredMessage(Struct, omit_defaults=True):
    id: str
    plural: str = ""
    arguments: "dict[str, str | int | StoredMessage | tuple[str | StoredMessage, ...]]" = {}


StoredText = str | StoredMessage


class StoredBeat(Struct, omit_defaults=True):
    title: StoredText
    lines: tuple[StoredText, ...] = ()
    banner: StoredText = ""
    dice: tuple[Die, ...] = ()
    by: str = ""
    quiet: bool = False
    gist: StoredText = ""
    verdict: bool = False


class StoredMark(Struct, omit_defaults=True):
    id: str
    title: StoredText
    status: Status
    members: tuple[Member, ...]
    outcome: StoredText = ""
    minor: bool = False


def stored_beat(beat: Beat) -> StoredBeat:
    return StoredBeat(
        _stored(beat.title),
        tuple(map(_stored, beat.lines)),
        _stored(beat.banner),
        beat.dice,
        beat.by,
        beat.quiet,
        _stored(beat.gist),
        beat.verdict,
    )


def stored_mark(mark: SceneMark) -> StoredMark:
    title, outcome = _stored(mark.title), _stored(mark.outcome)
    return StoredMark(mark.id, title, mark.status, mark.members, outcome, mark.minor)


def _stored(text: str) -> StoredText:
    if not isinstance(text, Text):
        return text
    arguments = {name: _stored_argument(value) for name, value in text.arguments.items()}
    return StoredMessage(text.id, text.plural, arguments)


def _stored_argument(value: Argument) -> StoredText | int | tuple[StoredText, ...]:
    if isinstance(value, tuple):
        return tuple(map(_stored, value))
    return _stored(value) if isinstance(value, str) else int(value)


class StoryReader:
    """For one record. Raises ValueError for a message too deep or too long, or a false die."""

    def __init__(self) -> None:
        self._letters = 0

    def beat(self, beat: StoredBeat) -> Beat:
        if any(abs(die.face) > 1 for die in beat.dice):
            raise ValueError("no Fudge die")
        return Beat(
            self._text(beat.title),
            tuple(map(self._text, beat.lines)),
            self._text(beat.banner),
            beat.dice,
            beat.by,
            beat.quiet,
            self._text(beat.gist),
            beat.verdict,
        )

    def mark(self, mark: StoredMark) -> SceneMark:
        title, outcome = self._text(mark.title), self._text(mark.outcome)
        return SceneMark(mark.id, title, mark.status, mark.members, outcome, mark.minor)

    def _text(self, stored: StoredText, depth: int = 0) -> str:
        if isinstance(stored, str):
            return stored
        if depth >= _DEEPEST or max(stored.id.count("{"), stored.plural.count("{")) > _MOST_GAPS:
            raise ValueError("too deep")
        arguments: dict[str, Argument] = {}
        for name, value in stored.arguments.items():
            if isinstance(value, tuple):
                arguments[name] = tuple(self._text(each, depth + 1) for each in value)
            else:
                arguments[name] = value if isinstance(value, int) else self._text(value, depth + 1)
        text = message(stored.id, stored.plural, arguments)
        self._letters += len(text)
        if self._letters > _MOST_LETTERS:
            raise ValueError("too long")
        return text
