"""How far a station has read the stream, and which records it saw there."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from firmware_host.journal.format import FORMAT


class Bookmark(Struct):
    """Kept in the journal, so that a backup or a clone has the bookmark that fits its records.

    `stamp` is the time that the server gave the message at `position`. A server that was wiped,
    or lost its last writes, has no such message. `seen` holds each origin's runs of sequence
    numbers, in order.
    """

    format: int = FORMAT
    position: int = 0
    stamp: str = ""
    seen: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    faults: dict[str, int] = field(default_factory=dict)

    @classmethod
    def from_note(cls, note: str) -> "Bookmark":
        """A new format reads the stream again, for the records that the old one set aside."""
        with suppress(ValueError):
            if (bookmark := msgspec.json.decode(note, type=cls)).format == FORMAT:
                return bookmark
        return cls()

    def as_note(self) -> str:
        return msgspec.json.encode(self).decode()

    def rewind(self) -> None:
        self.position, self.stamp = 0, ""
        self.seen.clear()
        self.faults.clear()

    def see(self, origin: str, sequence: int) -> None:
        runs = self.seen.setdefault(origin, [])
        start = end = bisect_right(runs, sequence, key=lambda run: run[0])
        first = last = sequence
        if start and runs[start - 1][1] >= sequence - 1:
            start -= 1
            first, last = runs[start][0], max(runs[start][1], sequence)
        if end < len(runs) and runs[end][0] == last + 1:
            last = runs[end][1]
            end += 1
        runs[start:end] = [(first, last)]

    def gaps(self, origin: str, first: int, last: int) -> Iterator[tuple[int, int]]:
        """The runs from `first` to `last` that were not seen."""
        for start, end in self.seen.get(origin, ()):
            if first < start and first <= last:
                yield first, min(start - 1, last)
            first = max(first, end + 1)
        if first <= last:
            yield first, last
