import pytest

from firmware_host.inputs import KeyPress, Scan


@pytest.mark.parametrize("as_text", [repr, str])
def test_a_logged_input_gives_away_no_key_or_badge_text(as_text):
    assert as_text(KeyPress(2, "7")) == "KeyPress(seat=2)"
    assert as_text(Scan("hush-hush")) == "Scan()"
