"""The game clock, and what hangs on it."""

import pytest

from firmware_host.game.needs import open_needs
from firmware_host.journal.format import encode_record
from firmware_host.journal.records import Entry
from firmware_host.table.reports import Network, Peer
from rules.facts import Need

ROSTER = """Name,Badge,Chips,Cards,Envelopes,Sanity
Ada,1,3,Drain,Dusk,
Bart,2,3,Fading,,5
"""
THINGS = """
[stats.Sanity]
[cards.Drain]
cooldown_minutes = 10
rules = [{ when = "used", do = "give", what = "Weak", to = "other" }]
[cards.Fading]
rules = [{ when = "every", about = 30, do = "add", what = "Sanity", amount = -1 }]
[conditions.Weak]
minutes = 5
rules = [{ when = "ended", do = "wound", amount = 1 }]
[envelopes.Dusk]
text = "The sun goes down."
condition = "Open after the first hour."
rules = [{ when = "minute", about = 60, do = "open" }]
"""


@pytest.fixture
def table(new_table):
    return new_table(roster=ROSTER, things=THINGS)


def conditions(table, name):
    return [each.name for each in table.character(name).conditions]


def drain_bart(table):
    ada, _ = table.scan("Ada"), table.scan("Bart")
    ada.choose("Use a card", "Drain", "Bart").read()
    return ada


def test_the_clock_waits_for_a_gm_and_the_screens_say_so(table):
    table.wait(100, step=50)
    assert table.station.game.clock.now == 0 and table.showed("GM: start the clock")
    table.set_clock()
    table.wait(100, step=50)
    assert table.station.game.clock.now == 100 and "clock" not in table.text(1)


def test_a_plain_event_never_mentions_the_clock(new_table):
    assert "clock" not in new_table(roster="Name,Chips\nAda,3").text(1)


def test_a_power_cut_costs_the_clock_seconds_and_the_time_off_is_not_play(table):
    table.set_clock(20)
    table.wait(127)
    table.close()
    table.clock.advance(3600)
    table._start()
    assert 20 * 60 + 117 <= table.station.game.clock.now <= 20 * 60 + 128


def test_a_condition_runs_out_by_minutes_of_play_with_its_holder_away(table):
    table.set_clock()
    drain_bart(table)
    table.wait(200, step=20)
    table.set_clock(table.station.game.clock.now / 60, running=False)
    table.wait(600, step=100)
    assert conditions(table, "Bart") == ["Weak"]
    table.set_clock(table.station.game.clock.now / 60)
    table.wait(120, step=20)
    assert conditions(table, "Bart") == [] and table.character("Bart").wounds == 1
    assert "Weak" in table.scan("Bart").read()


def test_a_cooldown_refuses_and_then_ends(table):
    table.set_clock()
    ada = drain_bart(table)
    assert "10 minutes" in ada.choose("Use a card", "Drain").read()
    table.set_clock(11)
    assert "Bart" in ada.choose("Drain").options


def test_an_envelope_opens_at_its_hour_and_is_read_at_the_next_visit_once(table):
    table.set_clock(59)
    assert table.scan("Ada").choose("Envelopes", "Sealed").sees("Open after the first hour.")
    table.wait(120, step=20)
    table.restart()
    assert "The sun goes down." in table.scan("Ada").read()
    assert not any(table.showed("sun goes", place) for place in (0, 2, 3, 4))
    table.restart()
    assert "Start a fight" in table.scan("Ada").options


def test_setting_the_clock_back_and_forth_repeats_nothing(table):
    for minutes in (95, 10, 100):
        table.set_clock(minutes)
        table.wait(10)
    assert table.character("Bart").number("Sanity") == 2


def test_undoing_a_setting_is_as_if_it_had_never_been_made(table):
    table.set_clock()
    table.wait(60, step=20)
    game = table.station.game
    paused = table.ask(lambda _: game.journal.append(Entry((game.clock.set_to(60, False),))))
    table.wait(60, step=20)
    table.ask(lambda _: game.commit(Entry(undoes=(paused.id,))))
    assert game.clock.now == 120


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        ('{ when = "ended", do = "wake" }', "up"),
        ('{ when = "ended", if = { state = "down" }, do = "kill" }', "dead"),
    ],
)
def test_an_events_own_rule_for_the_downed(new_table, rules, after):
    table = new_table(
        settings='event_rules = [{ when = "downed", do = "give", what = "Out cold" }]',
        roster="Name,Badge,Chips,Cards,Items\nAda,2,3,Firearms,Six-gun\nBart,1,3,,",
        things=f'[conditions."Out cold"]\nminutes = 5\nrules = [{rules}]',
    )
    table.set_clock()
    ada, bart = table.start_fight("Ada", "Bart")
    bart.choose("Do nothing")
    ada.choose("Shoot", "Bart").bid(1)
    bart.bid(0)
    ada.choose("End the fight")
    table.wait(240, step=20)
    assert table.character("Bart").state == "down"
    table.wait(100, step=20)
    assert table.character("Bart").state == after
    waiting = [need.need for _, need in open_needs(table.station.journal, table.station.cast)]
    assert waiting == ([Need.DEAD] if after == "dead" else [])


def share(source, target):
    journal = source.station.journal
    records = journal.select("FROM records")
    pairs = [(each, encode_record(each, source.event)) for each in records]
    target.ask(lambda station: station.journal.take_in(pairs))


def test_what_falls_due_at_two_stations_out_of_touch_counts_once(table, new_table):
    other = new_table(roster=ROSTER, things=THINGS)
    table.set_clock()
    drain_bart(table)
    share(table, other)
    for each in (table, other):
        each.wait(1900, step=100)
        each.wait(5)
    share(table, other)
    share(other, table)
    for each in (table, other):
        bart = each.character("Bart")
        assert (bart.wounds, bart.number("Sanity")) == (1, 4)
        assert len({message.id for message in bart.messages}) == len(bart.messages)
        assert each.station.journal.needs() == []


def test_after_a_split_the_latest_setting_stands_and_then_the_furthest_clock(table, new_table):
    other = new_table(roster=ROSTER, things=THINGS)
    table.set_clock(10)
    share(table, other)
    other.wait(400, step=20)
    share(other, table)
    assert table.station.game.clock.now == 600 + 300
    heard = Network(True, (Peer(other.station.report(), 0, present=True, differs=False),))
    table.ask(lambda station: station.set_network(heard))
    assert table.station.game.clock.now == other.station.game.clock.now == 1000
    table.set_clock(5)
    table.ask(lambda station: station.set_network(heard))
    share(table, other)
    assert table.station.game.clock.now == other.station.game.clock.now == 300


def test_a_heartbeat_moves_on_an_edit_that_a_station_took_up_while_behind(table, new_table):
    other = new_table(roster=ROSTER, things=THINGS)
    table.set_clock(0)
    share(table, other)
    other.wait(2400, step=200)
    (table.folder / "roster.csv").write_text(ROSTER + "Cy,3,3,Fading,,5\n")
    table.restart()
    heard = Network(True, (Peer(other.station.report(), 0, present=True, differs=True),))
    table.ask(lambda station: station.set_network(heard))
    for minutes, sanity in ((19, 5), (2, 4)):
        table.wait(60 * minutes, step=60)
        assert table.character("Cy").number("Sanity") == sanity


LONG_WINDED = f"""
[stats.Sanity]
[cards.Drain]
[envelopes.Dusk]
text = "The sun goes down."
[items.Tome]
text = "{"word " * 4000}"
"""


def test_long_results_that_fell_due_together_are_stored_apart(new_table):
    rule = '{ when = "every", about = 1, do = "give", what = "Tome", amount = 3 }'
    table = new_table(roster=ROSTER, things=f"{LONG_WINDED}[cards.Fading]\nrules = [{rule}]")
    table.set_clock(20, running=False)
    table.scan("Bart")
    table.wait(20)
    assert len(table.character("Bart").items) == 60
    assert not table.station.game.storage_fault


def test_a_result_too_large_to_store_goes_to_a_gm_and_holds_nothing_up(new_table):
    rule = '{ when = "minute", about = 1, do = "give", what = "Tome", amount = 60 }'
    later = '{ when = "minute", about = 2, do = "add", what = "Sanity", amount = -1 }'
    table = new_table(
        roster=ROSTER, things=f"{LONG_WINDED}[cards.Fading]\nrules = [{rule}, {later}]"
    )
    table.set_clock(3)
    table.wait(20)
    game, bart = table.station.game, table.character("Bart")
    assert (bart.items, bart.number("Sanity"), game.storage_fault) == ((), 4, "")
    ((_, need),) = open_needs(game.journal, game.cast)
    assert need.need is Need.FAULT and "Bart" in need.text and "Fading" in need.text


def test_a_condition_runs_out_even_if_what_follows_is_too_large_to_store(new_table):
    weak = '[conditions.Weak]\nminutes = 1\nrules = [{ when = "ended", do = "give", what = "Tome"'
    fading = '[cards.Fading]\nrules = [{ when = "minute", about = 1, do = "give", what = "Weak" }]'
    table = new_table(roster=ROSTER, things=f"{LONG_WINDED}{weak}, amount = 60 }}]\n{fading}")
    table.set_clock(3)
    table.wait(20)
    game = table.station.game
    assert conditions(table, "Bart") == [] and len(open_needs(game.journal, game.cast)) == 1


def test_a_station_that_wakes_follows_the_others_clock_only_once_it_has_caught_up(table, new_table):
    other = new_table(roster=ROSTER, things=THINGS)
    table.set_clock()
    share(table, other)
    other.wait(100, step=50)
    peers = (Peer(other.station.report(), 0, present=True, differs=False),)
    table.ask(lambda station: station.set_network(Network(True, peers, is_catching_up=True)))
    assert table.station.game.clock.now == 0
    table.ask(lambda station: station.set_network(Network(True, peers)))
    assert table.station.game.clock.now == 100


@pytest.mark.parametrize("is_timed", [False, True])
def test_an_envelope_for_the_start_waits_for_the_clock_if_there_is_one(new_table, is_timed):
    things = '[envelopes.Brief]\ntext = "Go."\nopens = "start"\n' + THINGS * is_timed
    table = new_table(roster="Name,Chips,Envelopes\nAda,3,Brief", things=things)
    assert ("Open it" in table.scan("Ada").options) is not is_timed
    table.set_clock()
    assert "Open it" in table.player("Ada").options


def test_a_gm_at_a_panel_reads_what_will_fall_due_before_setting_the_clock(table):
    gm = table.scan("GM").choose("Game clock", "Set the clock").press(*"10#0#")
    assert gm.sees("This falls due") and table.station.game.clock.now == 0
    gm.choose("Set it to 10:00")
    assert table.showed("Ada opens Dusk") and table.station.game.clock.now == 36_000
