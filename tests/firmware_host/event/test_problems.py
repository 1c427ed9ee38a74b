"""A problem's place is data, so no name can pass for another place."""

import json

import pytest

from firmware_host.app.studio import drafts, reading
from firmware_host.app.studio.drafts import Draft
from firmware_host.cli import main
from firmware_host.problems import letters
from tests.support.workbooks import workbook

# Each starts as the place of something wrong with "Hex" would.
AWKWARD = ["Hex, rule 2", "Hex: uses", "Hex, rule 1, test 1", 'Hex, "the" event.toml: x', "rules"]
SOUND = '{ when = "used", do = "heal" }'
CAST = [["Name", "Chips"], ["Ann", 3]]


def folder_with(folder, settings="", roster="Name,Chips\nAnn,3"):
    (folder / "event.toml").write_text(settings, "utf-8")
    (folder / "roster.csv").write_text(roster, "utf-8")
    return folder


def details(folder, capsys):
    main(["check", "--json", str(folder)])
    return json.loads(capsys.readouterr().out)["details"]


def two_cards(name, rule):
    return f"[cards.Hex]\nrules = [{SOUND}]\n[cards.{json.dumps(name)}]\nrules = [{SOUND}, {rule}]"


@pytest.mark.parametrize("name", AWKWARD)
def test_check_gives_each_part_of_a_problem(tmp_path, capsys, name):
    folder_with(tmp_path, two_cards(name, '{ when = "hitt", do = "heal" }'))
    place = {"table": "cards", "name": name, "rule": 2, "key": "when"}
    assert details(tmp_path, capsys) == [
        {
            "severity": "problem",
            "code": "unknown_name",
            "place": {"file": str(tmp_path / "event.toml"), **place},
            "cause": "'hitt' is unknown.",
            "cure": 'Did you mean "hit"?',
        }
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_the_studio_blames_the_right_form_and_field(tmp_path, name):
    folder_with(tmp_path, two_cards(name, '{ when = "hit", do = "heal", if = { stat = "chips" } }'))
    [listed] = reading.read(tmp_path, ()).view["problems"]
    assert (listed.thing, listed.place) == (("cards", name), f"{name}, rule 2, Stat")
    assert listed.text == 'Nothing to compare it with. Fill in "At least" or "At most".'
    assert drafts.judge(tmp_path, Draft("cards", "Hex", {}, "Hex")).problems == []
    [note] = drafts.judge(tmp_path, Draft("cards", name, {"uses": 0}, name)).problems
    assert (note.key, note.rule, note.test) == ("uses", 0, 0)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_thing_in_a_workbook_is_blamed_at_its_own_cell(tmp_path, capsys, name):
    cards = [
        ["Name", "When", "Do"],
        ["Hex", "used", "heal"],
        [name, "used", "heal"],
        ["", "hit", "fly"],
    ]
    (tmp_path / "roster.xlsx").write_bytes(workbook(Cards=cards, Cast=CAST))
    [problem] = details(tmp_path, capsys)
    cell = {"file": str(tmp_path / "roster.xlsx"), "sheet": "Cards", "rows": [4], "columns": [3]}
    assert problem["place"] == cell | {"table": "cards", "name": name, "rule": 2, "key": "do"}


def test_a_cards_warning_has_its_key_and_stays_among_the_doubts(tmp_path, capsys):
    rule = '{ when = "used", to = "rule 1: x", do = "heal" }'
    folder_with(tmp_path, f"[cards.Hex]\nrules = [{SOUND}, {rule}]", "Name,Cards\nAnn,Hex")
    main(["check", "--json", str(tmp_path)])
    report = json.loads(capsys.readouterr().out)
    [doubt], [detail] = report["doubts"], report["details"]
    assert (detail["severity"], detail["place"]["key"]) == ("warning", "to")
    text = f"to: {detail['cause']} {detail['cure']}"
    assert doubt == {
        "trouble": "unknown_name",
        "table": "cards",
        "name": "Hex",
        "rule": 2,
        "text": text,
    }


@pytest.mark.parametrize(
    "name", ["x: ignoring column A", "Name it in the roster.", 'a" is not defined']
)
def test_a_cell_that_reads_like_a_message_is_shown_as_written(tmp_path, name):
    cell = name.replace('"', '""')
    folder_with(tmp_path, roster=f'Name,Chips,Cards\nAnn,3,"{cell}"\nBo,3,Dodge')
    [note] = reading.read(tmp_path, ()).view["warnings"]
    assert (note.undefined, note.spot.rows, note.spot.columns) == (name, (2,), (3,))
    assert note.text == f'"{name}" is not defined, so it is kept as text only.'


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert list(map(letters, (1, 26, 27, 52, 702, 703))) == ["A", "Z", "AA", "AZ", "ZZ", "AAA"]


def card(rule):
    return f"[cards.Hex]\nrules = [{{ {rule} }}]"


HOLDER = "Name,Cards\nAnn,Hex"
CURES = [
    ("", "Name,Chips\nAnn,lots", 'set it to "Leave out".'),
    ("", "Name,Wounds\nAnn,1", 'If not, set the column to "Leave out".'),
    ("", "Name,Ann,Bob\nChips,1,2\nAge,3,4", "To settle this, choose the layout below."),
    ("", "Who,What\nAnn,1", "Choose the column of names below."),
    ('[roster.columns]\nchips = "Gone"', HOLDER, 'press "Forget my matches" below.'),
    ("[items.Rope]", HOLDER, 'keep it for the "GMs", or make a spare copy.'),
    (card('when = "used", do = "guard", to = "self"'), HOLDER, 'Choose "the other person".'),
    (f'[conditions.Ill]\nknown = "gm"\nrules = [{SOUND}]', HOLDER, 'Change "Who knows of it".'),
    (
        card('when = "round_end", do = "heal"') + '\n[settings]\nplay = "duels"',
        HOLDER,
        'Change "Kinds of fight" in Settings.',
    ),
]


@pytest.mark.parametrize(("settings", "roster", "cure"), CURES)
def test_the_studio_names_its_own_control_in_a_cure(tmp_path, settings, roster, cure):
    view = reading.read(folder_with(tmp_path, settings, roster), ()).view
    said = [note.text for kind in ("problems", "warnings", "card_warnings") for note in view[kind]]
    assert any(each.endswith(cure) for each in said), said
