"""What a bystander may see of a scene: less than its players do.

A message passes only if each of its arguments is of a kind named here, so a new one is left out
until someone has thought about it. Badge numbers, wound totals, ranks and XP are not named.
"""

from collections.abc import Iterable

from rules.character import Character
from rules.scene import Beat
from rules.text import Argument, Text, message, say, say_counted

_PEOPLE = {"name", "names", "actor", "target", "rival", "taker", "starter"}
_SHOWN = {"thing", "item", "cards", "card", "condition", "check", "dice", "reason", "round"}
_REVEALED = {"bid", "dodge", "count", "boxes", "level", "first", "second", "higher", "lower"}
_PUBLIC = _PEOPLE | _SHOWN | _REVEALED
# Their arguments would pass, yet they tell of wounds or of a chip count.
_TELLING = {"Kept up by {cards}.", "{name} has at least {count} chip."}
_WITH_A_TOTAL = "Hit! {target} takes {count} wound, {total} in all."
# Of how someone stands, only the name is shown.
_STANDING = {"{name}: unhurt", "{name}: {hurts}"}
_INSTEAD = {
    "{name}: down, see a GM": say("{name}: down"),
    "{name}: dead, see a GM": say("{name}: dead"),
    "Scan to join a fight": say("A fight is gathering"),
}


class Bystander:
    def __init__(self, company: Iterable[Character]) -> None:
        # A story tells namesakes apart by their badges.
        self._badges = tuple(f" {each.badge or each.id}" for each in company)

    def beat(self, beat: Beat) -> Beat:
        title, banner = self.text(beat.title), self.text(beat.banner)
        return Beat(title, self.lines(beat.lines), banner, beat.dice)

    def lines(self, lines: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.text, lines)))

    def text(self, text: str) -> str:
        """Empty if it is not for them."""
        if not isinstance(text, Text):
            return next((text.removesuffix(b) for b in self._badges if text.endswith(b)), text)
        arguments = {name: self._argument(value) for name, value in text.arguments.items()}
        if text.id == _WITH_A_TOTAL:
            count, target = arguments["count"], arguments["target"]
            assert isinstance(count, int)
            return say_counted(
                "Hit! {target} takes {count} wound.",
                "Hit! {target} takes {count} wounds.",
                count,
                target=target,
            )
        if text.id in _STANDING:
            return str(arguments["name"])
        if text.id in _TELLING or not arguments.keys() <= _PUBLIC or "" in arguments.values():
            return ""
        wording = _INSTEAD.get(text.id, text)
        return message(wording.id, wording.plural, arguments)

    def _argument(self, value: Argument) -> Argument:
        if isinstance(value, tuple):
            return self.lines(value)
        return self.text(value) if isinstance(value, str) else value
