"""Prints the public names, signatures and flags of the version in the working directory.

A promise is a line, so a version keeps an earlier one's promises if it prints all of its lines.
"""

import argparse
import dataclasses
import inspect
from contextlib import suppress
from enum import Enum
from importlib import import_module
from unittest.mock import patch

from firmware_host import cli

MODULES = ("cards", "character", "duel_sheet", "facts", "questions", "rulebook", "scene", "systems")


def lines():
    for module in MODULES:
        for name, value in vars(import_module(f"rules.{module}")).items():
            if not name.startswith("_") and not _is_borrowed(value):
                yield from _of_name(f"{module}.{name}", value)
    for command in cli.COMMANDS:
        yield from _of_command(command)


def _is_borrowed(value):
    """From the standard library."""
    is_defined = callable(value) or type(value).__module__ == "__future__"
    return inspect.ismodule(value) or (is_defined and not value.__module__.startswith("rules."))


def _of_name(place, value):
    if isinstance(value, type):
        yield from _of_class(place, value)
    elif callable(value):
        yield from _of_call(place, value)
    elif isinstance(value, tuple):
        yield from (f"{place} has {_short(each)}" for each in value)
    else:
        yield f"{place} = {_short(value)}"


def _of_class(place, kind):
    if issubclass(kind, Enum):
        yield from (f"{place}.{each.name} = {_short(each)}" for each in kind)
        return
    yield from (f"{place} is a {base.__name__}" for base in kind.__mro__[1:-1])
    if inspect.isabstract(kind) or not dataclasses.is_dataclass(kind):
        yield f"{place} leaves abstract {sorted(getattr(kind, '__abstractmethods__', ()))}"
    else:
        yield from _of_call(place, kind)
    own = [base for base in kind.__mro__ if base.__module__.startswith("rules.")]
    fields = getattr(kind, "__dataclass_fields__", ())
    for name in {name for base in own for name in vars(base) if name[0] != "_"}.difference(fields):
        if inspect.isfunction(member := getattr(kind, name)):
            yield from _of_call(f"{place}.{name}", member)
        else:
            yield f"{place}.{name} can be read"


def _of_call(place, function):
    parameters = inspect.signature(function).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty]
    for number, each in enumerate(parameters):
        position = "keyword" if each.kind is each.KEYWORD_ONLY else number
        yield f"{place}({position}: {each.name})"
        if each.default is not each.empty:
            yield f"{place}({each.name}={_short(each.default)})"
    # Needing fewer is no break, so each line allows for one more than is needed.
    names = [each.name for each in parameters]
    first = max(map(names.index, required), default=-1) + 1
    yield from (f"{place} needs no more than {names[:n]}" for n in range(first, len(names) + 1))


def _short(value):
    """Without what is free to change: a value's new fields, and the wording of a sentence."""
    if isinstance(value, Enum):
        return repr(value.value)
    if isinstance(value, str):
        return "words" if " " in value else repr(str(value))
    if isinstance(value, tuple):
        return "()" if not value else "a tuple"
    if isinstance(value, type):
        return value.__name__
    if dataclasses.is_dataclass(value):
        return getattr(value, "name", type(value).__name__)
    return repr(value) if isinstance(value, int | None) else type(value).__name__


def _of_command(command):
    parsing = patch.object(argparse.ArgumentParser, "parse_args", autospec=True)
    with parsing as parse_args, suppress(SystemExit):
        parse_args.side_effect = SystemExit
        cli.main([command])
    actions = parse_args.call_args.args[0]._actions[-1].choices[command]._actions
    positionals = [each for each in actions if not each.option_strings]
    for action in actions:
        for flag in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
            place = f"standoff {command} {flag}"
            yield f"{place} takes {'no value' if action.nargs == 0 else 'a value'}"
            yield from (f"{place} can be {each}" for each in action.choices or ())
            if not action.required:
                yield f"{place} can be left out"
    needed = [(each.option_strings or ["argument"])[0] for each in actions if each.required]
    yield f"standoff {command} needs {needed}"


if __name__ == "__main__":
    print(*sorted(set(lines())), sep="\n")
