"""A quicker `dataclasses.replace`. Exact odds copy a duel some 100,000 times."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """Skips `__init__`, which for these classes does nothing but store the fields."""
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy
