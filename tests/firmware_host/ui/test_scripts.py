"""Hebrew, Arabic, Chinese, Japanese and Korean, on paper and on the panels."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pypdfium2
import pytest

from firmware_host.event.folder import load_event
from firmware_host.ui.panel.canvas import Canvas, Font
from firmware_host.ui.panel.draw import draw
from firmware_host.ui.panel.keys import Controls
from firmware_host.ui.panel.layout import Layout, Setting, sentences, wrap
from firmware_host.ui.panel.screen import Screen
from firmware_host.ui.right_to_left import as_drawn
from tests.support.preparing import standoff, write_event
from tests.support.printed import page_texts, scanned

NAMES = ["陳小明", "张伟", "佐々木さくら", "김민준", "שרה כהן", "مريم", "پرویز"]
MARYAM = "\ufee2\ufef3\ufeae\ufee3"  # From the left: final meem, initial yeh, final reh, meem.


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("مريم", MARYAM),
        ("مريم 12", f"12 {MARYAM}"),
        ("لا", "\ufefb"),
        ("אב (Bo) 25", "25 (Bo) בא"),
        ("אב (גד).", ".(דג) בא"),
        ("אב hits גד (twice).", "בא hits דג (twice)."),
        ("אב: 4 chips", "בא: 4 chips"),
        ("אב WINS", "בא WINS"),
    ],
)
def test_letters_are_joined_and_put_in_order(typed, drawn):
    assert as_drawn(typed) == drawn


def test_each_line_keeps_the_direction_of_its_paragraph():
    assert list(map(as_drawn, wrap("Ada shoots אב גד.", 10))) == ["Ada shoots", "דג בא."]
    assert list(map(as_drawn, wrap("אבגד הוזח Bo טי.", 9))) == ["חזוה דגבא", ".יט Bo"]


def test_a_wide_letter_counts_double_and_no_line_starts_with_a_stop():
    assert wrap("一二三四五六七八九十百千") == ("一二三四五六七八九十", "百千")
    assert wrap("一二三四五六七八九十。千") == ("一二三四五六七八九", "十。千")
    assert wrap("Ada now shoots at 陳小明") == ("Ada now shoots at", "陳小明")


@pytest.mark.parametrize("name", NAMES)
def test_a_long_text_fits_the_panel_and_loses_nothing(name):
    text = f"{name * 9} meets {name} " * 3
    lines = wrap(text)
    assert max(map(Font.PLAIN.width, lines)) <= 126
    kept = [each for each in "".join(lines) if unicodedata.category(each) != "Cf"]
    assert "".join(kept).replace(" ", "") == text.replace(" ", "")


def _dots(text):
    canvas = Canvas()
    canvas.write(0, 11, text, Font.PLAIN)
    return canvas.picture


def test_each_letter_has_a_picture_of_its_own_within_its_row():
    letters = set("".join(NAMES)) - {" "}
    assert len({_dots(each).tobytes() for each in letters | {"ก", "\u3400"}}) == len(letters) + 2
    for name in NAMES:
        _, top, _, bottom = _dots(name).getbbox()
        assert top >= 11 and bottom <= 23


def test_the_rule_below_a_heading_spoils_no_letter():
    heading = draw(Screen(("陳小明",))).picture.crop((0, 0, 36, 11))
    assert heading.tobytes() == _dots("陳小明").crop((0, 11, 36, 22)).tobytes()


def test_a_tall_owner_gets_a_row_that_the_body_leaves_free():
    def picture(owner, lines):
        layout = Layout("Title", Setting(Controls(True), owner))
        return draw(layout.by_the_clock(sentences(lines))).picture.crop((0, 45, 126, 56))

    assert picture("陳小明", ["gjpq"] * 9) == picture("陳小明", []) != picture("张伟", [])


def test_the_cast_prints_with_no_warning_and_every_badge_scans(tmp_path):
    folder = write_event(tmp_path, "\n".join(["Name", *NAMES]))
    assert standoff("badges", folder, "-o", tmp_path / "b.pdf", "--gm", 0).err == ""
    assert standoff("sheets", folder, "-o", tmp_path / "s.pdf", "--part", "list").err == ""
    event, pdf = load_event(folder), (tmp_path / "b.pdf").read_bytes()
    assert [event.badges.read(code).id for code in scanned(pdf)] == list(event.cast)
    listed = page_texts((tmp_path / "s.pdf").read_bytes())[0]
    assert all(name in listed for name in NAMES[:4])
    page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    lefts = {
        page.get_text_range(at, 1): page.get_charbox(at)[0] for at in range(page.count_chars())
    }
    assert lefts["ן"] < lefts["כ"] < lefts["ר"] < lefts["ש"]


def test_latin_text_loads_none_of_it():
    code = """import sys, firmware_host.app.commands.run
from firmware_host.ui.panel import draw, layout, screen
from firmware_host.ui.print import lettering, typefaces
draw.draw(screen.Screen(layout.wrap("Zoë × Жанна…"), owner="Zoë"))
lettering.Style(9).width("Zoë · Жанна…")
print(*sys.modules, *typefaces._loaded)"""
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert "DejaVu" in loaded
    for name in ("bidi", "arabic_reshaper", "other_scripts", "right_to_left", "Noto", "wqy"):
        assert name not in loaded
