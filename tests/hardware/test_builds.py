import pytest

from firmware_host.errors import UserError
from tests.support.builder import reference
from tests.support.builds import layout_of
from tests.support.table import play_worked_example

BUILDS = ["two-seats", "eight-seats", "four-buttons"]


@pytest.mark.parametrize("build", BUILDS)
def test_a_fight_of_four_is_played_through_the_builds_own_pins(new_table, build):
    table = new_table(reference(build))
    play_worked_example(table)
    names = ("Sherry", "Annie", "Priscilla", "Jebediah")
    assert [table.character(name).wounds for name in names] == [0, 5, 0, 4]
    assert table.showed("The fight is over")


def test_every_seat_of_the_largest_build_answers(new_table):
    table = new_table(reference("eight-seats"))
    names = [each.name for each in table.event.cast.values() if each.chips][:8]
    players = [table.scan(name).skip_notes().choose("My sheet") for name in names]
    assert sorted(player.seat for player in players) == list(range(1, 9))
    assert not any(player.sees("Start a fight") for player in players)


@pytest.mark.parametrize(
    ("build", "right", "wrong"),
    [
        ("two-seats", "[17, 27", "[5, 27"),
        ("two-seats", "0x3D", "0x3C"),
        ("eight-seats", "channel = 7", "channel = 6"),
        ("eight-seats", "0x3D", "0x3C"),
        ("four-buttons", "reset_pin = 4", "reset_pin = 5"),
    ],
)
def test_a_pin_or_an_address_used_twice_is_refused(build, right, wrong):
    with pytest.raises(UserError, match="is already used by"):
        layout_of(reference(build).replace(right, wrong))
