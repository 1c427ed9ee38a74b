"""What only a browser shows of the studio's questions: double clicks, and a form's defaults."""

from contextlib import closing

from playwright.sync_api import expect

from firmware_host.event.folder import load_event
from tests.firmware_host.app.studio.test_forgiving import OTHER_CAST, ROSTER, SETTINGS
from tests.firmware_host.event.test_sounds import wav
from tests.support.browsers import LAPTOP, visiting
from tests.support.preparing import write_event
from tests.support.studio import Studio
from tests.support.studio_page import drop, go_to, press


def test_a_slip_of_the_hand_costs_nothing(browser, tmp_path):
    folder = write_event(tmp_path / "Witches", ROSTER, SETTINGS)
    with (
        closing(Studio(None, tmp_path)) as studio,
        visiting(browser, studio.server.link, LAPTOP) as page,
    ):
        press(page, "Witches")
        go_to(page, "Cards & rules")
        page.locator(".entry", has_text="Tonic").click()
        press(page, "Add a rule")
        page.get_by_label("When", exact=True).select_option(label="When you hit")
        page.get_by_label("Then").select_option("give")
        page.get_by_label("What", exact=True).select_option("Cursed")
        expect(page.locator(".sentence")).to_contain_text("Cursed to the other person")
        press(page, "Save")

        page.locator(".entry", has_text="Hex Ward").click()
        press(page, "Delete…")
        # Wherever the second half of a double click falls.
        page.evaluate("""() => new Promise((done) => {
            const look = setInterval(() => {
                const yes = document.querySelector("dialog.asking button");
                if (yes) done(clearInterval(look), yes.click());
            });
        })""")
        expect(page.locator("dialog[open]")).to_contain_text('Ann will lose "Hex Ward"')
        press(page, "Yes, go ahead")
        page.get_by_role("button", name="Undo: Delete the card").dblclick(delay=120)
        expect(page.locator(".entry", has_text="Hex Ward")).to_contain_text("held by Ann")
        assert [each["is_undone"] for each in studio.event["history"]] == [False, True]

        drop(page, "Sequel.csv", OTHER_CAST)
        press(page, "Start a new event with it")
        press(page, 'Start it with "Sequel.csv"')
        go_to(page, "Cards & rules")
        go_to(page, "Copy from another event")
        press(page, "Hex")
        press(page, "Save")
        expect(page.locator(".entry")).to_contain_text(["Hex", "Cursed"])
    assert (folder / "roster.csv").read_text() == ROSTER


def test_a_sound_is_chosen_silenced_and_put_back(browser, tmp_path):
    folder = write_event(tmp_path, "Name,Cards\nAda,Gong\nBo,", '[cards.Gong]\ncue = "Big Gong"')
    with closing(Studio(folder)) as studio, visiting(browser, studio.server.link, LAPTOP) as page:
        page.locator("#tabs").get_by_text("Settings").click()
        drop(page, "gong.wav", wav(0.01))
        expect(page.get_by_text("in Settings, under Sounds")).to_be_visible()
        gong = page.locator('[data-key="sounds.biggong"]')
        for data, shown in (b"ID3", "not plain WAV sound"), (wav(), "Use the usual sound"):
            file = {"name": "gong.wav", "mimeType": "audio/wav", "buffer": data}
            gong.locator("input").set_input_files(file)
            expect(gong).to_contain_text(shown)
        assert load_event(folder).sounds.sound_of("biggong").read_bytes() == wav()
        gong.get_by_role("button", name="Silence").click()
        expect(gong).to_contain_text("Silent")
        assert load_event(folder).sounds.sound_of("biggong") is None
        gong.get_by_role("button", name="Use the usual sound").click()
        expect(gong).not_to_contain_text("Silent")
        assert load_event(folder).sounds.own == {}
