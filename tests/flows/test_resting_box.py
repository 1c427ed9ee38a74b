"""A plug-together box that nobody is using checks its screens less often, and still recovers."""

import pytest

from firmware_host.inputs import TABLE, Part
from tests.support.builds import PLUG_TOGETHER
from tests.support.plugs import plugged


@pytest.fixture(params=range(4))
def table(new_table, request):
    """At each second of its round of checks."""
    table = new_table(PLUG_TOGETHER, prepare=plugged(2))
    table.wait(20 + request.param, step=10)
    return table


def is_whole(table):
    frames = table.daemon.showing.frames
    is_shown = all(table.text(seat) == frames[seat].text for seat in (1, 2))
    return is_shown and not table.station.report().faults


def test_a_part_that_was_missed_is_back_within_a_second(table):
    table.wires.unplug(Part.MULTIPLEXER, TABLE)
    table.wait(40)
    assert not is_whole(table)
    table.wires.plug(Part.MULTIPLEXER, TABLE)
    table.wait(1)
    assert is_whole(table)


def test_a_screen_that_lost_power_unnoticed_is_back_within_four_however_it_wakes(table):
    table.wires.unplug(Part.SCREEN, 1)
    table.wires.plug(Part.SCREEN, 1)
    table.wait(4, step=2)
    assert is_whole(table)
