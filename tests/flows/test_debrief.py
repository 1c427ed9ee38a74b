"""An evening is played at the wire, and told afterwards."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from firmware_host.game.gm.actions import Request, look, perform
from firmware_host.game.gm.steps import undo_step
from firmware_host.table.views import Mode
from rules.facts import Died
from rules.gm.catalogue import healing
from tests.support.preparing import standoff, write_event

ZORRO = "<script>Z</script>"
ROSTER = f"""Name,Badge,Chips,Cards,Items
Ada,9,5,Firearms; Whisper,Ledger
Bo,5,2,Dodge,
{ZORRO},3,2,Dodge,
"""
THINGS = """
[cards.Whisper]
obvious = false
rules = [{ when = "used", do = "tell", to = "other", text = "Beware the sheriff" }]
[items.Ledger]
"""
SECRETS = "Whisper", "Ledger", "bribed", "Beware"


def debrief(folder, *options):
    path = folder.with_name("debrief.html")
    assert standoff("debrief", folder, "-o", path, *options).status == 0
    return path.read_text("utf-8")


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def events(folder):
    return json.loads(standoff("export", folder, "--json").out)["events"]


def shoot_bo(table):
    ada, bo = table.start_fight("Ada", "Bo")
    bo.choose("Do nothing")
    ada.choose("Shoot", "Bo").bid(5)
    bo.bid(1)
    return ada


@pytest.fixture
def evening(new_table):
    table = new_table(roster=ROSTER, things=THINGS)
    table.set_clock(5)
    ada = table.scan("Ada")
    bo = table.scan("Bo")
    ada.choose("Use a card", "Whisper", "Bo").read()
    ada.choose("Items", "Ledger", "Give", "Bo").read()
    while bo.mode is Mode.NOTE:
        bo.read()
    table.wait(600, step=100)
    shoot_bo(table).choose("End the fight")
    table.set_clock(75)
    heal = healing(table.character("Bo"))[0].then()
    table.ask(lambda s: perform(s.game, Request("1", "Gus", look(s.journal), heal, "bribed")))
    table.ask(lambda station: station.game.store([Died("3")]))
    return table


def test_both_versions_and_the_export_tell_the_evening_by_its_clock(evening):
    told = events(evening.folder)
    assert [(each["seconds_of_play"] // 60, each["text"]) for each in told] == [
        (5, "Ada used Whisper on Bo."),
        (5, "Ledger went from Ada to Bo."),
        (15, "Ada's fight. Ada won"),
        (75, "Bo heals 4 wounds and is up"),
        (75, f"{ZORRO} died."),
    ]
    public, private = debrief(evening.folder), debrief(evening.folder, "--gm")
    for each in told:
        assert each["text"] in words(private)
        assert (each["text"] in words(public)) is each["public"]
    assert "0:15 Scene Ada's fight" in words(public) and "1:15 Death" in words(public)
    assert "Reason: bribed By Gus" in words(private)
    assert "Where each item travelled Ledger Ada Bo 0:05" in words(private)
    assert [each for each in SECRETS if each in public] == []
    assert not re.search(r"<script|src=|href=|url\(|@import", public + private)


def test_an_undone_step_is_left_out(new_table):
    table = new_table(roster=ROSTER, things=THINGS)
    shoot_bo(table)
    assert "put Bo down" in debrief(table.folder)
    table.ask(lambda station: undo_step(station.game, *station.game.sessions))
    page = words(debrief(table.folder))
    assert "Bo down" not in page and "Unfinished" in page and "clock was not running" in page


def test_a_journal_of_format_1_is_told_in_order_with_no_times(tmp_path):
    folder = tmp_path / "event"
    shutil.copytree(Path(__file__).parents[1] / "formats" / "version-1" / "event", folder)
    told = events(folder)
    assert {each["seconds_of_play"] for each in told} == {None}
    assert {"fight", "item", "ruling", "envelope"} <= {each["kind"] for each in told}
    assert "Bid 4 Dodge 3" in words(debrief(folder))


def test_it_needs_no_journal_and_replaces_only_a_debrief(tmp_path):
    folder = write_event(tmp_path / "event", ROSTER, THINGS)
    assert "Nothing has happened yet" in debrief(folder)
    ran = standoff("debrief", folder, "-o", folder / "roster.csv")
    assert ran.status == 2 and "another kind of file" in ran.err
