"""A folder of documents, dropped on the studio, and the packets that are made there."""

import io
import json
from contextlib import closing
from zipfile import ZipFile

import pytest

from firmware_host.app.studio.current_event import CurrentEvent
from firmware_host.event.folder import load_event
from tests.support.documents import pdf_of
from tests.support.preparing import standoff, write_event
from tests.support.printed import page_texts
from tests.support.studio import Refusal, Studio

ROSTER = "Name,Chips\nAnnie Muñoz,5\nDoc Holliday,5\nJo Holliday,5\nBandit,1\nBandit,1\n"


@pytest.fixture
def studio(tmp_path):
    with closing(Studio(write_event(tmp_path / "event", ROSTER, ""))) as studio:
        yield studio


def drop(studio, files):
    listed = [(path, len(data), len(data)) for path, data in files.items()]
    body = b"".join((json.dumps(listed).encode(), b"\n", *files.values()))
    return studio.upload("documents", "documents", body)["told"]


def held(studio):
    cast = load_event(studio.current.folder).cast.values()
    return {each.name: [d.name for d in each.documents] for each in cast if each.documents}


def test_those_named_after_a_character_go_to_them_and_no_others_do(studio):
    names = (
        *("01_munoz_annie_sheet", "Doc Holliday/Letter", "Jo Holliday/Letter", "Jo - goals"),
        *("The truth about Annie Muñoz", "Holliday", "Bandit", "Doc - Jo", ".hidden"),
    )
    told = drop(
        studio,
        {f"/Cast/{each}.md": b"Words." for each in names}
        | {"/Cast/Doc.docx": b"", "/Cast/Jo.pdf": pdf_of("A", password="x"), "../x.md": b"A"},
    )
    assert held(studio) == {
        "Annie Muñoz": ["01 munoz annie sheet"],
        "Doc Holliday": ["Letter (Doc Holliday)"],
        "Jo Holliday": ["Jo - goals", "Letter (Jo Holliday)"],
    }
    assert studio.cautions == ['Jo Holliday will get "Cast/Jo - goals.md".']
    assert len(load_event(studio.current.folder).rulebook.documents) == 8
    assert "Save it as PDF" in told[0] and "locked with a password" in told[1]
    assert studio.event["is_ready"] and not [*studio.current.folder.parent.glob("*.md")]


def test_a_later_version_is_asked_about_and_all_can_be_undone(studio):
    file = studio.current.folder / "documents/Cast/Annie Muñoz.md"
    drop(studio, {"Cast/Annie Muñoz.md": b"First."})
    studio.agrees = False
    with pytest.raises(Refusal):
        drop(studio, {"Annie Muñoz.md": b"Second."})
    studio.agrees = True
    drop(studio, {"Annie Muñoz.md": b"Second."})
    assert file.read_text() == "Second." and held(studio) == {"Annie Muñoz": ["Annie Muñoz"]}
    for step in studio.event["history"][::-1]:
        studio.ask("undo", {"turn": step["turn"]})
    assert not file.exists() and held(studio) == {}


def test_the_studio_follows_a_documents_file(studio):
    drop(studio, {"Rules.md": b"Words."})
    assert studio.event["is_ready"]
    (studio.current.folder / "documents/Rules.md").write_bytes(b"\xff")
    assert "UTF-8" in studio.event["problems"][0]["text"]


def test_changes_count_from_a_download_and_not_from_a_look(studio):
    def look():
        return studio.finished(studio.ask("jobs", {"kind": "packets", "changed": True}))["made"]

    assert look()["pages"] == look()["pages"] == len(page_texts(studio.made("packets")))
    assert look()["file"] == ""
    drop(studio, {"Doc Holliday.pdf": pdf_of("Struck off")})
    assert 'Doc Holliday: the sheet, the document "Doc Holliday".' in look()["notes"]
    assert len(ZipFile(io.BytesIO(studio.made("packets", form="each"))).namelist()) == 5


@pytest.mark.parametrize("file", ["Rules.md", "Rules.pdf"])
def test_a_documents_form_shows_its_first_page_or_what_is_wrong_with_it(studio, file):
    drop(studio, {file: pdf_of("Words.") if file.endswith("pdf") else b"Words."})
    draft = {"table": "documents", "name": "Copy", "values": {"file": f"documents/{file}"}}
    assert studio.ask("draft", draft)["picture"].startswith("data:image/png")
    (studio.current.folder / "documents" / file).write_bytes(b"\xff")
    shown = studio.ask("draft", draft)
    assert not shown["picture"] and "Save it again" in shown["warnings"][0]["text"]


def test_a_name_without_its_title_is_asked_about(studio):
    (studio.current.folder / "roster.csv").write_text("Name\nLt. Edmund Vane\nEdmund Pike\n")
    drop(studio, {"Edmund Vane.md": b"Orders.", "Pike Vane.md": b"Both."})
    assert held(studio) == {"Lt. Edmund Vane": ["Edmund Vane"]}
    assert studio.cautions == ['Lt. Edmund Vane will get "Edmund Vane.md".']


def test_the_gms_own_documents_reach_no_player_and_raise_no_warning(studio):
    names = "Jo Holliday", "GMs/Jo Holliday", "Doc Holliday/GM notes", "Annie - GM only", "Plot"
    drop(studio, {f"{each}.md": each.encode() for each in names})
    assert held(studio) == {"Jo Holliday": ["Jo Holliday"]}
    (warning,) = studio.event["card_warnings"]
    assert warning["thing"] == ["documents", "Plot"] and '"GMs"' in warning["text"]
    assert 'given_to = "GMs"' in standoff("check", studio.current.folder).err
    (plot,) = (each for each in studio.event["things"] if each["name"] == "Plot")
    draft = {"table": "documents", "name": "Plot", "was": "Plot", "seen": plot["version"]}
    studio.ask("draft/save", draft | {"values": plot["values"] | {"given_to": "GMs"}})
    assert studio.event["card_warnings"] == [] and "GMs" in studio.event["names"]["everyone"]
    checked = standoff("check", studio.current.folder)
    assert checked.status == 0 and "GMs" not in checked.err and "Plot" not in checked.err


def test_an_event_that_was_just_opened_does_not_seem_to_change(studio):
    drop(studio, {"/Cast/Doc Holliday.md": b"Words."})
    opened = CurrentEvent(studio.current.folder, studio.current.shelf)
    assert opened.reading()[0] == opened.stamp()
