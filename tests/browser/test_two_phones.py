"""Two GMs at once, on a network that loses answers."""

import pytest
from playwright.sync_api import expect

from firmware_host.journal.records import Entry
from rules.facts import GmNeeded, Need
from tests.browser.test_console_page import submit, tap
from tests.support.browsers import PHONE, visiting
from tests.support.gm_event import ANNIE, JEB, SHERRY, gm_event
from tests.support.served import Served

SAVE = "**/gm/api/changes"


@pytest.fixture
def served(tmp_path):
    with Served(gm_event(tmp_path / "event").folder, virtual=False) as served:
        yield served


def phone_of(badge):
    @pytest.fixture
    def phone(browser, served):
        with visiting(browser, served.station.status.console_link(badge), PHONE) as page:
            page.get_by_text("Needs a GM").wait_for()
            yield page

    return phone


one, two = phone_of("GM1"), phone_of("GM2")


def lose_answers(page):
    """The station gets each change, and the phone hears nothing."""
    page.route(SAVE, lambda route: (route.fetch(), route.abort()))


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_of_two_heals_is_stopped_until_its_gm_insists(served, one, two):
    served.gm().change("Wounds", ANNIE, amount=5)
    for phone in (one, two):
        tap(phone, "Heal")
        tap(phone, "More")
    submit(one, "Annie heals 2 wounds")
    tap(two, "Heal", "dialog")
    expect(two.locator("dialog .problem")).to_contain_text("heals 2 wounds and is up (by GM1)")
    expect(two.locator("dialog button.main")).to_be_disabled()
    assert served.character("Annie").wounds == 3
    tap(two, "Do it anyway")
    expect(two.locator("#toast")).to_contain_text("Annie heals 2 wounds")
    assert served.character("Annie").wounds == 1


def test_a_save_whose_answer_is_lost_shows_that_and_counts_once_after_a_reload(served, one):
    one.goto(f"{served.url}gm/#cast/{ANNIE}")
    tap(one, "Give or take")
    tap(one, "More")
    lose_answers(one)
    tap(one, "Apply")
    expect(one.locator("dialog button.main")).to_have_text("Saving…")
    tap(one, "Close")
    expect(one.locator("#notices")).to_contain_text("No answer yet to “Annie’s chips”")
    one.reload()
    one.unroute_all(behavior="ignoreErrors")
    expect(one.locator("#toast")).to_contain_text("Annie gains 2 chips")
    assert (
        served.character("Annie").chips == 7 and len(served.gm()("/gm/api/changes")["changes"]) == 1
    )
    assert one.evaluate("Object.keys(localStorage)") == ["standoff-name"]


def test_a_refusal_that_comes_after_its_form_was_closed_is_still_shown(served, one):
    one.goto(f"{served.url}gm/#cast/{ANNIE}")
    tap(one, "Replace a lost badge")
    one.route(SAVE, lambda route: route.abort())
    tap(one, "Replace", "dialog")
    tap(one, "Close")
    served.gm("Bo").change("Reissue", ANNIE)
    one.unroute_all(behavior="ignoreErrors")
    expect(one.locator("#notices")).to_contain_text("was not done. Since you looked: Annie gets")
    assert served.ask(lambda station: station.cast.edition(ANNIE)) == 1


def test_no_card_or_row_slides_under_a_thumb(served, one, two):
    calls = tuple(GmNeeded(who, Need.CALL, f"Call {who}") for who in (ANNIE, SHERRY, JEB))
    served.ask(lambda station: station.game.commit(Entry(calls)))
    spots = [middle(each.get_by_role("button", name="Done").first) for each in (one, two)]
    expect(one.locator("[data-resting]")).to_have_count(0)
    for phone, spot in [(one, spots[0]), (one, spots[0]), (two, spots[1])]:
        phone.touchscreen.tap(*spot)
        expect(two.locator("#waiting")).to_have_text("2")
    other = served.gm()
    assert [each["what"] for each in other("/gm/api/changes")["changes"]] == [
        f"Dealt with: Call {ANNIE}"
    ]

    two.locator("nav").get_by_text("Changes").tap()
    spot = middle(two.locator("#view").get_by_role("button", name="Undo"))
    other.change("Chips", JEB, amount=1)
    two.get_by_text("Show 1 newer").wait_for()
    for _ in range(2):
        two.touchscreen.tap(*spot)
        expect(two.locator("#waiting")).to_have_text("3")
    tap(two, "Show 2 newer")
    expect(two.locator(".change")).to_contain_text(["Undone: Dealt", "gains 1 chip", "by GM2"])
    two.get_by_label("Search").fill("gm1")
    expect(two.locator(".change")).to_have_count(1)


def test_a_button_that_has_just_moved_takes_no_tap(served, one):
    one.goto(f"{served.url}gm/#cast/{ANNIE}")
    one.get_by_text("Brawling").wait_for()
    one.evaluate(
        """() => { window.resting = new Promise((found) => new MutationObserver(() => {
            const first = document.querySelector("[data-resting]");
            const style = first && getComputedStyle(first);
            if (first) found([first.closest(".row").textContent, style.pointerEvents]);
        }).observe(document.body, { subtree: true, childList: true })); }"""
    )
    served.gm().change("TakeCard", ANNIE, name="Brawling")
    row, takes_taps = one.evaluate("window.resting")
    assert row.startswith("Dodge") and takes_taps == "none"
