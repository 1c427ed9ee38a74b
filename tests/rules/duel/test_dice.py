from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules.duel.dice import keep, throws

FUDGE = icepool.Die([-1, 0, 1])
WAYS_BY_BONUS_DICE = {
    0: [1, 3, 6, 7, 6, 3, 1],
    1: [1, 4, 10, 17, 22, 18, 9],
    2: [1, 5, 15, 36, 65, 70, 51],
    3: [1, 6, 21, 72, 171, 225, 233],
}


def ways(dice, best, by_total):
    totals = Counter()
    for faces, count in throws(dice, (), best, by_total):
        totals[sum(keep(faces, best))] += count
    return [totals[total] for total in range(-3, 4)]


@pytest.mark.parametrize("by_total", [True, False])
@pytest.mark.parametrize("extra", WAYS_BY_BONUS_DICE)
def test_the_dice_table(extra, by_total):
    assert ways(3 + extra, True, by_total) == WAYS_BY_BONUS_DICE[extra]
    assert ways(3 + extra, False, by_total) == WAYS_BY_BONUS_DICE[extra][::-1]


@pytest.mark.parametrize("best", [True, False])
@pytest.mark.parametrize("dice", range(3, 14))
def test_icepool_agrees(dice, best):
    oracle = FUDGE.highest(dice, 3) if best else FUDGE.lowest(dice, 3)
    chances = [Fraction(count, 3**dice) for count in ways(dice, best, by_total=False)]
    assert chances == [oracle.probability(total) for total in range(-3, 4)]


def test_a_die_bought_after_penalty_dice_joins_only_the_kept_three():
    totals = Counter()
    for first, first_ways in throws(5, (), False, by_total=False):
        held = keep(first, best=False)
        for late, late_ways in throws(1, held, True, by_total=False):
            totals[sum(keep(held + late, best=True))] += first_ways * late_ways
    worst_three = FUDGE.pool(5).lowest(3).expand()
    oracle = icepool.map(
        lambda held, die: sum(sorted((*held, die))[1:]), worst_three, FUDGE, star=False
    )
    assert {total: Fraction(count, 3**6) for total, count in totals.items()} == {
        total: oracle.probability(total) for total in oracle
    }
