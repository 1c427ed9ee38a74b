"""The Clopper-Pearson interval, which holds the truth often enough however few the trials."""

from functools import lru_cache
from math import exp, lgamma, log

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2


def interval(count: int, trials: int) -> tuple[float, float]:
    return _lowest(count, trials), 1 - _lowest(trials - count, trials)


@lru_cache(maxsize=4096)
def _lowest(count: int, trials: int) -> float:
    """The least chance that would give this many or more, other than by a fluke."""
    low, high = 0.0, count / trials
    while high - low > 1e-6:
        middle = (low + high) / 2
        is_fluke = sum(_exactly(n, trials, middle) for n in range(count, trials + 1)) < _TAIL
        low, high = (middle, high) if is_fluke else (low, middle)
    return low


def _exactly(count: int, trials: int, chance: float) -> float:
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    return exp(ways + count * log(chance) + (trials - count) * log(1 - chance))
