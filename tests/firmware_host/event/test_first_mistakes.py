"""What an organiser is likely to write first, and what `standoff check` makes of it."""

import pytest

from firmware_host.event.folder import load_event
from tests.support.preparing import standoff, write_event


@pytest.mark.parametrize("command", ["check", "roster"])
@pytest.mark.parametrize("heading", ["Name", "Who"])
def test_unreadable_settings_are_not_blamed_on_the_roster(tmp_path, command, heading):
    settings = f'roster.columns.name = "{heading}"\n[cards.Hex]\nuses =\n'
    write_event(tmp_path, f"{heading},Cards\nAnn,Hex\n", settings)
    ran = standoff(command, tmp_path)
    (said,) = ran.err.splitlines()
    assert ran.status == 2 and "event.toml" in said and "line 3" in said


def test_money_among_the_items_is_sent_to_its_own_column(tmp_path):
    write_event(tmp_path, "Name,Items\nAnn,20 dollars\n", "[stats.Dollars]")
    assert 'put the number in a column headed "Dollars"' in standoff("check", tmp_path).err


@pytest.mark.parametrize("twelve", ["\uff11\uff12", "\u0661\u0662"])
def test_digits_of_other_scripts_are_numbers(tmp_path, twelve):
    write_event(tmp_path, f"Name,Badge,Chips\nAnn,{twelve},{twelve}\n", "")
    (ann,) = load_event(tmp_path).cast.values()
    assert (ann.badge, ann.chips) == ("0012", 12)


def test_an_envelope_is_said_to_open_and_to_give_only_then(tmp_path):
    settings = """[envelopes.Wire]
    text = "Come home."
    gives = ["Dodge"]
    rules = [{ when = "minute", about = 60, do = "open" }]"""
    write_event(tmp_path, "Name,Envelopes\nAnn,Wire\n", settings)
    said = standoff("check", tmp_path, "--explain").out
    assert "At minute 60 of the game: this envelope opens." in said
    assert "When it opens: gives Dodge to you." in said
