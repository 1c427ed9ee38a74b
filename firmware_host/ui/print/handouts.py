"""Cards to cut out, and envelopes to fold shut."""

from collections.abc import Iterator
from itertools import cycle

from firmware_host.ui.print import ornaments
from firmware_host.ui.print.lettering import BOLD, GREY, Style, draw_fitted
from firmware_host.ui.print.pages import NOTE, Pages
from firmware_host.ui.print.paper import MM, Box
from rules import wording
from rules.cards import Envelope
from rules.character import Character
from rules.text import say

_COLUMNS, _ROWS = 3, 5
_FOLDS = {1: say("2. Fold the top back, and tape shut"), 2: say("1. Fold the bottom up")}


class Cards:
    """Fills pages with cards. The owner's name is outside the cut line: a card can be shown."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._places = self._free_places()

    def add(self, owner: Character) -> None:
        for card in owner.cards:
            self._draw(owner, say("CARD"), card.name, wording.thing_lines(card))
        for item in owner.items:
            if not item.hidden:
                self._draw(owner, say("ITEM"), item.label, wording.thing_lines(item))

    def _free_places(self) -> Iterator[Box]:
        area = self._pages.area
        width, height = area.width / _COLUMNS, area.height / _ROWS
        for place in cycle(range(_COLUMNS * _ROWS)):
            if place == 0:
                self._pages.start()
            row, column = divmod(place, _COLUMNS)
            yield Box(area.left + column * width, area.top - (row + 1) * height, width, height)

    def _draw(self, owner: Character, kind: str, name: str, lines: tuple[str, ...]) -> None:
        text = "\n".join(lines)
        canvas, place = self._pages.canvas, next(self._places)
        label = place.inset(2 * MM).band(0, 0.07)
        draw_fitted(canvas, say("For {name}", name=owner.name), label, Style(7, shade=GREY))
        card = place.band(0.11, 1)
        ornaments.draw_cut_line(canvas, card)
        ornaments.draw_border(canvas, card.inset(2 * MM))
        face = card.inset(5 * MM)
        draw_fitted(canvas, kind, face.band(0, 0.08), Style(6, shade=GREY))
        draw_fitted(canvas, name, face.band(0.08, 0.35 if text else 0.8), Style(13, BOLD))
        rule = face.band(0.38 if text else 0.9, 1).top
        ornaments.draw_divider(canvas, face.centre, rule, face.width / 2)
        draw_fitted(canvas, text, face.band(0.43, 1), Style(8.5))


def draw_envelope(pages: Pages, owner: Character, envelope: Envelope) -> None:
    """A page in thirds that folds into a Z, with the condition outside and the text inside."""
    canvas, paper = pages.canvas, pages.paper
    continued = say("{name}'s envelope, continued: put it inside", name=owner.name)
    pages.start(lambda: pages.write(continued, NOTE))
    outside = paper.band(0, 1 / 3).inset(14 * MM)
    ornaments.draw_border(canvas, outside)
    face = outside.inset(6 * MM)
    draw_fitted(canvas, say("SEALED, FOR THE EYES OF"), face.band(0, 0.15), Style(9, shade=GREY))
    draw_fitted(canvas, owner.name, face.band(0.15, 0.55), Style(28, BOLD))
    ornaments.draw_divider(canvas, face.centre, face.band(0.6, 1).top, face.width / 3)
    draw_fitted(canvas, wording.opening_condition(envelope), face.band(0.66, 1), Style(16))
    for third, advice in _FOLDS.items():
        y = paper.band(third / 3, 1).top
        ornaments.draw_fold_line(canvas, (0, y), (pages.area.left - MM, y))
        ornaments.draw_fold_line(canvas, (pages.area.right + MM, y), (paper.right, y))
        canvas.saveState()
        canvas.translate(pages.area.left - 6 * MM, y + 2 * MM)
        canvas.rotate(90)
        Style(7, shade=GREY).draw(canvas, 0, 0, advice)
        canvas.restoreState()
    pages.y = paper.band(1 / 3, 1).top - 12 * MM
    pages.write(envelope.name, Style(16, BOLD))
    pages.y -= 6
    pages.write(envelope.text or say("Ask a GM what this envelope holds."), Style(12))
