"""A stranger can tell what a choice costs, how a duel ended, and what they lack."""

from dataclasses import replace

import pytest

from firmware_host.table.views import Choice, PickOne
from firmware_host.ui.panel.keys import Command, Controls
from firmware_host.ui.panel.layout import Setting
from firmware_host.ui.panel.picking import DigitMenu
from firmware_host.ui.panel.screen import Line
from rules.cards import Item, Weapon
from rules.duel.moves import Accept, SpendNoMore
from rules.duel.system import SYSTEM
from rules.engine.keyed_dice import keyed_in
from rules.questions import Pick
from rules.rulebook import ChipSettings, Play, Rulebook
from rules.scene import End, Refused, Roll, Rolled
from rules.words.terms import WHAT_COWARD_DOES
from tests.support.duels import (
    RINGO,
    WYATT,
    Playing,
    at_the_draw,
    challenge,
    check,
    duel,
    duelist,
    rich,
)
from tests.support.questions import follow

LONG_NAME = Setting(Controls(has_digits=True), "Bartholomew Roberts", "menu")
GUNS_ONLY = Rulebook(chip_settings=ChipSettings(require_gun=True))


def armed(character):
    return replace(character, items=(Item("Colt", weapon=Weapon.GUN),))


def finals(question):
    return [(each.id, each.final) for each in question.options]


def shot_out(*throws):
    """Wyatt is faster, and both shoot fast."""
    playing = at_the_draw()
    playing.roll("000", "000", *throws)
    return playing


def test_a_second_tap_on_refuse_cannot_buy_off_the_key():
    playing = challenge(WYATT, rich(RINGO, keys=["Duelist"]))
    assert finals(playing.question("Ringo")) == [("accept", True), ("refuse", False)]
    playing.choose("Ringo", "refuse")
    assert finals(playing.question("Ringo")) == [("pass", False), ("buyoff", True)]


def test_a_second_tap_on_the_last_real_die_cannot_confirm_the_roll():
    first = keyed_in(Roll("Wyatt", "Look", 3, tuple))
    assert [each.label for each in first.options] == ["Plus", "Blank", "Minus"]
    last = follow(first, "blank", "minus", "plus")
    assert [(each.label, each.final) for each in last.options] == [("I rolled 0 - +", True)]
    assert follow(last, "done") == Rolled("Wyatt", (0, -1, 1))


@pytest.mark.parametrize(
    ("throws", "banner", "why", "ringo"),
    [
        (("+++++", "000"), "Wyatt wins", "Ringo was shot down.", "down, see a GM"),
        (("+++++", "---"), "Wyatt wins", "Ringo was shot dead.", "dead, see a GM"),
        (("+0000", "000", "------"), "Nobody wins", "Both still stand.", "Bruised, harm 3 of 6"),
        (("-----", "-----"), "Nobody wins", "Both still stand.", "unhurt"),
    ],
)
def test_the_verdict_says_who_won_and_how_each_stands(throws, banner, why, ringo):
    last = shot_out(*throws).beats[-1]
    assert (last.verdict, last.banner, last.lines[0]) == (True, banner, why)
    assert last.lines[2:] == ("Wyatt: unhurt", f"Ringo: {ringo}")


def test_the_verdict_on_a_walk_waits_for_the_brand():
    playing = duel(WYATT, rich(RINGO))
    playing.choose("Wyatt", "walk", "walk")
    assert not playing.beats[-1].verdict
    playing.choose("Ringo", "brand")
    assert playing.beats[-1].lines[:2] == ("Wyatt walked away.", "Ringo takes the stakes.")


def test_a_duel_is_retold_in_a_few_sentences():
    playing = shot_out("++++0", "000", "0000000", "000")
    assert [beat.gist for beat in playing.beats if beat.gist] == [
        "Wyatt called out Ringo.",
        "Wyatt drew faster.",
        "Wyatt hit Ringo.",
        "Ringo took 5 harm.",
        "Ringo hit Wyatt.",
        "Wyatt took 3 harm.",
        "Nobody won",
    ]


def test_only_an_accepted_duel_is_a_past_fight():
    refused, fought = challenge(WYATT, RINGO), duel(WYATT, RINGO)
    assert (refused.scene.has_begun, fought.scene.has_begun) == (False, True)
    refused.choose("Ringo", "refuse")
    fought.play(End(""))
    assert (refused.scene.is_minor, fought.scene.is_minor) == (True, False)
    assert refused.scene.title == fought.scene.title == "Duel: Wyatt, Ringo"


def test_a_check_begins_once_it_is_opposed_and_is_never_a_past_fight():
    playing = check("React", WYATT, RINGO)
    assert (playing.scene.has_begun, check("React", WYATT).scene.has_begun) == (False, True)
    playing.choose("Ringo", "oppose", "ability React")
    assert (playing.scene.has_begun, playing.scene.is_minor) == (True, True)


def test_a_purchase_stands_beside_the_points_that_are_left():
    playing = at_the_draw(rich(WYATT, "Misdirection"))
    assert playing.question("Wyatt").note == ("You have 6 Instinct.",)
    assert follow(playing.question("Wyatt"), "buy").note == ("You have 5 Instinct.",)
    playing.choose("Wyatt", "misdirect", "roll")
    playing.roll("000", "0000")
    assert playing.question("Wyatt").note == ("You have 5 Instinct.",)
    assert playing.scene.private_notes("Wyatt")[1] == "Instinct: 5 of 6"


def test_lists_of_abilities_give_ranks_with_the_best_first():
    offers = Pick("", SYSTEM.offers(RINGO, (), Rulebook()))
    labels = [each.label for each in follow(offers, "check").options]
    assert (labels[0], labels[-1]) == ("Firearms (3)", "Trapping (0)")
    chain = duel(rich(WYATT, Intimidate=2), RINGO).labels("Wyatt")
    assert chain[:3] == ["Resist (1) alone", "Add Intimidate (2)", "Add Cold Blood (0)"]


def test_both_learn_what_coward_does_before_they_choose():
    playing = duel(WYATT, rich(RINGO))
    assert "Coward: penalty dice" in follow(playing.question("Wyatt"), "walk").note[1]
    playing.choose("Wyatt", "walk", "walk")
    assert WHAT_COWARD_DOES in playing.question("Ringo").note


def test_a_warning_and_every_label_reach_the_panel_whole():
    playing = challenge(WYATT, rich(RINGO))
    warning = playing.question("Ringo")
    playing.choose("Ringo", "accept")
    for pick in (warning, follow(playing.question("Ringo"), "walk")):
        choices = tuple(Choice(each.id, each.label) for each in pick.options)
        menu, rows = DigitMenu(), []
        menu.update(PickOne(pick.id, pick.title, pick.note, choices), LONG_NAME)
        for page in range(menu.screen().scroll[1]):
            if page:
                menu.press(Command.OK)
            rows += (row.text if isinstance(row, Line) else row.label for row in menu.screen().rows)
        assert " ".join(rows) == " ".join((*pick.note, *(each.label for each in choices)))


def test_someone_alone_is_told_that_a_rival_must_scan():
    (hint,) = SYSTEM.hints(WYATT, (), Rulebook())
    assert hint.label == "Challenge to a duel" and "must scan" in hint.lines[0]
    assert SYSTEM.hints(WYATT, (RINGO,), Rulebook()) == ()
    assert SYSTEM.hints(WYATT, (), Rulebook(play=Play.CHIPS)) == ()


@pytest.mark.parametrize("is_of_format_1", [False, True])
def test_never_spending_keeps_shame_on_offer(is_of_format_1):
    playing = duel(rich(WYATT), duelist("Ringo", coward=6))
    playing.choose("Wyatt", "pass")
    playing.choose("Ringo", "pass")
    wish = follow(playing.question("Wyatt"), "thrifty")
    playing.play(SpendNoMore("Wyatt") if is_of_format_1 else wish)
    playing.roll("000")
    if is_of_format_1:
        assert playing.asked == []
    else:
        assert playing.ids("Wyatt") == ["pass", "shame 1", "shame 2", "walk"]


def test_nobody_is_offered_a_walk_once_the_first_shots_dice_are_called_for():
    playing = at_the_draw(rich(WYATT))
    playing.roll("000", "000")
    playing.choose("Wyatt", "keep")
    playing.choose("Wyatt", "fast")
    playing.choose("Ringo", "fast")
    assert [each.id for each in playing.scene.asides("Ringo")] == ["walk"]
    playing.choose("Wyatt", "roll")
    assert playing.scene.asides("Wyatt") == playing.scene.asides("Ringo") == ()


def test_where_guns_are_required_it_takes_one_to_challenge():
    assert [each.id for each in SYSTEM.offers(WYATT, (armed(RINGO),), GUNS_ONLY)] == ["check"]
    assert "takes a gun" in SYSTEM.hints(WYATT, (armed(RINGO),), GUNS_ONLY)[0].lines[0]
    opening = follow(Pick("", SYSTEM.offers(armed(WYATT), (RINGO,), GUNS_ONLY)), "duel", "call")
    assert opening.follows(GUNS_ONLY) and not opening.follows(Rulebook())
    with pytest.raises(Refused, match="takes a gun"):
        replace(opening, challenger=WYATT).begin()


def test_where_guns_are_required_it_takes_one_to_accept_and_nobody_else_can_tell():
    def called_out(rival):
        offers = Pick("", SYSTEM.offers(armed(WYATT), (rival,), GUNS_ONLY))
        return Playing(follow(offers, "duel", "call"))

    unarmed, ready = called_out(RINGO), called_out(armed(RINGO))
    assert (unarmed.ids("Ringo"), ready.ids("Ringo")) == (["refuse"], ["accept", "refuse"])
    with pytest.raises(Refused, match="takes a gun"):
        unarmed.play(Accept("Ringo"))
    for playing in (unarmed, ready):
        playing.choose("Ringo", "refuse")
    assert unarmed.story == ready.story
