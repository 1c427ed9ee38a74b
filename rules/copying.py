"""A quicker `dataclasses.replace`. Exact odds copy a duel some 100,000 times.

It copies what a `cached_property` has kept too, so it is not for a class that has one.
"""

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
