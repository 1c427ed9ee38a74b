"""Packets: all of one player's paper together, behind a cover that tells nothing."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import msgspec
from msgspec import Struct

from firmware_host.event.documents.reading import contents
from firmware_host.event.folder import Event
from firmware_host.event.identities.badge_codes import is_gm
from firmware_host.event.languages import catalogue_files
from firmware_host.ui.print import ornaments
from firmware_host.ui.print.badges import Wearer
from firmware_host.ui.print.documents import Documents
from firmware_host.ui.print.gm_list import GmList
from firmware_host.ui.print.handouts import CutOuts, card_code, draw_sign, printed_items
from firmware_host.ui.print.lettering import BOLD, GREY, Style, draw_fitted
from firmware_host.ui.print.pages import Pages
from firmware_host.ui.print.paper import MM, Size
from firmware_host.ui.print.sheets import draw_sheet, printed_sheet
from rules.cards import Document, Thing
from rules.engine.envelopes import opening_condition
from rules.text import say
from rules.words import wording
from rules.words.character_sheet import Audience, sheet_for
from rules.words.spelling import plain

GMS = "GMs"
_LONGEST_FILE_NAME = 50
_as_data = msgspec.json.Encoder(enc_hook=str).encode


class Piece(Struct, frozen=True):
    """A sheet, a card or the like. `words` name it, and `digest` changes with what it says."""

    words: str
    digest: str
    draw: Callable[[Pages, CutOuts], None]
    is_sealed: bool = False


class Packet(Struct, frozen=True):
    """It is for the character with that `id`, or for the GMS. An `update` has only what is new."""

    id: str
    name: str
    badge: str
    pieces: tuple[Piece, ...]
    is_an_update: bool = False

    @property
    def file(self) -> str:
        """The number tells namesakes apart."""
        words = re.sub(r"[^\w'&,()-]+", " ", self.name)[:_LONGEST_FILE_NAME].split()
        return f"{' '.join((*words, self.badge))}.pdf"


class Packer:
    def __init__(self, event: Event, paper: Size) -> None:
        self._event = event
        self._documents = Documents(event.folder, paper)
        own_words = catalogue_files(event.folder).get(event.languages.usual)
        self._language = event.languages.usual, own_words and _digest(own_words.read_bytes())
        self._digest_of_file = cache(lambda file: _digest(contents(event.folder / file)))

    def for_player(self, wearer: Wearer) -> Packet:
        owner = wearer.character
        return Packet(owner.id, owner.name, owner.badge, tuple(self._own(wearer)))

    def for_the_gms(self, wearers: Sequence[Wearer]) -> Packet:
        return Packet(GMS, say("The GMs"), "", tuple(self._nobodys(wearers)))

    def _own(self, wearer: Wearer) -> Iterator[Piece]:
        event, owner = self._event, wearer.character
        yield self._sheet(wearer, "the sheet")
        yield from (self._document(each, owner.name) for each in owner.documents if each.file)
        for thing in (*owner.cards, *printed_items(event, owner)):
            said = thing.label, self._lines(thing), card_code(event, owner, thing)
            yield Piece(
                f'the card "{thing.label}"',
                self._digest(said),
                partial(lambda thing, _, cut_outs: cut_outs.add_card(owner, thing), thing),
            )
        for envelope in owner.envelopes:
            effects = wording.envelope_effects(envelope, event.rulebook.stock)
            outside = owner.name, opening_condition(envelope)
            yield Piece(
                f'the envelope "{envelope.name}"',
                self._digest(outside, envelope.name, envelope.text, effects),
                partial(lambda each, _, cut_outs: cut_outs.add_envelope(owner, each), envelope),
                is_sealed=True,
            )

    def _lines(self, thing: Thing) -> tuple[str, ...]:
        return wording.thing_lines(self._event.rulebook.stock.as_seen(thing))

    def _nobodys(self, wearers: Sequence[Wearer]) -> Iterator[Piece]:
        """With a copy of each document that is theirs or nobody's, or that a rule can give."""
        event = self._event
        listed = [(sheet_for(Audience.GM, each.character), self._code(each)) for each in wearers]
        yield Piece(
            "the GM's list",
            self._digest(event.name, event.run, listed),
            lambda pages, _: GmList(pages, event, wearers).draw(),
        )
        for each in wearers:
            if is_gm(each.character.id):
                yield self._sheet(each, f"the sheet of {each.character.id}")
        held = {document for each in wearers for document in each.character.documents}
        for document in event.rulebook.documents:
            is_theirs = document not in held or plain(document.name) in event.kept_by_gms
            if is_theirs or document in event.rulebook.stock.documents:
                yield self._document(document, "")
        for item in event.spares:
            yield Piece(
                f'the spare card "{item.name}"',
                self._digest(item.label, self._lines(item), event.item_code(item)),
                partial(lambda item, _, cut_outs: cut_outs.add_spare(item), item),
            )
        for sign in event.rulebook.signs:
            yield Piece(
                f'the sign "{sign.name}"',
                self._digest(sign.name, sign.text, event.sign_code(sign)),
                partial(lambda sign, pages, _: draw_sign(pages, event, sign), sign),
            )

    def _sheet(self, wearer: Wearer, words: str) -> Piece:
        event, owner = self._event, wearer.character
        own = printed_sheet(event, owner), event.private.get(owner.id), self._code(wearer)
        digest = self._digest(event.name, event.address, own)
        return Piece(words, digest, lambda pages, _: draw_sheet(pages, event, wearer))

    def _document(self, document: Document, owner: str) -> Piece:
        return Piece(
            f'the document "{document.name}"',
            self._digest(document.name, self._digest_of_file(document.file)),
            lambda pages, _: self._documents.add(pages, document, owner),
        )

    def _code(self, wearer: Wearer) -> str:
        return self._event.badges.typed_code(wearer.character.id, wearer.edition)

    def _digest(self, *said: object) -> str:
        return _digest(_as_data((self._language, said)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def draw_packet(pages: Pages, event: Event, packet: Packet) -> None:
    _draw_cover(pages, event, packet)
    cut_outs = CutOuts(pages, event)
    for piece in packet.pieces:
        piece.draw(pages, cut_outs)


def _draw_cover(pages: Pages, event: Event, packet: Packet) -> None:
    pages.start(bare_back=True)
    canvas, face = pages.canvas, pages.area.inset(14 * MM)
    ornaments.draw_border(canvas, pages.area)
    draw_fitted(canvas, event.name.upper(), face.band(0.05, 0.15), Style(16, shade=GREY))
    draw_fitted(canvas, packet.name, face.band(0.25, 0.5), Style(48, BOLD))
    ornaments.draw_divider(canvas, face.centre, face.band(0.54, 1).top, face.width / 3)
    advice = [say("If this is not yours, read no further.")]
    if packet.is_an_update:
        advice.insert(0, say("New pages. Each takes the place of any older one like it."))
    draw_fitted(canvas, pages.joined("\n", advice), face.band(0.58, 0.68), Style(14))
