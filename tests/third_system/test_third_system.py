"""A rule system in one folder is played from roster to export, and nothing outside it names it."""

import csv
import json
from contextlib import closing, contextmanager
from random import Random

import pytest

from firmware_host.errors import UserError
from firmware_host.event.folder import load_event
from firmware_host.game.game import Game
from firmware_host.game.resuming import resume_open_scenes
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from rules.sheet_pages import sheet_pages
from rules.systems import offers
from tests.support.journals import bodies_of, deliver
from tests.support.preparing import standoff, write_event
from tests.support.printed import page_texts
from tests.support.served import Served
from tests.third_system.installing import ROSTER, hands_installed

ADA, BART, CORA = "1", "2", "3"


@pytest.fixture(autouse=True)
def installed():
    with hands_installed():
        yield


@pytest.fixture
def folder(tmp_path):
    return write_event(tmp_path / "event", ROSTER, "[settings]\nprize = 5")


@contextmanager
def running(folder, name="Saloon"):
    with closing(Journal(load_event(folder), name)) as journal:
        cast = Cast(journal.event, journal)
        game = Game(journal, cast, Random(0), table_dice=False)
        resume_open_scenes(game, journal, cast)
        yield game


def chosen(options, id):
    return next(each for each in options if each.id == id).then()


def challenge(game):
    cast, book = game.cast, game.journal.event.rulebook
    rivals = chosen(offers(cast.get(ADA), (cast.get(BART), cast.get(CORA)), book), "hands")
    assert [each.label for each in rivals.options] == ["Bart"]
    return game.start(chosen(rivals.options, BART), {})


def throw(game, who, hand):
    session, prompt = game.duties()[who]
    game.play(session.id, chosen(prompt.question().options, hand))


@pytest.fixture
def played(folder):
    """Ada's lucky hand wins a tie, with a power cut between the two throws."""
    with running(folder) as game:
        challenge(game)
        throw(game, ADA, "paper")
    with running(folder) as game:
        throw(game, BART, "paper")
        assert not game.sessions
    return folder


def test_the_roster_gives_each_their_sheets(folder):
    cast = json.loads(standoff("roster", folder, "--json").out)
    assert [(each["chips"], each["hands"]) for each in cast] == [
        (None, {"lucky_hand": "paper"}),
        (4, {"lucky_hand": "scissors"}),
        (5, None),
    ]
    assert "lucky_hand paper" in standoff("roster", folder).out
    assert "(2 chip sheets, 0 duel sheets, 2 hand sheets)" in standoff("check", folder).out


def test_play_can_name_it_and_its_column_takes_a_default_and_a_heading(folder):
    settings = 'settings.play = "hands"\ndefaults.lucky_hand = "Paper"\n'
    write_event(
        folder, "Name,Hand\nAda,rock\nBart,", settings + 'roster.columns.lucky_hand = "Hand"'
    )
    event = load_event(folder)
    ada, bart = event.cast.values()
    assert [each.trait("lucky_hand", "") for each in (ada, bart)] == ["rock", "paper"]
    assert [each.id for each in offers(ada, (bart,), event.rulebook)] == ["hands"]


def test_it_is_left_out_when_another_is_played(folder):
    event = load_event(write_event(folder, ROSTER, 'settings.play = "chips"'))
    assert not any(each.traits for each in event.cast.values())
    assert 'ignoring column D "Lucky hand"' in event.warnings[0]


@pytest.mark.parametrize(
    ("roster", "settings", "message"),
    [
        (
            "Name,Lucky\nAda,lizard",
            "",
            'B "Lucky": "lizard" will not do. Write one of: rock, paper',
        ),
        (ROSTER, "prize = 2", "prize: is a rule setting. Move it"),
        (ROSTER, 'settings.prize = "big"', "settings, prize: 'big' will not do"),
        (ROSTER, 'settings.play = "feet"', "Use one of: chips, duels, hands, both"),
        (ROSTER, 'defaults.lucky_hand = "lizard"', "Use one of: rock, paper, scissors"),
    ],
)
def test_a_mistake_names_its_place_and_cure(folder, roster, settings, message):
    with pytest.raises(UserError, match=message):
        load_event(write_event(folder, roster, settings))


def test_a_throw_stays_sealed_until_the_other(folder):
    with running(folder) as game:
        scene = challenge(game)
        throw(game, BART, "scissors")
        assert game.sessions[scene].scene.locked() == (BART,)
        assert b"scissors" not in b"".join(bodies_of(game.journal)).lower()
        throw(game, ADA, "paper")
        assert game.tellings[-1].story[-1].lines == ("Ada: Paper", "Bart: Scissors", "Bart wins.")


def test_the_prize_is_on_the_panels_sheet_after_a_restart(played):
    with running(played) as game:
        _, page = sheet_pages(game.cast.get(ADA))
    assert (page.title, page.lines) == ("Rock, paper, scissors", ("Marbles: 5", "Lucky: Paper"))


def test_it_is_printed(played):
    assert standoff("sheets", played, "-o", played / "s.pdf", "--gm", 0).status == 0
    listed, ada, _, cora = page_texts(played / "s.pdf")
    assert "Harm Marbles State" in listed and " 5 Lucky: Paper." in listed
    assert "ROCK, PAPER, SCISSORS Marbles 5 Lucky Paper" in ada
    assert "Marbles" not in cora


def test_it_is_exported(played):
    assert standoff("export", played).status == 0
    game = json.loads((played / "export/game.json").read_text("utf-8"))
    assert [each["marbles"] for each in game["characters"]] == [5, 0, None]
    assert "Ada wins." in game["fights"][0]["story"][0]
    with (played / "export/characters.csv").open(encoding="utf-8-sig", newline="") as file:
        ada = next(csv.DictReader(file))
    assert list(ada.items())[-3:] == [("XP", ""), ("Lucky hand", "paper"), ("Marbles", "5")]


def test_the_console_shows_corrects_and_copies_the_sheet(played):
    with Served(played) as served:
        gm = served.gm()

        def marbles(who):
            sheet = gm(f"/gm/api/cast/{who}")["sheets"][-1]
            assert sheet["title"] == "Rock, paper, scissors"
            return sheet["figures"][0]

        (form,) = marbles(ADA)["forms"]
        gm.do(**form["change"] | {"amount": 2, "less": True})
        assert (marbles(ADA)["label"], marbles(ADA)["value"]) == ("Marbles", "3")
        twin = gm.do("WalkIn", name="Dot", like=ADA)["arrived"]
        assert served.station.cast.get(twin).traits == (("lucky_hand", "paper"),)


def test_a_gm_hears_when_two_stations_changed_its_topic_apart(played, tmp_path):
    with running(write_event(tmp_path / "copy", ROSTER), "Jail") as game:
        challenge(game)
        throw(game, ADA, "rock")
        throw(game, BART, "scissors")
        bodies = bodies_of(game.journal)
    with running(played) as game:
        deliver(game.journal, bodies)
        ((_, need),) = game.journal.needs()
        assert need.text.startswith("Ada's marbles changed at Jail and at Saloon")
        assert game.cast.get(ADA).trait("marbles", 0) == 6
