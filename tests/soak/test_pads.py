from random import Random

import pytest

from firmware_host.devices.pads import Pads
from tests.soak.pads import LoosePads, put_together
from tests.soak.tally import Tally
from tests.support.builds import PLUG_TOGETHER


@pytest.fixture
def table(new_table):
    return new_table(PLUG_TOGETHER, prepare=put_together)


def failures_in_pairing(table):
    tally = Tally()
    LoosePads(table, Random(0), tally).answer_the_screens()
    table.wait(2)
    return [why for _, why in tally.failures]


def test_the_players_pair_their_pads_when_a_gm_asks_for_that_afresh(table):
    table.daemon.hardware.pair_pads(afresh=True)
    assert failures_in_pairing(table) == [] and not table.station.report().faults


def test_a_strangers_keyboard_that_takes_a_seat_in_play_fails_the_soak(table, monkeypatch):
    monkeypatch.setattr(Pads, "_may_pair", lambda *_: True)
    table.wires.pads[2].unplug()
    table.wires.pads[2].plug_elsewhere()
    assert failures_in_pairing(table) == ["a stranger's key got through, at seat 2"]
