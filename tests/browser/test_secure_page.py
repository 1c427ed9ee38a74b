"""From a printed link, past the browser's own warning, to being signed in."""

import pytest
from playwright.sync_api import expect

from firmware_host.ui.web.tls import KeptCertificate
from tests.firmware_host.ui.web.test_waiting_server import waiting
from tests.support.browsers import PHONE, chromium
from tests.support.served import NETWORK, Served
from tests.support.table import demo_event
from tests.support.unattended import pack_of

ANNIE = "3522"


@pytest.fixture(scope="module")
def browser():
    """The whole one, for its warning."""
    with chromium() as browser:
        yield browser


def test_a_printed_link_signs_in_past_the_warning_and_the_next_goes_straight_on(browser, tmp_path):
    folder = demo_event(tmp_path / "event")
    tls = KeptCertificate(folder).tls()
    with (
        Served(folder, virtual=False, phones=True, listen="0.0.0.0", tls=tls) as served,
        browser.new_context(**PHONE) as context,
    ):
        site, page = f"{NETWORK}:{served.port}", context.new_page()
        page.goto(f"http://{site}/phone/#{ANNIE}-{served.event.badges.typed_code(ANNIE)}")
        page.get_by_role("button", name="Go on to the game").click()
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        expect(page.locator("#owner")).to_contain_text("Annie")
        assert page.url == f"https://{site}/phone/"
        assert [each["secure"] for each in context.cookies()] == [True]
        code = served.station.status.console_link().split("#")[1]
        page.goto(f"http://{site}/gm/login#{code}", wait_until="commit")
        page.wait_for_url(f"https://{site}/gm/**")
        expect(page).to_have_url(f"https://{site}/gm/")


def test_a_phone_sends_a_pack_with_the_stations_code(browser, tmp_path):
    pack = {"name": "a.pack", "mimeType": "application/zip", "buffer": pack_of()}
    with (
        waiting(tmp_path / "event") as (table, port),
        browser.new_context(**PHONE, ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto(f"https://{NETWORK}:{port}/")
        expect(page.locator("#code")).to_be_visible()
        page.set_input_files("#file", pack)
        expect(page.locator("#problem")).to_contain_text("First type the code")
        page.fill("#code", table.station.waiting.code)
        page.set_input_files("#file", pack)
        expect(page.get_by_role("button", name="Load it")).to_be_visible()
