"""Makes the packets that were asked for, and remembers what they held."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import UserError, unreadable
from firmware_host.event.documents.checking import refuse_flaws
from firmware_host.event.folder import Event
from firmware_host.event.identities.badge_codes import is_gm
from firmware_host.event.storage.files import write_private
from firmware_host.problems import Code
from firmware_host.ui.print.badges import Wearer
from firmware_host.ui.print.lettering import Warn
from firmware_host.ui.print.packets import GMS, Packer, Packet, draw_packet
from firmware_host.ui.print.pages import Pages
from firmware_host.ui.print.paper import Size
from rules.names import counted

PRINTED, SENT = "printed.json", "sent.json"

# Of the progress. The rest is for joining the pages.
_CHECKING, _DRAWING, _WHOLE = (0, 150), (150, 850), 1000

_Step = TypeVar("_Step")
_Record = dict[str, list[tuple[str, str]]]
"""By a packet's id, the words and the digest of each piece that was last made for it."""


class Printer(StrEnum):
    ANY = "any"  # Many print both sides unasked, so no two players share a leaf.
    ONE_SIDED = "one-sided"
    TWO_SIDED = "two-sided"


_SIDES = {
    Printer.ANY: "on one side. Blank pages keep players apart if the printer uses both.",
    Printer.ONE_SIDED: "on one side only: on both, players would get each other's secrets.",
    Printer.TWO_SIDED: "on both sides, turned on the long edge.",
}


class Wish(Struct, frozen=True):
    """Packets that are `sent` ahead are a file each, with nothing sealed and nothing for GMs."""

    paper: Size
    is_for_some: bool = False
    is_sent: bool = False
    printer: Printer = Printer.ANY
    only_changes: bool = False


class Packing:
    """`packets` are those to make. `changes` say to the organiser what differs from last time."""

    def __init__(
        self,
        event: Event,
        wearers: Sequence[Wearer],
        wish: Wish,
        progress: Callable[[int, int], None],
    ) -> None:
        self._event, self._wish, self._progress = event, wish, progress
        refuse_flaws(event.folder, self._counted(event.rulebook.documents, _CHECKING))
        self._record = event.folder / (SENT if wish.is_sent else PRINTED)
        self._whole = self.packets = list(self._packets(wearers))
        self.changes: list[str] = []
        if wish.only_changes:
            before = _read(self._record)
            self.packets = [new for each in self._whole if (new := self._changed(each, before))]

    def _counted(self, steps: Sequence[_Step], stage: tuple[int, int]) -> Iterator[_Step]:
        first, last = stage
        for done, step in enumerate(steps, 1):
            yield step
            self._progress(first + (last - first) * done // len(steps), _WHOLE)

    def _packets(self, wearers: Sequence[Wearer]) -> Iterator[Packet]:
        wish, packer = self._wish, Packer(self._event, self._wish.paper)
        for wearer in sorted(wearers, key=lambda each: each.character.name.casefold()):
            if wish.is_for_some or not is_gm(wearer.character.id):
                packet = packer.for_player(wearer)
                kept = (each for each in packet.pieces if not (wish.is_sent and each.is_sealed))
                yield replace(packet, pieces=tuple(kept))
        if not (wish.is_for_some or wish.is_sent):
            yield packer.for_the_gms(wearers)

    def _changed(self, packet: Packet, before: _Record) -> Packet | None:
        """A file that is sent again is whole, so that it can take the first one's place."""
        if not (old := before.get(packet.id)):
            self.changes.append(f"{packet.name}: the whole packet.")
            return packet
        digests, names = {digest for _, digest in old}, Counter(e.words for e in packet.pieces)
        new = tuple(each for each in packet.pieces if each.digest not in digests)
        if new:
            self.changes.append(f"{packet.name}: {', '.join(each.words for each in new)}.")
        if gone := Counter(words for words, _ in old) - names:
            self.changes.append(f"{packet.name}: take back {', '.join(gone)}.")
        if not new:
            return None
        return packet if self._wish.is_sent else replace(packet, pieces=new, is_an_update=True)

    def together(self, warn: Warn) -> bytes:
        pages = self._pages(f"{self._event.name}: packets", warn)
        for packet in self._counted(self.packets, _DRAWING):
            if self._wish.printer is not Printer.ONE_SIDED:
                pages.end_the_leaf()
            draw_packet(pages, self._event, packet)
        return pages.finish()

    def apart(self, warn: Warn) -> dict[str, bytes]:
        """By the name of its file."""
        files = {}
        for packet in self._counted(self.packets, _DRAWING):
            draw_packet(pages := self._pages(packet.name, warn), self._event, packet)
            files[packet.file] = pages.finish()
        return files

    def _pages(self, title: str, warn: Warn) -> Pages:
        is_two_sided = self._wish.printer is Printer.TWO_SIDED
        return Pages(self._wish.paper, title, self._event.catalogue, warn, is_two_sided)

    @property
    def advice(self) -> str:
        if not self.packets:
            return "There is nothing new to print."
        count = counted(len(self.packets), "packet")
        if self._wish.is_sent:
            return f"{count}, without envelopes. Each holds its player's secrets and sign-in code."
        gms = " The last is for the GMs." if self.packets[-1].id == GMS else ""
        sealed = sum(piece.is_sealed for each in self.packets for piece in each.pieces)
        fold = f" Seal the {counted(sealed, 'envelope')} before you hand them out." * bool(sealed)
        return f"{count}.{gms} Print at actual size, {_SIDES[self._wish.printer]}{fold}"

    def remember(self) -> None:
        """Call it once they are in the organiser's hands. Changes then count from here."""
        try:
            before = _read(self._record)
        except UserError:
            before = {}
        now = {each.id: [(p.words, p.digest) for p in each.pieces] for each in self._whole}
        write_private(self._record, msgspec.json.encode(before | now))


def _read(path: Path) -> _Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Record)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise unreadable(path, error) from None
    except msgspec.DecodeError:
        cause, cure = "damaged, so what has changed is unknown.", "Make the whole packets again."
        raise UserError.at(path, cause, cure, Code.DAMAGED) from None
