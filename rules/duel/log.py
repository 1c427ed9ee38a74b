"""Collects what one move brings about."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ParamSpec

from rules.facts import Fact
from rules.frozen import frozen
from rules.scene import Beat, Happening

_Particulars = ParamSpec("_Particulars")


@frozen
class _ToTell(Happening):
    """Worded only when it is read. The odds play a great many duels, and read none."""

    wording: Callable[..., Beat]
    particulars: tuple[object, ...]

    def story(self) -> tuple[Beat, ...]:
        return (self.wording(*self.particulars),)


@dataclass
class Log:
    happenings: list[Happening] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    def tell(
        self,
        wording: Callable[_Particulars, Beat],
        *particulars: _Particulars.args,
        **named: _Particulars.kwargs,
    ) -> None:
        assert not named
        self.happenings.append(_ToTell(wording, particulars))
