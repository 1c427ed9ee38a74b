import pytest

from rules.character import Character
from rules.names import short_names


def called(*names):
    company = (Character(str(n), name, f"000{n}") for n, name in enumerate(names))
    return list(short_names(company).values())


def test_a_handy_name_stays_whole():
    names = ["The Sundance Kid", "Christopher Lee", "Christophe Leroy", "Lee"]
    assert called(*names) == names


@pytest.mark.parametrize(
    "names",
    [
        {"Miss Priscilla Pennyworth": "Priscilla", "J. B. Hickok of Abilene": "Hickok"},
        {"Christopher Columbus": "Columbus", "Christopher Marlowe": "Marlowe"},
        {"Wyatt Berry Stapp Earp": "Berry", "Wyatt Earp": "Wyatt Earp"},
        {"Desperado Rider 1": "Desperado 1", "Desperado Rider 12": "Desperado 12"},
        {"Bartholomew Jameson Sr": "Bartholomew Sr", "Bartholomew Jameson Jr": "Bartholomew Jr"},
        {"Desperado Rider 1": "Rider 1", "Desperado Chief 1": "Chief 1"},
    ],
)
def test_a_long_name_keeps_a_word_that_nobody_else_bears(names):
    assert called(*names) == list(names.values())


@pytest.mark.parametrize(
    "names", [["X" * 40, "X" * 41], ["Bartholomew Jameson", "Jameson Bartholomew"], ["!" * 20]]
)
def test_a_name_with_no_such_word_is_not_cut(names):
    assert called(*names) == names


def test_namesakes_get_their_badge_numbers():
    assert called("Ada", "Ada") == ["Ada 0000", "Ada 0001"]
    assert called(*["Bartholomew Jameson"] * 2) == ["Bartholomew 0000", "Bartholomew 0001"]
