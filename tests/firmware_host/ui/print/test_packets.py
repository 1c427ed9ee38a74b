import io
from contextlib import closing

import pypdfium2
import pytest
from pypdf import PdfReader
from reportlab.lib.pagesizes import A3, A4, landscape

from firmware_host.event.folder import load_event
from tests.support.documents import ROSTER, SETTINGS, documented_event, pdf_of, write_documents
from tests.support.preparing import standoff, write_event
from tests.support.printed import page_texts, text_within
from tests.support.studio import Studio

COVER = "read no further"


@pytest.fixture
def folder(tmp_path):
    return documented_event(tmp_path / "event")


def make(folder, *options):
    ran = standoff("packets", folder, "-o", folder.with_suffix(".pdf"), *options)
    assert ran.status == 0, ran.err
    return ran


def packets(folder, *options):
    """By the name on each cover, all its pages."""
    make(folder, *options)
    found = {}
    for page in page_texts(folder.with_suffix(".pdf")):
        if COVER in page:
            found[page.removeprefix("EVENT ").split(" If ")[0].split(" New ")[0]] = own = []
        own.append(page)
    return found


@pytest.mark.parametrize("options", [(), ("--two-sided",), ("--paper", "letter")])
def test_each_packet_has_all_of_its_own_and_shares_no_leaf(folder, options):
    made, codes = packets(folder, *options), load_event(folder).badges
    own = {
        "Annie": {codes.typed_code("1"), "burned", "falls", "Supper", "all yours"},
        "Belle": {codes.typed_code("3"), "falls", "Supper"},
        "Doc": {codes.typed_code("2"), "Boston", "qualified", "Supper", "For Doc"},
        "The GMs": {*map(codes.typed_code, ("1", "2", "3", "GM1")), "Forty acres", "the oak"},
    }
    assert list(made) == list(own)
    for name, pages in made.items():
        assert {each for each in set().union(*own.values()) if each in " ".join(pages)} == own[name]
        assert pages[0] == f"EVENT {name} If this is not yours, {COVER}."
        assert len(pages) % 2 == 0 or name == "The GMs"
    doc = " ".join(made["Doc"])
    assert (
        sorted(order := [doc.index(e) for e in ("PRIVATE", "Boston", "Supper", "For Doc")]) == order
    )


def test_on_one_side_only_the_blank_pages_go_and_nothing_else(folder):
    write_documents(folder, {"documents/Doc.PDF": pdf_of("One", "Two", "Three")})
    usual = packets(folder)
    assert usual["Doc"][-1] == "" and len(usual["Doc"]) % 2 == 0
    with closing(Studio(folder)) as studio:
        one_sided = page_texts(studio.made("packets", form="one-sided"))
    assert one_sided == [page for pages in usual.values() for page in pages if page]
    make(folder, "--one-sided")
    assert page_texts(folder.with_suffix(".pdf")) == one_sided


def test_the_gms_get_a_copy_of_what_is_given_to_them_and_to_a_player(folder):
    settings = folder / "event.toml"
    settings.write_text(settings.read_text().replace('"everyone"', '["gms", "Doc"]'))
    made = packets(folder)
    assert [name for name in made if "Supper" in " ".join(made[name])] == ["Doc", "The GMs"]


def test_on_both_sides_nothing_is_behind_a_cover_or_a_card(folder):
    for pages in packets(folder, "--two-sided").values():
        for at, page in enumerate(pages):
            if any(each in page for each in (COVER, "SEALED", "For Doc")):
                assert (at % 2, pages[at + 1]) == (0, "")


def test_a_document_keeps_every_word_and_loads_nothing(folder):
    words = [f"w{number}" for number in range(1500)]
    story = " ".join(f"**{each}**" if at % 7 else each for at, each in enumerate(words))
    table = f"|{'|'.join(words[:25])}|\n{'|-' * 25}|".replace("w", "c")
    large = pdf_of("Far corner", size=landscape(A3))
    write_documents(folder, {"Hideout.md": f"{story}\n\n{table}", "documents/Doc.PDF": large})
    made = packets(folder)
    assert {*words, "c0", "c24"} <= set(" ".join(made["Belle"]).split())
    assert "<script>alert(1)</script>" in " ".join(made["Annie"])
    pdf = folder.with_suffix(".pdf").read_bytes()
    assert b"elsewhere.example" not in pdf and b"/URI" not in pdf
    (wide,) = (each for each in PdfReader(io.BytesIO(pdf)).pages if each.cropbox.width > 600)
    assert wide.cropbox.width <= A4[1] + 1 and "Far corner" in wide.extract_text()


def test_what_will_not_print_is_warned_of_and_a_bad_file_stops_it(folder):
    write_documents(folder, {"Hideout.md": "ก ![Falls](falls.png)"})
    said = make(folder).err
    assert said.count('Hideout.md: the font lacks "ก"') == said.count("has pictures") == 1
    write_documents(folder, {"documents/Doc.PDF": pdf_of("A", password="x")})
    ran = standoff("packets", folder, "-o", folder / "new.pdf")
    assert ran.status == 2 and "locked with a password" in ran.err


def test_no_document_is_written_over(folder):
    for command in ("packets", "sheets", "badges", "handout"):
        assert standoff(command, folder, "-o", folder / "documents/Doc.PDF").status == 2
    assert "Boston" in page_texts(folder / "documents/Doc.PDF")[0]


def test_a_file_to_send_has_one_players_pages_and_no_envelope(folder):
    write_event(folder, ROSTER + "../Doc,4,5,,,,\n")
    make(folder, "--each")
    sent = {path.name: " ".join(page_texts(path)) for path in folder.glob("*.pdf")}
    assert sorted(sent) == ["Annie 0001.pdf", "Belle 0003.pdf", "Doc 0002.pdf", "Doc 0004.pdf"]
    assert "burned" in sent["Annie 0001.pdf"] and "all yours" not in sent["Annie 0001.pdf"]
    assert [name for name, text in sent.items() if "Boston" in text] == ["Doc 0002.pdf"]


def test_after_an_edit_only_what_has_changed_is_printed(folder):
    assert len(packets(folder, "--changed")) == 4
    folder.with_suffix(".pdf").unlink()
    assert "nothing new" in make(folder, "--changed").out
    assert not folder.with_suffix(".pdf").exists()
    write_documents(folder, {"Hideout.md": "In the mine."})
    make(folder, "--only", "Belle")
    make(folder, "--each")
    ((cover, page),) = packets(folder, "--changed").values()
    assert "Annie New pages" in cover and "In the mine." in page
    write_event(folder, ROSTER.replace("Snoop", "Dodge"), SETTINGS.replace("all yours", "mine"))
    assert make(folder, "--changed").out.splitlines()[:3] == [
        'Annie: the envelope "Will".',
        'Doc: the sheet, the card "Dodge".',
        'Doc: take back the card "Snoop".',
    ]
    (folder / "printed.json").write_text("{")
    assert "Make the whole packets again" in standoff("packets", folder, "--changed").err
    assert len(packets(folder)) == 4


def test_envelopes_share_a_page_and_hide_their_text_when_folded(tmp_path):
    settings = "".join(f'envelopes.E{n} = {{text = "Inside{n}"}}\n' for n in range(6))
    folder = write_event(tmp_path / "event", "Name,Envelopes\nAnn,E0;E1;E2;E3;E4;E5\n", settings)
    pages = packets(folder, "--only", "Ann", "--paper", "letter")["Ann"]
    assert [each.count("SEALED") for each in pages] == [0, 0, 3, 3]
    assert "Seal the 6 envelopes" in make(folder, "--only", "Ann", "--paper", "letter").out
    flap = text_within(folder.with_suffix(".pdf"), 2, 0, 792 - 45.5 * 72 / 25.4, 612, 792)
    assert "Open when a GM says so" in flap and "E0" not in flap and "Inside" not in flap


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("words", [40, 140, 900])
def test_a_long_card_grows_and_keeps_its_rule(tmp_path, paper, words):
    settings = f'cards.Tome = {{text = "{"lore " * words}", heals = 2}}'
    folder = write_event(tmp_path / "event", "Name,Cards\nAnn,Dodge;Tome;Grab\n", settings)
    cards = " ".join(each for each in packets(folder, "--paper", paper)["Ann"] if "For Ann" in each)
    assert cards.count("lore") == words and "heals the other person" in cards and "Grab" in cards


@pytest.mark.parametrize("text", ["Call on the dark.", ""])
def test_a_card_whose_main_rule_is_secret_prints_its_writers_words(tmp_path, text):
    settings = f"""stats.Taint = {{known = "gm"}}
    cards.Pact = {{text = "{text}", rules = [
      {{when = "used", do = "add", what = "Taint", amount = 1, if = {{has = "Dodge"}}}},
      {{when = "used", do = "wound", if = {{lacks = "Dodge"}}}}]}}"""
    folder = write_event(tmp_path / "event", "Name,Cards\nAnn,Pact\n", settings)
    own = " ".join(packets(folder)["Ann"])
    assert "Taint" not in own and text in own and ("When you use it" in own) is not bool(text)
    for said in (make(folder).err, standoff("check", folder).err):
        assert ("does not say what it does" in said) is not bool(text)


def test_paper_has_stats_and_conditions_and_only_the_columns_in_use(tmp_path):
    settings = 'stats.Mana.default = 7\nconditions.Cursed.text = "Alas."'
    folder = write_event(tmp_path / "event", "Name,Chips,Conditions\nAnn,5,Cursed\n", settings)
    made = packets(folder)
    for page in (made["Ann"][1], made["The GMs"][1]):
        assert "Mana: 7" in page and "Cursed" in page and "Harm" not in page


def test_one_line_of_hebrew_is_flush_right(tmp_path):
    settings = 'roster.private = ["Goal"]'
    folder = write_event(tmp_path / "event", "Name,Goal\nשרה,למצוא את הזהב\n", settings)
    make(folder)
    letters = pypdfium2.PdfDocument(folder.with_suffix(".pdf"))[1].get_textpage()
    hebrew = (n for n in range(letters.count_chars()) if "א" <= letters.get_text_range(n, 1) <= "ת")
    assert min(letters.get_charbox(each)[0] for each in hebrew) > A4[0] / 2
