"""Two choose a hand in secret. A tie goes to the one whose lucky hand it is, or else to nobody."""

from dataclasses import dataclass, replace

from rules.character import Character
from rules.hands.declaration import HAND_NAMES, NAME, Hand, HandSettings, MarblesChanged, lucky_hand
from rules.questions import Option, Pick, option
from rules.rulebook import Rulebook
from rules.scene import (
    NOT_NOW,
    Amend,
    Beat,
    Board,
    End,
    Move,
    Opening,
    Played,
    Prompt,
    Refused,
    Remove,
    Scene,
    System,
    TakeBack,
    Told,
)
from rules.sealed import Sealed
from rules.text import say

_BEATS = {(Hand.ROCK, Hand.SCISSORS), (Hand.SCISSORS, Hand.PAPER), (Hand.PAPER, Hand.ROCK)}
_TITLE = say("Rock, paper, scissors")


@dataclass(frozen=True)
class Throw(Move):
    tag = "HandThrown"

    hand: Hand


@dataclass(frozen=True)
class Bout(Scene):
    pair: tuple[Character, ...]
    prize: int
    throws: Sealed
    ended: bool = False

    @property
    def title(self) -> str:
        return say("Hands: {names}", names=tuple(each.name for each in self.pair))

    @property
    def characters(self) -> tuple[Character, ...]:
        return self.pair

    @property
    def over(self) -> bool:
        return self.ended

    def board(self) -> Board:
        return Board(_TITLE, tuple(each.name for each in self.pair))

    def locked(self) -> tuple[str, ...]:
        return () if self.ended else self.throws.locked

    def prompts(self) -> tuple[Prompt, ...]:
        return () if self.ended else tuple(map(_prompt, self.throws.waiting))

    def play(self, move: Move) -> Played:
        match move:
            case _ if self.ended:
                raise Refused(NOT_NOW)
            case Throw():
                thrown = replace(self, throws=self.throws.lock(move))
                return Played(thrown) if thrown.throws.waiting else thrown._reveal()
            case TakeBack():
                return Played(replace(self, throws=self.throws.without(move.who)))
            case Amend(who, character):
                pair = tuple(character if each.id == who else each for each in self.pair)
                return Played(replace(self, pair=pair))
            case Remove() | End():
                return self._verdict(say("A GM ends it."))
        raise Refused(NOT_NOW)

    def _reveal(self) -> Played:
        hands = {each.who: each.hand for each in self.throws.revealed() if isinstance(each, Throw)}
        shown = [
            say("{name}: {hand}", name=each.name, hand=HAND_NAMES[hands[each.id]])
            for each in self.pair
        ]
        for one, other in (self.pair, self.pair[::-1]):
            own, theirs = hands[one.id], hands[other.id]
            if (own, theirs) in _BEATS or own == theirs == lucky_hand(one) != lucky_hand(other):
                won = MarblesChanged(one.id, self.prize)
                pair = tuple(won.apply(each) if each is one else each for each in self.pair)
                told = replace(self, pair=pair)._verdict(say("{name} wins.", name=one.name), *shown)
                return replace(told, facts=(won,))
        return self._verdict(say("Nobody wins."), *shown)

    def _verdict(self, outcome: str, *lines: str) -> Played:
        beat = Beat(_TITLE, (*lines, outcome), gist=outcome, verdict=True)
        return Played(replace(self, ended=True), (Told(beat),))


@dataclass(frozen=True)
class BoutOpening(Opening):
    tag = "BoutOpening"

    pair: tuple[Character, Character]
    settings: HandSettings

    def begin(self) -> Played:
        asked = Sealed(tuple(each.id for each in self.pair))
        return Played(Bout(self.pair, self.settings.prize, asked))

    def follows(self, rulebook: Rulebook) -> bool:
        return self.settings == rulebook.settings(HandSettings)


def _prompt(who: str) -> Prompt:
    hands: tuple[Option[Move], ...] = tuple(
        option(name, Throw(who, hand), hand) for hand, name in HAND_NAMES.items()
    )
    question = Pick(say("Which hand?"), hands, id="hand")
    return Prompt(who, "hand", lambda: question, default=Throw(who, Hand.ROCK))


def _offers(
    character: Character, others: tuple[Character, ...], rulebook: Rulebook
) -> tuple[Option[Opening], ...]:
    able = [each for each in (character, *others) if each.is_up and lucky_hand(each)]
    settings = rulebook.settings(HandSettings)
    rivals: tuple[Option[Opening], ...] = tuple(
        option(each.name, BoutOpening((character, each), settings), each.id)
        for each in able
        if each.id != character.id
    )
    if not (rulebook.plays(NAME) and character in able and rivals):
        return ()
    return (option(say("Throw hands"), Pick(say("Against whom?"), rivals, id="rival"), NAME),)


SYSTEM = System(_offers, (BoutOpening, Throw))
