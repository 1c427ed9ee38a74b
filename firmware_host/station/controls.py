"""What each key means, and how a screen names it."""

from enum import Enum, auto
from typing import NamedTuple

from firmware_host.inputs import LEGENDS, PanelKind


class Command(Enum):
    OK = auto()
    BACK = auto()
    UP = auto()
    DOWN = auto()


Press = Command | int

_COMMANDS = {
    Command.OK: ("#", "ok", "D"),
    Command.BACK: ("*", "back", "C"),
    Command.UP: ("up", "A"),
    Command.DOWN: ("down", "B"),
}


def meaning(key: str) -> Press:
    return int(key) if key.isdigit() else next(c for c, keys in _COMMANDS.items() if key in keys)


class Controls(NamedTuple):
    has_digits: bool

    @classmethod
    def of(cls, kind: PanelKind) -> "Controls":
        return cls(any("0" in row for row in LEGENDS[kind]))

    @property
    def take(self) -> tuple[Press, str]:
        """The key that takes a passed panel, and its name. It is not the one that skips results,
        and pressing it twice does no harm."""
        return (0, "0") if self.has_digits else (Command.DOWN, "↓")

    def hint(self, ok: str = "", back: str = "") -> str:
        ok_key, back_key = ("#", "*") if self.has_digits else ("OK:", "←")
        return " ".join(filter(None, (ok and ok_key + ok, back and back_key + back)))

    def dial_hint(self, back: str) -> str:
        return f"↑↓ OK ←{back}"
