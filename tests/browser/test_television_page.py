from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, visiting
from tests.support.served import Served
from tests.support.table import demo_event

ROSTER = "Name,Badge,Chips,Cards\n<b>Ada</b>,1,5,Martial Arts\nBart,2,3,Dodge"


def test_a_reveal_is_played_out_and_names_stay_text(browser, tmp_path):
    with (
        Served(demo_event(tmp_path / "event", roster=ROSTER), phones=True) as table,
        visiting(browser, f"{table.url}tv", LAPTOP) as page,
    ):
        expect(page.locator("#reveal")).to_contain_text("All is quiet.")
        with table.turn:
            bart, ada = table.start_fight("Bart", "<b>Ada</b>")
            ada.choose("Strike", "Bart")
            bart.choose("Do nothing").bid(1)
        expect(page.locator(".card")).to_contain_text("Waiting for <b>Ada</b>")
        with table.turn:
            ada.bid(4)
        expect(page.locator(".banner span")).to_have_text(["Bid 4", "Dodge 1"])
        expect(page.locator(".outcome")).to_have_text("Hit! Bart takes 4 wounds.")
        assert page.locator("b").count() == 0
