"""`frozen` gives what `dataclass(frozen=True)` gives."""

from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import product

import pytest

from rules.frozen import frozen


def examples(decorate):
    @decorate
    class Empty:
        pass

    @decorate
    class One(Empty):
        first: int

    @decorate
    class Many(One):
        unhashed: tuple = field(default=(), hash=False)
        uncompared: str = field(default="", compare=False)
        hidden: int = field(default=0, repr=False)

    @dataclass(frozen=True)
    class Outsider(One):
        own: int = 0

    many = Many(1)
    changes = {"first": 2}, {"unhashed": [1]}, {"uncompared": "x"}, {"hidden": 1}, {}
    others = Empty(), Empty(), One(1), One(1), One(2), Outsider(1), Outsider(1, 1), 1
    return [many, *(replace(many, **each) for each in changes), *others]


def test_values_compare_hash_and_print_as_dataclasses_do():
    def behaviour(values):
        return [(repr(a), a == b, a in {b}) for a, b in product(values, repeat=2)]

    assert behaviour(examples(frozen)) == behaviour(examples(dataclass(frozen=True)))


def test_a_value_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        examples(frozen)[0].first = 2
