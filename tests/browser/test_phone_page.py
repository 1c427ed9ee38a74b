"""Whole fights on phones, in a browser 360 pixels wide."""

import io
import re

import pytest
import qrcode
import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.support.browsers import PHONE, visiting
from tests.support.handset import Handset, handsets
from tests.support.phones import Phone
from tests.support.served import Served
from tests.support.table import NO_PANELS, demo_event

DUELLISTS = """Name,Badge,Vigor,Instinct,Reason,Abilities
Ada,1,0,0,0,Resist 2; React 3; Firearms 3; Endure 1
Bart,2,0,0,1,Resist 2; React 1; Firearms 2; Endure 1
"""


@pytest.fixture
def laptop(tmp_path):
    with Served(demo_event(tmp_path / "event"), NO_PANELS, virtual=False, phones=True) as served:
        yield served


def link_on(phone, where=".code img"):
    """As another phone's camera reads it."""
    picture = phone.page.locator(where)
    # The page may put a new picture in its place at any moment, so it is the place that is read.
    for _ in range(5):
        expect(picture).to_be_visible()
        expect(picture).to_have_js_property("complete", True)
        place = picture.evaluate("it => (it.scrollIntoView(), it.getBoundingClientRect().toJSON())")
        clip = {key: place[key] for key in ("x", "y", "width", "height")}
        seen = clip["width"] and phone.page.screenshot(clip=clip)
        if seen and (code := zxingcpp.read_barcode(Image.open(io.BytesIO(seen)))):
            return code.text
    raise AssertionError(f"no code can be read at {where}")


def test_the_worked_example_on_four_phones_takes_at_most_40_taps(browser, laptop):
    names = "Sherry", "Annie", "Priscilla", "Jebediah"
    with handsets(browser, laptop, *names) as phones:
        sherry, annie, priscilla, jebediah = phones
        link = link_on(sherry.tap("Start a fight"))
        for each in phones[1:]:
            each.scan(link).tap("Join Sherry's fight")
        sherry.sees("Jebediah").tap("Ready")

        jebediah.tap("Grab (unskilled)", "Priscilla")
        priscilla.tap("Strike", "Jebediah")
        annie.tap("Strike", "Priscilla")
        sherry.tap("Strike", "Annie")
        for each, chips in (sherry, 4), (annie, 3), (annie, 2), (priscilla, 2), (priscilla, 1):
            each.bid(chips)
        jebediah.bid(0)

        jebediah.tap("Shoot", "Priscilla")
        priscilla.tap("Run")
        annie.tap("Shoot", "Sherry")
        sherry.tap("Strike", "Several…", "Annie", "Jebediah", "That is all")
        for each, chips in (sherry, 4), (sherry, 1), (annie, 3), (jebediah, 0):
            each.bid(chips)
        priscilla.tap("Stay after all", "Do nothing")
        sherry.tap("End the fight")

        for each in phones:
            expect(each.button("Done")).to_be_visible()
            assert each.page.evaluate("document.documentElement.scrollWidth") == 360
        assert sum(each.taps for each in phones) == 39  # As the manual says.
    assert [laptop.character(name).wounds for name in names] == [0, 5, 0, 4]


def test_a_fight_goes_on_through_a_sleep_a_reload_and_a_restart(browser, laptop):
    with handsets(browser, laptop, "Sherry", "Annie") as (sherry, annie):
        annie.page.get_by_label("Someone's code").fill(sherry.tap("Start a fight").code)
        assert annie.page.locator(".taking").evaluate("(form) => form.checkValidity()")
        annie.tap("Join Sherry's fight")
        annie.sleep()
        sherry.tap("Ready")
        annie.wake().tap("Menu", "My sheet").sees("Brawling")
        assert not annie.sleep().page.inner_text("body").strip()
        annie.wake().tap("Do nothing")

        sherry.tap("Strike Annie").bid(9).sees("Too many chips").tap("4")
        assert "Too many" not in sherry.page.inner_text("body")
        sherry.sees("Waiting for Annie")
        sherry.page.reload()
        assert not re.search(r"\b4\b", sherry.sees("Waiting for Annie").page.inner_text("body"))

        laptop.server.close()
        annie.sees("Out of touch")
        laptop.restart()
        expect(annie.page.locator("#offline")).to_be_empty()
        annie.bid(3)
        sherry.sees("Dodge 3", "#news")
    assert laptop.character("Annie").wounds == 4


def test_a_double_tap_answers_once_and_a_number_can_be_changed(browser, laptop):
    with handsets(browser, laptop, "Bandit", hurried=False) as (bandit,):
        page = bandit.page
        page.clock.install(time=0)
        page.clock.pause_at(60)
        bandit.button("3").dblclick()
        bandit.sees("Extras 3")
        page.clock.run_for(500)
        bandit.button("Change").tap()
        page.clock.run_for(2000)
        bandit.button("2").tap()
        page.clock.run_for(2000)
        bandit.button("Start a fight").tap()  # It has only just come up.
        page.clock.run_for(500)
        bandit.tap("Show my code").sees("Show this")
    assert not laptop.station.game.sessions


def test_a_duel_between_a_phone_and_a_keypad(browser, tmp_path):
    with (
        Served(demo_event(tmp_path / "event", roster=DUELLISTS), phones=True) as served,
        handsets(browser, served, "Ada") as (ada,),
    ):
        ada.tap("Challenge to a duel").sees("Show my code", "button.main")
        code = ada.tap("Show my code").code
        with served.turn:
            bart = served.scan("Bart").choose("Phones", "Type their code").press(*code, "#")
        served.load_dice("000 000 000 000 ++0-- --0 -----")
        thumb = ada.sees("With you: Bart").tap("Done").button("Call them out").bounding_box()
        deed = ada.tap("Call them out").sees("Bart?", "dialog").button("Call them out")
        assert deed.bounding_box()["y"] + deed.bounding_box()["height"] < thumb["y"] + 1
        ada.tap("Call them out").sees("Waiting for Bart")
        with served.turn:
            bart.choose("Accept", "Ask me each time")
        ada.tap(re.compile("^Resist")).sees("Waiting for Bart")
        with served.turn:
            bart.choose("Resist", "Roll", "Keep")
        ada.tap(re.compile("^Take care")).sees("Waiting for Bart")
        with served.turn:
            bart.choose("Take care")
        ada.sees("Bart was shot dead.", "main").sees("Bart takes 7 harm.", "#news")
        assert served.shows("Bart takes 7 harm.")


def test_signing_in_by_hand_and_being_signed_out_by_a_gm(browser, laptop):
    code = laptop.event.badges.typed_code("299")
    with (
        visiting(browser, laptop.url, PHONE) as page,
        visiting(browser, laptop.station.status.console_link(), PHONE) as console,
    ):
        phone = Handset(page)
        page.get_by_label("Badge number").fill("0299")
        page.get_by_label("Code", exact=True).fill("1")
        phone.button("Sign in").tap()
        phone.sees("Wrong number or code")
        page.get_by_label("Code", exact=True).fill(f"{code[:3]} {code[3:]}")
        phone.button("Sign in").tap()
        phone.sees("Start a fight")

        console.wait_for_url("**/gm/")
        console.goto(f"{laptop.url}gm/phones/")
        gm = Handset(console)
        console.get_by_role("searchbox").fill("jeb")
        expect(gm.button("Code")).to_have_count(1)
        gm.button("Sign out").tap()
        gm.button("Sign out").tap()
        phone.sees("You were signed out")
        gm.sees("0 signed in").button("Code").tap()
        page.get_by_label("Or a sign-in code").fill(console.inner_text("dialog b"))
        phone.button("OK").tap()
        phone.sees("Jebediah", "#owner")

        gm.tap("Done").button("Log in a GM\N{RIGHT SINGLE QUOTATION MARK}s phone").tap()
        page.goto(link_on(gm, "dialog img"))
        phone.sees("Needs a GM".upper())


def test_an_items_card_is_taken_by_a_photo_with_a_reader_that_loads_only_then(browser, laptop):
    (ruler,) = laptop.character("Priscilla").items
    card = qrcode.make(laptop.event.item_code(ruler), box_size=14).convert("L")
    photo, jpeg = Image.new("L", (3000, 2250), 150), io.BytesIO()
    photo.paste(card.point(lambda shade: 50 + shade // 2), (1500, 700))
    photo.rotate(17, fillcolor=90).filter(ImageFilter.BoxBlur(3)).save(jpeg, "JPEG")
    with handsets(browser, laptop, "Doc") as (doc,):
        loaded = doc.page.evaluate("performance.getEntries().map((each) => each.name)")
        assert not any("qr.js" in each for each in loaded)
        priscilla = Phone(laptop, "Priscilla").choose("Show my code")
        doc.page.get_by_label("Someone's code").fill(priscilla.view["code"])
        doc.sees("Priscilla", ".company")
        doc.tap("Scan").page.set_input_files(
            "input[type=file]",
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg.getvalue()},
        )
        doc.sees("Ruler")
    assert ruler.id in [each.id for each in laptop.character("Doc").items]
