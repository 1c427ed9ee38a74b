import json
from pathlib import Path

import pytest

from firmware_host.cli import main

CASES = sorted((Path(__file__).parents[3] / "cases").glob("duel-*.json"))
BLANKS = "0" * 40


@pytest.fixture
def resolve(tmp_path, capsys):
    """Wyatt wins the Draw and hits; with blank dice Ringo survives it and misses."""

    def run(choices=None, wyatt=None, ringo=None, *, options=(), **top):
        pools = {"Vigor": 2, "Instinct": 2, "Reason": 2}
        abilities = {"Resist": 1, "React": 2, "Firearms": 1}
        file = {
            "rules": "duel",
            "characters": [
                {"name": "Wyatt", "pools": pools, "abilities": abilities, **(wyatt or {})},
                {"name": "Ringo", "pools": pools, "abilities": {"Resist": 1}, **(ringo or {})},
            ],
            "choices": choices,
            "dice": {"Wyatt": BLANKS, "Ringo": BLANKS},
            **top,
        }
        path = tmp_path / "duel.json"
        path.write_text(json.dumps(file))
        status = main(["resolve", str(path), "--json", *options])
        out, err = capsys.readouterr()
        assert status == (2 if err else 0)
        return err or json.loads(out)

    return run


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, capsys):
    expected = json.loads(path.read_text())["expect"]
    status = main(["resolve", str(path), "--json"])
    assert ("refused" if status == 2 else json.loads(capsys.readouterr().out)) == expected


@pytest.mark.parametrize(
    ("secrets", "choices", "message"),
    [
        ([], {"stare": True}, "phase 1 (The Look), Wyatt: The Secret of Ice Cold Stare is not"),
        ([], {"misdirect": True}, "phase 2 (The Draw), Wyatt: The Secret of Misdirection"),
        ([], {"quick_draw": 1}, "Quick Draw is not on the sheet"),
        ([], {"authority": ["look"]}, "Authority is not on the sheet"),
        ([], {"maverick": {"give": "draw"}}, "Maverick is not on the sheet"),
        ([], {"shame": 1}, "needs Coward 1, and Ringo has 0"),
        ([], {"buy": {"shot": 2}}, "phase 4 (The First Shot), Wyatt: Without Training"),
        (["Quick Draw"], {"quick_draw": 2}, "costs 3 Instinct, and there is 2 left"),
        (["Ice Cold Stare"], {"buy_after": {"look": 3}}, "costs 3 Reason"),
        (["Authority"], {"authority": ["draw"]}, "React, which is physical"),
        ([], {"chain": ["Firearms"]}, "Wyatt, chain: 'Firearms' is unknown"),
        ([], {"chain": ["Intimidate"] * 2}, "only once"),
        ([], {"buy": {"shoot": 1}}, 'Did you mean "shot"?'),
        ([], {"harm_pool": "Vigor"}, "Instinct, Reason"),
        ([], {"walk_away": "hit"}, "walk_away"),
        ([], {"maverick": {"give": "draw", "take": "draw"}}, "only once"),
        ([], {"caer": True}, 'Did you mean "care"?'),
    ],
)
def test_an_impossible_choice_is_refused(resolve, secrets, choices, message):
    assert message in resolve({"Wyatt": choices}, {"secrets": secrets})


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"abilities": {"React": 5}}, "from 0 to 4"),
        ({"abilities": {"Flying": 1}}, "'Flying' is unknown"),
        ({"pools": {"Vigor": -1}}, "from 0 to 99"),
        ({"secrets": ["Quik Draw"]}, 'Did you mean "Quick Draw"?'),
        ({"keys": ["Coward"]}, "'Coward' is unknown"),
        ({"harm": ["Vigor"] * 6}, "down or dead cannot duel"),
        ({"coward": 7}, "from 0 to 6"),
        ({"name": "Ringo"}, "both are called Ringo"),
    ],
)
def test_an_impossible_sheet_is_refused(resolve, sheet, message):
    assert message in resolve(wyatt=sheet)


def test_other_mistakes_in_a_file(resolve):
    assert "exactly two" in resolve(characters=[{"name": "Wyatt"}])
    assert "choices, Doc: unknown key" in resolve({"Doc": {}})
    assert "Ringo: the dice run out, 1 die short" in resolve(dice={"Wyatt": BLANKS, "Ringo": "00"})
    assert "'x' is not on a Fudge die" in resolve(dice={"Wyatt": "0x0"})
    choices = {"Wyatt": {"walk_away": "look"}, "Ringo": {"brand_coward": True}}
    assert "Ringo: Branding a Coward costs 1 Reason" in resolve(choices, ringo={"pools": {}})


def test_a_choice_for_something_that_never_comes_is_ignored(resolve):
    never = {"harm_pool": "Reason", "buy": {"hit": 5, "Intimidate": 5}, "brand_coward": True}
    assert resolve({"Wyatt": never}) == resolve()


def test_maverick_costs_nothing_without_a_die_to_move(resolve):
    sheet = {"secrets": ["Maverick"], "pools": {}}
    assert resolve({"Wyatt": {"maverick": {"take": "shot"}}}, sheet) == resolve(None, sheet)


def test_a_die_given_from_a_shot_lands_on_the_victims_check(resolve):
    result = resolve(
        {"Wyatt": {"maverick": {"give": "shot"}}},
        {"secrets": ["Maverick"]},
        dice={"Wyatt": BLANKS, "Ringo": "000 000 +00-" + BLANKS},
    )
    assert result["characters"]["Ringo"]["harm"] == ["Vigor"] * 3
    assert result["characters"]["Wyatt"]["pools"]["Instinct"] == 1


def test_a_misdirected_hit_takes_its_pools_ability_training_and_authority(resolve):
    ringo = {"secrets": ["Misdirection", "Ice Cold Stare", "Authority"], "pools": {"Reason": 4}}
    choices = {"harm_pool": "Reason", "buy": {"hit": 2}, "authority": ["hit"]}
    after = resolve({"Ringo": choices}, ringo=ringo)["characters"]["Ringo"]
    assert (after["harm"], after["pools"]["Reason"]) == (["Reason"], 0)


def test_quick_draw_is_bought_even_over_a_better_roll(resolve):
    sheet = {"secrets": ["Quick Draw"], "abilities": {"Resist": 1, "React": 4}}
    dice = {"Wyatt": "000 +++" + BLANKS, "Ringo": BLANKS}
    wyatt = resolve({"Wyatt": {"quick_draw": 1}}, sheet, dice=dice)["characters"]["Wyatt"]
    assert (wyatt["draw"], wyatt["transcended"]) == (5, False)


@pytest.mark.parametrize(
    ("phase", "reached"),
    [
        ("look", (None, None, None)),
        ("draw", (1, None, None)),
        ("care", (1, 2, None)),
        ("shot", (1, 2, "Wyatt")),
    ],
)
def test_the_challenger_walks_first_and_before_anything_is_spent(resolve, phase, reached):
    choices = {"walk_away": phase, "buy": {"shot" if phase == "care" else phase: 1}}
    result = resolve({"Wyatt": choices, "Ringo": choices})
    wyatt = result["characters"]["Wyatt"]
    assert (result["outcome"], result["winner"]) == ("walked_away", "Ringo")
    assert (wyatt["look"], wyatt["draw"], result["first_shooter"]) == reached
    assert set(wyatt["pools"].values()) == {2}


def test_a_file_can_define_its_own_secret(resolve):
    result = resolve(
        {"Wyatt": {"walk_away": "draw"}, "Ringo": {"brand_coward": True}},
        {"secrets": ["Peace"]},
        secrets={"Peace": {"keeps_stakes": True, "never_coward": True}},
    )
    assert (result["winner"], result["characters"]["Wyatt"]["coward"]) == (None, 0)


def test_a_seed_repeats_the_dice(resolve):
    def results():
        return [resolve(dice=None, options=("--seed", str(seed))) for seed in range(6)]

    first = results()
    assert first == results()
    assert len({json.dumps(result) for result in first}) > 1


def test_toml_in_any_letter_case_tells_the_story(tmp_path, capsys):
    path = tmp_path / "duel.toml"
    path.write_text(
        f"""rules = "duel"
        characters = [
            {{name = "Wyatt", abilities = {{react = 1, FIREARMS = 4}}, keys = ["star"]}},
            {{name = "Ringo"}}]
        dice = {{wyatt = "000 000 ++++−", ringo = "{BLANKS}"}}
        """,
        encoding="utf-8",
    )
    assert main(["resolve", str(path)]) == 0
    story = capsys.readouterr().out
    assert "Wyatt has the Key of the Star, but not Authority." in story
    assert "Endure fails: +1 harm\n  Ringo takes 7 harm.\n  Ringo is dead." in story
