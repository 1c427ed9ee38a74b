"""On random casts and cards, the way that time passed leaves no trace."""

import os
from contextlib import ExitStack, closing, suppress
from itertools import permutations
from random import Random

import pytest

from firmware_host.journal.cast import Cast
from firmware_host.journal.dues import due_after
from rules.engine.clock import times_due
from rules.gm.cards import TakeCard
from rules.gm.health import Wounds
from rules.gm.items import DestroyItem
from rules.gm.things import EndCondition
from rules.scene import Refused
from tests.support.timed_game import NAMES, random_timed_event, stations

END = 12


@pytest.fixture
def random_stations(tmp_path, monkeypatch):
    with ExitStack() as stack:

        def make(seed, *names):
            # Stations' ids break ties between their records.
            monkeypatch.setattr(os, "urandom", Random(seed).randbytes)
            made = stations(tmp_path, *random_timed_event(seed), *names)
            return [stack.enter_context(closing(each)) for each in made]

        yield make


@pytest.mark.parametrize("seed", range(6))
def test_any_way_of_moving_the_clock_to_a_minute_gives_the_same_game(random_stations, seed):
    chance = Random(seed)
    steady, jumping, wandering = random_stations(seed, "Steady", "Jumping", "Wandering")
    for minute in range(END + 1):
        steady.set_to(minute)
    jumping.present = [jumping.id_of(name) for name in chance.sample(NAMES, 2)]
    jumping.set_to(END)
    for _ in range(4):
        before = wandering.sheets()
        setting = wandering.set_to(chance.randint(0, END + 5))
        if chance.random() < 0.4:
            wandering.undo(setting)
            assert wandering.sheets() == before
        if chance.random() < 0.3:
            wandering.restart()
    wandering.set_to(END)
    assert steady.sheets() == jumping.sheets() == wandering.sheets()
    assert steady.cast.everyone() == Cast(steady.event, steady.journal).everyone()


# The last three have several things due at one second, stored in another order at each station.
@pytest.mark.parametrize("seed", [*range(9), 40, 86, 165])
def test_after_a_split_nobody_has_suffered_a_timer_whose_cause_had_ended(random_stations, seed):
    """Only the saloon is played at, so it knows all, and the jail has nothing to add."""
    chance = Random(seed)
    saloon, jail = random_stations(seed, "Saloon", "Jail")
    saloon.set_to(1)
    jail.hears(saloon)
    jail.set_to(chance.randint(END // 2, END))
    for minute in range(2, END + 1):
        saloon.set_to(minute)
        _end_a_cause(saloon, chance)
    truth = _lasting(saloon)
    first, second = chance.sample([saloon, jail], 2)
    for _ in range(2):
        first.hears(second)
        second.hears(first)
    assert _lasting(jail) == _lasting(saloon) == truth
    assert jail.journal.last_sequences() == saloon.journal.last_sequences()


@pytest.mark.parametrize("seed", range(3))
def test_stations_that_were_all_played_at_come_to_rest_on_one_game(random_stations, seed):
    chance = Random(seed)
    every = random_stations(seed, "Saloon", "Jail", "Mine")
    for _ in range(3 * END):
        one, other = chance.sample(every, 2)
        one.set_to(max(0, one.game.clock.now // 60 + chance.choice([1, 1, 2, 3, -2])))
        if chance.random() < 0.3:
            _end_a_cause(one, chance)
        if chance.random() < 0.2:
            one.hears(other)
    for one, other in [*permutations(every, 2)] * 4:
        one.hears(other)
    first, *others = every
    for each in others:
        assert each.journal.last_sequences() == first.journal.last_sequences()
        assert (each.game.clock.now, each.sheets()) == (first.game.clock.now, first.sheets())
        assert not any(due_after(each.journal, each.game.clock.now))


@pytest.mark.parametrize(
    "seed",
    [
        *(0, 8, 35, 48),
        pytest.param(59, id="redone after a later one"),
        pytest.param(468, id="redone amid its second"),
        pytest.param(298, id="redone with an item moved"),
        pytest.param(465, id="a heal and a wound stored out of turn"),
        pytest.param(282, id="uses given back before they were spent"),
        pytest.param(341, id="a cooldown stored before a setting that lost"),
        pytest.param(904, id="a card given before a setting that lost"),
    ],
)
def test_clocks_that_were_moved_apart_give_the_game_of_a_steady_one(random_stations, seed):
    chance = Random(seed)
    steady, *every = random_stations(seed, "Steady", "Saloon", "Jail", "Mine")
    every[0].set_to(0)
    for each in every[1:]:
        each.hears(every[0])
    for _ in range(END):
        one, other = chance.sample(every, 2)
        one.set_to(max(0, one.game.clock.now // 60 + chance.randint(-3, 5)))
        if chance.random() < 0.3:
            other.hears(one)
    for one, other in [*permutations(every, 2)] * 4:
        one.hears(other)
    steady.set_to(every[0].game.clock.now // 60)
    assert [_lasting(each) for each in every] == [_lasting(steady)] * 3


def _end_a_cause(station, chance):
    """Takes away something that is timed, or changes what its rules may ask about."""
    someone = station.named(chance.choice(NAMES))
    who, timed = someone.id, times_due(someone, 3600)
    cures = [EndCondition(who, each.name) for each in someone.conditions if each.name in timed]
    cures += [TakeCard(who, each.name) for each in someone.cards if each.name in timed]
    cures += [DestroyItem(who, each.id) for each in someone.items if each.name in timed]
    with suppress(Refused):
        station.do(chance.choice(cures or [Wounds(who, less=bool(someone.wounds))]))


def _lasting(station):
    """Apart from the order of things, and the totals that messages mention."""
    return [
        (
            *(each.state, each.wounds, each.extra_limit, each.chips, each.stats, set(each.opened)),
            sorted((thing.name, each.spent_of(thing)) for thing in each.things),
            len(each.messages),
        )
        for each in station.cast.everyone()
    ]
