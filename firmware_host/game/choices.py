"""Items that a rule has left someone to choose, outside a fight."""

from typing import TYPE_CHECKING

from firmware_host.game.game import Game
from rules.questions import Pick

if TYPE_CHECKING:
    from rules.things.outside import Result
    from rules.things.situation import Choice

PATIENCE_SECONDS = 90


class OpenChoices:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._waiting: list[tuple[Choice, float]] = []

    def add(self, choice: "Choice", now: float) -> None:
        self._waiting.append((choice, now))

    def first_for(self, characters: tuple[str, ...]) -> "Choice | None":
        return next((each for each, _ in self._waiting if each.who in characters), None)

    def question(self, choice: "Choice") -> "Pick[Result]":
        from rules.things.outside import choose

        return choose(self._game.rules.setting([choice.who, choice.target]), choice)

    def settle(self, choice: "Choice", result: "Result") -> None:
        self._game.store(result.facts)
        place = next(place for place, (each, _) in enumerate(self._waiting) if each is choice)
        _, asked_at = self._waiting.pop(place)
        self._waiting += [(each, asked_at) for each in result.choices]

    def tick(self, now: float) -> None:
        """Someone who walks off is taken to choose the first. Raises StorageError."""
        for choice, asked_at in self._waiting[:1]:
            if now - asked_at >= PATIENCE_SECONDS:
                result = self.question(choice).options[0].then()
                assert isinstance(result, tuple)
                self.settle(choice, result)
