"""What happens in a check, and how it is told on a screen of 21 columns."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.duel.check import DRAW, LOOK, REROLL, SHOT, Check, Modifier
from rules.duel.dice import LEVELS, Faces
from rules.duel.moves import ForceLevel
from rules.duel.side import Side
from rules.facts import Fact
from rules.questions import Option, option
from rules.scene import Beat, Die, Happening, Move, Told

TITLE_WIDTH = 20
LINE_WIDTH = 21
SHORTEST_NAME = 5
_CHECK_TITLES = {LOOK: "Look", DRAW: "Draw", REROLL: "Draw", SHOT: "Shot"}


@dataclass
class Log:
    """Collects what one move brings about."""

    happenings: list[Happening] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    def tell(self, title: str, *lines: str, banner: str = "", by: str = "") -> None:
        self.happenings.append(Told(Beat(title, lines, banner, by=by)))


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def headed(name: str, subject: str) -> str:
    """A title of both, in which the name gives way first."""
    room = max(SHORTEST_NAME, TITLE_WIDTH - len(subject) - 2)
    return cut(f"{cut(name, room)}: {subject}", TITLE_WIDTH)


def check_title(side: Side, check: Check) -> str:
    return headed(side.name, _CHECK_TITLES.get(check.name, check.ability.name))


def dice_count(number: int, kind: str = "") -> str:
    return " ".join(filter(None, (str(number), kind, "die" if number == 1 else "dice")))


def level_line(level: int) -> str:
    return f"Level {level}: {LEVELS[level]}"


def signed(total: int) -> str:
    return f"{total:+}" if total else "0"


def _reasons(modifiers: Iterable[Modifier]) -> Iterable[str]:
    for reason, dice in ((each.reason, each.bonus - each.penalty) for each in modifiers):
        yield cut(f"{dice:+} {'die' if abs(dice) == 1 else 'dice'}: {reason}", LINE_WIDTH)


@dataclass(frozen=True)
class Thrown(Happening):
    """`faces` were rolled for `check`, which is as it stood before them."""

    side: Side
    check: Check
    faces: Faces

    def story(self) -> tuple[Beat, ...]:
        check = self.check.rolled(self.faces)
        unclaimed = list(check.kept)
        dice = []
        for face in self.check.kept + self.faces:
            dice.append(Die(face, kept=face in unclaimed))
            if face in unclaimed:
                unclaimed.remove(face)
        reasons = (
            (f"Bought {dice_count(len(self.faces), 'more')}",)
            if self.check.kept
            else _reasons(check.modifiers)
        )
        lines = (
            f"Dice {signed(check.total)}, {cut(check.ability.name, 10)} {check.rank}",
            level_line(check.level),
            *reasons,
        )
        return (Beat(check_title(self.side, check), lines, dice=tuple(dice)),)


@dataclass(frozen=True)
class Settled(Happening):
    """A check's last word. `forced` is a GM's level, which stands in for the dice."""

    side: Side
    check: Check
    forced: int | None = None

    @property
    def level(self) -> int:
        return self.check.level if self.forced is None else self.forced

    @property
    def transcends(self) -> bool:
        return self.forced is None and self.check.transcends

    def story(self) -> tuple[Beat, ...]:
        title = check_title(self.side, self.check)
        if self.forced is not None:
            return (Beat(title, ("A GM rules:", level_line(self.level))),)
        if self.transcends:
            return (Beat(title, ("A perfect roll by a", "Grand Master!"), banner="TRANSCENDENT"),)
        return ()

    def overrules(self) -> tuple[Option[Move], ...]:
        title = check_title(self.side, self.check)
        return tuple(
            option(f"{title} {level} ({name})", ForceLevel(self.side.id, self.check.name, level))
            for level, name in enumerate(LEVELS)
            if level != self.level
        )
