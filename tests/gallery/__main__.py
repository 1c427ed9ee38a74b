"""Redraws the manual's pictures: all of them, or those of the modules named."""

import sys
from importlib import import_module
from pathlib import Path

for name in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py")):
    if draw := getattr(import_module(f"tests.gallery.{name}"), "draw", None):
        print(f"Drawing {name}", flush=True)
        draw()
