from dataclasses import replace
from random import Random

import pytest

from firmware_host.table.views import Mode
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats
from tests.support.crowd import Crowd
from tests.support.random_cards import random_cards
from tests.support.seeds import seeds

BUILDS = [expander_seats(4), TWO_SEATS, FOUR_BUTTON_SEATS, expander_seats(3, "3x4")]


def scenes_agree_with_the_journal(table):
    station = table.station
    playing = [each for s in station.game.sessions.values() for each in s.characters.values()]
    assert len({each.id for each in playing}) == len(playing)
    # Only a scene knows who was merely named.
    playing = [replace(each, is_afar=False) for each in playing]
    assert playing == [station.cast.get(each.id) for each in playing]


def stir(table, crowd, steps):
    for step in range(steps):
        crowd.step()
        scenes_agree_with_the_journal(table)
        if step % 150 == 149:
            before = {key: each.scene for key, each in table.station.game.sessions.items()}
            table.restart()
            assert {key: each.scene for key, each in table.station.game.sessions.items()} == before


def leave_alone(table):
    for _ in range(300):
        if not table.station.is_in_use:
            break
        table.wait(20, step=20)
    assert not table.station.is_in_use and not table.station.game.sessions


@pytest.mark.parametrize("seed", seeds(5))
def test_random_keys_scans_and_undos_never_crash_or_wedge_the_table(new_table, seed):
    table = new_table(BUILDS[seed % 4], 'dice = "table"' if seed % 5 == 4 else "", seed=seed)
    crowd = Crowd(table, seed, chaos=0.3 if seed % 3 else 0.7)
    stir(table, crowd, 450)
    assert table.station.journal.recent_scenes(1)

    # Left alone, the table clears itself, and the next two players get their fight.
    leave_alone(table)
    crowd.mend_everyone()
    for name in "Annie", "Sherry":  # The crowd may have left them messages.
        player = table.scan(name)
        while player.skip_notes().mode is Mode.NOTE:
            player.read()
    sherry, annie = table.start_fight("Sherry", "Annie")
    annie.choose("Do nothing")
    sherry.choose("End the fight")
    assert table.shows("Nobody attacked")


@pytest.mark.parametrize("seed", seeds(3))
def test_nor_do_they_with_random_cards_and_the_clock_running(new_table, seed):
    names, chance = ["Ada", "Bart", "Cora", "Dov", "Eli"], Random(seed)
    made = random_cards(seed, names=names)
    rows = [
        f"{name},{badge},4,Brawling;Dodge;"
        + ",".join(map(";".join, made.holdings(chance).values()))
        for badge, name in enumerate(names, 1)
    ]
    roster = "\n".join(["Name,Badge,Chips,Cards,Items,Conditions,Envelopes", *rows])
    event_rules, things = made.toml.split("\n", 1)
    table = new_table(BUILDS[seed % 4], event_rules, roster, seed, things)
    table.set_clock()
    stir(table, Crowd(table, seed, chaos=0.2), 300)
    leave_alone(table)
    assert table.station.journal.recent_scenes(1)
