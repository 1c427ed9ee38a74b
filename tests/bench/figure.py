from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One line of `make bench`. `baseline` is empty for a target that needs none."""

    name: str
    measured: str
    baseline: str
    target: str
    met: bool
