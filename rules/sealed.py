"""Choices that several make at the same time and in secret. Every rule system uses this one."""

from dataclasses import replace

from rules.frozen import frozen
from rules.scene import NOT_NOW, Move, Refused


@frozen
class Sealed:
    """Who is asked and who has locked in are public. The moves are not, until all have."""

    asked: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()

    @property
    def locked(self) -> tuple[str, ...]:
        return tuple(move.who for move in self.moves)

    @property
    def waiting(self) -> tuple[str, ...]:
        locked = self.locked
        return tuple(who for who in self.asked if who not in locked)

    def lock(self, move: Move) -> "Sealed":
        if move.who not in self.waiting:
            raise Refused(NOT_NOW)
        return Sealed(self.asked, (*self.moves, move))

    def without(self, who: str) -> "Sealed":
        """Unlocks one choice, if it is locked."""
        return replace(self, moves=tuple(move for move in self.moves if move.who != who))

    def revealed(self) -> tuple[Move, ...]:
        """In the order asked, whoever locked first."""
        assert not self.waiting
        by_chooser = {move.who: move for move in self.moves}
        return tuple(by_chooser[who] for who in self.asked)
