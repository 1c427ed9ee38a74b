"""How long `standoff odds --json` takes on two full sheets, from start to exit."""

import subprocess
import sys
import time
from pathlib import Path

from tests.bench.figure import Figure

CASE = Path(__file__).parents[1] / "cases" / "duel-full-sheets.json"
LIMIT_SECONDS = 5


def figures() -> list[Figure]:
    command = [sys.executable, "-m", "firmware_host", "odds", str(CASE), "--json"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    return [
        Figure(
            name="Exact odds of a duel between two full sheets",
            measured=f"{seconds:.1f} s",
            baseline="",
            target=f"under {LIMIT_SECONDS} s",
            met=seconds < LIMIT_SECONDS,
        )
    ]
