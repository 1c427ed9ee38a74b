"""A move that stops for a rule's question or roll, in a scene that a station runs."""

from contextlib import closing

import pytest

from firmware_host.game.gm.steps import overrule, undo_step, verdicts
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.engine.gathering import Ready
from rules.facts import NOBODY, ItemMoved
from rules.scene import Choose, End, Join, Refused, Remove
from rules.systems import offers
from tests.support.gm_game import BareStation
from tests.support.preparing import write_event

ADA, BO, CY = "3", "1", "2"
ROSTER = """Name,Badge,Chips,Cards,Items
Ada,3,5,Brawling;{card},
Bo,1,5,,A;B;C;D;E;F;G;H
Cy,2,5,,
"""
THINGS = """
items = { A = {}, B = {}, C = {}, D = {}, E = {}, F = {}, G = {}, H = {} }
cards.Snatch.rules = [{ when = "hitting", do = "take", amount = 2 }]
cards.Disarm.rules = [
    { when = "hitting", do = "take", what = "chosen" },
    { when = "hitting", do = "wound", to = "other" },
]
"""


def struck(tmp_path, card):
    station = BareStation(write_event(tmp_path / "event", ROSTER.format(card=card), THINGS))
    game = station.game
    station.scene = game.start(offers(station[ADA], (), game.rules.rulebook)[0].then(), {})
    joins = (Join(who, station[who]) for who in (BO, CY))
    strike = Declare(ADA, (Action(Do.STRIKE, BO),))
    for move in (*joins, Ready(ADA), Declare(BO), Declare(CY), strike, Bid(ADA, (1,)), Dodge(BO)):
        game.play(station.scene, move)
    return closing(station)


@pytest.fixture
def paused(tmp_path):
    with struck(tmp_path, "Disarm") as station:
        yield station


def offered(station):
    (prompt,) = station.game.sessions[station.scene].prompts
    return {each.label: each.then() for each in prompt.question().options}


def held(station, who):
    return "".join(each.name for each in station[who].items)


def told(station):
    return [beat.title for beat in station.journal.story(station.scene)]


def test_the_hit_is_told_first_and_once_and_the_rest_follows_the_answer(paused):
    assert paused[BO].wounds == 1 and told(paused)[-1] == "Ada strikes Bo"
    paused.restart()
    with pytest.raises(Refused):
        paused.game.play(paused.scene, Choose(BO))
    paused.game.play(paused.scene, offered(paused)["C"])
    assert (held(paused, ADA), paused[BO].wounds) == ("C", 2)
    assert told(paused).count("Ada strikes Bo") == 1
    paused.restart()
    assert paused.game.sessions[paused.scene].characters[BO] == paused[BO]


def test_a_change_during_the_pause_is_taken_in(paused):
    late = offered(paused)["A"]
    paused.game.store([ItemMoved(CY, paused[BO].items[0], BO)])
    assert "A" not in offered(paused)
    paused.game.play(paused.scene, late)
    assert (held(paused, ADA), held(paused, CY)) == ("B", "A")
    assert all(paused[w] == c for w, c in paused.game.sessions[paused.scene].characters.items())


def test_a_gm_can_end_it_or_take_someone_out_meanwhile(paused):
    paused.game.play(paused.scene, End(NOBODY))
    assert (held(paused, ADA), paused[BO].wounds, paused.game.sessions) == ("", 1, {})
    undo_step(paused.game, paused.scene)
    paused.game.play(paused.scene, Remove(CY))
    assert held(paused, ADA) == "A" and CY not in paused.game.sessions[paused.scene].characters


def test_an_overrule_goes_back_past_the_pause(paused):
    paused.game.play(paused.scene, offered(paused)["C"])
    overrule(paused.game, paused.scene, verdicts(paused.game, paused.scene)[0])
    assert (held(paused, ADA), paused[BO].wounds) == ("", 0)


def test_a_pick_by_chance_asks_nobody_and_is_the_same_after_an_undo_or_a_restart(tmp_path):
    with struck(tmp_path, "Snatch") as station:
        taken = held(station, ADA)
        assert len(taken) == 2 and station.game.duties()[BO].prompt.topic == "declare 2"
        for _ in range(4):
            station.restart()
            undo_step(station.game, station.scene)
            assert held(station, ADA) == ""
            station.game._dice.seed(len(told(station)))
            station.game.play(station.scene, Bid(ADA, (1,)))
            station.game.play(station.scene, Dodge(BO))
            assert held(station, ADA) == taken
