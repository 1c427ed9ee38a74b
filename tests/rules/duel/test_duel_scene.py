from dataclasses import replace

import pytest

from rules.character import Character
from rules.duel.duel_state import Outcome, Phase
from rules.duel.moves import Interfere, Prepare, QuickDraw, WalkAway
from rules.duel.system import SYSTEM
from rules.duel_sheet import Effect, Pool, Pools, Secret
from rules.engine.rule import State
from rules.facts import Died, GmNeeded, Harmed, HarmHealed, Need, PoolChanged
from rules.questions import Pick
from rules.rulebook import FailedSupport, Play, Rulebook, TiedDraw
from rules.scene import Amend, End, Refused, Remove, Rolled, TakeBack
from tests.support.duels import RINGO, WYATT, Playing, at_the_draw, challenge, duel, duelist, rich
from tests.support.questions import follow


def dice_due(playing):
    playing.pass_to_roll()
    return playing.scene.prompts()[0].dice


def menu(character, *others, play=Play.BOTH):
    return Pick("", SYSTEM.offers(character, others, Rulebook(play=play)))


def test_what_is_offered_depends_on_the_event_the_sheet_and_the_company():
    def labels(*company, **event):
        return [each.label for each in menu(*company, **event).options]

    broken, sheetless = duelist("Doc", harm=[Pool.VIGOR] * 6), Character("1", "Annie", chips=3)
    assert labels(WYATT, RINGO) == ["Challenge to a duel", "Roll a check"]
    assert labels(WYATT, broken, sheetless) == ["Roll a check"]
    assert labels(WYATT, RINGO, play=Play.CHIPS) == labels(broken) == labels(sheetless) == []


def test_a_challenger_picks_among_several():
    opening = follow(menu(WYATT, duelist("Doc"), RINGO), "duel", "Ringo", "Call them out")
    assert Playing(opening).asked == ["Ringo"]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (Died("Ringo").apply(RINGO), "dead"),
        (replace(RINGO, down_by_wounds=True), "down"),
        (replace(RINGO, duel=None), "no duel sheet"),
        (WYATT, "own opponent"),
    ],
)
def test_who_cannot_be_challenged(other, cause):
    with pytest.raises(Refused, match=cause):
        challenge(WYATT, other)


@pytest.mark.parametrize(("answer", "xp", "keys"), [("Buy it off", 10, 0), ("Keep the Key", 0, 1)])
def test_refusing_offers_a_duelist_the_buyoff(answer, xp, keys):
    playing = challenge(rich(WYATT, keys=["Duelist"]), rich(RINGO, keys=["Duelist"]))
    playing.choose("Ringo", "Refuse")
    playing.choose("Ringo", answer)
    assert playing.scene.over
    assert (playing.sheet("Ringo").xp, len(playing.sheet("Ringo").keys)) == (xp, keys)
    assert playing.sheet("Wyatt").xp == 1


def test_an_unanswered_challenge_lapses_without_a_buyoff():
    playing = challenge(WYATT, rich(RINGO, keys=["Duelist"]))
    playing.pass_to_roll()
    assert playing.scene.over
    assert "Ringo did not answer" in playing.story
    assert playing.facts == []


def test_a_challenge_can_be_withdrawn_and_then_earns_nothing():
    playing = challenge(rich(WYATT, keys=["Duelist"]), RINGO)
    assert playing.scene.asides("Ringo") == ()
    playing.play(follow(Pick("", playing.scene.asides("Wyatt")), "Withdraw challenge"))
    assert (playing.scene.over, playing.sheet("Wyatt").xp) == (True, 0)


def test_only_what_is_held_and_affordable_is_offered():
    short = duelist("Wyatt", "Quick Draw", pools=(0, 3, 0), Resist=1, React=2)
    playing = at_the_draw(short)
    assert playing.asked == ["Wyatt"]
    assert playing.labels("Wyatt") == [
        "Roll",
        "Buy die, 1 Instinct",
        "Roll, never spend",
        "Walk away…",
    ]
    playing.choose("Wyatt", "Buy die, 1 Instinct")
    playing.roll("000-", "000")
    assert playing.labels("Wyatt") == ["Keep [0][0][0]", "Quick Draw…", "Walk away…"]
    with pytest.raises(Refused, match="costs 3 Instinct, and there is 2 left"):
        playing.play(QuickDraw("Wyatt", 2))


def test_offers_can_be_switched_off_and_on_again():
    playing = duel(rich(WYATT, "Maverick", "Quick Draw"), RINGO)
    playing.choose("Wyatt", "pass")
    playing.choose("Ringo", "pass")
    playing.choose("Wyatt", "Roll, never spend")
    for _ in range(4):
        assert playing.asked == []
        playing.roll("000")
    playing.play(follow(Pick("", playing.scene.asides("Wyatt")), "Offer dice again"))
    playing.choose("Wyatt", "fast")
    playing.choose("Ringo", "fast")
    assert "Buy die, 1 Instinct" in playing.labels("Wyatt")


def test_an_order_that_is_partly_unaffordable_spends_nothing():
    playing = at_the_draw(duelist("Wyatt", "Misdirection", pools=(0, 1, 0), Resist=1))
    with pytest.raises(Refused):
        playing.play(Prepare("Wyatt", dice=1, misdirect=True))
    assert playing.facts == []


def test_training_buys_without_limit():
    playing = duel(rich(WYATT, "Ice Cold Stare"), RINGO)
    playing.choose("Wyatt", "No stare")
    playing.choose("Wyatt", "pass")
    playing.choose("Ringo", "pass")
    playing.choose("Wyatt", "Buy die, 1 Reason", "Buy die, 1 Reason", "Roll with +2 dice")
    playing.roll("--000")
    playing.choose("Wyatt", "Buy die, 1 Reason")
    playing.roll("+")
    assert playing.scene.looks == (2,)
    assert playing.sheet("Wyatt").pools.reason == 0


def test_a_sealed_choice_can_be_taken_back_and_is_paid_only_at_the_reveal():
    playing = at_the_draw(rich(WYATT), rich(RINGO))
    before = playing.scene
    playing.choose("Wyatt", "Buy die, 1 Instinct")
    assert (playing.scene.locked(), playing.asked, playing.facts) == (("Wyatt",), ["Ringo"], [])
    with pytest.raises(Refused):
        playing.play(TakeBack("Ringo"))
    playing.play(TakeBack("Wyatt"))
    assert playing.scene == before
    playing.choose("Ringo", "Buy die, 1 Instinct")
    playing.choose("Wyatt", "roll")
    assert playing.facts == [PoolChanged("Ringo", Pool.INSTINCT, -1)]


def test_a_die_bought_in_the_draw_lets_the_other_answer_it():
    playing = at_the_draw(rich(WYATT, React=1), rich(RINGO))
    playing.roll("+00", "+0-")
    playing.choose("Wyatt", "keep")
    playing.choose("Ringo", "Buy die, 1 Instinct")
    playing.roll("+")
    assert playing.asked == ["Wyatt"]
    assert playing.question("Wyatt").title == "Draw: you 2, foe 3"


def test_a_maverick_can_hand_back_the_die_that_a_maverick_gave():
    playing = duel(rich(WYATT, "Maverick", Resist=0), rich(RINGO, "Maverick"))
    playing.roll("000", "000")
    playing.choose("Ringo", "keep")
    playing.choose("Wyatt", "roll")
    playing.choose("Ringo", "Roll")
    assert playing.asked == ["Wyatt"]
    playing.choose("Wyatt", "Give a penalty die")
    assert playing.labels("Ringo") == ["Not now", "Give a penalty die", "Walk away…"]
    playing.choose("Ringo", "Give a penalty die")
    assert [check.net for check in playing.scene.checks] == [-1, 0]


def test_a_tied_draw_is_rolled_again_with_the_same_dice_and_can_transcend():
    playing = at_the_draw(rich(WYATT, React=4), duelist("Ringo", Resist=1, React=4))
    playing.choose("Wyatt", "Buy die, 1 Instinct")
    playing.roll("000-", "000")
    assert playing.asked == []
    playing.roll("+++-", "000")
    assert playing.facts[-1] == GmNeeded("Wyatt", Need.TRANSCENDED, "Wyatt Transcended in React.")
    assert playing.asked == ["Wyatt"]


def test_a_tied_draw_can_go_to_the_challenged():
    playing = at_the_draw(tied_draw=TiedDraw.CHALLENGEE)
    playing.roll("000", "++0")
    assert playing.asked == ["Ringo"]


@pytest.mark.parametrize(
    ("setting", "dice"), [(FailedSupport.PENALTY, 4), (FailedSupport.NOTHING, 3)]
)
def test_failed_support(setting, dice):
    playing = duel(WYATT, RINGO, failed_support=setting)
    playing.choose("Wyatt", "Add Intimidate (0)")
    playing.roll("000")
    assert dice_due(playing) == dice


def test_old_harm_is_one_die_and_a_gms_healing_lifts_it():
    hurt = duelist("Wyatt", harm=[Pool.VIGOR] * 3 + [Pool.REASON] * 2)
    assert dice_due(duel(hurt, RINGO)) == 4
    playing = duel(hurt, RINGO)
    playing.play(Amend("Wyatt", HarmHealed("Wyatt", 2).apply(hurt)))
    assert dice_due(playing) == 3


def test_whoever_gave_up_the_first_shot_may_still_walk_away():
    playing = at_the_draw()
    playing.roll("000", "000")
    playing.choose("Wyatt", "care")
    playing.choose("Ringo", "fast")
    assert playing.labels("Wyatt") == ["Stand your ground", "Walk away…"]
    playing.roll("+++++")
    assert playing.scene.asides("Wyatt") == ()
    with pytest.raises(Refused, match="before its first shot"):
        playing.play(WalkAway("Wyatt"))


def test_a_brand_replaces_an_older_one():
    playing = duel(duelist("Wyatt", coward=2), rich(RINGO))
    playing.choose("Wyatt", "Walk away…", "Walk away")
    playing.choose("Ringo", "Brand, 1 Reason")
    assert playing.sheet("Wyatt").effects == (Effect("Coward", 6, creator="Ringo"),)
    assert (playing.sheet("Ringo").pools.reason, playing.scene.winner) == (2, 1)


@pytest.mark.parametrize("never_coward", [True, False])
@pytest.mark.parametrize("keeps_stakes", [True, False])
def test_an_events_secret_softens_walking_away(keeps_stakes, never_coward):
    secret = Secret("Peace", keeps_stakes=keeps_stakes, never_coward=never_coward)
    playing = duel(duelist("Wyatt", secret), rich(RINGO))
    playing.play(WalkAway("Wyatt"))
    assert playing.scene.winner == (None if keeps_stakes else 1)
    assert playing.asked == ([] if never_coward else ["Ringo"])


def test_interference_keeps_what_was_spent_and_suffered():
    playing = at_the_draw(rich(WYATT, keys=["Duelist"]), rich(RINGO))
    playing.choose("Wyatt", "Buy die, 1 Instinct")
    playing.roll("0000", "000", "00000", "000")
    assert playing.scene.invitation(Died("Doc").apply(duelist("Doc"))) is None
    playing.play(playing.scene.invitation(duelist("Doc")).option.then())
    assert (playing.scene.outcome, playing.scene.winner) == (Outcome.INTERFERED, None)
    assert playing.sheet("Wyatt").pools == Pools(3, 5, 3)
    assert playing.sheet("Wyatt").xp == 1
    assert playing.sheet("Ringo").harm == (Pool.VIGOR,) * 3


def test_nobody_interferes_with_a_mere_challenge_or_with_their_own_duel():
    assert challenge(WYATT, RINGO).scene.invitation(duelist("Doc")) is None
    with pytest.raises(Refused):
        duel(WYATT, RINGO).play(Interfere("Ringo", "Ringo"))


def test_a_transcendence_counts_even_if_the_opponent_walks_away_from_it():
    playing = at_the_draw(duelist("Wyatt", Resist=1, React=4), rich(RINGO))
    playing.roll("+++", "000")
    playing.choose("Ringo", "Walk away…", "Walk away")
    assert [fact.need for fact in playing.facts] == [Need.TRANSCENDED]


def test_a_change_of_sheet_unseals_choices():
    playing = at_the_draw(rich(WYATT), rich(RINGO))
    playing.choose("Wyatt", "Buy die, 1 Instinct")
    playing.play(Amend("Wyatt", WYATT))
    assert (playing.asked, playing.scene.locked(), playing.facts) == (["Ringo"], (), [])


@pytest.mark.parametrize(
    "move",
    [End(""), Remove("Ringo"), Amend("Ringo", Harmed("Ringo", Pool.VIGOR, 6).apply(RINGO))],
)
def test_a_gm_can_stop_a_duel(move):
    playing = at_the_draw()
    playing.play(move)
    assert (playing.scene.over, playing.scene.winner, playing.scene.prompts()) == (True, None, ())


def test_a_gm_can_overrule_a_level():
    playing = at_the_draw()
    playing.roll("000", "000")
    playing.pass_to_roll()
    earlier = playing.scene
    playing.roll("+++++", "000")
    assert playing.scene.characters[1].state is State.DOWN
    verdicts = Pick("", tuple(o for each in playing.happenings for o in each.overrules()))
    playing.scene = earlier
    playing.play(follow(verdicts, "Wyatt: Shot 0"))
    playing.roll("+++++")
    assert playing.scene.phase is Phase.SHOOTING_BACK
    assert "Level 0: Failure By a GM's ruling." in playing.story


@pytest.mark.parametrize(
    "move", [Rolled("Ringo", (0, 0, 0)), Rolled("Wyatt", (0, 0)), Rolled("Wyatt", (0, 0, 2))]
)
def test_wrong_dice_are_refused(move):
    with pytest.raises(Refused):
        at_the_draw().play(move)


def test_the_story_shows_how_a_level_came_about():
    playing = at_the_draw()
    playing.roll("000", "000", "+-0+0")
    shot = next(beat for beat in playing.beats if beat.title == "Wyatt: Shot")
    assert shot.as_text().split("\n  ") == [
        "Wyatt: Shot",
        "(+)[-][0](+)[0]",
        "Level 2: Good",
        "Firearms 3, dice -1",
        "-2 dice: no care",
    ]
