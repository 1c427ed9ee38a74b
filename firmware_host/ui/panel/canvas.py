"""A 128×64 picture that remembers the words put on it."""

import re
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from firmware_host.ui.panel.screen import HEIGHT, ROW_HEIGHT, WIDTH
from firmware_host.ui.scripts import is_other_script

_NO_DOTS = str.maketrans(".:", "  ")
_MARGIN = 4  # for any mark that overhangs its letter's cell


class Font(Enum):
    """Each is a file name, then a character's width and height in pixels."""

    SMALL = ("5x8.pcf", 5, 8)
    PLAIN = ("6x10.pcf", 6, 10)
    LARGE = ("8x13B.pcf", 8, 13)

    def width(self, text: str) -> int:
        if is_other_script(text):
            from firmware_host.ui.panel import other_scripts

            return other_scripts.width(text, self.value[1])
        return self.value[1] * len(text)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    file, _, height = font.value
    path = Path(__file__).with_name("fonts") / file
    return ImageFont.truetype(path, height, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def _lettering(text: str, font: Font) -> Image.Image:
    """Kept, since most of a screen's lines were on the one before."""
    _, width, height = font.value
    picture = Image.new("1", (width * len(text) + 2 * _MARGIN, height + 2 * _MARGIN))
    pen = ImageDraw.Draw(picture)
    pen.text((_MARGIN, _MARGIN), text.translate(_NO_DOTS), font=_face(font), fill=255)
    # These fonts draw a dot as a small cross, which would pass for a Fudge die's plus.
    baseline = _MARGIN + _face(font).getmetrics()[0]
    size = 1 if font is Font.SMALL else 2
    for dot in re.finditer("[.:]", text):
        left = _MARGIN + width * dot.start() + 1 + (font is Font.LARGE)
        for rise in (0, 3 + (font is Font.LARGE)) if dot[0] == ":" else (0,):
            pen.rectangle((left, baseline - size - rise, left + size - 1, baseline - rise - 1), 255)
    return picture


class Canvas:
    def __init__(self, size: tuple[int, int] = (WIDTH, HEIGHT)) -> None:
        self.picture = Image.new("1", size)
        self.pen = ImageDraw.Draw(self.picture)
        self._words: list[str] = []

    @property
    def words(self) -> str:
        return "\n".join(filter(None, self._words))

    def write(self, x: int, y: int, text: str, font: Font, lit: bool = True) -> None:
        if not is_other_script(text):
            self._write_as_it_is(x, y, text, font, lit)
            return
        from firmware_host.ui.panel import other_scripts

        for run in other_scripts.runs(text, font.value[1]):
            if tall := run.font:
                top = max(0, y + (font.value[2] - Font.PLAIN.value[2]) // 2)
                if not lit:  # The bar behind may be lower than these letters.
                    self.fill(x, top, run.width, ROW_HEIGHT)
                self.pen.text((x, top + tall.baseline), run.text, 255 * lit, tall.face, "ls")
            else:
                self._write_as_it_is(x, y, run.text, font, lit)
            x += run.width

    def _write_as_it_is(self, x: int, y: int, text: str, font: Font, lit: bool) -> None:
        self.pen.bitmap((x - _MARGIN, y - _MARGIN), _lettering(text, font), 255 * lit)

    def fill(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        self.pen.rectangle((x, y, x + width - 1, y + height - 1), fill=255 if lit else 0)

    def underline(self, y: int, left: int = 0) -> None:
        """A rule to the right edge, which gives way to the tails of the letters above it."""
        above = self.picture.crop((left, y - 1, WIDTH, y))
        self.fill(left, y, WIDTH, 1)
        for aside in (-1, 0, 1):
            self.picture.paste(0, (left + aside, y), above)

    def say(self, *words: str) -> None:
        """Adds a line to the picture's reading."""
        self._words.append("  ".join(filter(None, words)))
