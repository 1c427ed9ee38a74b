import pytest
from playwright.sync_api import expect

from firmware_host.app.bots import hands
from tests.support.browsers import LAPTOP, visiting
from tests.support.builds import FOUR_BUTTON_SEATS
from tests.support.gm_event import MARKUP_NAME, gm_event
from tests.support.served import Served


@pytest.fixture
def folder(tmp_path):
    return gm_event(tmp_path / "event").folder


def shows(page, seat, words):
    page.locator(f'#screen-{seat}[alt*="{words}"]').wait_for(timeout=20_000)


def click_badge(page, name):
    page.locator(".badge", has_text=name).click()


def test_a_fight_is_played_by_mouse_and_keyboard(browser, folder):
    with Served(folder) as served, visiting(browser, served.url, LAPTOP) as page:

        def number(seat, label):
            served.read_results()
            shows(page, seat, label)
            return hands.toward_option(served.view(seat), label)[0]

        def click(seat, *keys):
            for key in keys:
                with page.expect_response("**/api/press"):
                    page.locator(f'#seat-{seat} .key[value="{key}"]').click()

        def type_in(*keys):
            for key in keys:
                with page.expect_response("**/api/press"):
                    page.keyboard.press(key)

        click_badge(page, "Sherry")
        shows(page, 1, "Start a fight")
        click(1, number(1, "Start a fight"))
        click_badge(page, "Jébediah")
        expect(page.locator(".chosen")).to_have_id("seat-2")
        type_in(number(2, "Join"))
        click(1, number(1, "Ready"))

        page.keyboard.press("ArrowRight")
        type_in(number(2, "Shoot"))
        type_in(number(2, "Sherry"))
        click(1, number(1, "Do nothing"))
        served.read_results()
        click(1, "2", "#")
        page.keyboard.press("ArrowRight")
        type_in("5", "Backspace", "3", "Enter")
        shows(page, 0, "Bid 3 Dodge 2")
        assert not served.character("Sherry").is_up
        assert page.locator("#screen-0").evaluate("picture => picture.naturalWidth") == 128


def test_buttons_dragging_searching_bots_and_the_way_to_the_console(browser, folder):
    with Served(folder, FOUR_BUTTON_SEATS) as served, visiting(browser, served.url, LAPTOP) as page:
        expect(page.locator("#event")).to_have_text("Dry <b>Gulch</b>")
        expect(page.locator(".badge b", has_text=MARKUP_NAME)).to_have_count(1)

        page.locator(".badge", has_text="Annie").drag_to(page.locator("#scanner"))
        shows(page, 1, "Start a fight")
        page.keyboard.press("Enter")
        page.locator('#screen-1:not([alt*="Start a fight"])').wait_for()

        page.locator("#find").press_sequentially("jeb")
        page.keyboard.press("Enter")
        shows(page, 2, "Join")
        expect(page.locator(".badge")).to_have_count(1)

        page.locator('#seat-2 .bot [value="fight"]').click()
        expect(page.locator('#seat-2 [aria-pressed="true"]')).to_have_text("fight")
        page.click("#stop-bots")
        expect(page.locator('#seat-2 [aria-pressed="true"]')).to_have_text("off")

        with page.expect_popup() as console:
            page.click("#console")
        console.value.get_by_text("Needs a GM").wait_for()
