"""A player's phone, in Chromium."""

import tempfile
from pathlib import Path

from tests.gallery.pages import photograph, save, side_by_side
from tests.support.browsers import PHONE, chromium, visiting
from tests.support.handset import handsets
from tests.support.served import Served
from tests.support.table import NO_PANELS, demo_event


def draw():
    with (
        tempfile.TemporaryDirectory() as folder,
        Served(demo_event(Path(folder, "event")), NO_PANELS, virtual=False, phones=True) as table,
        chromium() as browser,
        handsets(browser, table, "Sherry", "Annie") as (sherry, annie),
    ):
        with visiting(browser, table.url, PHONE) as page:
            shots = [photograph(page)]
        annie.page.get_by_label("Someone's code").fill(sherry.tap("Start a fight").code)
        annie.tap("Join Sherry's fight")
        shots.append(photograph(sherry.page))
        sherry.tap("Ready: all are in")
        annie.tap("Do nothing")
        shots.append(photograph(sherry.tap("Strike", "Annie").page))
        sherry.bid(4)
        shots.append(photograph(annie.bid(3).page))
    save("phones", side_by_side(shots))
