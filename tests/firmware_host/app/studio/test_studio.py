import io
import threading
import tomllib
from contextlib import closing
from http.client import HTTPConnection

import pytest
from PIL import Image

from firmware_host.app.studio import play_routes, work_routes
from firmware_host.app.studio.jobs import Made
from firmware_host.event.folder import load_event
from firmware_host.event.spreadsheets.grid import LARGEST_FILE
from firmware_host.event.storage.packs import make_pack
from rules.gm.cards import GiveCard
from tests.support.gm_game import BareStation
from tests.support.preparing import all_contents
from tests.support.printed import page_texts
from tests.support.served import Client
from tests.support.studio import FORMULA, MARKUP, Refusal, Studio

ROSTER = f'Name,Chips,Cards,Notes\nAnn,5,"Brawling, Hex",x\n{FORMULA},2,,y\n<i>Cy</i>,3,Dodge,\n'
SETTINGS = """# Mine
[cards.Hex]
rules = [{ when = "hitting", do = "give", what = "Cursed", to = "other" }]

[conditions.Cursed]
"""


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "event").mkdir()
    (folder / "roster.csv").write_text(ROSTER)
    (folder / "event.toml").write_text(SETTINGS)
    return folder


@pytest.fixture
def studio(folder):
    with closing(Studio(folder)) as studio:
        assert studio.event["is_ready"]
        yield studio


def refusal(call, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        call(*arguments, **keywords)
    return caught.value.status, str(caught.value)


def settings_of(folder):
    return tomllib.loads((folder / "event.toml").read_text())


def test_it_is_closed_to_other_sites_and_to_anyone_without_its_link(studio, folder):
    before, match = all_contents(folder), b'{"heading": "Notes", "meaning": "ignore"}'
    assert studio.server.url.startswith("http://127.0.0.1:")
    assert "frame-ancestors 'none'" in studio.headers["Content-Security-Policy"]
    for headers in (
        {"Origin": "http://a.test"},
        {"Host": "a.test"},
        {"Sec_Fetch_Site": "same-site"},
    ):
        sent = {"Content_Type": "application/json"} | headers
        assert refusal(studio.request, "api/cast/matches", match, **sent)[0] == 403
    for path in ("api/cast/matches", "api/roster?file=a.csv"):
        assert refusal(studio.request, path, match, Content_Type="text/plain")[0] == 415
    studio.cookies.clear()
    studio.request("?key=guess")
    for route in studio.server.app.router.routes():
        path = route.resource.canonical.format(id="a", page=1)[1:]
        is_a_script_or_style = path.startswith(("studio/", "shared/"))
        if path and not is_a_script_or_style:
            assert (
                refusal(studio.request, path, b"{}" if route.method == "POST" else None)[0] == 401
            )
    assert all_contents(folder) == before


@pytest.mark.parametrize(
    ("file", "data", "words"),
    [
        ("cast.pdf", b"%PDF-1.4", "is not a spreadsheet"),
        ("cast.xlsx", b"PK\x03\x04 torn", "damaged, or not a spreadsheet"),
        ("cast.xls", b"\xd0\xcf\x11\xe0", "an old xls file"),
        ("cast.csv", "Name\nJosé".encode("cp1252"), "not UTF-8"),
        ("cast.csv", b"", "it holds no cast"),
        ("cast.csv", b"Name,Chips\n", "no characters below the header"),
    ],
)
def test_a_wrong_file_changes_nothing(studio, folder, file, data, words):
    before = all_contents(folder)
    status, text = refusal(studio.upload, "roster", file, data)
    assert (status, words in text, f'"{file}"' in text, "/" in text) == (400, True, True, False)
    assert all_contents(folder) == before


def test_an_oversize_file_is_refused_before_it_is_sent(studio):
    [cookie] = studio.cookies
    headers = {"Cookie": f"{cookie.name}={cookie.value}", "Content-Length": LARGEST_FILE + 1}
    with closing(HTTPConnection("127.0.0.1", studio.server.port)) as connection:
        connection.request("POST", "/api/roster?file=a.csv", headers=headers)
        assert connection.getresponse().status == 413


def test_a_new_event_is_made_on_the_shelf_whatever_it_is_called(tmp_path):
    with closing(Studio(None, tmp_path / "shelf")) as studio:
        assert "name" in refusal(studio.ask, "sample", {"name": " .. "})[1]
        studio.ask("sample", {"name": '../<b>"Noon"'})
        assert [each.name for each in tmp_path.iterdir()] == ["shelf"]
        assert (studio.event["name"], studio.event["characters"]) == ('../<b>"Noon"', 5)
        studio.ask("shelf", {})
        assert studio.ask("event")["start"]["events"] == ["b Noon"]
        assert "already" in refusal(studio.ask, "sample", {"name": "b Noon"})[1]
        assert refusal(studio.ask, "shelf", {"name": ".."})[0] == 400


def test_a_heading_has_one_match_at_a_time(studio, folder):
    for meaning in ("ignore", "keywords", "age"):
        studio.ask("cast/matches", {"Notes": meaning})
    assert settings_of(folder)["roster"] == {"columns": {"age": "Notes"}}
    studio.ask("layout", {})
    assert studio.event["grid"]["headings"][3]["kind"] == "unknown"


@pytest.mark.parametrize(
    ("draft", "key", "rule", "words"),
    [
        ({"name": " "}, "name", 0, "Give it a name"),
        ({"name": "hex"}, "name", 0, "already"),
        ({"values": {"uses": "many"}}, "uses", 0, "whole number"),
        ({"values": {"rules": [{}]}}, "when", 1, "Fill this in"),
        ({"values": {"rules": [{"when": "hit", "do": "tell"}]}}, "text", 1, "Fill this in"),
        ({"values": {"rules": [{"when": "hit", "do": "heal", "if": {}}]}}, "", 1, "Choose one"),
        ({"table": "envelopes"}, "text", 0, "Fill this in"),
        ({"table": "event_rules", "values": {"rules": [{"when": "hit"}]}}, "do", 1, "Fill"),
        ({"table": "conditions", "name": "Cursed", "was": "Cursed", "values": None}, "", 0, "Hex"),
    ],
)
def test_a_half_filled_form_saves_nothing(studio, folder, draft, key, rule, words):
    before = all_contents(folder)
    said = studio.ask("draft/save", {"table": "cards", "name": "A", "values": {}} | draft)
    [note] = said["problems"]
    assert (note["key"], note["rule"], words in note["text"]) == (key, rule, True), note
    assert all_contents(folder) == before


def test_a_form_warns_of_a_rule_that_cannot_fire_and_of_a_name_left_in_its_words(studio):
    values = {"text": "A hex.", "rules": [{"when": "ended", "do": "heal"}]}
    said = studio.ask("draft", {"table": "cards", "name": "Jinx", "was": "Hex", "values": values})
    assert said["problems"] == []
    assert [each["text"] for each in said["warnings"]] == [
        'Only a condition runs out. Name one with about, or choose "When you lose it".',
        'Rules and cells follow the new name. The words on "Jinx" keep the old one.',
    ]


def test_a_setting_is_checked_and_never_overwrites_an_edit(studio, folder):
    def change(key, value):
        return studio.ask("settings", [{"path": [key], "value": value, "seen": ""}])

    assert "Seconds to wait for an answer: 1 will not" in refusal(change, "timeout_seconds", 1)[1]
    assert refusal(change, "cards", "gone")[0] == 400
    change("name", MARKUP)
    assert refusal(change, "name", "Other")[0] == 409
    assert load_event(folder).name == MARKUP


def test_a_picture_is_checked_before_it_is_kept(studio, folder):
    Image.new("RGB", (9, 9)).save(png := io.BytesIO(), "PNG")
    before = all_contents(folder)
    for key, file, data in [
        ("badge_picture", "star.png", b"not one"),
        ("badge_picture", "../star.png", png.getvalue()),
        ("badge_font", "star.ttf", png.getvalue()),
    ]:
        assert refusal(studio.upload, "artwork", file, data, setting=key)[0] == 400
    assert all_contents(folder.parent) == before
    studio.upload("artwork", "star.png", png.getvalue(), setting="badge_picture")
    assert load_event(folder).artwork.picture.read_bytes() == png.getvalue()


def test_each_paper_is_made_and_names_stay_text(studio, folder):
    sheets = " ".join(page_texts(studio.made("sheets", parts=["sheets"])))
    assert FORMULA in sheets and "<i>Cy</i>" in sheets
    assert len(page_texts(studio.made("handout"))) == 1
    assert studio.made("pack") == make_pack(load_event(folder))
    for kind in ("debrief", "gm_debrief"):
        assert b"<i>Cy" not in studio.made(kind)
        assert studio.headers["Content-Security-Policy"].startswith("sandbox;")


def test_the_balance_names_who_cannot_hurt_and_what_nobody_has(studio, folder):
    (folder / "event.toml").write_text(SETTINGS + "[items.Idol]\n")
    assert [each["thing"] for each in studio.event["idle"]] == [["items", "Idol"]]
    job = studio.finished(studio.ask("jobs", {"kind": "balance", "among": ["Ann", FORMULA]}))
    assert job["made"]["data"]["cannot_hurt"] == [FORMULA]


def test_the_balance_works_out_the_contest_that_is_chosen(studio, folder):
    contests = '[contests.Shove]\n[contests.Trip]\nattack = "d6"\ndefend = "d6"\n'
    (folder / "event.toml").write_text(SETTINGS + contests)
    assert studio.event["ways"] == ["Chip fights", "Shove", "Trip"]
    data = studio.finished(studio.ask("jobs", {"kind": "balance", "way": "Trip"}))["made"]["data"]
    assert not data["estimate"]
    assert data["characters"][0]["against"][1]["chance"] == pytest.approx(15 / 36)


def test_long_work_shows_its_progress_and_stops(studio, monkeypatch):
    stop_was_pressed = threading.Event()

    def slow(event, order, progress):
        progress(1, 2)
        stop_was_pressed.wait(30)
        progress(2, 2)
        return Made("never.pdf")

    monkeypatch.setitem(work_routes._MAKERS, "badges", slow)
    job = studio.ask("jobs", {"kind": "badges"})
    studio.until(f"jobs/{job['id']}", lambda job: (job["done"], job["steps"]) == (1, 2))
    studio.ask("jobs/stop", {"id": job["id"]})
    stop_was_pressed.set()
    assert [studio.finished(job)[key] for key in ("made", "failure")] == [None, ""]


def test_the_game_starts_logs_a_gm_in_stops_and_starts_over(studio, folder, monkeypatch):
    monkeypatch.setattr(play_routes, "open_browser", (opened := []).append)
    game = {"kind": "game", "port": 0}
    for _ in range(2):
        studio.ask("play/start", game)
    address = studio.until("play", lambda now: now["game"]["address"])["game"]["address"]
    assert b"<svg" in studio.request("api/play/qr.svg")
    studio.ask("play/open", game | {"page": "console"})
    gm = Client(int(address.rpartition(":")[2]))
    gm("/gm/login", {"code": opened[0].partition("#")[2], "name": ""})
    assert gm("/gm/api/changes")["changes"] == []
    studio.ask("cast/matches", {"Notes": "ignore"})
    assert studio.ask("play")["game"]["is_behind"]
    (folder / "roster.csv").write_text(ROSTER.replace("Ann,5", "Ann,lots"))
    assert refusal(studio.ask, "play/apply", game)[0] == 400
    assert gm("/gm/api/changes")["changes"] == [], "the game goes on"
    (folder / "roster.csv").write_text(ROSTER)
    studio.ask("play/apply", game)
    applied = studio.until("play", lambda now: now["game"]["address"])["game"]
    assert (applied["address"], applied["is_behind"]) == (address, False)
    assert refusal(studio.ask, "play/afresh", {"run": 1})[0] == 400

    studio.ask("play/stop", game)
    studio.ask("play/afresh", {"run": 1})
    assert refusal(studio.ask, "play/afresh", {"run": 1})[0] == 400
    assert load_event(folder).run == 2


def test_unreadable_settings_are_the_only_fault_that_is_told(studio, folder):
    (folder / "event.toml").write_text(SETTINGS + "rounds =\n")
    event = studio.event
    assert [each["place"] for each in event["problems"]] == ["event.toml"]
    assert (event["is_readable"], event["warnings"], event["grid"]) == (False, [], None)


def test_a_cast_of_bare_names_is_told_to_take_cards_and_can(studio, folder):
    (folder / "roster.csv").write_text("Name\nAnn\n<i>Cy</i>\n" + FORMULA)
    (warning,) = studio.event["warnings"]
    assert warning["text"].startswith("Nobody has a card")
    seen = studio.event["settings"]["defaults.cards"]["version"]
    studio.ask("settings", [{"path": ["defaults", "cards"], "value": ["Brawling"], "seen": seen}])
    assert studio.event["warnings"] == []
    assert [each.cards[0].name for each in load_event(folder).cast.values()] == ["Brawling"] * 3


def test_every_language_is_offered_by_its_name(studio):
    settings = studio.ask("vocabulary")["settings"]
    (options,) = (each["options"] for each in settings if each["path"] == ["language"])
    assert len(options) > 2 and all(code != name for code, name in options)


def test_a_cell_that_reads_like_advice_stays_text(studio, folder):
    (folder / "roster.csv").write_text(ROSTER.replace("Dodge", '"write when = ""ready"""'))
    assert [each["undefined"] for each in studio.event["warnings"]] == ['write when = "ready"']


def test_a_form_offers_its_own_words_for_the_first_minute(studio):
    values = {"rules": [{"when": "gained", "do": "heal"}]}
    said = studio.ask("draft", {"table": "cards", "name": "Hex", "was": "Hex", "values": values})
    [warning] = said["warnings"]
    assert warning["text"].endswith('Choose "Always", or "At a minute of the game" with 0 minutes.')


def test_a_notice_goes_when_it_is_no_longer_true(studio, folder):
    def gone():
        return sum("no longer in the roster" in each["text"] for each in studio.event["warnings"])

    assert gone() == 0
    (folder / "roster.csv").write_text("Name,Chips\nXena,9\n")
    assert gone() > 1
    (folder / "roster.csv").write_text(ROSTER)
    assert [each["text"] for each in studio.event["warnings"] if '"Ann"' in each["text"]] == []


def test_a_rename_in_a_form_leaves_nothing_to_ask(studio, folder):
    def save(name, was, text):
        seen = next((t["version"] for t in studio.event["things"] if t["name"] == was), "")
        draft = {"table": "cards", "name": name, "was": was, "values": {"text": text}, "seen": seen}
        assert studio.ask("draft/save", draft) == {"problems": []}

    save("Bribe", "", "Grease a palm.")
    assert studio.event["is_ready"]
    with closing(BareStation(folder)) as station:
        ann = station.cast.everyone()[0].id
        station.do(GiveCard(ann, "Bribe"))
        save("Charm", "Bribe", "Smile.")
        assert studio.event["problems"] == []
        station.restart()
        assert station[ann].cards[-1].name == "Charm"
    settings = folder / "event.toml"
    settings.write_text(settings.read_text().replace("Charm", "Wink").replace("Smile", "Nod"))
    (question,) = studio.event["problems"]
    assert '"Wink" may be "Charm" renamed' in question["text"]


def test_a_notice_is_shown_once_however_often_the_files_are_saved(studio, folder):
    for chips in ("many", "plenty"):
        (folder / "roster.csv").write_text(ROSTER.replace("Ann,5", f"Ann Lee,{chips}"))
        assert sum("renamed" in each["text"] for each in studio.event["warnings"]) == 1
