"""How long `standoff odds EVENT` takes to say who beats whom among 40, no two of them alike."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure
from tests.support.preparing import write_event

CAST = 40
LIMIT_SECONDS = 30
CARDS = ["Firearms", "Brawling", "Martial Arts", "Dodge", "Quick-draw", "Extra Tough", "Grab"]
RULED = {
    "Vest": 'uses = 2\nrules = [{ when = "hit", do = "damage", amount = -1 }]',
    "Lucky": 'uses = 1\nrules = [{ when = "attacked", do = "dodge", amount = 2 }]',
    "Knife Throw": 'uses = 2\nrules = [{ when = "used", do = "wound", to = "other" }]',
}


def roster(chance):
    sheets = set()
    while len(sheets) < CAST:
        cards = chance.sample(CARDS, chance.randint(1, 3))
        cards += chance.sample(list(RULED), chance.random() < 0.5)
        sheets.add((chance.randint(2, 7), "; ".join(sorted(cards))))
    sheets = chance.sample(sorted(sheets), CAST)
    rows = (f"Player {n},{n + 1},{chips},{cards}" for n, (chips, cards) in enumerate(sheets))
    return "\n".join(["Name,Badge,Chips,Cards", *rows])


def figures() -> list[Figure]:
    settings = "\n".join(f'[cards."{name}"]\n{keys}' for name, keys in RULED.items())
    with TemporaryDirectory() as temporary:
        folder = write_event(Path(temporary), roster(Random(0)), settings)
        command = [sys.executable, "-m", "firmware_host", "odds", str(folder), "--json"]
        start, before = time.perf_counter(), os.times()
        picture = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    return [
        Figure(
            name=f"Who beats whom among {CAST} different sheets, half with a ruled card",
            measured=f"{seconds:.1f} s, at {picture['fights_per_pair']} fights a pair",
            baseline=f"{cpu:.1f} s of CPU, which is what one core would take",
            target=f"under {LIMIT_SECONDS} s",
            met=seconds < LIMIT_SECONDS,
        )
    ]
