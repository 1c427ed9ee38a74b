"""A duel's exact chances, found by playing every throw of the dice through the rules."""

from dataclasses import dataclass

from firmware_host.fightfiles.duel_reader import DuelFile, as_duel
from rules.duel.duel import SEATS, Duel
from rules.scene import Roll

# The chances that seat 0 wins, that seat 1 does, that neither does, and that each dies.
_Chances = tuple[float, ...]


@dataclass(frozen=True)
class Odds:
    """`wins` and `dies` are by seat."""

    wins: tuple[float, float]
    drawn: float
    dies: tuple[float, float]


def odds(script: DuelFile) -> Odds:
    chances, _ = _Walk(script).chances(as_duel(script.begin()))
    first, second, drawn, first_dies, second_dies = chances
    return Odds((first, second), drawn, (first_dies, second_dies))


class _Walk:
    """Works out each duel once, however many ways lead to it."""

    def __init__(self, script: DuelFile) -> None:
        self._script = script
        self._known: dict[Duel, _Chances | None] = {}

    def chances(self, duel: Duel) -> tuple[_Chances, dict[Duel, float]]:
        """Also gives the chance of coming back to a duel that is still being worked out.

        A tied Draw does that. The rerolls are a geometric series, which one division sums.
        """
        while move := self._script.next_move(duel, skip_unaffordable=True):
            duel = as_duel(duel.play(move))
        if duel.over:
            wins = (duel.winner == seat for seat in (*SEATS, None))
            return tuple(map(float, (*wins, *(each.dead for each in duel.characters)))), {}
        known = self._known.get(duel, ())
        if known is None:
            return (0.0,) * 5, {duel: 1.0}
        if known:
            return known, {}
        self._known[duel] = None
        chances, returns = self._after_roll(duel)
        if returns and (again := returns.pop(duel, 0.0)):
            chances = tuple(chance / (1 - again) for chance in chances)
        if returns:
            del self._known[duel]
        else:
            self._known[duel] = chances
        return chances, returns

    def _after_roll(self, duel: Duel) -> tuple[_Chances, dict[Duel, float]]:
        (roll,) = duel.prompts()
        assert isinstance(roll, Roll)
        sums = [0.0] * 5
        returns: dict[Duel, float] = {}
        for throw, ways in roll.outcomes():
            share = ways / 3**roll.dice
            chances, loops = self.chances(as_duel(duel.play(throw)))
            sums = [so_far + share * chance for so_far, chance in zip(sums, chances, strict=True)]
            for earlier, chance in loops.items():
                returns[earlier] = returns.get(earlier, 0.0) + share * chance
        return tuple(sums), returns
