"""An input travels one way, and so do imports."""

import ast
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

# What each part of firmware_host may import, beside `errors`, `inputs` and `rules`.
ALLOWED = {
    "errors": "",
    "inputs": "",
    "reading": "",
    "demo": "",
    "views": "",
    "screens": "views",
    "fightfiles": "reading",
    "event": "reading",
    "devices": "reading",
    "virtual": "devices",
    "doctor": "devices",
    "journal": "event",
    "printing": "reading event journal",
    "gm": "reading event journal",
    "upkeep": "event journal",
    "station": "event journal gm views upkeep",
    "bots": "views station",
    "daemon": "event journal station views screens devices virtual bots upkeep",
    "web": "reading event journal gm station printing daemon bots upkeep",
    "sync": "reading event journal station daemon",
    "launch": "event journal devices virtual daemon web sync upkeep",
}
TOP = {"commands", "cli", "__main__", "__init__"}
PURE = {"__future__", "abc", "collections", "dataclasses", "enum", "fractions", "functools"}
PURE |= {"itertools", "math", "operator", "typing", "unicodedata"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def offences(folder, is_offence):
    return sorted(
        f"{path.relative_to(ROOT)} imports {'.'.join(name)}"
        for path in (ROOT / folder).rglob("*.py")
        for name in imports(path)
        if is_offence(path.relative_to(ROOT / folder).parts[0].removesuffix(".py"), name)
    )


def test_the_rules_core_has_no_library_io_clock_or_randomness():
    assert offences("rules", lambda _, name: name[0] not in PURE | {"rules"}) == []


def test_only_the_list_of_systems_knows_a_system_other_than_its_own():
    def is_offence(part, name):
        return (
            name[0] == "rules" and name[1] in ("chips", "duel") and part not in (name[1], "systems")
        )

    assert offences("rules", is_offence) == []


def test_only_fight_files_and_bots_know_one_rule_system_from_another():
    def is_offence(part, name):
        return name[:2] in (["rules", "chips"], ["rules", "duel"]) and part not in (
            "fightfiles",
            "bots",
        )

    assert offences("firmware_host", is_offence) == []


def test_each_folder_imports_only_those_below_it():
    def is_offence(part, name):
        if part in TOP or name[0] != "firmware_host":
            return False
        return name[1] not in {part, "errors", "inputs", *ALLOWED[part].split()}

    assert offences("firmware_host", is_offence) == []


def test_a_plain_station_starts_without_the_heavy_libraries():
    code = "import sys, firmware_host.app.commands.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"aiohttp", "nats", "reportlab", "python_calamine", "qrcode"} & set(loaded)
