"""Finds the rule systems: each folder of this package that has a `declaration` module.

A system has up to three entry modules, so that a station loads each only when it needs it:
`declaration` to read the roster, `system` to play, and `corrections` for a GM.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from rules import __path__ as folders
from rules.rulebook import Play


@cache
def found(module: str) -> Mapping[str, Any]:
    """By system: `DECLARATION` from its `declaration` module, and so on.

    Chips and duels stay first, so that a new system moves no column and no menu's option.
    """
    packages = {
        _entry(each.name, "declaration").name: each.name
        for each in iter_modules(folders, "rules.")
        if each.ispkg and find_spec(f"{each.name}.declaration")
    }
    return {
        name: _entry(packages[name], module)
        for name in sorted(packages, key=lambda name: (name not in tuple(Play), name))
        if find_spec(f"{packages[name]}.{module}")
    }


def _entry(package: str, module: str) -> Any:
    return getattr(import_module(f"{package}.{module}"), module.upper())
