"""Lays text down a page, and carries on over as many pages as it takes."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from firmware_host.ui.print.lettering import (
    BOLD,
    GREY,
    Style,
    finished,
    leading,
    new_canvas,
    starts_at_the_right,
    wrapped,
)
from firmware_host.ui.print.paper import MM, Box, Size
from rules.text import Catalogue

TITLE = Style(24, BOLD)
BODY = Style(10.5)
STRONG = Style(10.5, BOLD)
NOTE = Style(8.5, shade=GREY)

_LEADING = 1.35
_GUTTER = 3 * MM


class Cell(Struct, frozen=True):
    """`share` is the cell's part of the line's width."""

    text: str
    share: float = 1
    style: Style = BODY


class Pages:
    def __init__(self, paper: Size, title: str, catalogue: Catalogue | None) -> None:
        self.canvas = new_canvas(paper, title, catalogue)
        self.paper = Box(0, 0, *paper)
        self.area = self.paper.inset(16 * MM)
        self.y = self.area.top
        self._head: Callable[[], None] | None = None

    def start(self, head: Callable[[], None] = lambda: None) -> None:
        """Begins a new page. `head` draws the top of any page that it runs on to."""
        if self._head:
            self.canvas.showPage()
        self._head = head
        self.y = self.area.top

    def need(self, height: float) -> None:
        if self._head and self.y - height < self.area.bottom:
            self.start(self._head)
            self._head()

    def joined(self, separator: str, texts: Iterable[str]) -> str:
        """Each is translated first, since what is joined is no message any more."""
        return separator.join(map(self.canvas.worded, filter(None, texts)))

    def write(self, text: str, style: Style = BODY) -> None:
        self.row([Cell(text, style=style)])

    def row(self, cells: Sequence[Cell], gap: float = 0) -> None:
        widths = [cell.share * (self.area.width + _GUTTER) for cell in cells]
        columns = [
            wrapped(self.canvas.worded(cell.text), cell.style, width - _GUTTER)
            for cell, width in zip(cells, widths, strict=True)
        ]
        size = max(cell.style.size for cell in cells)
        step = size * leading("".join(cell.text for cell in cells), _LEADING)
        for line in range(max(map(len, columns))):
            self.need(step)
            left = self.area.left
            for cell, width, lines in zip(cells, widths, columns, strict=True):
                if line < len(lines):
                    text, indent = lines[line], 0.0
                    # A lone name stays in its column, below its heading.
                    if len(lines) > 1 and starts_at_the_right(text):
                        indent = width - _GUTTER - cell.style.width(text)
                    cell.style.draw(self.canvas, left + indent, self.y - size, text)
                left += width
            self.y -= step
        self.y -= gap

    def heading(self, text: str) -> None:
        self.need(60)
        self.y -= 12
        self.write(self.canvas.worded(text).upper(), Style(9, BOLD, GREY))
        self.rule()

    def rule(self) -> None:
        self.canvas.setStrokeGray(0.6)
        self.canvas.setLineWidth(0.4)
        self.canvas.line(self.area.left, self.y - 2, self.area.right, self.y - 2)
        self.y -= 6

    def finish(self) -> bytes:
        if not self._head:
            self.write("There is nothing of this kind to print.")
        self.canvas.showPage()
        return finished(self.canvas)
