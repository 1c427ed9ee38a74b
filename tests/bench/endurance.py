"""Whether a station's memory stays flat over an evening's fights."""

import tempfile
from pathlib import Path

from tests.bench.footprint import CHILD, memory_figure, output_of, python
from tests.support.table import demo_event

FIGHTS = 1000
FLAT_MIB = 1


def figures():
    # In memory, or the commits would spend the benchmark's minute waiting for the disk.
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as folder,
        python(*CHILD, "fight", demo_event(Path(folder, "event")), FIGHTS) as fighting,
    ):
        early, late = map(float, output_of(fighting).split())
    name = f"Resident memory after {FIGHTS:,} fights"
    return [memory_figure(name, late, early, f"that after {FIGHTS // 2}", FLAT_MIB)]
