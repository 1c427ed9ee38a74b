"""No screen that play reaches has clipped or touching text, and the check can tell."""

import pytest
from msgspec import structs

from firmware_host.inputs import PanelKind
from firmware_host.table.views import Link, Mode, Question, Read, SeatView
from firmware_host.ui.panel import draw
from firmware_host.ui.panel.canvas import Font
from firmware_host.ui.panel.layout import Layout
from firmware_host.ui.panel.screen import Banner, Hint, Item, Line, Screen
from rules.scene import Beat
from rules.text import say
from tests.gallery.album import EDITIONS, Album
from tests.gallery.ink import WatchedCanvas, inspect
from tests.gallery.languages import Stretched, catalogues
from tests.gallery.stories import STORIES
from tests.gallery.wholeness import dropped_rows, lost_words, meant, pages

KEYPAD = PanelKind("4x4")


@pytest.mark.parametrize("story", STORIES.values(), ids=lambda story: story.__name__)
def test_a_story_has_no_clipped_or_touching_text(story):
    """Played in English, with least room. Its views are laid out again in other ways."""
    album = Album(EDITIONS[-1])
    story(album)
    assert len(album.views) > 20
    assert list(album.faults()) == []
    for code, catalogue in catalogues().items():
        assert list(album.faults(catalogue, list(album.one_of_each()))) == [], code
    album.edition = album.edition._replace(kind=KEYPAD)
    assert list(album.faults()) == []


@pytest.mark.parametrize(
    ("addition", "fault"), [("क", "font lacks"), ("far too long for any footer", "runs off")]
)
def test_a_bad_translation_is_found_out(addition, fault):
    class Wordy(Stretched):
        def gettext(self, message):
            return f"{message} {addition}"

    album = Album(EDITIONS[0])
    album.note(reading("one"))
    assert fault in " ".join(album.faults(Wordy()))


@pytest.mark.parametrize(
    ("screen", "fault"),
    [
        (Screen(("T",), (Line("m" * 22),)), "runs off the glass"),
        (Screen(("T",), (Banner("M" * 17),)), "runs off the glass"),
        (Screen(("T",), (Banner("M" * 16),), scroll=(0, 2)), "touches other ink"),
        (Screen(("T",), (Item("m" * 20, selected=True),)), "runs off the glass"),
        (Screen(("T",), owner="Maximiliana", hints=(Hint("OK", "x" * 14),)), "is covered"),
        (Screen(("T",), owner="M" * 26), "runs off the glass"),
        (Screen(("T",), (Line("क"),)), "the font lacks"),
    ],
)
def test_a_bad_screen_is_found_out(screen, fault):
    assert fault in " ".join(inspect(screen).faults)


@pytest.mark.parametrize(("gap", "is_fault"), [(-1, True), (0, True), (1, False)])
@pytest.mark.parametrize("below", ["text", "rule", "dot at a corner"])
def test_one_dark_pixel_must_lie_between(below, gap, is_fault):
    canvas = WatchedCanvas()
    canvas.write(10, 10, "L", Font.PLAIN)
    _, top, right, bottom = canvas.picture.getbbox()
    if below == "text":
        canvas.write(10, bottom + gap - (top - 10), "T", Font.PLAIN)
    elif below == "rule":
        canvas.fill(0, bottom + gap, 128, 1)
    else:
        canvas.fill(right + max(gap, 0), bottom + gap, 1, 1)
    assert any(canvas.faults()) == is_fault


def test_dark_letters_must_lie_on_their_bar():
    canvas = WatchedCanvas()
    canvas.fill(0, 0, 128, 9)
    canvas.write(1, 0, "Ringo", Font.PLAIN, lit=False)
    assert list(canvas.faults()) == ["'Ringo' is written over its own colour"]


def test_a_row_that_is_not_drawn_is_missed_even_if_it_repeats_another():
    assert list(dropped_rows(Screen(("T",), (Line("again"),) * 4))) == []
    assert list(dropped_rows(Screen(("T",), (Line("again"),) * 5)))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", ["Al", "Sherry", "Maximiliana von Hohenzollern the Younger"])
def test_a_name_fits_beside_a_qr_code(edition, name):
    link = Link(say("Sign in"), (say("Scan, or type:"), "12345678"), "http://10.42.0.1/#12345678")
    album = Album(edition)
    album.note(SeatView(Mode.PAGE, name, Question("", link, "")))
    for catalogue in (None, *catalogues().values()):
        assert list(album.faults(catalogue)) == []


def reading(*lines):
    return SeatView(Mode.PAGE, "Annie", Question("", Read((Beat("Title", lines),)), ""))


def lost_in(*lines):
    view = reading(*lines)
    return list(lost_words(meant(view), pages(view, KEYPAD)))


def test_a_page_that_the_layout_loses_is_missed(monkeypatch):
    lines = "one", "two", "three", "four", "five"
    assert lost_in(*lines) == []
    whole = Layout.pages
    monkeypatch.setattr(Layout, "pages", lambda *arguments: whole(*arguments)[:1])
    assert lost_in(*lines) == ["'five' is never shown whole"]


@pytest.mark.parametrize("name", ["Featherstonehaugh", "Wolfeschlegelsteinhausen"])
def test_a_name_that_the_drawing_cuts_is_missed(name, monkeypatch):
    assert lost_in(name) == []
    whole = draw._row

    def cutting(canvas, row, top):
        whole(canvas, structs.replace(row, text=row.text[:16]), top)

    monkeypatch.setattr(draw, "_row", cutting)
    inspect.cache_clear()
    lost = lost_in(name)
    inspect.cache_clear()
    assert lost == [f"{name!r} is never shown whole"]


def test_a_name_that_was_cut_before_it_reached_the_panel_is_missed():
    assert lost_in(say("Several…")) == []
    assert lost_in(say("With you: {names}", names=("Annie", "Christ…")))
