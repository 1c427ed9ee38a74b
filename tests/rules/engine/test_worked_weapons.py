"""Weapons and what is used up. Worked out from the written rules, not the code."""

import pytest

from firmware_host.errors import UserError
from tests.support.card_fights import Fought

GUNS = """
items.Derringer = { weapon = "gun", wounds = 2, uses = 1 }
items.Peashooter.rules = [{ when = "attacking", do = "bid", amount = 2 }]
items.Peashooter.weapon = "gun"
items.Peashooter.wounds = 1
items.Peashooter.uses = 1
"""


def test_consumed_after_the_last_use():
    kit = 'items.Vest = { rules = [{ when = "hit", do = "cancel" }], uses = 2, consumed = true }'
    fight = Fought(kit, "Ada strike Bo 1", Bo="Vest")
    assert fight.by_round == "cancelled"
    assert fight("Bo", "items") == ["Vest"]
    fight = Fought(kit, "Ada strike Bo 1", "Ada strike Bo 1", "Ada strike Bo 1", Bo="Vest")
    assert fight.by_round == "cancelled / cancelled / hit"
    assert fight("Bo", "items") == []


def test_consumed_weapon_finishes_its_attack():
    kit = """
    items.Dart.rules = [{ when = "hitting", do = "wound", amount = 1, to = "other" }]
    items.Dart.weapon = "hand"
    items.Dart.wounds = 2
    items.Dart.consumed = true
    """
    fight = Fought(kit, "Ada strike Bo 1", Ada="Dart")
    assert fight.by_round == "hit"
    assert fight("Ada", "items") == []
    assert fight("Bo") == 3


def test_consumed_weapon_with_no_rules_is_gone_after_a_miss():
    kit = 'items.Bottle = { weapon = "hand", wounds = 2, consumed = true }'
    fight = Fought(kit, "Ada strike Bo 1; Bo dodge 1", "Ada strike Bo 1", Ada="Bottle")
    assert fight.by_round == "miss / hit"
    assert fight("Ada", "items") == []
    assert fight("Bo") == 1


def test_best_loaded_weapon_and_only_its_rules():
    fight = Fought(GUNS, "Ada shoot Bo 1; Ada shoot Cy 1", Ada="Peashooter, Derringer", Cy="")
    assert fight.bids_by_round == "hit 1v0, hit 3v0"
    assert fight("Bo") == 2
    assert fight("Cy") == 1


def test_withheld_gun_keeps_its_bullet():
    fight = Fought(GUNS, "Ada shoot Bo 1 -Derringer", "Ada shoot Bo 1", Ada="Derringer, Peashooter")
    assert fight.bids_by_round == "hit 3v0 / hit 1v0"
    assert fight("Bo") == 3


def test_miss_takes_a_bullet():
    with pytest.raises(UserError, match="Every gun that is carried is empty"):
        Fought(GUNS, "Ada shoot Bo 1; Bo dodge 2", "Ada shoot Bo 1", Ada="Derringer")


def test_aborted_shot_takes_no_bullet():
    fight = Fought(GUNS, "Ada shoot Bo 1 abort", "Ada shoot Bo 1", Ada="Derringer")
    assert fight.by_round == "aborted / hit"
    assert fight("Bo") == 2


def test_shot_void_before_the_reveal_takes_no_bullet():
    fight = Fought(GUNS, "Ada shoot Bo 1; Cy shoot Bo 1", "Cy shoot Ada 1", Cy="Derringer")
    assert fight.by_round == "hit, void / hit"
    assert fight("Ada") == 2


def test_empty_hand_weapon_leaves_the_fist():
    kit = 'items.Club = { weapon = "hand", wounds = 2, uses = 1 }'
    fight = Fought(kit, "Ada strike Bo 1", "Ada strike Bo 1", Ada="Club")
    assert fight.by_round == "hit / hit"
    assert fight("Bo") == 3


def test_require_gun():
    kit = "settings.require_gun = true"
    with pytest.raises(UserError, match="Shooting takes a gun at this event"):
        Fought(kit, "Ada shoot Bo 1")
    kit = """
    settings.require_gun = true
    items.Derringer = { weapon = "gun", wounds = 2, uses = 1 }
    items.Peashooter.rules = [{ when = "attacking", do = "bid", amount = 2 }]
    items.Peashooter.weapon = "gun"
    items.Peashooter.wounds = 1
    items.Peashooter.uses = 1
    """
    with pytest.raises(UserError, match="Shooting takes a gun at this event"):
        Fought(kit, "Ada shoot Bo 1 -Derringer", Ada="Derringer")


def test_gun_rules_are_silent_for_a_strike():
    fight = Fought(GUNS, "Ada strike Bo 1", "Ada shoot Bo 1", Ada="Peashooter")
    assert fight.bids_by_round == "hit 1v0 / hit 3v0"


def test_ammunition_travels_with_the_gun():
    kit = """
    items.Derringer = { weapon = "gun", wounds = 2, uses = 1 }
    items.Peashooter.rules = [{ when = "attacking", do = "bid", amount = 2 }]
    items.Peashooter.weapon = "gun"
    items.Peashooter.wounds = 1
    items.Peashooter.uses = 1
    cards.Snatch.rules = [{ when = "used", do = "take", what = "weapon", to = "other" }]
    """
    with pytest.raises(UserError, match="Every gun that is carried is empty"):
        Fought(
            kit,
            "Ada shoot Bo 1",
            "Cy use Snatch Ada",
            "Cy shoot Bo 1",
            Ada="Derringer",
            Cy="Snatch",
        )


def test_with_names_a_weapon_or_its_keyword():
    kit = """
    items.Torch = { weapon = "hand", keywords = ["fire"] }
    cards.B.rules = [
      { when = "hit", do = "cancel", without = "fire" },
      { when = "hit", do = "damage", amount = 2, with = "Torch" },
    ]
    """
    fight = Fought(kit, "Ada strike Bo 1; Cy strike Bo 1", Cy="Torch", Bo="B")
    assert fight.by_round == "cancelled, hit"
    assert fight("Bo") == 3


def test_revealed_shot_that_turns_void_takes_its_bullet():
    kit = 'items.Gun = { weapon = "gun", uses = 2 }'
    with pytest.raises(UserError, match="Every gun that is carried is empty"):
        Fought(kit, "Ada shoot Bo 1; Ada shoot Bo 1", "Ada shoot Cy 1", Ada="Gun", Cy="")
