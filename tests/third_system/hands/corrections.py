"""A GM can give and take marbles."""

from collections.abc import Iterator

from rules.character import Character
from rules.corrections import GIVE_OR_TAKE, AskNumber, Corrections, Counted, Form, Made, World
from rules.facts import Fact
from rules.hands.declaration import MARBLES, MarblesChanged, lucky_hand, marbles
from rules.names import counted
from rules.scene import Refused


class Marbles(Counted):
    tag = "Marbles"

    def touches(self) -> Fact:
        return MarblesChanged(self.who, 0)

    def make(self, character: Character, world: World) -> Made:
        if marbles(character) + self.signed < 0:
            raise Refused(f"{character.name} has only {counted(marbles(character), 'marble')}.")
        what = f"{character.name} {self.verb} {counted(self.amount, 'marble')}"
        return Made(what, (MarblesChanged(character.id, self.signed),))


def _forms(character: Character, world: World) -> Iterator[Form]:
    if lucky_hand(character):
        asks = GIVE_OR_TAKE, AskNumber("amount", "Marbles")
        title = f"{character.name}’s marbles"
        yield Form("Give or take", title, Marbles(character.id), asks, beside=(MARBLES,))


CORRECTIONS = Corrections((Marbles,), _forms)
