"""The sheet: a lucky hand from the roster, and the marbles won in play."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.character import Character
from rules.declaration import Cells, Choice, Declaration
from rules.facts import Fact, Topic
from rules.sheet import Figure, Sheet
from rules.text import say

NAME = "hands"
MARBLES = say("Marbles")


class Hand(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


HAND_NAMES = {Hand.ROCK: say("Rock"), Hand.PAPER: say("Paper"), Hand.SCISSORS: say("Scissors")}


@dataclass(frozen=True)
class HandSettings:
    prize: int = 1


@dataclass(frozen=True)
class MarblesChanged(Fact):
    tag = "MarblesChanged"
    topic = Topic("marbles", "{name}'s marbles changed {places}. All of it counts.")

    amount: int

    def apply(self, character: Character) -> Character:
        return character.with_traits(marbles=max(0, marbles(character) + self.amount))


def lucky_hand(character: Character) -> Hand | None:
    """Whoever has one has this sheet."""
    hand = character.trait("lucky_hand", "")
    return Hand(hand) if hand else None


def marbles(character: Character) -> int:
    return character.trait("marbles", 0)


class _Hands(Declaration):
    name = NAME
    noun = "hand sheet"
    columns = (Choice("lucky_hand", Hand, also=("lucky",)),)
    settings = HandSettings
    facts = (MarblesChanged,)

    def with_sheet(self, character: Character, cells: Cells) -> Character:
        return character.with_traits(lucky_hand=str(cells.get("lucky_hand", Hand.ROCK)))

    def cells(self, character: Character) -> Cells | None:
        hand = lucky_hand(character)
        return {"lucky_hand": hand} if hand else None

    def describe(self, character: Character) -> Sheet | None:
        if not (hand := lucky_hand(character)):
            return None
        won = Figure(MARBLES, str(marbles(character)), tabled=True)
        return Sheet(
            say("Rock, paper, scissors"), others=(won, Figure(say("Lucky"), HAND_NAMES[hand]))
        )

    def export_values(self, character: Character) -> dict[str, Any]:
        hand = lucky_hand(character)
        return {"lucky_hand": hand, "marbles": marbles(character) if hand else None}


DECLARATION = _Hands()
