import pytest

from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats
from tests.support.crowd import Crowd

BUILDS = [expander_seats(4), TWO_SEATS, FOUR_BUTTON_SEATS, expander_seats(3, "3x4")]


def scenes_agree_with_the_journal(table):
    station = table.station
    playing = [each for s in station.game.sessions.values() for each in s.characters.values()]
    assert len({each.id for each in playing}) == len(playing)
    assert playing == [station.cast.get(each.id) for each in playing]


@pytest.mark.parametrize("seed", range(12))
def test_random_keys_scans_and_undos_never_crash_or_wedge_the_table(new_table, seed):
    table = new_table(BUILDS[seed % 4], 'dice = "table"' if seed % 5 == 4 else "", seed=seed)
    crowd = Crowd(table, seed, chaos=0.3 if seed % 3 else 0.7)
    for step in range(450):
        crowd.step()
        scenes_agree_with_the_journal(table)
        if step % 150 == 149:
            before = {key: each.scene for key, each in table.station.game.sessions.items()}
            table.restart()
            assert {key: each.scene for key, each in table.station.game.sessions.items()} == before
    assert table.station.journal.recent_scenes(1)

    # Left alone, the table clears itself, and the next two players get their fight.
    for _ in range(300):
        if not table.station.is_in_use:
            break
        table.wait(20, step=20)
    assert not table.station.is_in_use and not table.station.game.sessions
    crowd.mend_everyone()
    sherry, annie = table.start_fight("Sherry", "Annie")
    annie.choose("Do nothing")
    sherry.choose("End the fight")
    assert table.shows("Nobody attacked")
