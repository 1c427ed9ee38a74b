"""One order of time, slips of the clock, and timers at stations that are out of touch."""

from contextlib import ExitStack, closing
from itertools import permutations
from random import Random

import pytest

from firmware_host.game.gm.clock_changes import foretold
from firmware_host.journal.cast import Cast
from firmware_host.journal.fold import Fold
from rules.engine.thing_facts import UsesSpent
from rules.engine.thing_state import cooldown_left
from rules.gm.clock import SetClock
from rules.gm.health import Wounds
from rules.gm.things import EndCondition, GiveCondition, SetUses
from tests.support.journals import standing, standoff
from tests.support.timed_game import stations

ROSTER = """Name,Badge,Chips,Cards,Envelopes
Ann,1,3,Pension;Drain,Dusk
Bob,2,3,,
World,3,3,Research,
"""
ANN, BOB, WORLD = "1", "2", "3"
TOML = """
event_rules = [{ when = "downed", do = "give", what = "Bleeding" }]
[stats.Coins]
[conditions.Bleeding]
minutes = 10
rules = [{ when = "ended", if = { state = "down" }, do = "kill" }]
[conditions.Fever]
rules = [{ when = "every", about = 5, if = { who = "World", lacks = "Cure" }, do = "wound" }]
[conditions.Tithe]
rules = [{ when = "every", about = 10, do = "add", what = "Coins", amount = 1, to = "World" }]
[conditions.Dazed]
minutes = 2
[conditions.Cure]
[cards.Research]
rules = [{ when = "minute", about = 8, do = "give", what = "Cure" }]
[cards.Pension]
states = ["up", "down", "dead"]
rules = [{ when = "every", about = 10, do = "add", what = "Coins", amount = 10 }]
[cards.Drain]
cooldown_minutes = 10
rules = [{ when = "used", do = "give", what = "Dazed", to = "other" }]
[envelopes.Dusk]
text = "The sun goes down."
rules = [{ when = "minute", about = 120, do = "open" }]
"""


@pytest.fixture
def both(tmp_path):
    with ExitStack() as stack:
        made = stations(tmp_path, ROSTER, TOML, "Saloon", "Jail")
        yield [stack.enter_context(closing(each)) for each in made]


@pytest.fixture
def saloon(both):
    return both[0]


@pytest.fixture
def jail(both):
    return both[1]


def merge(first, second):
    for _ in range(2):
        first.hears(second)
        second.hears(first)


def minutes(*stations):
    return [each.game.clock.now // 60 for each in stations]


@pytest.mark.parametrize("present", [[], [BOB]])
def test_a_fever_stops_at_the_minute_that_the_world_finds_its_cure(saloon, present):
    saloon.present = present
    saloon.do(GiveCondition(BOB, "Fever"))
    saloon.set_to(30)
    assert saloon[BOB].wounds == 1


def test_setting_the_clock_first_tells_what_it_would_do(saloon):
    saloon.do(Wounds(BOB, 4))
    stored = saloon.journal.last_sequences()
    assert foretold(saloon.game, 600 * 60) == [
        "This falls due:",
        "0:08 Research, for World",
        "From 0:10 Pension, 60 times in all, for Ann",
        "0:10 Bleeding, for Bob",
        "2:00 Dusk, for Ann",
        "Among what comes of it:",
        "0:10 Bob dies",
        "2:00 Ann opens Dusk",
    ]
    assert foretold(saloon.game, 60) == ["Nothing falls due."]
    assert saloon.journal.last_sequences() == stored
    saloon.set_to(25)
    assert foretold(saloon.game, 15 * 60) == ["This is taken back:", "0:20 Pension, for Ann"]


def test_a_slip_is_undone_with_all_that_fell_due_and_the_clock_has_run_on(saloon):
    saloon.do(SetClock(running=True))
    saloon.wait(21)
    saloon.do(Wounds(BOB, 4))
    before = saloon.sheets()
    slip = saloon.set_to(600)
    assert saloon[BOB].dead and saloon[ANN].opened
    saloon.wait(1)
    undo = saloon.undo(slip)
    assert (saloon.sheets(), minutes(saloon)) == (before, [22])
    assert saloon.waiting() == ["Bob is down"]
    saloon.undo(undo)
    assert saloon[BOB].dead and saloon[ANN].number("Coins") == 600


def test_a_slip_backwards_is_undone_too(saloon):
    saloon.do(GiveCondition(BOB, "Fever"))
    saloon.set_to(60)
    saloon.do(GiveCondition(BOB, "Tithe"))
    before = saloon.sheets()
    slip = saloon.do(SetClock(True, 1))
    assert "takes back 19 things that fell due" in slip.entry.correction
    saloon.wait(15)
    saloon.undo(slip)
    assert saloon.sheets() == before


@pytest.mark.parametrize("by_undo", [False, True])
def test_going_back_leaves_no_rule_asleep_and_nothing_with_hours_left(saloon, by_undo):
    saloon.do(SetClock(True, 60))
    slip = saloon.set_to(600)
    saloon.do(GiveCondition(BOB, "Dazed"))
    saloon.do(GiveCondition(BOB, "Tithe"))
    saloon.do(SetUses(ANN, "Drain", minutes=10))
    saloon.undo(slip) if by_undo else saloon.set_to(60)
    ann = saloon[ANN]
    assert (ann.opened, ann.spent_of(ann.called("Drain")[0])[1]) == ((), 70 * 60)
    saloon.wait(10)
    assert [each.name for each in saloon[BOB].conditions] == ["Tithe"]
    assert (saloon[ANN].number("Coins"), saloon[WORLD].number("Coins")) == (70, 1)


def test_a_slip_that_was_undone_is_taken_back_at_a_station_that_ran_on_under_it(saloon, jail):
    saloon.do(SetClock(True, 60))
    slip = saloon.set_to(600)
    jail.hears(saloon)
    saloon.undo(slip)
    jail.wait(11)
    jail.do(GiveCondition(BOB, "Dazed"))
    merge(saloon, jail)
    for each in (saloon, jail):
        assert (minutes(each), each[ANN].number("Coins")) == ([60], 60)
        assert each[BOB].conditions[0].ends_at == 62 * 60


def bleeding_at_both(saloon, jail):
    saloon.do(SetClock(running=True))
    saloon.do(Wounds(ANN, 4))
    jail.hears(saloon)
    jail.wait(11)
    assert jail[ANN].dead


@pytest.mark.parametrize("cure", [EndCondition(ANN, "Bleeding"), Wounds(ANN, less=True)])
@pytest.mark.parametrize("hears_first", [0, 1])
@pytest.mark.parametrize("runs_on", [0, 8])
def test_someone_who_was_cured_in_time_lives(both, saloon, jail, cure, hears_first, runs_on):
    bleeding_at_both(saloon, jail)
    saloon.wait(5)
    saloon.do(cure)
    saloon.wait(runs_on)
    both[hears_first].hears(both[1 - hears_first])
    assert not both[hears_first][ANN].dead
    merge(saloon, jail)
    for each in both:
        assert (each[ANN].dead, each[ANN].conditions, each[ANN].number("Coins")) == (False, (), 10)
        assert "Ann is dead" not in each.waiting()
        assert any("did not die by Bleeding at 0:10 after all" in text for text in each.waiting())


def test_a_cure_that_came_too_late_saves_nobody(saloon, jail):
    saloon.do(SetClock(running=True))
    jail.hears(saloon)
    jail.do(Wounds(ANN, 4))
    jail.wait(11)
    saloon.wait(12)
    saloon.do(GiveCondition(ANN, "Dazed"))
    saloon.do(Wounds(BOB))
    merge(saloon, jail)
    assert saloon[ANN].dead and jail[ANN].dead


def test_a_cause_that_was_undone_or_lay_with_the_world_has_ended_too(saloon, jail):
    saloon.do(SetClock(running=True))
    saloon.do(GiveCondition(BOB, "Fever"))
    tithe = saloon.do(GiveCondition(ANN, "Tithe"))
    jail.hears(saloon)
    jail.wait(31)
    saloon.wait(1)
    saloon.undo(tithe)
    saloon.do(GiveCondition(WORLD, "Cure"))
    merge(jail, saloon)
    for each in (saloon, jail):
        assert (each[BOB].wounds, each[WORLD].number("Coins")) == (0, 0)


def test_a_merge_by_stick_takes_it_back_with_no_station_running(saloon, jail):
    bleeding_at_both(saloon, jail)
    saloon.do(EndCondition(ANN, "Bleeding"))
    saloon.close()
    assert not standoff("merge", saloon.folder, jail.folder)
    assert not standing(saloon.folder, ANN).dead
    saloon.start()


@pytest.mark.parametrize("ran", [4, 180])
@pytest.mark.parametrize("then", [None, SetClock(running=False), SetClock(minutes=2)])
def test_a_clock_that_was_started_apart_does_not_displace_one_that_ran_further(
    saloon, jail, ran, then
):
    saloon.do(SetClock(running=True))
    saloon.wait(ran)
    for _ in range(25):
        jail.do(Wounds(BOB, less=bool(jail[BOB].wounds)))  # Its records come last.
    jail.do(SetClock(running=True))
    if then:
        jail.do(then)
    merge(saloon, jail)
    assert minutes(saloon, jail) == [ran, ran] and jail.game.clock.is_running
    jail.do(SetClock(running=False))
    merge(saloon, jail)
    assert minutes(saloon, jail) == [ran, ran] and not saloon.game.clock.is_running


def test_a_clock_that_was_set_back_stays_back_though_another_station_paused_it(saloon, jail):
    saloon.do(SetClock(True, 600))
    jail.hears(saloon)
    saloon.set_to(60)
    for running in (False, True):
        jail.do(SetClock(running))
    merge(saloon, jail)
    assert minutes(saloon, jail) == [60, 60]


@pytest.mark.parametrize("hears_first", [0, 1])
def test_what_one_side_took_back_falls_due_again_under_the_other_sides_clock(both, hears_first):
    saloon, jail = both
    saloon.do(GiveCondition(BOB, "Tithe"))
    saloon.set_to(50)
    jail.hears(saloon)
    saloon.set_to(45)
    for minute in (55, 72, 68):
        jail.set_to(minute)
    jail.set_to(70)
    hearer, other = both[hears_first], both[1 - hears_first]
    for one, another in ((hearer, other), (other, hearer), (hearer, other)):
        one.hears(another)
        assert (minutes(one), one[ANN].number("Coins"), one[WORLD].number("Coins")) == ([70], 70, 7)


@pytest.mark.parametrize("seed", [0, 13, 15, 16, 28, 43])
def test_each_period_is_paid_once_however_the_clocks_were_moved_apart(tmp_path, seed):
    chance = Random(seed)
    with ExitStack() as stack:
        made = stations(tmp_path, ROSTER, TOML, "Saloon", "Jail", "Mine")
        every = [stack.enter_context(closing(each)) for each in made]
        for _ in range(20):
            one, other = chance.sample(every, 2)
            minute = max(0, minutes(one)[0] + chance.randint(-15, 25))
            setting = one.do(SetClock(chance.random() < 0.5, minute))
            one.wait(chance.choice([0, 0, 7]))
            if chance.random() < 0.3:
                other.hears(one)
            if chance.random() < 0.2:
                one.undo(setting)
        for one, other in [*permutations(every, 2)] * 4:
            one.hears(other)
        now = max(minutes(*every))
        assert [each[ANN].number("Coins") for each in every] == [now // 10 * 10] * 3


def test_a_restart_does_not_lengthen_a_cooldown(saloon):
    saloon.do(SetClock(running=True))
    saloon.time.advance(7)
    saloon.game.store([UsesSpent(ANN, "Drain", uses=0, ready_at=607)])
    saloon.restart()
    ann = saloon[ANN]
    assert cooldown_left(ann, ann.called("Drain")[0], saloon.game.clock.now) == 10


def test_no_timer_runs_while_other_stations_records_are_on_their_way(saloon):
    saloon.do(SetClock(running=True))
    saloon.game.is_catching_up = True
    saloon.wait(11)
    assert saloon[ANN].number("Coins") == 0
    saloon.game.is_catching_up = False
    saloon.settle()
    assert saloon[ANN].number("Coins") == 10


def test_each_period_folds_as_few_facts_as_the_one_before(saloon, monkeypatch):
    for who in (ANN, BOB):
        saloon.do(GiveCondition(who, "Tithe"))
    saloon.do(SetClock(True, 10))
    folded, after = [], Fold.after
    monkeypatch.setattr(Fold, "after", lambda *given: folded.append(1) or after(*given))
    counts = set()
    for _ in range(4):
        folded.clear()
        saloon.wait(10)
        counts.add(len(folded))
    assert len(counts) == 1
    assert saloon.cast.everyone() == Cast(saloon.event, saloon.journal).everyone()


def test_what_an_edit_added_during_a_slip_begins_when_the_clock_is_set_back(saloon):
    saloon.set_to(600)
    roster = saloon.folder / "roster.csv"
    roster.write_text(ROSTER.replace("Bob,2,3,,", "Bob,2,3,Pension,"))
    saloon.restart()
    saloon.set_to(60)
    saloon.set_to(80)
    assert saloon[BOB].number("Coins") == 20
