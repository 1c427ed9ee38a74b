"""What every kind of fact shares. `rules.facts` lists the kinds."""

from typing import ClassVar, NamedTuple

from rules.character import Character
from rules.frozen import frozen

NOBODY = ""


class Topic(NamedTuple):
    """What facts are about. Its `name` is stored.

    If two stations change one topic apart, a GM reads the `notice`, with a {name} and {places}.
    """

    name: str
    notice: str


HEALTH = Topic("health", "{name} was hurt or healed {places}. All of it counts.")


@frozen
class Fact:
    """One with no `topic` comes out the same in any order, so there is nothing to flag."""

    tag: ClassVar[str]
    topic: ClassVar[Topic | None] = None

    who: str

    def apply(self, character: Character) -> Character:
        return character

    def is_sound(self) -> bool:
        """What its types cannot say, asked of one from another station."""
        return True
