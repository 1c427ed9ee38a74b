import pytest
from firmware_host.screens.canvas import Canvas, Font
from firmware_host.screens.draw import draw
from firmware_host.views.pages import beat_pages, menu_pages
from firmware_host.views.view import BODY_HEIGHT, BODY_LINES, View
from hypothesis import given
from hypothesis import strategies as st

from rules.scene import Beat, Die

WORDS = st.text("abcdeÉżЖΩ -", min_size=1, max_size=60).map(str.strip).filter(bool)


def glyph(letter, font):
    canvas = Canvas()
    canvas.write(0, 0, letter, font)
    return canvas.picture.tobytes()


@pytest.mark.parametrize("font", Font)
def test_the_fonts_cover_european_names(font):
    missing = glyph("中", font)
    letters = "ÀÉÎÕÜßñçøåæþðŁłŻźčřšőűșțğİıЖжЁёЇїЄђљЩΩωάέΐς…"
    assert [letter for letter in letters if glyph(letter, font) == missing] == []


def test_a_name_typed_with_combining_accents_draws_the_same():
    assert draw(View("Zoe\u0308")) == draw(View("Zoë"))


@given(st.lists(WORDS, min_size=1, max_size=30), st.lists(WORDS, max_size=4))
def test_every_option_of_any_menu_has_a_key_on_a_page_that_fits(labels, note):
    pages = menu_pages(tuple(labels), tuple(note))
    assert [place for page in pages for place in page.places] == list(range(len(labels)))
    for page in pages:
        assert 1 <= len(page.places) <= 9
        assert len(page.body(labels, None)) <= BODY_LINES


@given(st.lists(WORDS, max_size=12), WORDS, st.integers(0, 25))
def test_a_beat_of_any_length_loses_no_word(lines, banner, dice):
    pages = beat_pages(Beat("T", tuple(lines), banner, (Die(1),) * dice))
    assert all(sum(row.height for row in page.rows) <= BODY_HEIGHT for page in pages)
    drawn = "".join(draw(page).text.removeprefix("T") for page in pages)
    assert "".join(drawn.split()) == "".join((banner + "[+]" * dice + "".join(lines)).split())
