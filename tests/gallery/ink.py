"""Finds clipped and touching text in a screen's pixels. It trusts none of the layout's sums.

Each text is written again, alone, on a canvas far larger than the glass. Its ink is then looked for
in the finished picture. Sets of pixels are the bits of an int.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from PIL import Image

from firmware_host.ui.panel.canvas import Canvas, Font
from firmware_host.ui.panel.draw import draw_on
from firmware_host.ui.panel.screen import HEIGHT, WIDTH

_MARGIN = 32
_SHEET = WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN


def _pixels(picture):
    sheet = Image.new("1", _SHEET)
    sheet.paste(picture, (_MARGIN, _MARGIN))
    return int.from_bytes(sheet.tobytes())


_GLASS = _pixels(Image.new("1", (WIDTH, HEIGHT), 1))


@lru_cache(maxsize=4096)
def _ink(x, y, text, font):
    sheet = Canvas(_SHEET)
    sheet.write(x + _MARGIN, y + _MARGIN, text, font)
    return int.from_bytes(sheet.picture.tobytes())


def _around(ink):
    wide = ink | ink << 1 | ink >> 1
    return wide | wide << _SHEET[0] | wide >> _SHEET[0]


@cache
def has_glyph(letter, font):
    return _ink(0, 0, letter, font) != _ink(0, 0, "\uffff", font)


class Writing(NamedTuple):
    text: str
    font: Font
    lit: bool
    ink: int
    lit_before: int


class WatchedCanvas(Canvas):
    def __init__(self):
        super().__init__()
        self.writings = []
        self._bars = Image.new("1", self.picture.size)

    def write(self, x, y, text, font, lit=True):
        if text.strip():
            ink = _ink(x, y, text, font)
            self.writings.append(Writing(text, font, lit, ink, _pixels(self.picture)))
        super().write(x, y, text, font, lit)

    def fill(self, x, y, width, height, lit=True):
        if lit:
            self._bars.paste(1, (x, y, x + width, y + height))
        super().fill(x, y, width, height, lit)

    def faults(self):
        lit = _pixels(self.picture)
        # A dark accent or tail may reach the edge of its bar, but no other mark within it.
        dark_marks = _pixels(self._bars) & ~lit
        for each in self.writings:
            ground = ~each.lit_before if each.lit else each.lit_before
            alike = lit if each.lit else ~lit
            if each.ink & ~_GLASS or not each.ink:
                yield f"{each.text!r} runs off the glass"
            elif each.ink & ~alike:
                yield f"{each.text!r} is covered"
            elif each.ink & ~ground:
                yield f"{each.text!r} is written over its own colour"
            elif _around(each.ink) & ~each.ink & (lit if each.lit else dark_marks):
                yield f"{each.text!r} touches other ink"
            if not all(has_glyph(letter, each.font) for letter in each.text):
                yield f"{each.text!r} has a letter that the font lacks"
        for one, other in combinations(self.writings, 2):
            if _around(one.ink) & other.ink:
                yield f"{one.text!r} touches {other.text!r}"


class Inspected(NamedTuple):
    picture: Image.Image
    written: tuple[str, ...]
    faults: tuple[str, ...]


@lru_cache(maxsize=8192)
def inspect(screen):
    canvas = WatchedCanvas()
    draw_on(canvas, screen)
    written = tuple(each.text for each in canvas.writings)
    return Inspected(canvas.picture, written, tuple(canvas.faults()))
