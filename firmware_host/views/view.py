"""One screenful: a title, a body of rows, and a footer that says whose it is and what keys do."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from rules.scene import Die

BODY_HEIGHT = 40
BODY_LINES = 5  # small lines, or a menu's rows
COLUMNS = 21
SMALL_COLUMNS = 25
BANNER_COLUMNS = 16


class Line(Struct, frozen=True):
    text: str
    small: bool = False

    @property
    def height(self) -> int:
        return 8 if self.small else 10


class Banner(Struct, frozen=True):
    text: str
    height: ClassVar[int] = 16


class DiceRow(Struct, frozen=True):
    dice: tuple[Die, ...]
    height: ClassVar[int] = 16


class Choice(Struct, frozen=True):
    """`key` is the digit that picks it; on buttons there is none, and one choice is selected."""

    key: str
    label: str
    selected: bool = False
    small: bool = False
    continued: bool = False


class Choices(Struct, frozen=True):
    cells: tuple[Choice, ...]
    height: ClassVar[int] = 9


class Field(Struct, frozen=True):
    """What has been typed, at the foot of the body. `wheel` is what the buttons have dialled.

    `shuffled` says that the wheel started at random, lest its number pass for advice.
    """

    typed: str
    wheel: str = ""
    shuffled: bool = False
    height: ClassVar[int] = 16


class Pattern(Struct, frozen=True):
    """Tests a screen and its `keys`, which come in rows. The latest of `pressed` is last."""

    all_lit: bool
    keys: tuple[tuple[str, ...], ...] = ()
    pressed: tuple[str, ...] = ()


Row = Line | Banner | DiceRow | Choices | Field


@dataclass(frozen=True)
class View:
    """`asking` lights the title bar. An `alert` takes the footer's place. `qr` fills the left."""

    title: str
    rows: tuple[Row, ...] = ()
    name: str = ""
    hint: str = ""
    asking: bool = False
    alert: str = ""
    qr: str = ""
    cut_off: bool = False
    pattern: Pattern | None = None
