from playwright.sync_api import expect

from firmware_host.inputs import Part
from tests.support.browsers import PHONE, visiting
from tests.support.served import Served
from tests.support.table import demo_event
from tests.support.unattended import OTHER_KEY, Service, pack_of

LOGIN = 'passphrase = "high noon at the gulch"'


def choose(page, pack):
    file = {"name": "event.pack", "mimeType": "application/zip", "buffer": pack}
    page.get_by_label("Choose a pack").set_input_files(file)


def test_a_gm_loads_the_first_pack_and_then_a_newer_one(browser, tmp_path):
    with Service(tmp_path) as service:
        service.wait_for("Waiting for a pack")
        with visiting(browser, service.url, PHONE) as page:
            expect(page.get_by_text("No event yet.")).to_be_visible()
            choose(page, b"a photo")
            expect(page.get_by_text("damaged, or not a pack")).to_be_visible()
            choose(page, pack_of("<i>Dry Gulch</i>", settings=LOGIN))
            expect(page.get_by_text("<i>Dry Gulch</i>")).to_be_visible()
            page.get_by_role("button", name="Load it").click()
            page.get_by_role("link", name="Log in").click()
            page.get_by_label("With the passphrase").fill("high noon at the gulch")
            page.get_by_role("button", name="Log in").click()
            page.wait_for_url("**/gm/")

            page.goto(f"{service.url}gm/station/")
            choose(page, pack_of("Tin Cup", OTHER_KEY))
            expect(page.get_by_text("its badges and GM logins stop working")).to_be_visible()
            page.get_by_role("button", name="Cancel").click()
            choose(page, pack_of(settings=LOGIN))
            page.get_by_role("button", name="Update it").click()
            expect(page.get_by_text("Loaded Dry Gulch.")).to_be_visible()
            expect(page.locator("#event")).to_have_text("Dry Gulch")


def test_a_fault_appears_with_its_cure(browser, tmp_path):
    with (
        Served(demo_event(tmp_path / "event"), virtual=False) as served,
        visiting(browser, served.station.status.console_link(), PHONE) as page,
    ):
        page.wait_for_url("**/gm/")
        page.goto(f"{served.url}gm/station/")
        expect(page.get_by_text("all answer")).to_be_visible()
        served.wires.unplug(Part.SCREEN, 2)
        served.wait(5)
        expect(page.locator(".fault")).to_contain_text("no answer from Screen 2Push each cable")
