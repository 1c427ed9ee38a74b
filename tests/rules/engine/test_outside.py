"""Rules outside a fight: who is told what, what it costs, and the clock."""

from dataclasses import replace
from gettext import NullTranslations

import pytest

from firmware_host.journal.format import decode_fact, encode_fact
from rules.duel_sheet import DuelSheet, Pool
from rules.engine import clock, outside
from rules.engine.only_once import counted_once
from rules.engine.thing_facts import ConditionGiven
from rules.facts import Arrived, CardGiven, Harmed
from rules.rulebook import find
from rules.scene import Refused
from rules.text import translated
from tests.support.card_fights import Evening

KIT = """
event_rules = [{ when = "downed", if = { has = "Mortal" }, do = "give", what = "Bleeding" }]
[stats.Age]
[cards]
Mortal = {}
Peek = { shows = ["chips"], obvious = false, cost = "reveal", cost_chips = 2 }
Pick = { steals = true, obvious = false, text = "Light fingers." }
Whisper = { obvious = false, text = "You feel afraid." }
Mend = { heals = 2, cost = "use", cost_chips = 1, cost_minutes = 10 }
Charm = { text = "You like me.", cost = "use", cost_chips = 1, cost_minutes = 10 }
Ageing.rules = [{ when = "every", about = 10, do = "add", what = "Age", amount = 1 }]
Greet.rules = [{ when = "meets", do = "add", what = "Age", amount = 1 }]
Lift.rules = [{ when = "used", do = "take", what = "chosen" }]
Mix.rules = [{ when = "used", do = "heal" }, { when = "used", do = "wound", to = "others" }]
Rise = { states = ["down"], rules = [{ when = "used", do = "wake" }] }
Tax.rules = [{ when = "used", do = "add", what = "chips", amount = 1, to = "all" }]
[cards.Hold]
cost = "use"
cost_chips = 2
cost_minutes = 10
rules = [{ when = "used", do = "give", what = "Held", to = "other" }]
[items.Secret]
hidden = true
[conditions]
Held = {}
Bleeding = { minutes = 5, rules = [{ when = "ended", if = { state = "down" }, do = "kill" }] }
[conditions.Fever]
minutes = 4
rules = [
  { when = "every", about = 2, do = "add", what = "Age", amount = 1 },
  { when = "ended", do = "give", what = "Fever" },
]
"""


def evening(**holding):
    return Evening(KIT, **holding)


def give(game, who, name):
    condition = replace(find(name, game.book.conditions), since=game.now)
    return game.happen(ConditionGiven(who, condition))


def test_the_target_of_a_card_that_is_not_obvious_hears_only_what_they_must_act_on():
    game = evening(Ada="Peek, Pick, Whisper", Bo="Ruler, Secret")
    for name in ("Peek", "Pick", "Pick"):
        game.use("Ada", name, "Bo")
    assert game.read("Bo") == ""
    assert game.read("Ada") == (
        "[Peek] Bo has 5 chips. [Pick] You steal: Ruler. [Pick] You find nothing to take."
    )
    game.use("Ada", "Whisper", "Bo")
    assert game.read("Bo") == (
        "[A card is used on you] You feel afraid. Play as if you had not noticed."
    )


def test_a_stored_message_can_still_be_translated():
    game = evening(Ada="Peek")
    *_, sent = game.use("Ada", "Peek", "Bo").facts
    message = decode_fact(*encode_fact(sent)).message
    french = NullTranslations()
    french.ngettext = lambda *_: "{name} a {count} jetons."
    assert [translated(each, french) for each in (message.title, *message.lines)] == [
        "Peek",
        "Bo a 5 jetons.",
    ]


def test_only_a_lasting_effect_can_be_ended():
    game = evening(Ada="Mend, Charm, Hold", Bo="wounds=3")
    for name in ("Mend", "Charm", "Hold"):
        game.use("Ada", name, "Bo")
    charm, hold = outside.endable(game["Ada"], game.book)
    assert (charm.card, game["Ada"].free_chips, game["Bo"].wounds) == ("Charm", 1, 1)
    with pytest.raises(Refused, match="Not enough chips"):
        game.use("Ada", "Hold", "Bo")
    game.store(outside.end_use(game.setting, "Ada", hold))
    assert (game["Ada"].free_chips, game.has("Bo")) == (3, [])


def test_in_a_scene_only_words_and_heals_take_no_turn():
    ada = evening(Ada="Peek, Whisper, Mend, Mix, Ageing")["Ada"]
    assert [each.name for each in outside.usable(ada, in_a_scene=True)] == ["Whisper", "Mend"]
    assert [each.name for each in outside.usable(ada)] == ["Peek", "Whisper", "Mend", "Mix"]


def test_a_thing_says_in_which_states_it_can_be_used():
    game = evening(Ada="Rise, Mend, wounds=4")
    assert "Down" in outside.why_not(game.setting, "Ada", game.thing("Ada", "Mend"))
    game.use("Ada", "Rise")
    assert "up" in outside.why_not(game.setting, "Ada", game.thing("Ada", "Rise"))


def test_an_item_is_chosen_only_once_the_use_is_made_and_never_a_hidden_one():
    game = evening(Ada="Lift", Bo="Ruler, Secret, Six-gun")
    pause = game.use("Ada", "Lift", "Bo").pause
    options = pause.prompt.question().options
    assert [each.label for each in options] == ["Ruler", "Six-gun"] and not game.facts
    game.store(pause.go_on(game.setting, options[1].then()))
    assert game.has("Ada") == ["Lift", "Six-gun"]


def test_a_meeting_counts_once_in_ten_minutes():
    game, ages = evening(Bo="Greet"), []
    for minutes in (0, 9, 1):
        game.wait(minutes)
        game.store(outside.meet(game.setting, "Ada"))
        ages.append(game["Bo"].number("Age"))
    assert ages == [1, 1, 2]


def test_a_duels_harm_sets_rules_off_and_waking_takes_a_box_away():
    game = evening(Ada="Mortal, Rise, Tax", Bo="Mortal")
    for who in ("Ada", "Bo"):
        game.cast[who] = replace(game[who], chips=None, duel=DuelSheet())
        game.happen(Harmed(who, Pool.VIGOR, 6))
    game.use("Ada", "Rise")
    game.use("Ada", "Tax")
    game.wait(5)
    assert (game["Ada"].is_up, len(game["Ada"].duel.harm), game["Bo"].dead) == (True, 5, True)
    assert game["Ada"].chips is None


def test_minutes_before_a_thing_arrives_do_not_fall_due():
    game = evening()
    game.wait(35)
    ageing = find("Ageing", game.book.cards)
    game.happen(CardGiven("Ada", ageing))
    game.cast["Cy"] = replace(game["Bo"], id="Cy", cards=(ageing,))
    game.happen(Arrived("Cy", game["Cy"]))
    coming = [clock.next_due(game[who]) for who in ("Ada", "Bo", "Cy")]
    assert [each and each.at for each in coming] == [2400, None, 2400]


def test_a_late_look_at_the_clock_finds_what_a_steady_one_does():
    late, steady = evening(), evening()
    for game in (late, steady):
        game.wait(1)
        give(game, "Ada", "Fever")
    late.wait(21)
    for _ in range(21):
        steady.wait(1)
    assert late["Ada"] == steady["Ada"] and late["Ada"].number("Age") == 10


def test_what_two_stations_find_due_happens_once():
    game = evening(Ada="Ageing")
    give(game, "Ada", "Fever")
    before, game.facts = game["Ada"], []
    game.wait(20)
    merged = before
    for fact in counted_once(game.facts * 2):
        merged = fact.apply(merged)
    assert merged == game["Ada"] and merged.number("Age") == 12


def test_a_condition_runs_out_again_after_the_clock_is_set_back():
    game = evening()
    folded = game["Ada"]
    for _ in range(2):
        game.now = 0
        give(game, "Ada", "Bleeding")
        game.wait(5)
    for fact in counted_once(game.facts):
        folded = fact.apply(folded)
    assert folded.conditions == game["Ada"].conditions == ()
