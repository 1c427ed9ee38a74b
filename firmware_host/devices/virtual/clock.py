"""A clock for tests and simulations."""


class FakeClock:
    """Stands in for `time.monotonic`, and moves only when told to."""

    def __init__(self) -> None:
        self._now = 0.0

    def __call__(self) -> float:
        return self._now

    def advance(self, seconds: float) -> None:
        self._now += seconds
