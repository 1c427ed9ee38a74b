"""Sets text so that it fits. Nothing here reads markup, so a name is only ever text."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from firmware_host.ui.print.paper import Box, Size

REGULAR = "DejaVuSerifCondensed"
BOLD = "DejaVuSerifCondensed-Bold"
BLACK, GREY, WHITE = 0.0, 0.35, 1.0
LEADING = 1.2

_SMALLEST = 4.0
_FONTS = [TTFont(name, Path(__file__).parent / "fonts" / f"{name}.ttf") for name in (REGULAR, BOLD)]
for _font in _FONTS:
    pdfmetrics.registerFont(_font)


class Style(Struct, frozen=True):
    size: float
    font: str = REGULAR
    shade: float = BLACK

    def width(self, text: str) -> float:
        return pdfmetrics.stringWidth(text, self.font, self.size)

    def use(self, canvas: Canvas) -> None:
        canvas.setFont(self.font, self.size)
        canvas.setFillGray(self.shade)


def new_canvas(paper: Size, title: str) -> Canvas:
    canvas = Canvas("", pagesize=paper)
    canvas.setTitle(title)
    canvas.setCreator("Standoff")
    # Shrinking to fit would move badges off their stock.
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def finished(canvas: Canvas) -> bytes:
    return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]


def missing_letters(text: str) -> list[str]:
    letters = set("".join(text.split()))
    return sorted(
        letter
        for letter in letters
        if any(ord(letter) not in font.face.charToGlyph for font in _FONTS)
    )


def wrapped(text: str, style: Style, width: float) -> list[str]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in _words(paragraph):
            if line and style.width((line + word).rstrip()) > width:
                lines.append(line.rstrip())
                line = ""
            if style.width(word.rstrip()) <= width:
                line += word
                continue
            for letter in word:
                if letter != " " and style.width(line + letter) > width:
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line.rstrip())
    return lines


def _words(paragraph: str) -> list[str]:
    """Each with its trailing space. A line can end after a hyphen, but not start with a dot."""
    return re.split(r"(?<= )(?!·)|(?<=-)(?! )", " ".join(paragraph.split()))


def draw_fitted(canvas: Canvas, text: str, box: Box, style: Style) -> None:
    """Centres text in a box, at the largest size up to the style's at which it fits."""
    style, lines = _fitted(text, box, style)
    step = style.size * LEADING
    baseline = box.bottom + (box.height + len(lines) * step) / 2 - style.size * 0.95
    style.use(canvas)
    for line in lines:
        canvas.drawCentredString(box.centre, baseline, line)
        baseline -= step


def _fitted(text: str, box: Box, style: Style) -> tuple[Style, list[str]]:
    # A word is broken only if keeping it whole would take less than a third of the size.
    widest = max((style.width(word.rstrip()) for word in _words(text)), default=0)
    if widest > box.width:
        style = replace(style, size=style.size * max(0.995 * box.width / widest, 1 / 3))
    while True:
        lines = wrapped(text, style, box.width)
        room = int(box.height / (style.size * LEADING))
        if len(lines) <= room:
            return style, _balanced(text, style, box.width, lines)
        if style.size <= _SMALLEST:
            return style, [*lines[: room - 1], lines[room - 1][:-1] + "…"]
        style = replace(style, size=max(_SMALLEST, style.size * 0.94))


def _balanced(text: str, style: Style, width: float, lines: list[str]) -> list[str]:
    """Narrows two or three lines until they are about as long as each other."""
    widest = max((style.width(word.rstrip()) for word in _words(text)), default=0)
    while 1 < len(lines) <= 3 and (width := width * 0.93) > widest > 0:
        narrower = wrapped(text, style, width)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines
