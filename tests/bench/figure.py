from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One line of `make bench`. `baseline` is empty for a target that needs none, and `target`
    for a figure that is only reported.
    """

    name: str
    measured: str
    baseline: str
    target: str = ""
    met: bool = True
