import pytest

from firmware_host.app.bots.bot import BotPlays
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats


def seconds_until(table, done, most):
    start = table.clock()
    while not done():
        table.wait(0.2)
        assert table.clock() - start < most, [table.text(seat) for seat in table.seats]


def finished(table):
    marks = table.station.journal.recent_scenes(1)
    return marks and marks[0].status == "over"


@pytest.mark.parametrize("build", [expander_seats(4), FOUR_BUTTON_SEATS, TWO_SEATS])
@pytest.mark.parametrize(("plays", "title"), [(BotPlays.FIGHT, "Fight"), (BotPlays.DUEL, "Duel")])
def test_bots_put_on_one_scene_and_give_the_seats_back(new_table, build, plays, title):
    table = new_table(build)
    table.virtual.watch(plays)
    on_demo_table = build == expander_seats(4) and plays is BotPlays.FIGHT
    seconds_until(table, lambda: finished(table), most=60 if on_demo_table else 180)
    seconds_until(table, lambda: not table.virtual.bots and not table.station.is_in_use, most=90)
    (mark,) = table.station.journal.recent_scenes(9)
    assert mark.title.startswith(title)
    assert table.showed("Hit!" if plays is BotPlays.FIGHT else "Draw")


def test_a_bot_joins_a_persons_fight_and_fights_back(table):
    sherry = table.scan("Sherry").choose("Start a fight")
    table.virtual.set_bot(2, BotPlays.FIGHT)
    seconds_until(table, lambda: "Is everyone in?" in sherry.text, most=5)
    sherry.choose("Ready")
    seconds_until(table, lambda: "your move" in sherry.text, most=20)
    assert "Annie shoots you" in sherry.text
