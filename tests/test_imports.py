"""An input travels one way, and so do imports."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# What each package of firmware_host may import, beside `BELOW_ALL` and `rules`.
LAYERS = {
    "locale": "",
    "event": "locale",
    "journal": "event",
    "game": "event journal",
    "table": "event journal game",
    "sync": "event journal game table",
    "ui": "locale event journal game table",
    "devices": "event",
    "app": "locale event journal game table sync ui devices",
}
BELOW_ALL = {"__version__", "bystander", "certificates", "cues", "errors", "inputs", "problems"}
ABOVE_ALL = {"cli", "__main__", "__init__"}
PURE = {
    "__future__",
    "abc",
    "collections",
    "dataclasses",
    "enum",
    "fractions",
    "functools",
    "heapq",
}
PURE |= {"copy", "itertools", "math", "operator", "typing", "unicodedata"}


@cache
def sources(package):
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
        for path in (ROOT / package).rglob("*.py")
    }


@cache
def statements(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def imports(tree):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in statements(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        else:
            assert not node.level, "A relative import would escape these tests"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def offences(package, is_offence):
    return sorted(
        f"{module} imports {'.'.join(name)}"
        for module, tree in sources(package).items()
        for name in imports(tree)
        if is_offence(module.split(".")[1:], name)
    )


def cycle_among(trees):
    trees = {module.removesuffix(".__init__"): tree for module, tree in trees.items()}

    def module_of(name):
        return ".".join(name if ".".join(name) in trees else name[:-1])

    needs = {module: set(map(module_of, imports(tree))) for module, tree in trees.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_the_rules_core_has_no_library_io_clock_or_randomness():
    def is_offence(place, name):
        finding = {"importlib", "pkgutil"} if place == ["discovery"] else set()
        return name[0] not in PURE | finding | {"rules"}

    assert offences("rules", is_offence) == []


def test_only_the_list_of_systems_knows_a_system_other_than_its_own():
    def is_offence(place, name):
        of_a_system = name[:2] in (["rules", "chips"], ["rules", "duel"], ["rules", "contests"])
        return of_a_system and place[0] not in (name[1], "systems")

    assert offences("rules", is_offence) == []


def test_only_fight_files_and_bots_know_one_rule_system_from_another():
    def is_offence(place, name):
        of_a_system = name[:2] in (["rules", "chips"], ["rules", "duel"])
        knowing = ["app", "fightfiles"], ["app", "bots"], ["game", "sparring"]
        return of_a_system and place[:2] not in knowing

    assert offences("firmware_host", is_offence) == []


def test_each_package_imports_only_those_below_it():
    def is_offence(place, name):
        part = place[0]
        if part in ABOVE_ALL or name[0] != "firmware_host":
            return False
        below = [] if part in BELOW_ALL else LAYERS[part].split()
        return name[1] not in {part, *BELOW_ALL, *below}

    assert offences("firmware_host", is_offence) == []


@pytest.mark.parametrize("package", ["rules", "firmware_host"])
def test_no_module_imports_itself_by_way_of_others(package):
    assert cycle_among(sources(package)) == []


def test_a_cycle_is_seen_through_a_function_and_a_type_check():
    code = {"p.a": "def f():\n from p import b", "p.b": "if TYPE_CHECKING:\n from p.a import f"}
    assert set(cycle_among({name: ast.parse(text) for name, text in code.items()})) == set(code)


def test_the_station_has_one_kind_of_value_type():
    others = {"dataclass", "make_dataclass", "NamedTuple", "namedtuple"}
    assert [
        module
        for module, tree in sources("firmware_host").items()
        for node in ast.walk(tree)
        if isinstance(node, ast.alias | ast.Attribute)
        and (node.name if isinstance(node, ast.alias) else node.attr) in others
    ] == []


def test_a_plain_station_starts_without_the_heavy_libraries():
    code = "import sys, firmware_host.app.commands.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"aiohttp", "nats", "reportlab", "python_calamine", "qrcode"} & set(loaded)
    assert not {"firmware_host.app.studio", "pypdfium2", "tomlkit"} & set(loaded)
    assert not {"rules.gm.catalogue", "rules.gm.scenes"} & set(loaded)
