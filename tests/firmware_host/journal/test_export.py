import csv
import json
from dataclasses import replace

import pytest

from firmware_host.journal.export import characters_csv
from firmware_host.journal.records import Entry, Status
from rules.cards import Stat
from rules.character import Character
from rules.duel_sheet import DuelSheet, Effect, Pool, Pools
from rules.facts import Arrived
from rules.rulebook import Rulebook
from rules.scene import Beat, Rolled
from tests.support.journals import ANNIE, mark, play, standoff, wound


def exported(event, name, delimiter=","):
    assert standoff("export", event.folder) == 0
    with (event.folder / "export" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def rows(event, name):
    header, *others = exported(event, name)
    return [dict(zip(header, row, strict=True)) for row in others]


def test_characters_are_exported_as_they_stand(journal):
    sheet = DuelSheet(Pools(1, 2, 3), Pools(4, 5, 6), (("React", 2),), harm=(Pool.VIGOR,) * 2, xp=7)
    fyodor = Character("900", "Фёдор", "900", duel=replace(sheet, effects=(Effect("Shaken", 1),)))
    journal.append(Entry(facts=(*wound(ANNIE, 4).facts, Arrived("900", fyodor))))
    annie, _, _, walk_in = rows(journal.event, "characters.csv")
    assert {key: value for key, value in annie.items() if value} == {
        "Name": "Annie",
        "Badge": "0101",
        "Role": "player",
        "Condition": "down",
        "Wounds": "4",
        "Wound limit": "4",
        "Chips": "10",
        "Chips in use": "0",
        "Cards": "Firearms",
        "Items": "Six-gun",
        "Unread messages": "0",
    }
    columns = ("Name", "Instinct", "Full Instinct", "Harm", "Abilities", "Effects", "XP")
    assert [walk_in[each] for each in columns] == [
        "Фёдор",
        "2",
        "5",
        "2",
        "React 2",
        "Shaken 1",
        "7",
    ]


def test_fights_tell_the_story_without_moves_or_undone_steps(journal, capsys):
    hit, miss = Beat("Round 1", ("Annie hits",)), Beat("Round 1", ("Annie misses",))
    undone = journal.append(Entry(story=(miss,), scene=mark("s")), [Rolled("hush-hush", (1,))])
    journal.append(Entry(story=(hit,), scene=mark("s", Status.OVER), undoes=(undone.id,)))
    assert standoff("export", journal.event.folder, "--json") == 0
    text = capsys.readouterr().out
    (fight,) = json.loads(text)["fights"]
    assert (fight["station"], fight["status"], fight["story"]) == (
        "Saloon",
        "over",
        [hit.as_text()],
    )
    assert "hush-hush" not in text
    assert rows(journal.event, "fights.csv")[0]["Story"] == hit.as_text()
    assert (journal.event.folder / "export/game.json").read_text("utf-8") == text


def test_a_long_story_goes_on_in_further_rows(event):
    story = tuple(Beat(f"Round {number}", ("x" * 100,)) for number in range(500))
    play(event, Entry(story=story, scene=mark("s")))
    cells = [row["Story"] for row in rows(event, "fights.csv")]
    assert len(cells) == 2 and "".join(cells) == "\n".join(beat.as_text() for beat in story)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_name_becomes_a_formula(event, delimiter):
    names = ("=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", 'a;"=1', "a\n=1", 'a",=1')
    play(event, Entry(tuple(Arrived(f"9{n}", Character(f"9{n}", x)) for n, x in enumerate(names))))
    cells = [cell for row in exported(event, "characters.csv", delimiter) for cell in row]
    assert len(cells) > len(names)
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_no_stats_name_becomes_a_formula_in_its_heading():
    book = Rulebook(stats=(Stat("Gold;=1+1"),))
    sheet = b"".join(characters_csv([], book, 0)).decode("utf-8-sig")
    assert sheet.strip().endswith("Stat: Gold;'=1+1")


def test_an_event_that_was_never_played_exports_its_roster(event):
    assert (len(rows(event, "characters.csv")), rows(event, "fights.csv")) == (3, [])


def test_a_fight_names_its_players_by_their_present_numbers(new_table):
    table = new_table(roster="Name,Badge,Chips\nAda,1,3\nBart,2,3\n")
    table.start_fight("Ada", "Bart")
    (table.folder / "roster.csv").write_text("Name,Badge,Chips\nAda,7,3\nBart,2,3\n")
    table.restart()
    assert standoff("export", table.folder) == 0
    (fight,) = json.loads((table.folder / "export/game.json").read_text("utf-8"))["fights"]
    assert [each["badge"] for each in fight["characters"]] == ["7", "2"]
