"""Runs the benchmarks, or those named, and exits non-zero if any misses its target."""

import os
import platform
import sys
import time
from importlib import import_module
from pathlib import Path

started = time.monotonic()
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
misses = 0
for name in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py")):
    figures = getattr(import_module(f"tests.bench.{name}"), "figures", list)
    for figure in figures():
        misses += not figure.met
        beside = f"; baseline {figure.baseline}" if figure.baseline else ""
        print(f"{'ok  ' if figure.met else 'MISS'} {figure.name}")
        print(f"       {figure.measured}{beside}; target {figure.target}", flush=True)
print(f"\n{misses} missed, in {time.monotonic() - started:.0f} s")
sys.exit(bool(misses))
