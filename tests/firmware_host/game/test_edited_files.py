"""The event's files are edited in mid-game."""

import json
import shutil
from contextlib import closing

import pytest

from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.game.deadlines import Deadlines
from firmware_host.game.printed import Printed
from firmware_host.journal.edits import edits_in
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from firmware_host.table.upkeep import offers
from rules.contests.contest import Contest, Term
from rules.contests.moves import Plan
from rules.gm.badges import WalkIn
from rules.gm.calls import Done
from rules.gm.cards import GiveCard, OpenEnvelope, TakeCard
from rules.gm.clock import SetClock
from rules.gm.health import Wounds
from rules.gm.items import GiveItem, MoveItem
from rules.gm.things import ChangeStat, EndCondition, GiveCondition, SetUses, Way
from rules.rulebook import find
from tests.support.gm_event import ANNIE, ruled_event
from tests.support.gm_game import BareStation
from tests.support.journals import bodies_of, deliver
from tests.support.preparing import contents, standoff, write_event


@pytest.fixture
def station(tmp_path):
    with closing(BareStation(ruled_event(tmp_path / "e").folder)) as station:
        yield station


def edit(station, *pairs):
    for path in (station.folder / "event.toml", station.folder / "roster.csv"):
        for old, new in pairs:
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    station.restart()


def told(station):
    station.cast.everyone()
    station.game.tick()
    return station.waiting()


def test_play_outlasts_a_change_of_case_or_punctuation(station):
    station.do(ChangeStat(ANNIE, "Dollars", 7))
    station.do(OpenEnvelope(ANNIE, "Letter"))
    station.do(TakeCard(ANNIE, "Sawbones"))
    station.do(SetUses(ANNIE, "Second Wind", left=0))
    station.do(GiveCondition(ANNIE, "Poisoned"))
    capitals = ((name, name.upper()) for name in ("Dollars", "Letter", "Sawbones", "Poisoned"))
    edit(station, ("Second Wind", "Second-wind"), *capitals)
    station.do(EndCondition(ANNIE, "Poisoned"))
    annie = station[ANNIE]
    assert (annie.stat("DOLLARS").value, annie.opened, annie.conditions) == (17, ("LETTER",), ())
    assert [(card.name, annie.spent_of(card)[0]) for card in annie.cards] == [("Second-wind", 1)]
    assert told(station) == []


def test_a_gm_is_told_once_of_play_that_a_new_name_leaves_out(station):
    station.do(ChangeStat(ANNIE, "Dollars", 7))
    station.do(GiveCard(ANNIE, "Made up", "By a GM."))
    station.do(TakeCard(ANNIE, "Made up"))
    # Both at once, as before there were ledgers, so that nothing tells of the old name.
    for path in (station.folder / "event.toml", station.folder / "roster.csv"):
        path.write_text(path.read_text("utf-8").replace("Dollars", "Gold"), "utf-8")
    (station.folder / "identities.json").unlink()
    station.journal.database.run("DELETE FROM notes")
    station.restart()
    (notice,) = told(station)
    assert '"Dollars" no longer counts' in notice
    station.do(Done((station.journal.needs()[0][0],)))
    station.restart()
    assert told(station) == []
    edit(station, ("[stats.Gold]", '[stats.Gold]\nwas = "Dollars"'))
    assert station[ANNIE].stat("Gold").value == 17


def test_a_walk_in_keeps_money_that_the_event_gained_after_they_came(station):
    station.do(WalkIn("Cora"))
    edit(station, ("[signs.Well]", "[stats.Gold]\n[signs.Well]"))
    cora = station.cast.everyone()[-1].id
    station.do(ChangeStat(cora, "Gold", 3))
    assert station[cora].stat("Gold").value == 3


ANN, BOB, CY, DI = "101", "102", "103", "104"
ROSTER = """Name,Badge,Chips,Cards,Items,Conditions,Was
Ann,101,5,Bribe,Ring,,
Bob,102,4,Pension,,,
Cy,103,3,,,,
Di,104,2,,,,
"""
THINGS = """
event_rules = [{ when = "every", about = 30, do = "add", what = "Sanity", amount = -1 }]
[stats.Sanity]
default = 10
[stats.Gold]
default = 20
transferable = true
[cards.Bribe]
text = "Grease a palm."
uses = 1
[cards.Pension]
rules = [{ when = "every", about = 10, do = "add", what = "Gold", amount = 10 }]
[cards.Tithe]
given_to = ["Cy"]
rules = [{ when = "minute", about = 200, do = "add", what = "Gold", amount = 7, to = "Di" }]
[conditions.Plague]
minutes = 60
rules = [{ when = "ended", do = "kill" }]
[conditions.Cold]
[items.Ring]
[items.Locket]
rules = [{ when = "every", about = 30, do = "wound" }]
[signs.Well]
text = "Cold and deep."
"""
REPLACED_CARD = (("Bribe", "Charm"), ("Grease a palm", "Smile"))
ADDITIONS = (("Cy,103,3,,,", "Cy,103,3,,Locket,"), ("Di,104,2,,,,", "Di,104,2,,,Plague,\nEve,105"))


def rewrite(folder, *pairs):
    for path in (folder / "event.toml", folder / "roster.csv"):
        for old, new in pairs:
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return folder


def play_until(station, minutes):
    station.do(SetClock(False, minutes))
    deadlines = Deadlines(station.game)
    while deadlines.has_chores:
        deadlines.do_a_chore()


@pytest.fixture
def laptop(tmp_path):
    return load_event(write_event(tmp_path / "laptop", ROSTER, THINGS)).folder


@pytest.fixture
def saloon(tmp_path, laptop):
    """At minute 181. Ann has spent her Bribe and 15 Gold, and given Bob her Ring."""
    with closing(BareStation(shutil.copytree(laptop, tmp_path / "saloon"))) as station:
        station.do(SetUses(ANN, "Bribe", left=0))
        station.do(ChangeStat(ANN, "Gold", 5, Way.SET))
        station.do(MoveItem(ANN, station[ANN].items[0].id, BOB))
        play_until(station, 181)
        yield station


@pytest.fixture
def jail(tmp_path, laptop, saloon):
    with closing(BareStation(shutil.copytree(laptop, tmp_path / "jail"), "Jail")) as station:
        station.hears(saloon)
        yield station


def pack_of(laptop):
    assert standoff("pack", laptop, "-o", laptop.parent / "a.pack").status == 0
    return laptop.parent / "a.pack"


def load(laptop, station):
    ran = standoff("load", pack_of(laptop), station.folder)
    station.restart()
    return ran


def test_what_an_edit_adds_begins_then(saloon):
    edit(saloon, *ADDITIONS)
    for minutes, expected in ((181, (False, 0, 10)), (240, (False, 2, 8)), (241, (True, 2, 8))):
        play_until(saloon, minutes)
        assert (saloon[DI].dead, saloon[CY].wounds, saloon["105"].own_number("Sanity")) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("event_rules = [", 'event_rules = [{ when = "every", about = 20, do = "wound" }, '),
        ("uses = 1", 'rules = [{ when = "every", about = 20, do = "wound" }]'),
        (
            "[conditions.Cold]",
            '[conditions.Cold]\nminutes = 19\nrules = [{when="ended", do="wound"}]',
        ),
    ],
)
def test_a_new_rule_for_what_is_held_already_begins_then(saloon, old, new):
    play_until(saloon, 100)
    saloon.do(GiveCondition(ANN, "Cold"))
    play_until(saloon, 181)
    edit(saloon, (old, new))
    for minutes, wounds in ((199, 0), (200, 1)):
        play_until(saloon, minutes)
        assert saloon[ANN].wounds == wounds


def test_a_row_gains_what_earlier_play_took_away(saloon):
    saloon.do(GiveCondition(DI, "Plague"))
    saloon.do(EndCondition(DI, "Plague"))
    play_until(saloon, 190)
    edit(saloon, *ADDITIONS)
    assert [(each.name, each.ends_at // 60) for each in saloon[DI].conditions] == [("Plague", 250)]


def test_a_condition_that_is_taken_off_and_put_back_begins_afresh(saloon):
    for minutes, pairs in (
        (181, ADDITIONS),
        (200, [(",Plague,", ",,")]),
        (300, [("2,,,", "2,,,Plague")]),
    ):
        play_until(saloon, minutes)
        edit(saloon, *pairs)
    assert saloon[DI].conditions[0].ends_at == 360 * 60


@pytest.mark.parametrize("is_in_touch", [True, False])
def test_an_edit_counts_once_however_many_stations_start_on_it(laptop, saloon, jail, is_in_touch):
    load(rewrite(laptop, *ADDITIONS, ("Bribe", "Bribery"), ("Ann,101", "Ann,109")), saloon)
    if is_in_touch:
        jail.hears(saloon)
    for station in (saloon, jail):
        play_until(station, 190)
    load(laptop, jail)
    saloon.restart()
    play_until(saloon, 190)
    saloon.hears(jail)
    jail.hears(saloon)
    assert [each.at // 60 for each in edits_in(jail.journal)] == [181] + [190] * (not is_in_touch)
    assert jail[DI].conditions[0].ends_at == 241 * 60
    assert jail.cast.everyone() == saloon.cast.everyone()
    assert jail.event.fingerprint == saloon.event.fingerprint


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("is_stopped_to_merge", [True, False])
def test_a_station_that_was_off_backdates_no_edit(
    laptop, saloon, jail, is_first, is_stopped_to_merge
):
    saloon.do(GiveCondition(DI, "Plague"))
    saloon.do(EndCondition(DI, "Plague"))
    if is_first:
        jail.hears(saloon)
    play_until(saloon, 400)
    rewrite(laptop, *ADDITIONS)
    load(laptop, jail)
    if not is_first:
        load(laptop, saloon)
        saloon.hears(jail)
        play_until(saloon, 400)
    if is_stopped_to_merge:
        deliver(jail.journal, bodies_of(saloon.journal))
        jail.restart()
    jail.hears(saloon)
    play_until(jail, 401)
    saloon.hears(jail)
    if is_first:
        load(laptop, saloon)
    for station in (saloon, jail):
        play_until(station, 419)
        assert (station[DI].dead, station[CY].wounds) == (False, 0)
        assert station[DI].conditions[0].ends_at == 460 * 60


def test_an_edit_that_a_new_station_brings_begins_then(tmp_path, laptop, saloon):
    load(rewrite(laptop, ("Di,104", "Flo,106,,,,Plague\nDi,104")), saloon)
    play_until(saloon, 200)
    standoff("load", pack_of(rewrite(laptop, *ADDITIONS)), tmp_path / "mine")
    with closing(BareStation(tmp_path / "mine", "Mine")) as mine:
        mine.hears(saloon)
        Deadlines(mine.game).see_to(())
        play_until(mine, 215)
        assert (mine[CY].wounds, mine["105"].own_number("Sanity")) == (1, 9)
        assert mine[BOB].own_number("Gold") == 230
        play_until(saloon, 215)
        saloon.hears(mine)
        load(laptop, saloon)
        mine.hears(saloon)
        assert [mine[who].conditions[0].ends_at // 60 for who in (DI, "106")] == [260, 241]
        assert mine.cast.everyone() == saloon.cast.everyone()


@pytest.mark.parametrize("hearer", ["behind", "ahead"])
def test_a_merge_judges_no_timer_by_other_files_than_those_of_its_time(
    laptop, saloon, jail, hearer
):
    jail.do(Wounds(DI, 1))
    jail.do(Wounds(BOB, 1))
    if hearer == "behind":
        load(rewrite(laptop, *ADDITIONS), saloon)
        play_until(saloon, 241)
        jail.hears(saloon)
        assert jail[DI].dead
    else:
        play_until(saloon, 200)
        load(rewrite(laptop, ("amount = 10", "amount = 1")), saloon)
        saloon.hears(jail)
        assert saloon[BOB].own_number("Gold") == 220


def test_no_station_plays_on_an_edit_that_it_cannot_store(saloon, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "remember", fail)
        edit(saloon, ("[items.Ring]", "[items.Ring] # Only a comment."))
        with pytest.raises(UserError, match="disk is full, so the edit cannot be stored"):
            edit(saloon, *ADDITIONS)
    saloon.restart()
    assert saloon[DI].conditions[0].ends_at == 241 * 60


def test_a_column_that_was_always_headed_was_changes_nobody(saloon):
    edit(saloon, ("Ring,,", "Ring,,1985"), ("Pension,,,", "Pension,,," + "A sheriff. " * 30))
    assert (saloon[ANN].own_number("Gold"), saloon[BOB].name) == (5, "Bob")


def test_a_station_on_the_old_files_plays_on_with_the_same_things(laptop, saloon, jail):
    load(rewrite(laptop, ("Gold", "Coins")), saloon)
    saloon.do(ChangeStat(ANN, "Coins", 1))
    jail.do(ChangeStat(ANN, "Gold", 2))
    saloon.hears(jail)
    jail.hears(saloon)
    assert saloon[ANN].own_number("Coins") == jail[ANN].own_number("Gold") == 8


def test_play_follows_a_thing_that_is_renamed(saloon):
    code = saloon.event.sign_code(saloon.event.rulebook.signs[0])
    names = ("Bribe", "Bribery"), ("Gold", "Coins"), ("Pension", "Annuity"), ("Well", "Spring")
    edit(saloon, *names, ("Ring", "Band"), ("Cold and deep", "It bubbles"))
    play_until(saloon, 182)
    ann, bob = saloon[ANN], saloon[BOB]
    assert (ann.spent_of(ann.cards[0])[0], ann.own_number("Coins"), ann.items) == (1, 5, ())
    assert (bob.own_number("Coins"), [each.name for each in bob.items]) == (200, ["Band"])
    assert Printed(saloon.journal, saloon.cast).sign(code).name == "Spring"
    assert told(saloon) == []


def test_an_old_name_can_go_to_a_new_thing(saloon):
    edit(saloon, ("Gold", "Coins"), ("[stats.Coins]", '[stats.Gold]\n[stats.Coins]\nwas = "Gold"'))
    saloon.do(ChangeStat(ANN, "Gold", 2))
    saloon.restart()
    assert [saloon[ANN].own_number(each) for each in ("Coins", "Gold")] == [5, 2]


def test_the_roster_and_the_rules_may_keep_an_old_name(saloon):
    edit(saloon, ("Cy,", "Cy Young,"), ("Di,", "Diana,"), ("cards.Bribe", "cards.Bribery"))
    play_until(saloon, 200)
    assert [each.name for each in (*saloon[CY].cards, *saloon[ANN].cards)] == ["Tithe", "Bribery"]
    assert (saloon[DI].name, saloon[DI].own_number("Gold")) == ("Diana", 27)
    warnings = json.loads(standoff("check", saloon.folder, "--json").out)["details"]
    assert {each["code"] for each in warnings} == {"never_in_play"}


def test_check_says_what_an_edit_will_do_until_a_station_starts_on_it(saloon):
    saloon.do(GiveItem(CY, "Locket"))
    rule = 'event_rules = [{ when = "minute", about = 60, do = "heal" }, '
    rewrite(saloon.folder, *ADDITIONS, ("Bribe", "Bribery"), ("event_rules = [", rule))
    for _ in range(2):
        said = standoff("check", saloon.folder)
        assert said.status == 0
        for words in (
            '"Bribery" is taken to be "Bribe" renamed',
            '"Plague" begins now, at 3:01 on the game clock, for "Di".',
            'The game begins now, at 3:01 on the game clock, for "Eve".',
            "minute 60, which has passed",
            '"Cy" came by "Locket" in play',
        ):
            assert said.err.count(words) == 1, words
    saloon.restart()
    said = standoff("check", saloon.folder).err
    assert "3:01" not in said and 'At the last edit: "Bribery" is taken to be' in said


def test_load_says_what_a_new_number_or_a_shorter_time_comes_to(laptop, saloon):
    saloon.do(GiveCondition(CY, "Plague"))
    play_until(saloon, 200)
    rewrite(
        laptop,
        ("minutes = 60", "minutes = 10"),
        (",Was", ",Was,Gold"),
        ("Pension,,,", "Pension,,,,7"),
    )
    said = load(laptop, saloon).err
    assert '"Plague" is over at once, for "Cy".' in said
    assert (
        '"Bob" now starts with 7 Gold. What was played counts on top of that, and leaves 207.'
        in said
    )


@pytest.mark.parametrize(("was", "spent"), [("Bribe", 1), ("new", 0)])
def test_a_doubtful_rename_changes_nothing_until_it_is_settled(laptop, saloon, was, spent):
    pack, before = pack_of(rewrite(laptop, *REPLACED_CARD)), contents(saloon.folder)
    refused = standoff("load", pack, saloon.folder)
    assert refused.status == 2 and 'write was = "Bribe" under [cards."Charm"]' in refused.err
    offer = offers.examine(pack.read_bytes(), "a.pack", saloon.folder)
    assert not offer.terms.yes and 'was = "Bribe"' in offer.effects[0]
    assert contents(saloon.folder).keys() == before.keys()
    assert (saloon.folder / "identities.json").read_bytes() == before["identities.json"]
    assert (
        load(rewrite(laptop, ("[cards.Charm]", f'[cards.Charm]\nwas = "{was}"')), saloon).status
        == 0
    )
    assert saloon[ANN].spent_of(saloon[ANN].cards[0])[0] == spent


def test_no_station_starts_on_a_doubtful_rename_made_in_two_saves(saloon):
    rewrite(saloon.folder, ('[cards.Bribe]\ntext = "Grease a palm."\nuses = 1', "#"), ("Bribe", ""))
    assert "was in play" in standoff("check", saloon.folder).err
    rewrite(saloon.folder, ("#", "[cards.Charm]"))
    report = json.loads(standoff("check", saloon.folder, "--json").out)
    assert [each["code"] for each in report["details"] if each["severity"] == "problem"] == [
        "unsettled"
    ]
    with pytest.raises(UserError, match='"Charm" may be "Bribe" renamed'):
        saloon.restart()


def test_a_thing_that_nobody_used_is_replaced_without_a_question(laptop, saloon):
    assert (
        load(rewrite(laptop, ("[conditions.Cold]", "[conditions.Hot]\nrounds = 1")), saloon).status
        == 0
    )


@pytest.mark.parametrize(("was", "gold"), [("Ann", 5), ("101", 5), ("new", 20)])
def test_a_stranger_under_an_old_number_is_asked_about(laptop, saloon, was, gold):
    rewrite(laptop, ("Ann,101,5,Bribe,Ring,,", "Zed,101,1,,,Cold,"))
    assert "in a column headed Was" in load(laptop, saloon).err and saloon[ANN].name == "Ann"
    assert load(rewrite(laptop, ("Cold,", f"Cold,{was}")), saloon).status == 0
    zed = saloon.cast.with_number("101")
    assert (zed.name, zed.own_number("Gold"), zed.id == ANN) == ("Zed", gold, was != "new")


def test_an_item_that_is_said_to_be_new_leaves_the_old_one_where_it_is(laptop, saloon):
    rewrite(laptop, ("Bribe,Ring", "Bribe,Hat"))
    assert '"Hat" is taken to be "Ring" renamed' in standoff("check", laptop).err
    load(rewrite(laptop, ("[items.Ring]", '[items.Ring]\n[items.Hat]\nwas = "new"')), saloon)
    assert [[item.name for item in saloon[who].items] for who in (ANN, BOB)] == [["Hat"], ["Ring"]]


def test_an_item_that_is_renamed_in_two_saves_is_not_doubled(laptop, saloon):
    load_event(rewrite(laptop, ("[items.Ring]", "#"), ("Bribe,Ring", "Bribe,")))
    rewrite(laptop, ("#", '[items.Band]\ntext = "Gold."'), ("Bribe,", "Bribe,Band"))
    assert 'was = "Ring"' in load(laptop, saloon).err
    load(rewrite(laptop, ("[items.Band]", '[items.Band]\nwas = "Ring"')), saloon)
    assert [[item.name for item in saloon[who].items] for who in (ANN, BOB)] == [[], ["Band"]]


def test_a_row_cannot_take_a_walk_ins_number_unasked(saloon):
    saloon.do(WalkIn("Cora"))
    cora = saloon.cast.everyone()[-1]
    saloon.do(Wounds(cora.id, 2))
    with pytest.raises(UserError, match='so has the walk-in "Cora"'):
        edit(saloon, ("Di,104", f"Di,{cora.badge}"))
    edit(saloon, (f"{cora.badge},2,,,,", f"{cora.badge},2,,,,{cora.badge}"))
    saloon.restart()
    assert [(each.name, each.wounds) for each in saloon.cast.everyone()[3:]] == [("Di", 2)]


def test_an_edit_from_before_there_were_identities_is_followed(laptop, saloon):
    saloon.journal.database.run("DELETE FROM notes WHERE key LIKE '%of the files'")
    for folder in (laptop, saloon.folder):
        (folder / "identities.json").unlink()
    swap = ("Ann,101", "Ann,102"), ("Bob,102", "Bob,101")
    rewrite(laptop, *ADDITIONS, *swap, ("Gold", "Coins"), ("Ring", "Band"))
    for minutes in (182, 183):
        assert load(laptop, saloon).status == 0
        play_until(saloon, minutes)
        ann = saloon[ANN]
        assert (ann.name, ann.badge, ann.own_number("Coins"), ann.items) == ("Ann", "0102", 5, ())
        assert (len(saloon[BOB].items), saloon[DI].dead) == (1, False)


def test_a_renamed_contest_keeps_its_identity_and_the_rules_that_name_it(tmp_path):
    things = (
        '[contests.Brawl]\nattack = "Grit"\n[stats.Grit]\n'
        '[cards.Bribe]\nrules = [{ when = "attacked", with = "Brawl", do = "cancel" }]'
    )
    folder = load_event(write_event(tmp_path / "laptop", "Name\nAnn", things)).folder
    event = load_event(rewrite(folder, (".Brawl", ".Scuffle"), ("Grit", "Might")))
    assert find("Bribe", event.rulebook.cards).rules[0].only_with == ("Scuffle",)
    stored = event.to_ids((*event.rulebook.defined(Contest), Plan(ANN, "Scuffle")))
    assert stored == (Contest("Brawl", attack=(Term("Grit"),)), Plan(ANN, "Brawl"))
