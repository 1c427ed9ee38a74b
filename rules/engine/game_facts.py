"""Facts about the game as a whole, and its clock. Times are seconds of play."""

from dataclasses import replace

from rules.character import Character
from rules.engine.only_once import is_a_time
from rules.facts import Fact
from rules.frozen import frozen
from rules.touches import Touch

CLOCK = "the clock"
EDITS = "the edits"
FIRST_FILES = f"{CLOCK} first ran on"


@frozen
class ClockSet(Fact):
    """A GM starts, pauses or sets the game clock. `who` is CLOCK.

    It `follows` the ids of the settings that its station had. Format 2 did not say.
    """

    tag = "ClockSet"

    id: str
    seconds: int
    running: bool
    follows: tuple[str, ...] | None = None
    goes_back: bool = False

    @property
    def subject(self) -> str:
        """Whom its ClockRan facts are about."""
        return f"{CLOCK} {self.id}"

    def is_sound(self) -> bool:
        return self.seconds >= 0


@frozen
class ClockRan(Fact):
    """How far one station's clock has come since a setting. The furthest stands."""

    tag = "ClockRan"

    seconds: int


@frozen
class Edited(Fact):
    """A station started on other `files` than before, with the clock `at` this. `who` is EDITS.

    What they have `added` or `dropped` is each a character, a thing, and a rule or copy of that.
    Under FIRST_FILES, it lists instead what the files had when a GM first set the clock.
    """

    tag = "Edited"

    files: str
    at: int
    added: tuple[tuple[str, str, str], ...] = ()
    dropped: tuple[tuple[str, str, str], ...] = ()

    def touches(self) -> set[Touch]:
        return set()


@frozen
class TimersSetBack(Fact):
    """What began after the time `to` begins then. `cooldowns` has each thing's full minutes."""

    tag = "TimersSetBack"

    to: int
    cooldowns: tuple[tuple[str, int], ...] = ()

    def ready_at(self, name: str, was: int) -> int:
        """When a cooldown ends instead."""
        return min(was, self.to + 60 * dict(self.cooldowns).get(name, 0))

    def apply(self, character: Character) -> Character:
        to, ready = self.to, self.ready_at
        return replace(
            character,
            conditions=tuple(replace(c, since=min(c.since, to)) for c in character.conditions),
            items=tuple(replace(i, ready_at=ready(i.name, i.ready_at)) for i in character.items),
            spent=tuple((name, uses, ready(name, at)) for name, uses, at in character.spent),
            noted=tuple((k, min(at, to) if is_a_time(k) else at) for k, at in character.noted),
        )

    def touches(self) -> set[Touch]:
        return set()


@frozen
class FellDue(Fact):
    """Marks a record as what the thing `key` did to its `owner` when the clock reached `at`.

    `setting` is the clock's, and `named` are the other characters whom its rules looked at.
    """

    tag = "FellDue"

    owner: str
    key: str
    at: int
    setting: str = ""
    named: tuple[str, ...] = ()

    def is_sound(self) -> bool:
        return self.at >= 0 and self.who == due_subject(self.at)

    def touches(self) -> set[Touch]:
        return set()


@frozen
class RecordsHeld(Fact):
    """The last sequence number of each other origin that a station had when something fell due."""

    tag = "RecordsHeld"

    sequences: tuple[tuple[str, int], ...]

    def touches(self) -> set[Touch]:
        return set()


def due_subject(at: int) -> str:
    """These sort by time."""
    return f"{CLOCK} at {at:010}"


def holder_subject(origin: str) -> str:
    return f"{CLOCK} of {origin}"


class SetOff(Fact):
    """Format 2 put it ahead of what cards made of a duel's step, which no replay gives."""

    tag = "SetOff"

    def touches(self) -> set[Touch]:
        return set()


GAME_FACTS: tuple[type[Fact], ...] = (
    *(ClockSet, ClockRan, TimersSetBack, FellDue, RecordsHeld),
    *(Edited, SetOff),
)
