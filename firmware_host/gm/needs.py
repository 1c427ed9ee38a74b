"""What is waiting for a GM."""

from firmware_host.journal.cast import Cast
from firmware_host.journal.history import History
from rules.character import Condition, Role
from rules.facts import GmNeeded, Need

_WHILE = {Need.DOWN: Condition.DOWN, Need.DEAD: Condition.DEAD}


def open_needs(history: History, cast: Cast) -> list[tuple[str, GmNeeded]]:
    """Oldest first. Being down or dead needs a GM only while it lasts, and never for an extra."""

    def stands(need: GmNeeded) -> bool:
        if need.need not in _WHILE:
            return True
        victim = cast.get(need.who)
        return bool(
            victim and victim.role is not Role.EXTRA and victim.condition is _WHILE[need.need]
        )

    return [(need_id, need) for need_id, need in history.needs() if stands(need)]
