"""What GMs keep beside the game. None of it is part of a character, so no sheet can show it."""

from rules.facts import Fact
from rules.frozen import frozen
from rules.text import say
from rules.touches import Part, Touch

NOTES = "the notes"
TIMERS = "the timers"


@frozen
class NoteWritten(Fact):
    """`who` is NOTES, and it is `about` a character. With no `text`, it strikes that note out."""

    tag = "NoteWritten"

    id: str
    about: str
    text: str = ""
    by: str = ""

    def touches(self) -> set[Touch]:
        return {Touch(NOTES, name=self.id, part=Part.RECORD)}


@frozen
class CallPlaced(Fact):
    """Where a caller can be found, if anyone knows. `who` is their `caller_subject`."""

    tag = "CallPlaced"

    place: str

    def touches(self) -> set[Touch]:
        return set()


@frozen
class NeedTaken(Fact):
    """A GM is seeing to the need whose id is `who`. With nobody `by` it, they have let it go."""

    tag = "NeedTaken"

    by: str

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.NEED)}


class TimerMadeUp(Fact):
    """From now on something can fall due, though the event has nothing timed. `who` is TIMERS."""

    tag = "TimerMadeUp"

    def touches(self) -> set[Touch]:
        return set()


def on_the_way(gm: str) -> str:
    return say("{name} is on the way.", name=gm)


def caller_subject(who: str) -> str:
    return f"call of {who}"


GM_FACTS: tuple[type[Fact], ...] = (NoteWritten, CallPlaced, NeedTaken, TimerMadeUp)
