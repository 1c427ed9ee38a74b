"""Frozen dataclasses that are quick to define.

`dataclass` writes and compiles six methods for each class, and with over a hundred classes that was
a fifth of a station's start. Three of them need no compiling.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: _Class) -> _Class:
    """The same as `@dataclass(frozen=True)`."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works one out, slowly.
    its_fields = fields(dataclass(frozen=True, eq=False, repr=False)(cls))
    compared = _getter([each.name for each in its_fields if each.compare])
    hashed = _getter([f.name for f in its_fields if (f.compare if f.hash is None else f.hash)])

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def written(self: object) -> str:
        values = (f"{each.name}={getattr(self, each.name)!r}" for each in its_fields if each.repr)
        return f"{type(self).__qualname__}({', '.join(values)})"

    methods = {"__eq__": equals, "__hash__": lambda self: hash(hashed(self)), "__repr__": written}
    for name, method in methods.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls


def _getter(names: list[str]) -> Callable[[object], object]:
    return attrgetter(*names) if names else lambda _: ()
