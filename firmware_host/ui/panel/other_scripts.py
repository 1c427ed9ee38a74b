"""Hebrew, Arabic, Chinese, Japanese and Korean on a panel. Imported on the first such letter."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct
from PIL import ImageFont

from firmware_host.ui.scripts import ARABIC, WIDE, has, has_right_to_left
from firmware_host.ui.wrapping import wrapped

_COLUMN = 6
_RUNS = re.compile(f"([{ARABIC}]+|[{WIDE}]+)")


class TallFont(Struct, frozen=True):
    """`baseline` is counted down from the top of an 11-pixel row."""

    file: str
    size: int
    baseline: int

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        return _face(self)


# Smaller sizes lose the strokes of the one and the dots of the other.
_WIDE, _ARABIC = TallFont("b12.pcf", 12, 10), TallFont("NotoSansArabic-Regular.ttf", 10, 8)


class Run(Struct, frozen=True):
    """Without a `font`, the panel's usual one has these letters."""

    text: str
    width: int
    font: TallFont | None


@cache
def _face(font: TallFont) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / font.file
    return ImageFont.truetype(path, font.size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def runs(line: str, letter_width: int) -> tuple[Run, ...]:
    """From the left. Vowel points are left out, as a row has no room for them."""
    letters = unicodedata.normalize("NFC", line)
    text = "".join(each for each in letters if unicodedata.category(each) != "Mn")
    if has_right_to_left(text):
        from firmware_host.ui.right_to_left import as_drawn

        text = as_drawn(text)
    return tuple(_run(part, letter_width) for part in _RUNS.split(text) if part)


def _run(text: str, letter_width: int) -> Run:
    if font := _ARABIC if has(ARABIC, text) else _WIDE if has(WIDE, text) else None:
        return Run(text, round(font.face.getlength(text, "1")), font)
    return Run(text, letter_width * len(text), None)


def width(line: str, letter_width: int) -> int:
    return sum(run.width for run in runs(line, letter_width))


def wrap(text: str, columns: int, indent: str) -> tuple[str, ...]:
    """A column is as wide as a Latin letter, and a Chinese one takes two."""
    lines = wrapped(text, lambda line: width(line, _COLUMN), columns * _COLUMN, indent)
    return tuple(filter(None, lines))
