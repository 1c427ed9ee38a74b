"""Any view at all is laid out whole, and drawn with nothing touching."""

from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from firmware_host.bystander.view import SeenScene
from firmware_host.devices.painters import TunedPainter
from firmware_host.devices.station_file import Controller
from firmware_host.inputs import PanelKind
from firmware_host.table import views
from firmware_host.ui.panel.alerts import with_alert
from firmware_host.ui.panel.canvas import Font
from firmware_host.ui.panel.draw import draw
from firmware_host.ui.panel.entering import NumberEntry
from firmware_host.ui.panel.keys import Controls
from firmware_host.ui.panel.layout import Setting, wrap
from firmware_host.ui.panel.panel import Panel
from firmware_host.ui.panel.screen import Field, Item
from rules.scene import Beat, Die
from tests.gallery.ink import has_glyph, inspect
from tests.gallery.wholeness import dropped_rows, lost_words, meant, pages

WORD = st.text("MgjÉżЖΩ.:-", min_size=1, max_size=23)
TEXT = st.lists(WORD, min_size=1, max_size=4).map(" ".join)
TEXTS = st.lists(TEXT, max_size=3).map(tuple)
OWNER = st.lists(WORD, min_size=1, max_size=2).map(" ".join)
DICE = st.lists(st.sampled_from([Die(1), Die(0), Die(-1, False)]), max_size=12).map(tuple)
BEAT = st.builds(Beat, TEXT, TEXTS, st.just("") | TEXT, DICE)
CHOICES = st.lists(TEXT, min_size=1, max_size=6).map(
    lambda labels: tuple(views.Choice(str(n), label) for n, label in enumerate(labels))
)
FORM = st.one_of(
    st.builds(views.PickOne, st.just(""), TEXT, TEXTS, CHOICES),
    st.builds(lambda *words: views.GiveNumber("", *words, "Dodge", 0, 9, True, ()), TEXT, TEXTS),
    st.builds(views.TypeDigits, TEXT, TEXTS, st.just(6), st.booleans()),
    st.builds(views.Read, st.tuples(BEAT)),
    st.builds(views.Sign, BEAT, st.just(())),
)


def seat_view(form, owner="", cut_off=False):
    return views.SeatView(
        views.Mode.ASKED, owner, views.Question("", form, "menu"), (), "", cut_off
    )


def faults(view, kind):
    screens = pages(view, kind)
    drawn = [fault for each in screens for fault in (*inspect(each).faults, *dropped_rows(each))]
    return [*lost_words(meant(view), screens), *drawn]


@pytest.mark.parametrize("font", Font)
def test_the_fonts_cover_european_names(font):
    letters = "ÀÉÎÕÜßñçøåæþðŁłŻźčřšőűșțğİıЖжЁёЇїЄђљЩΩωάέΐς…"
    assert [letter for letter in f"{letters}क" if not has_glyph(letter, font)] == ["क"]


def test_a_name_typed_with_combining_accents_draws_the_same():
    def drawn(name):
        (page,) = pages(seat_view(views.Read((Beat(name, (name,)),)), name), PanelKind.BUTTONS)
        return draw(page)

    assert drawn("Zoe\u0308") == drawn("Zoë")


@settings(max_examples=120)
@given(st.builds(seat_view, FORM, OWNER, st.booleans()), st.sampled_from(PanelKind))
def test_any_question_is_shown_whole(view, kind):
    assert faults(view, kind) == []


@pytest.mark.parametrize("kind", [PanelKind.PAD, PanelKind.BUTTONS])
@pytest.mark.parametrize("title", ["Do you react?", "Captain Orlo tries Cross Swords on Marit"])
@pytest.mark.parametrize("notes", range(4))
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_a_warning_is_read_whole_and_hides_no_choice_or_bid(kind, title, notes, rows):
    alert = " ".join(["Finish the fighting", "at Miss Kitty's old", "saloon, by jingo."][:rows])
    choices = tuple(views.Choice(each, each) for each in ("No", "Duck", "Parry", "Run"))
    asked = "", title, ("A note",) * notes
    for form in views.PickOne(*asked, choices), views.GiveNumber(*asked, "Bid", 0, 9, True, ()):
        for page in pages(seat_view(form, "Marit"), kind):
            if isinstance(field := page.rows[-1], Field):
                dialled = structs.replace(field, wheel="7")
                page = structs.replace(page, rows=(*page.rows[:-1], dialled))
            labels = [row.label for row in page.rows if isinstance(row, Item | Field)]
            turns = dict.fromkeys(with_alert(page, alert, age) for age in (0, 0.8, 1.6, 2.4))
            assert " ".join(row.strip("… ") for each in turns for row in each.alert) == alert
            for warned in turns:
                assert all(each in draw(warned).text for each in (*labels, *warned.alert))
                assert not inspect(warned).faults


def test_a_countdown_on_a_full_menu_does_not_stay_at_its_first_row():
    form = views.PickOne("", "Your move", (), tuple(views.Choice(e, e) for e in "ABCD"))
    seats = Mock()
    panel, shown = Panel(seats, 1, PanelKind.PAD, Random(0)), []
    for now in range(3):
        alert = f"You will be skipped in {9 - now} s"
        seats.view.return_value = structs.replace(seat_view(form), alert=alert)
        shown += panel.screen(60 + now).alert
    assert shown == ["You will be skipped…", "You will be skipped…", "…in 7 s"]


def test_a_fault_on_the_table_screen_hides_no_row():
    scene = SeenScene("A fight", "Round 1", ("Ann", "Bob", "Cal", "Dee"), "Waiting for Ann")
    view = views.PublicView(Beat(""), scenes=(scene,), alert="The scanner has failed. Type it.")
    assert faults(view, None) == []


def test_every_die_is_drawn_however_many_there_are():
    view = seat_view(views.Read((Beat("Roll", dice=(Die(1),) * 45),)))
    assert sum(draw(each).text.count("[+]") for each in pages(view, PanelKind.BUTTONS)) == 45


def test_a_word_too_long_for_a_row_breaks_at_a_joint():
    assert wrap("At http://10.42.0.1:8080", indent=" ") == ("At http://10.42.0.1", " :8080")
    assert wrap("Montgomery-Featherstonehaugh") == ("Montgomery-", "Featherstonehaugh")
    assert wrap("Take the old rusty Six-gun") == ("Take the old rusty", "Six-gun")


@pytest.mark.parametrize("notes", [(), ("One",), ("One", "Two"), ("One", "Two", "Three")])
def test_a_typed_digit_costs_few_bus_bytes(notes):
    """Any more, and eight typists on a slow bus wait for each other."""
    entry, painter = NumberEntry(Random(0)), TunedPainter(Controller.SSD1306)
    form = views.GiveNumber("", "Shoot Annie", notes, "Bid", 0, 9, True, ())
    entry.update(form, Setting(Controls(True), "Sherry", "menu"))
    painter.aim(draw(entry.screen()).picture)
    painter.paint(lambda message: None, 2048)
    entry.press(8)
    painter.aim(draw(entry.screen()).picture)
    assert 0 < painter.backlog <= 72
