import pytest

from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from tests.support.preparing import write_event

SETTINGS = """
event_rules = [{ when = "always", do = "limit", amount = 1 }]
[stats.Mana]
default = 2
least = -5
[conditions.Cursed]
rules = [{ when = "killed", do = "tell", text = "It is yours now.", to = "bo" }]
"""


def test_a_roster_gives_stats_conditions_and_the_events_rules(tmp_path):
    roster = "Name,MANA,Conditions\nAda,-3,cursed\nBo,,"
    event = load_event(write_event(tmp_path, roster, SETTINGS))
    ada, bo = event.cast.values()
    assert (ada.number("Mana"), bo.number("Mana"), event.usual.number("Mana")) == (-3, 2, 2)
    assert (ada.conditions, bo.conditions) == (event.rulebook.conditions, ())
    assert (ada.wound_limit, event.rulebook.named, event.warnings) == (5, (bo,), ())


def test_a_stat_out_of_bounds_is_refused_at_its_cell(tmp_path):
    with pytest.raises(UserError, match=r'row 2, column B "Mana".*from -5 to'):
        load_event(write_event(tmp_path, "Name,Mana\nAda,-6", SETTINGS))
