"""How soon a saved spreadsheet shows on the studio's page, in a real browser."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from firmware_host.event.folder import load_event
from tests.bench.figure import Figure
from tests.support.browsers import LAPTOP, chromium, visiting
from tests.support.studio import Studio, untidy_workbook

SIZE, SAVES = 400, 10
_SETTINGS = '[roster.columns]\nname = "Wer"\nitems = "Gear"\n'
# Two frames on, the change has been laid out and painted.
_SHOWN = """chips => new Promise((done) => {
    const look = () => document.querySelector("tbody tr:nth-child(2) td:nth-child(4)")
        ?.textContent === chips ? requestAnimationFrame(done) : requestAnimationFrame(look);
    look();
})"""


def figures() -> list[Figure]:
    saves = {chips: untidy_workbook(SIZE, chips) for chips in range(10, 11 + SAVES)}
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch)).joinpath("event.toml").write_text(_SETTINGS)
        seconds = []
        (folder / "roster.xlsx").write_bytes(saves[10])
        with (
            closing(Studio(folder)) as studio,
            chromium() as browser,
            visiting(browser, studio.server.link, LAPTOP) as page,
        ):
            page.evaluate(_SHOWN, "10")
            for chips in range(11, 11 + SAVES):
                start = time.perf_counter()
                (folder / "roster.xlsx").write_bytes(saves[chips])
                page.evaluate(_SHOWN, str(chips))
                seconds.append(time.perf_counter() - start)
        start = time.perf_counter()
        assert len(load_event(folder).cast) == SIZE
        loading = time.perf_counter() - start
    return [
        Figure(
            f"A saved workbook of {SIZE} characters shows in the studio",
            f"{max(seconds):.2f} s at worst of {SAVES} (median {statistics.median(seconds):.2f} s)",
            f"{loading:.2f} s to load it",
            "under 1 s",
            max(seconds) < 1,
        )
    ]
