"""A fight is open when the station stops, and something changes before it starts again."""

import pytest

from firmware_host.game.gm.steps import last_step
from rules.chips import foresight
from rules.chips.moves import Do
from rules.scene import Refused


def edit(table, file, old, new):
    text = (table.folder / file).read_text("utf-8")
    assert old in text
    (table.folder / file).write_text(text.replace(old, new), "utf-8")


def land_a_strike(table):
    priscilla, annie = table.start_fight("Priscilla", "Annie")
    priscilla.choose("Do nothing")
    annie.choose("Strike", "Priscilla").bid(1)
    priscilla.bid(0)
    table.read_results()
    return priscilla, annie


def test_a_fight_whose_moves_now_give_other_wounds_goes_to_a_gm(table, monkeypatch):
    land_a_strike(table)
    monkeypatch.setitem(foresight._WOUNDS, Do.STRIKE, 2)
    table.restart()
    assert table.showed("Stopped: see a GM") and not table.station.game.sessions
    assert table.character("Priscilla").wounds == 1
    (notice,) = table.for_the_gm()
    assert "Priscilla's fight" in notice and "no longer give the results" in notice
    table.restart()
    assert table.for_the_gm() == [notice]


def test_no_undo_replays_a_fight_under_other_rules(table, monkeypatch):
    land_a_strike(table)
    (scene_id,) = table.station.game.sessions
    monkeypatch.setitem(foresight._WOUNDS, Do.STRIKE, 2)
    with pytest.raises(Refused, match="no longer give"):
        last_step(table.station.game, scene_id)
    assert table.character("Priscilla").wounds == 1


def test_a_restart_that_changes_nothing_says_nothing(table):
    land_a_strike(table)
    table.restart()
    assert not table.shows("Sheets updated") and table.for_the_gm() == []


def test_a_fight_takes_in_a_reloaded_roster_and_says_so(table):
    jebediah, priscilla = table.start_fight("Jebediah", "Priscilla")
    jebediah.choose("Shoot", "Priscilla")
    priscilla.choose("Do nothing").bid(3)
    edit(table, "roster.csv", "50,,6,Firearms", "50,,9,Firearms")
    table.restart()
    assert table.shows("Sheets updated")
    jebediah.bid(9)
    assert table.shows("Bid 9 Dodge 3")


def test_someone_struck_from_the_roster_is_taken_out_of_their_fight(table):
    table.start_fight("Annie", "Priscilla", "Sherry")
    rows = (table.folder / "roster.csv").read_text("utf-8").splitlines()
    edit(table, "roster.csv", next(row for row in rows if "Priscilla" in row) + "\n", "")
    table.restart()
    (session,) = table.station.game.sessions.values()
    assert [each.name for each in session.characters.values()] == ["Sherry", "Annie"]
    assert table.shows("takes Priscilla")


def test_a_gm_is_told_once_that_a_fight_keeps_its_old_settings(table):
    table.start_fight("Annie", "Priscilla")
    with (table.folder / "event.toml").open("a") as file:
        file.write('\n[settings]\nescape = "own_turn"\n')
    table.restart()
    table.restart()
    assert table.for_the_gm() == ["Annie's fight goes on by the settings that it began with."]
