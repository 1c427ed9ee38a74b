import pytest

from rules.duel.moves import Chain, Decline
from rules.duel.system import SYSTEM
from rules.duel_sheet import BUILT_IN_ABILITIES, Ability, Pool
from rules.facts import Need
from rules.questions import Pick
from rules.rulebook import Rulebook
from rules.scene import Refused
from tests.support.duels import Playing, check, duelist
from tests.support.questions import follow

FULL = (3, 6, 3)


def opposed(ability, answer, first, second):
    playing = check(ability, first, second)
    playing.choose(second.id, "Oppose it", f"ability {answer}")
    return playing


def test_each_link_of_a_chain_supports_only_the_next():
    playing = check("Dynamite", duelist("Doc", Mapping=2, Cold_Blood=1, Dynamite=1))
    playing.choose("Doc", "Cold Blood (1)", "Mapping (2)", "That is all")
    playing.roll("000", "000--", "+00-")
    assert [beat.title for beat in playing.beats[:3]] == [
        "Doc: Mapping",
        "Doc: Cold Blood",
        "Doc: Dynamite",
    ]
    assert playing.scene.over
    assert playing.story.endswith("Dynamite Doc succeeds Level 2: Good")


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [("+00", "Bart wins Level 3 beats 2."), ("000", "A tie Both are at level 2.")],
)
def test_the_higher_level_wins_and_a_tie_is_a_tie(dice, verdict):
    playing = opposed("Cowboy", "Driving", duelist("Ada", Cowboy=2), duelist("Bart", Driving=2))
    playing.roll("000", dice)
    assert playing.scene.over
    assert verdict in playing.story


def test_an_events_own_ability_is_paid_from_its_pool_and_can_transcend():
    book = Rulebook(abilities=(*BUILT_IN_ABILITIES, Ability("Poker", Pool.REASON)))
    menu = Pick("", SYSTEM.offers(duelist("Doc", pools=FULL, Poker=4), (), book))
    assert follow(menu, "Roll a check").options[0].label == "Poker (4)"
    playing = Playing(follow(menu, "Roll a check", "Poker (4)"))
    playing.roll("++-")
    playing.choose("Doc", "Buy die, 1 Reason")
    playing.roll("+")
    assert playing.sheet("Doc").pools.reason == 2
    assert playing.facts[-1].need is Need.TRANSCENDED


@pytest.mark.parametrize(
    ("against", "allowed"), [("Intimidate", True), ("Resist", True), ("Cowboy", False)]
)
def test_cold_blood_supports_resist_only_in_a_test_of_nerve(against, allowed):
    playing = opposed(against, "Resist", duelist("Ada"), duelist("Bart"))
    assert ("ability Cold Blood" in playing.ids("Bart")) is allowed


@pytest.mark.parametrize("chain", [("Cold Blood",), ("Resist",), ("Mapping",) * 2, ("Flying",)])
def test_impossible_chains_for_a_lone_resist(chain):
    with pytest.raises(Refused):
        check("Resist", duelist("Ada")).play(Chain("Ada", chain))


@pytest.mark.parametrize(("ability", "offered"), [("Firearms", True), ("Driving", False)])
def test_quick_draw_is_for_react_in_support_of_firearms(ability, offered):
    playing = check(ability, duelist("Ada", "Quick Draw", pools=FULL, React=1))
    playing.choose("Ada", "React (1)", "That is all")
    playing.roll("000")
    assert ("quick draw" in playing.ids("Ada")) is offered


@pytest.mark.parametrize(
    ("ability", "dice", "offered"),
    [
        ("Mapping", "00-", True),
        ("Mapping", "---", False),
        ("Mapping", "+++", False),
        ("Dynamite", "000", False),
    ],
)
def test_authority_raises_non_physical_levels_from_1_to_5(ability, dice, offered):
    playing = check(ability, duelist("Ada", "Authority", pools=FULL, Mapping=3, Dynamite=3))
    playing.roll(dice)
    assert (not playing.scene.over and "authority" in playing.ids("Ada")) is offered


def test_mavericks_die_waits_for_its_new_owners_next_check():
    ada, bart = duelist("Ada", Mapping=2), duelist("Bart", "Maverick", pools=(0, 1, 0))
    playing = opposed("Trapping", "Resist", ada, bart)
    playing.choose("Ada", "Mapping (2)", "That is all")
    playing.roll("000")
    playing.choose("Bart", "Take a bonus die")
    assert [each.net for each in playing.scene.checks] == [1, 1]


def test_a_lone_maverick_has_nobody_to_give_a_die_to():
    playing = check("Endure", duelist("Ada", "Maverick", pools=(0, 1, 0), harm=[Pool.VIGOR] * 4))
    playing.choose("Ada", "No support")
    assert playing.scene.prompts()[0].dice == 4


def test_a_check_can_be_called_off_only_before_the_dice():
    playing = check("Cowboy", duelist("Ada"), duelist("Bart"))
    playing.choose("Bart", "Refuse")
    assert playing.scene.over
    playing = check("Cowboy", duelist("Ada", pools=FULL))
    playing.roll("000")
    with pytest.raises(Refused):
        playing.play(Decline("Ada"))
