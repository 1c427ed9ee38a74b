from rules.character import Character
from rules.names import LONGEST, short_names


def shortened(*names):
    return list(
        short_names(Character(str(n), name, f"000{n}") for n, name in enumerate(names)).values()
    )


def test_a_long_name_keeps_the_word_that_tells_it_apart():
    assert shortened("The Sundance Kid", "Doc Holliday") == ["Sundance", "Doc Holliday"]
    assert shortened("Wyatt Berry Earp", "Wyatt Johnstone") == ["Earp", "Johnstone"]
    assert shortened("Desperado Rider 1", "Desperado Rider 12") == ["Desperado 1", "Desperado 12"]


def test_namesakes_get_their_badge_numbers():
    assert shortened("Ada", "Ada") == ["Ada 0000", "Ada 0001"]
    assert {len(name) for name in shortened("X" * 40, "X" * 41)} == {LONGEST}
