"""One screenful: a heading, rows, and a footer that says whose it is and what its keys do."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct

from firmware_host.ui.scripts import is_tall
from rules.scene import Die

WIDTH, HEIGHT = 128, 64
ROW_HEIGHT = 11  # Ten pixels of letters, and one to keep rows apart.
FOOTER_TOP = 56
OWNER_HEIGHT = 9
COLUMNS = 21
LABEL_COLUMNS = 19
BANNER_COLUMNS = 15
BESIDE_QR = HEIGHT + 4
BESIDE_QR_COLUMNS = 12
SMALL_LETTER = 5
OWNER_COLUMNS = 25
KEY_CAP = 9
HINT_GAP = 4
CUT_OFF_MARK = 10
# A field keeps to the third row, where a digit lies in only two of the display's bands of eight.
_FIELD_TOP = 3 * ROW_HEIGHT + 1


class Line(Struct, frozen=True):
    text: str
    height: ClassVar[int] = ROW_HEIGHT


class Banner(Struct, frozen=True):
    text: str
    height: ClassVar[int] = 15


class DiceRow(Struct, frozen=True):
    dice: tuple[Die, ...]
    height: ClassVar[int] = 14


class Item(Struct, frozen=True):
    """A row of a menu. `key` is the digit that picks it. A long label is `continued` below.

    One with a `column` stands that many letters along the row of the item before it.
    """

    label: str
    key: str = ""
    selected: bool = False
    continued: bool = False
    column: int = 0

    @property
    def height(self) -> int:
        return 0 if self.column else ROW_HEIGHT


class Field(Struct, frozen=True):
    """What has been typed. `wheel` is what the buttons have dialled."""

    label: str
    typed: str
    wheel: str = ""
    height: ClassVar[int] = ROW_HEIGHT


Row = Line | Banner | DiceRow | Item | Field


class Hint(Struct, frozen=True):
    """`spare` letters of room follow it."""

    key: str
    word: str = ""
    spare: int = 0

    @property
    def is_cap(self) -> bool:
        """These are drawn as pictures, since the font's own are blurs."""
        return self.key in ("#", "*", "↵", "⌫")

    @property
    def text(self) -> str:
        needs_colon = self.word and self.key[-1].isalnum()
        return f"{self.key}{':' if needs_colon else ''}{self.word}"

    @property
    def width(self) -> int:
        letters = len(self.text) + self.spare
        return SMALL_LETTER * letters + (KEY_CAP - SMALL_LETTER) * self.is_cap


class Pattern(Struct, frozen=True):
    """Tests a screen and its `keys`, which come in rows. The latest of `pressed` is last."""

    all_lit: bool
    keys: tuple[tuple[str, ...], ...] = ()
    pressed: tuple[str, ...] = ()


class Screen(Struct, frozen=True):
    """`asking` lights the heading, and an `alert` covers rows that are no choices.

    The heading's first `news_rows` are news, which stands above the title.
    An owner's name that does not fit beside the hints stands over them, in the rows `owner_above`.
    `scroll` is this page's place and the number of pages.
    """

    heading: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    owner: str = ""
    hints: tuple[Hint, ...] = ()
    owner_above: tuple[str, ...] = ()
    asking: bool = False
    scroll: tuple[int, int] = (0, 1)
    alert: tuple[str, ...] = ()
    cut_off: bool = False
    qr: str = ""
    pattern: Pattern | None = None
    news_rows: int = 0


def body_top(heading: tuple[str, ...]) -> int:
    return ROW_HEIGHT * len(heading) + 1


def owner_height(lines: tuple[str, ...]) -> int:
    return ROW_HEIGHT if any(map(is_tall, lines)) else OWNER_HEIGHT


def body_bottom(owner_above: tuple[str, ...]) -> int:
    return FOOTER_TOP - owner_height(owner_above) * len(owner_above)


def placed(screen: Screen) -> Iterator[tuple[Row, int]]:
    """Each row, with its top."""
    top, bottom = body_top(screen.heading), body_bottom(screen.owner_above)
    if any(isinstance(row, Banner) for row in screen.rows):
        top += (bottom - top - sum(row.height for row in screen.rows)) // 2
    for row in screen.rows:
        if isinstance(row, Field) and _FIELD_TOP + row.height <= bottom:
            top = max(top, _FIELD_TOP)
        yield row, top - ROW_HEIGHT * (isinstance(row, Item) and row.column > 0)
        top += row.height
