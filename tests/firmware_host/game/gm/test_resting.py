"""An undo is refused by a change that rests on it, and by no other."""

from contextlib import closing, nullcontext
from itertools import permutations
from random import Random

import pytest

from firmware_host.game.gm.actions import Stale
from rules.chips.corrections import Chips
from rules.engine import handling, outside
from rules.gm.badges import Reissue
from rules.gm.cards import GiveCard, OpenEnvelope
from rules.gm.clock import SetClock
from rules.gm.health import Kill, Wounds
from rules.gm.items import DestroyItem, GiveItem
from rules.gm.things import ChangeStat, GiveCondition, Way
from rules.rulebook import find
from rules.scene import Refused
from tests.support.gm_event import ANNIE, RULED_ROSTER, RULED_SETTINGS, SHERRY, WYATT, gm_event
from tests.support.gm_game import BareStation
from tests.support.questions import any_answer

MORE_CARDS = """
[cards.Bribe]
rules = [{ when = "used", do = "heal", if = { stat = "Dollars", at_least = 15 } }]

[cards.Insured]
rules = [{ when = "downed", do = "wake", if = { stat = "Dollars", at_least = 15 } }]

[cards.Gambler]
rules = [{ when = "changed", about = "chips", do = "wound", if = { has = "Dice" } }]

[cards.Butterfingers]
rules = [{ when = "killed", do = "remove", what = "Derringer" }]

[cards.Tithe]
rules = [{ when = "used", do = "wound", if = { stat = "Dollars", at_least = 15, who = "other" } }]

[cards.Envy]
rules = [{ when = "used", do = "wound", if = { stat = "Dollars", at_least = 15, who = "Annie" } }]

[cards.Gossip]
text = "Hear a rumour."

[items.Dice]
text = "Loaded."

[items.Coat]
rules = [{ when = "always", do = "limit", amount = 1 }]
"""
DOLLARS = ChangeStat(ANNIE, "Dollars", 10)


@pytest.fixture
def station(tmp_path):
    event = gm_event(tmp_path / "event", RULED_ROSTER, RULED_SETTINGS + MORE_CARDS)
    with closing(BareStation(event.folder)) as station:
        yield station


def test_unrelated_changes_are_undone_in_either_order(station):
    before = station.cast.everyone()
    changes = [
        *(DOLLARS, Chips(ANNIE), GiveCondition(ANNIE, "Poisoned"), GiveCard(ANNIE, "Bribe")),
        *(OpenEnvelope(ANNIE, "Letter"), Reissue(ANNIE), Wounds(SHERRY)),
    ]
    alike = [
        *((DOLLARS, DOLLARS), (Chips(ANNIE), Chips(ANNIE, 2)), (Wounds(SHERRY), Wounds(SHERRY, 2))),
        (DOLLARS, ChangeStat(ANNIE, "Dollars", 3, Way.TAKE)),
        (ChangeStat(ANNIE, "Dollars", 0, Way.SET), DOLLARS),
        (GiveItem(ANNIE, "Dice"), GiveItem(ANNIE, "Dice")),
        (GiveItem(SHERRY, "Coat"), Wounds(SHERRY)),
        (DOLLARS, Wounds(ANNIE, 4)),  # She has no card that asks.
    ]
    for first, second in [*permutations(changes, 2), *alike]:
        for record in [station.do(first), station.do(second)]:
            station.undo(record)
        assert station.cast.everyone() == before


RESTING = {
    "a loss on a gift": (DOLLARS, ChangeStat(ANNIE, "Dollars", 15, Way.TAKE)),
    "a gift on a setting": (
        ChangeStat(ANNIE, "Dollars", 0, Way.SET),
        ChangeStat(ANNIE, "Dollars", 500),
    ),
    "a fall on an earlier wound": (Wounds(SHERRY, 2), Wounds(SHERRY, 2)),
    "a healing on a wound": (Wounds(SHERRY), Wounds(SHERRY, less=True)),
    "a fall on what a rule asks then": (GiveCard(ANNIE, "Insured"), DOLLARS, Wounds(ANNIE, 4)),
    "a fall on a card that answers it": (GiveCard(SHERRY, "Second Wind"), Wounds(SHERRY, 4)),
    "a count on what a rule asks as it changes": (
        GiveCard(ANNIE, "Gambler"),
        GiveItem(ANNIE, "Dice"),
        Chips(ANNIE),
    ),
    "a death on what a rule would have taken": (
        GiveCard(ANNIE, "Butterfingers"),
        DestroyItem(ANNIE, "3522/Derringer/1"),
        Kill(ANNIE),
    ),
    "a wound on a limit": (GiveItem(SHERRY, "Coat"), Wounds(SHERRY, 5)),
    "the clock on the clock": (SetClock(minutes=5), SetClock(minutes=7)),
}


def test_a_change_that_rests_on_another_has_to_be_undone_first(station):
    for case, changes in RESTING.items():
        *earlier, first, second = map(station.do, changes)
        with pytest.raises(Refused, match="Undo this later change first"):
            station.undo(first)
            pytest.fail(case)
        for record in (second, first, *earlier):
            station.undo(record)


def test_a_loss_is_not_made_again_under_another_that_took_its_place(station):
    undo = station.undo(station.do(Chips(ANNIE, 3, less=True)))
    station.do(Chips(ANNIE, 4, less=True))
    with pytest.raises(Refused, match="Annie loses 4 chips"):
        station.undo(undo)


def play(station, deed, *arguments):
    setting = station.game.rules.setting((ANNIE, SHERRY, WYATT))
    station.game.store(deed(setting, *arguments).facts)


def use(station, who, card, target=""):
    play(station, outside.use, who, find(card, station[who].cards), target)


@pytest.mark.parametrize(
    ("who", "card", "target", "amount", "rests"),
    [
        (ANNIE, "Gossip", SHERRY, 10, False),
        (ANNIE, "Bribe", "", 10, True),
        (SHERRY, "Tithe", ANNIE, 10, True),
        (SHERRY, "Tithe", WYATT, 10, False),
        (SHERRY, "Tithe", ANNIE, 2, False),
        (SHERRY, "Envy", "", 10, True),
        (SHERRY, "Envy", "", 2, False),
    ],
)
def test_a_use_is_in_the_way_only_if_the_change_decided_what_its_rule_asks(
    station, who, card, target, amount, rests
):
    station.do(Wounds(ANNIE))
    station.do(GiveCard(who, card))
    gift = station.do(ChangeStat(ANNIE, "Dollars", amount))
    use(station, who, card, target)
    with pytest.raises(Refused, match="Play has gone on") if rests else nullcontext():
        station.undo(gift)


def test_a_payment_is_in_the_way_only_if_it_took_the_gift(station):
    gift = station.do(DOLLARS)
    play(station, handling.pay, "Dollars", 10, ANNIE, SHERRY)
    again = station.undo(gift)
    assert station[ANNIE].number("Dollars") == 0
    gift = station.undo(again)
    play(station, handling.pay, "Dollars", 1, ANNIE, SHERRY)
    with pytest.raises(Refused, match="Play has gone on"):
        station.undo(gift)


def test_a_fight_is_in_the_way_only_of_what_it_reads(station):
    unread = [station.do(each) for each in (DOLLARS, GiveItem(ANNIE, "Dice"))]
    read = [station.do(each) for each in (Chips(ANNIE), GiveCard(ANNIE, "Firearms"))]
    scene, chance = station.fight(ANNIE, SHERRY), Random(1)
    while not any(beat.banner for beat in station.journal.story(scene)):
        prompt = station.game.sessions[scene].prompts[0]
        station.game.play(scene, any_answer(prompt.question(), chance))
    for record in unread:
        station.undo(record)
    for record in read:
        with pytest.raises(Refused, match="Play has gone on"):
            station.undo(record)


def test_a_gms_own_changes_do_not_make_their_next_form_stale(station):
    first, second = (station.form(Wounds(SHERRY, amount)) for amount in (1, 2))
    other = station.form(Wounds(SHERRY), author="Bo")
    station.send(first)
    station.send(second)
    assert station[SHERRY].wounds == 3
    with pytest.raises(Stale, match="by Ada"):
        station.send(other)
