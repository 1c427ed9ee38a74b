"""What happens in a check, and how it is told on a screen of 21 columns."""

from dataclasses import dataclass, field

from rules.duel.check import DRAW, LOOK, REROLL, SHOT, Check, Modifier
from rules.duel.dice import LEVELS, Faces
from rules.duel.moves import ForceLevel
from rules.duel.side import Side
from rules.facts import Fact
from rules.names import cut
from rules.questions import Option, option
from rules.scene import Beat, Die, Happening, Move, Told

TITLE_WIDTH = 20
LINE_WIDTH = 21
LABEL_WIDTH = 19
NOTE_WIDTH = 25
SHORTEST_NAME = 5
_CHECK_TITLES = {LOOK: "Look", DRAW: "Draw", REROLL: "Draw", SHOT: "Shot"}


@dataclass
class Log:
    """Collects what one move brings about."""

    happenings: list[Happening] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    def tell(self, title: str, *lines: str, banner: str = "", by: str = "") -> None:
        self.happenings.append(Told(Beat(title, lines, banner, by=by)))


def headed(name: str, subject: str, width: int = TITLE_WIDTH) -> str:
    """A title of both, in which the name gives way first."""
    room = max(SHORTEST_NAME, width - len(subject) - 2)
    return cut(f"{cut(name, room)}: {subject}", width)


def check_title(side: Side, check: Check, width: int = TITLE_WIDTH) -> str:
    return headed(side.name, _CHECK_TITLES.get(check.name, check.ability.name), width)


def dice_count(number: int, kind: str = "") -> str:
    return " ".join(filter(None, (str(number), kind, "die" if number == 1 else "dice")))


def sum_line(check: Check) -> str:
    total = f"{check.total:+}" if check.total else "0"
    return f"Kept {total}, {cut(check.ability.name, 10)} {check.rank}"


def level_line(level: int) -> str:
    return f"Level {level}: {LEVELS[level]}"


def extra_dice(net: int) -> str:
    return f"{net:+} {'die' if abs(net) == 1 else 'dice'}"


def _reasons(modifiers: tuple[Modifier, ...]) -> list[str]:
    """Where the extra dice came from, in as few lines as will hold it."""
    nets = [(each.reason, each.bonus - each.penalty) for each in modifiers]
    if len(nets) == 1:
        return [cut(f"{extra_dice(net)}: {reason}", LINE_WIDTH) for reason, net in nets]
    lines: list[str] = []
    for part in (f"{net:+} {reason}" for reason, net in nets):
        if lines and len(joined := f"{lines[-1]}, {part}") <= LINE_WIDTH:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines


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
            sum_line(check),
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
        if self.check.name == REROLL:
            return ()  # Overruling the Draw itself settles a tie.
        title = check_title(self.side, self.check, LABEL_WIDTH - 2)
        return tuple(
            option(f"{title} {level}", ForceLevel(self.side.id, self.check.name, level))
            for level in range(len(LEVELS))
            if level != self.level
        )
