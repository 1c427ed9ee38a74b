"""What `standoff check` says of cards that load."""

import json
import re
import shutil
from pathlib import Path

import pytest

from firmware_host.app import demo
from firmware_host.event.folder import load_event
from tests.support.preparing import standoff, write_event
from tests.support.random_cards import random_cards

ROSTER = "Name,Badge,Keywords,Cards,Items,Conditions,Envelopes\nAda,1,Lawman,X,Rope,Ill,Note\n"
THINGS = """
[items.Rope]
[conditions.Ill]
[envelopes.Note]
text = "Hello."
[stats.Mana]
most = 5
"""
HEAL = 'do = "heal"'


def check(folder, toml, *flags, roster=ROSTER):
    return standoff("check", write_event(folder, roster, toml), *flags)


def doubts(folder, toml, roster=ROSTER):
    ran = check(folder, toml, "--json", roster=roster)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)["doubts"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (f'when = "used", if = {{ has = "Rop" }}, {HEAL}', 'Did you mean "Rope"?'),
        (f'when = "used", if = {{ lacks = "Zzz" }}, {HEAL}', "Correct it, or add it"),
        (f'when = "hit", with = "shot", {HEAL}', 'Did you mean "shoot"?'),
        (f'when = "hit", without = ["shoot", "fier"], {HEAL}', 'without: "fier"'),
        (f'when = "used", to = "target", {HEAL}', "nobody's name"),
        (f'when = "used", if = {{ who = "Adah", has = "Rope" }}, {HEAL}', '"Ada"?'),
        (f'when = "meets", about = "Lawmen", {HEAL}', '"Lawman"?'),
        (f'when = "sees", about = "Ada", {HEAL}', 'Write when = "meets"'),
        (f'when = "sees", about = "Ill", {HEAL}', "no item, sign or keyword"),
        (f'when = "sees", {HEAL}', "only an item or a sign"),
        (f'when = "ended", {HEAL}', "only a condition runs out"),
        (f'when = "round_end", to = "other", {HEAL}', 'no "other" at round_end'),
        (f'when = "minute", about = 5, to = "all", {HEAL}', "put it in event_rules"),
        (f'when = "hit", with = "shoot", without = "Shoot", {HEAL}', "rules out all"),
        (f'when = "used", if = {{ stat = "Mana", at_least = 6 }}, {HEAL}', "at most 5"),
        (f'when = "used", if = {{ has = "Rope", lacks = "rope" }}, {HEAL}', "write two rules"),
        (f'when = "used", if = {{ lacks = "X" }}, {HEAL}', "at least 1 and at most 0"),
        (f'when = "used", if = {{ state = "down" }}, {HEAL}', "Add that to its states"),
        (f'when = "killed", if = {{ state = "up" }}, {HEAL}', "cannot be up"),
        (f'when = "every", about = 1, if = {{ state = "held" }}, {HEAL}', "outside fights"),
        (f'when = "used", if = {{ has = "Ruler" }}, {HEAL}', "nobody can come by"),
        (f'when = "used", amount = 0, {HEAL}', "amount of 0"),
        ('when = "meets", do = "bid", amount = 1', "Give a condition"),
        ('when = "used", do = "open"', "Name an envelope"),
        ('when = "used", do = "take", to = "self"', "someone else"),
        ('when = "always", do = "add", what = "Mana", amount = 1, to = "all"', "owner alone"),
    ],
)
def test_a_rule_that_cannot_work_is_named_with_its_cure(tmp_path, rule, words):
    ran = check(tmp_path, f'{THINGS}[cards.X]\nrules = [{{ when = "used", {HEAL} }}, {{ {rule} }}]')
    assert (ran.status, "1 warning" in ran.out) == (0, True)
    assert re.search(r"event.toml: cards, X, rule 2(, \w+)?: ", ran.err) and words in ran.err
    assert load_event(tmp_path).warnings == ()


@pytest.mark.parametrize(
    ("table", "keys", "rule", "words"),
    [
        ("signs", "", 'when = "hit"', "nobody holds a sign"),
        ("signs", 'uses = 1\nper = "round"', 'when = "used"', "Use cooldown_minutes"),
        ("conditions", "", 'when = "ended"', "never runs out"),
        ("conditions", "minutes = 5", 'when = "every", about = 6', "before this comes"),
        ("conditions", 'known = "gm"', 'when = "used"', "does not know of it"),
    ],
)
def test_a_moment_that_never_comes_for_that_kind_of_thing(tmp_path, table, keys, rule, words):
    toml = f"[{table}.Y]\n{keys}\nrules = [{{ {rule}, {HEAL} }}]"
    (doubt,) = doubts(tmp_path, toml, "Name,Conditions\nAda,Y")
    assert (doubt["table"], doubt["name"]) == (table, "Y") and words in doubt["text"]


def test_limits_that_limit_nothing_and_fight_rules_with_no_fights(tmp_path):
    free = '[cards.X]\nuses = 1\nrules = [{ when = "always", do = "bid", amount = 1 }]'
    assert [each["trouble"] for each in doubts(tmp_path, THINGS + free)] == ["idle_limit"]
    duels = f'event_rules = [{{ when = "round_end", {HEAL} }}]\n[settings]\nplay = "duels"'
    (doubt,) = doubts(tmp_path, duels, "Name\nAda")
    assert (doubt["table"], doubt["rule"], doubt["trouble"]) == ("event_rules", 1, "never_fires")


def test_what_can_never_come_into_play_is_followed_through_gifts(tmp_path):
    toml = """
        defaults.cards = ["Usual"]
        cards.Usual = {}
        cards.Gift = {}
        cards.Egg.rules = [{ when = "used", do = "give", what = "Hen" }]
        cards.Hen.rules = [{ when = "used", do = "give", what = "Egg" }]
        items.Key.spare = 1
        items.Gem = {}
        items.Crown = {}
        envelopes.Will = { text = "Yours.", gives = ["Gift"] }
        signs.Door.rules = [
          { when = "used", if = { has = "Key" }, do = "give", what = "Will" },
          { when = "used", if = { has = "Gem" }, do = "give", what = "Crown" },
        ]
    """
    found = [(d["name"], d["rule"], d["trouble"]) for d in doubts(tmp_path, toml, "Name\nAda")]
    never = [(name, 0, "never_in_play") for name in ("Egg", "Hen", "Gem", "Crown")]
    assert found == [*never, ("Door", 2, "never_fires")]


def test_good_cards_raise_no_alarm(tmp_path):
    shutil.copytree(demo.EVENT, tmp_path / "demo")
    assert "0 warnings" in standoff("check", tmp_path / "demo").out
    wanted = (Path(__file__).parents[2] / "rules/engine/wanted.toml").read_text("utf-8")
    book = load_event(write_event(tmp_path / "wanted", "Name\nCy", wanted)).rulebook
    held = (";".join(t.name for t in kind) for kind in (book.cards, book.items, book.envelopes))
    roster = f"Name,Cards,Items,Envelopes\nCy,{','.join(held)}"
    assert doubts(tmp_path / "wanted", wanted, roster) == []


def test_each_card_is_said_back_with_nothing_hidden(tmp_path):
    rule = '{ when = "used", do = "tell", text = "Boo.", secret = true }'
    out = check(tmp_path, f"{THINGS}[cards.X]\nuses = 1\nrules = [{rule}]", "--explain").out
    assert "cards, X\n  When you use it: tells you" in out and "Once a game." in out
    assert "Boo." in out and "From 0 to 5" in out and "Firearms" not in out


def test_problems_are_in_the_json_too(tmp_path):
    ran = check(tmp_path, '[cards.X]\nrules = [{ when = "usd", do = "heal" }]', "--json")
    assert ran.status == 2 and 'Did you mean "used"?' in json.loads(ran.out)["problems"][0]


def test_any_cards_that_load_can_be_checked_and_said_back(tmp_path):
    for seed in range(10):
        ran = check(tmp_path, random_cards(seed).toml, "--explain", roster="Name\nAda")
        assert ran.status == 0 and "cards, Card A" in ran.out


def test_a_flood_of_misspelt_names_is_cut_short(tmp_path):
    rules = 'rules = [{ when = "used", do = "give", what = "Zzz" }]'
    ran = check(tmp_path, "".join(f"[cards.C{n}]\n{rules}\n" for n in range(200)), roster="Name\nA")
    assert ran.status == 2 and ran.err.count("Zzz") == 50 and "may be more" in ran.err


@pytest.mark.parametrize(
    ("rule", "status", "words"),
    [
        ('when = "used", do = "wake"', 0, 'Write to = "other", or add to its states'),
        (f'when = "killed", {HEAL}', 0, 'Write do = "revive"'),
        (f'when = "attacking", if = {{ state = "down" }}, {HEAL}', 0, "cannot be down"),
        ('when = "hit", with = "kill", do = "cancel"', 0, 'forbid "death"'),
        ('when = "always", with = "dodge", do = "bid", amount = 1', 0, 'write do = "dodge"'),
        ('when = "hit", with = "Rope", do = "cancel"', 0, "only held, test has"),
        ('when = "attacking", do = "skill", what = "dodge"', 0, "does not dodge"),
        ('when = "always", with = "shoot", do = "skill", what = "strike"', 0, "Remove with"),
        ('when = "always", with = "shoot", do = "limit", amount = 1', 0, "no notice of with"),
        (
            'when = "always", if = { state = "fighting" }, do = "limit", amount = 1',
            0,
            "fight_start",
        ),
        (f'when = "gained", {HEAL}', 0, "what the roster hands out"),
        (f'when = "hit", to = "attacker", {HEAL}', 0, 'Write "self", "other"'),
        (f'when = "hit", about = "shoot", {HEAL}', 0, "with in place of about"),
        (f'when = "used", if = {{ has = "mana" }}, {HEAL}', 0, '{ stat = "Mana", at_least = 1 }'),
        (f'when = "used", target = "other", {HEAL}', 2, 'to = "other"'),
        (f'when = "used", uses = 1, {HEAL}', 2, "belongs to the thing"),
        (f'when = "used", rounds = 2, {HEAL}', 2, "Give a condition"),
        (f'when = "used", has = "Rope", {HEAL}', 2, "belongs to a test"),
        (f'when = ["hit", "dodged"], {HEAL}', 2, "a rule for each"),
        (f'when = "used", if = "Mana > 2", {HEAL}', 2, '{ stat = "Mana", at_least = 2 }'),
        (f'when = "used", if = {{ state = "Ill" }}, {HEAL}', 2, 'Write has = "Ill"'),
        (f'when = "used", amount = "a few", {HEAL}', 2, "Write a whole number"),
        (f'when = "minute", about = "21:30", {HEAL}', 2, "minutes of play"),
        ('when = "hitting", do = "damage", amount = 2', 2, 'write when = "attacking"'),
        ('when = "used", do = "give", what = "Mana"', 2, 'Write do = "add"'),
        ('when = "used", do = "add", what = "Ill", amount = 1', 2, 'Write do = "give"'),
        ('when = "used", do = "add", what = "wounds", amount = 1', 2, 'Write do = "wound"'),
    ],
)
def test_a_writers_likely_slip_gets_the_cure_for_what_they_meant(tmp_path, rule, status, words):
    ran = check(tmp_path, f"{THINGS}[cards.X]\nrules = [{{ {rule} }}]")
    assert ran.status == status and "cards, X, rule 1" in ran.err and words in ran.err


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (f'rules = [{{ when = "used",\n{HEAL} }}]', "on one line"),
        (f'rules = [{{ when = "used", {HEAL}, do = "wake" }}]', "one do"),
        (f'when = "used"\n{HEAL}', "belongs inside a rule"),
        (f'event_rules = [{{ when = "downed", {HEAL} }}]', "above the first [heading]"),
        (f'weapon = "gun"\nrules = [{{ when = "hitting", with = "strike", {HEAL} }}]', "to shoot"),
    ],
)
def test_a_rule_in_the_wrong_shape_or_place(tmp_path, keys, words):
    assert words in check(tmp_path, f"[items.Rope]\n{keys}", roster="Name,Items\nAda,Rope").err


def test_the_cures_that_are_offered_are_sound(tmp_path):
    toml = f"""{THINGS}
        [cards.X]
        rules = [
          {{ when = "minute", about = 0, {HEAL} }},
          {{ when = "killed", do = "revive" }},
          {{ when = "killed", {HEAL} }},
          {{ when = "hitting", do = "kill", to = "other" }},
          {{ when = "hit", with = "kill", do = "cancel" }},
          {{ when = "fight_start", do = "give", what = "Roused" }},
        ]
        [conditions.Roused]
        rounds = 99
        rules = [{{ when = "gained", {HEAL} }}]"""
    assert doubts(tmp_path, toml) == []


def test_what_is_added_on_arrival_and_taken_back_is_said_to_count_twice(tmp_path):
    toml = """
        stats.Might = {}
        cards.Brew.rules = [{ when = "used", do = "give", what = "Strong" }]
        [conditions.Strong]
        minutes = 5
        rules = [
            { when = "gained", do = "add", what = "Might", amount = 2 },
            { when = "lost", do = "add", what = "Might", amount = -2 },
        ]
    """
    (doubt,) = doubts(tmp_path, toml, "Name,Cards\nAda,Brew")
    assert (doubt["name"], doubt["rule"], doubt["trouble"]) == ("Strong", 1, "counts_twice")
    assert 'when = "always"' in doubt["text"]
    assert doubts(tmp_path, toml.replace("-2", "1"), "Name,Cards\nAda,Brew") == []


NAMESAKES = """
settings.play = "contests"
conditions.Cursed = {}
contests.Hex.attack = 1
contests.Hex.rules = [{ when = "hitting", do = "give", what = "Cursed", to = "other" }]
cards.Hex.rules = [{ when = "%s", do = "contest", what = "Hex", to = "other" }]
"""


@pytest.mark.parametrize(
    ("cards", "when", "expected"),
    [("Hex", "used", []), ("", "used", ["never_in_play"]), ("Hex", "sees", ["never_fires"])],
)
def test_a_card_and_a_contest_of_one_name_are_judged_apart(tmp_path, cards, when, expected):
    ran = check(tmp_path, NAMESAKES % when, "--json", roster=f"Name,Cards\nAda,{cards}\n")
    found = [(each["code"], each["place"].get("table")) for each in json.loads(ran.out)["details"]]
    assert found == [(code, "cards") for code in expected]
