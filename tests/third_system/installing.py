"""Makes `hands` a folder of `rules` for a while, as copying it there would for good."""

import sys
from contextlib import contextmanager
from pathlib import Path

import rules
from rules.declaration import stored_facts
from rules.discovery import found
from rules.systems import stored_kinds

ROSTER = """Name,Badge,Chips,Lucky hand
Ada,1,,Paper
Bart,2,4,scissors
Cora,3,5,
"""


@contextmanager
def hands_installed():
    rules.__path__.append(str(Path(__file__).parent))
    _forget_the_systems()
    try:
        yield
    finally:
        rules.__path__.pop()
        _forget_the_systems()


def _forget_the_systems():
    for remembered in (found, stored_facts, stored_kinds):
        remembered.cache_clear()
    for name in [name for name in sys.modules if name.startswith("rules.hands")]:
        del sys.modules[name]
