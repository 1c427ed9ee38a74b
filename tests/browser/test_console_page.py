import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from firmware_host.table.reports import Network, Peer, SceneReport, StationReport
from rules.duel_sheet import Pool
from rules.engine.thing_facts import Paid
from rules.facts import GmNeeded, Need
from rules.scene import Beat
from tests.support.browsers import PHONE, visiting
from tests.support.gm_event import (
    ANNIE,
    JEB,
    MARKUP,
    MARKUP_NAME,
    PASSPHRASE,
    RINGO,
    SHERRY,
    WYATT,
    gm_event,
    ruled_event,
)
from tests.support.gm_game import BareStation
from tests.support.journals import bodies_of, deliver
from tests.support.served import Served

# These tests need not wait for each button that has moved. Those with two phones do.
NO_RESTS = "document.styleSheets[0].insertRule('[data-resting]{pointer-events:auto!important}')"


@pytest.fixture
def served(tmp_path):
    with Served(gm_event(tmp_path / "event").folder, virtual=False) as served:
        yield served


@pytest.fixture
def phone(browser, served):
    """Logged in by the link on a panel."""
    with visiting(browser, served.station.status.console_link(), PHONE) as page:
        page.get_by_text("Needs a GM").wait_for()
        page.evaluate(NO_RESTS)
        yield page


def tap(page, label, within="body"):
    page.locator(within).get_by_role("button", name=label, exact=True).tap()


def submit(page, outcome):
    page.locator("dialog button.main").tap()
    expect(page.locator("#toast")).to_contain_text(outcome)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_gm_logs_in_with_the_passphrase_and_out_again(browser, served):
    with visiting(browser, f"{served.url}gm/#changes", PHONE) as page:
        page.locator("#passphrase").wait_for()
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()
        page.get_by_label("Your name").fill("Ada")
        page.fill("#passphrase", "guess")
        tap(page, "Log in")
        expect(page.get_by_role("alert")).to_have_text("That is not the passphrase.")
        page.fill("#passphrase", PASSPHRASE)
        tap(page, "Log in")
        expect(page.locator("h1")).to_have_text("Changes")
        page.locator("nav").get_by_text("Now").tap()
        expect(page.locator("h1")).to_have_text("Dry <b>Gulch</b>")
        page.locator("nav").get_by_text("More").tap()
        tap(page, "Your changes are signed “Ada”")
        page.locator("dialog").get_by_label("Your name").fill("Bo")
        tap(page, "Save", "dialog")
        page.get_by_text("signed “Bo”").wait_for()
        tap(page, "Log out")
        page.wait_for_url("**/gm/login#more")


def test_a_fight_shows_live_and_its_victim_is_healed_and_the_healing_undone(served, phone):
    phone.evaluate("window.neverReloaded = true")
    annie, sherry = served.start_fight("Annie", "Sherry")
    expect(phone.locator("a.card")).to_contain_text("Waiting for Annie")
    annie.choose("Shoot", "Sherry")
    sherry.choose("Do nothing")
    annie.bid(3)
    sherry.bid(1)
    expect(phone.locator(".need")).to_contain_text("Sherry")

    tap(phone, "Heal")
    tap(phone, "More")
    tap(phone, "Doctor")
    submit(phone, "Sherry heals 2 wounds and is up")
    expect(phone.locator(".gone .need")).to_have_count(1)
    assert served.character("Sherry").wounds == 2

    phone.locator("nav").get_by_text("Changes").tap()
    # The last page has several rows, and may be up for a moment more.
    expect(phone.locator("#view .row")).to_contain_text(["Doctor"])
    expect(phone.locator("#view .row")).to_have_count(1)
    tap(phone, "Undo", "#view")
    expect(phone.locator("#view .row")).to_contain_text("Undoneby Unnamed 1")
    expect(phone.locator("#waiting")).to_have_text("1")
    assert served.character("Sherry").wounds == 4

    phone.locator("nav").get_by_text("Fights").tap()
    assert phone.get_by_role("heading", name="Fights").bounding_box()["height"] < 50 and fits(phone)
    phone.locator("a.row").tap()
    expect(phone.locator(".beat", has_text="Bid 3 Dodge 1")).to_have_count(1)
    tap(phone, "Overrule")
    submit(phone, "Overruled")
    assert served.character("Sherry").wounds == 0
    assert phone.evaluate("window.neverReloaded") and fits(phone)


def test_a_ruling_is_given_and_the_fight_is_resumed_thinned_and_ended(served, phone):
    served.start_fight("Annie", "Sherry", "Jébediah")
    (fight,) = served.station.game.sessions
    ruling = GmNeeded(ANNIE, Need.RULING, "Annie shows Silver Tongue")
    served.ask(lambda station: station.game.interject(fight, Beat("A card"), [ruling], True))
    expect(phone.locator(".need")).to_contain_text(ruling.text)
    tap(phone, "Resume")
    expect(phone.locator("#waiting")).to_be_hidden()

    phone.locator("a.card").tap()
    expect(phone.locator("header .tag")).to_have_text("live")
    tap(phone, "Take one out")
    phone.get_by_label("Sherry").check()
    submit(phone, "Sherry is taken out")
    assert set(served.station.game.sessions[fight].characters) == {ANNIE, JEB}
    tap(phone, "End the fight")
    submit(phone, "Ended")
    expect(phone.locator("header .tag")).to_have_text("over")
    tap(phone, "Undo a step")
    expect(phone.locator("dialog")).to_contain_text(
        re.compile(r"Ended.*\(by Unnamed 1\).*opens again")
    )
    submit(phone, "Step undone")
    expect(phone.locator("header .tag")).to_have_text("live")


def test_a_fight_whose_station_is_gone_is_ended_from_another(served, phone, tmp_path):
    with closing(BareStation(gm_event(tmp_path / "jail").folder, "Jail")) as jail:
        scene, bodies = jail.fight(JEB, ANNIE), bodies_of(jail.journal)
    served.ask(lambda station: deliver(station.journal, bodies))
    phone.goto(f"{served.url}gm/#fights/{scene}")
    tap(phone, "End the fight")
    submit(phone, "Ended")
    expect(phone.locator("header .tag")).to_have_text("over")


def test_a_refusal_keeps_the_form_and_names_its_cause(served, phone):
    phone.goto(f"{served.url}gm/#cast/{ANNIE}")
    tap(phone, "Wound")
    phone.get_by_label("Wounds to add").fill("-2")
    phone.get_by_label("Reason").fill("Fell off a horse")
    tap(phone, "Wound", "dialog")
    expect(phone.locator("dialog .problem")).to_have_text("Give an amount from 1 to 99.")
    phone.get_by_label("Wounds to add").fill("2")
    submit(phone, "Annie takes 2 wounds")
    expect(phone.locator(".track")).to_contain_text("Wounds: 2 of 5")
    tap(phone, "Undo", "#toast")
    expect(phone.locator(".track")).to_contain_text("Wounds: 0 of 5")


def test_each_form_on_a_characters_page_makes_its_change(served, phone):
    def use(label, outcome, beside="", **typed):
        tap(phone, label, f'#view .row:has-text("{beside}")' if beside else "#view")
        for name, text in typed.items():
            phone.get_by_label(name).first.fill(text)
        submit(phone, outcome)

    phone.goto(f"{served.url}gm/#cast/{ANNIE}")
    use("Give or take", "gains 1 chip")
    use("Take", "loses the card Dodge", beside="Dodge")
    use("Give a card", "gets the card Grab", Name="grab")
    use("Give an item", "gets Deed", Name="Deed", Text="To the mine.")
    use("Open", "Letter is opened")
    use("Kill", "Annie dies")
    use("Revive", "alive again")
    use("Replace a lost badge", "new badge")
    for way, outcome in (("Hide", "Deed is hidden"), ("Destroy", "Deed is destroyed")):
        tap(phone, "Change", '.row:has-text("Deed")')
        tap(phone, way)
        submit(phone, outcome)
    tap(phone, "Change", '.row:has-text("Six-gun")')
    tap(phone, "Move")
    phone.get_by_label("To").fill("ringo")
    phone.locator(".matches button").tap()
    submit(phone, "from Annie to Ringo")

    phone.goto(f"{served.url}gm/#cast/{WYATT}")
    tap(phone, "Harm")
    phone.get_by_label("Instinct").check()
    submit(phone, "1 harm in Instinct")
    assert served.character("Wyatt").duel.harm == (Pool.INSTINCT,)
    use("Heal harm", "heals 1 harm")
    tap(phone, "Give or take", '.row:has-text("Reason: 2 of 2")')
    phone.get_by_label("Take").check()
    submit(phone, "loses 1 Reason")
    use("Refresh", "refreshes all pools")
    use("Give or take", "gains 1 XP", beside="XP")
    use("Award", "1 XP for helping", beside="Pioneer")
    use("Buy off", "buys off the Key Pioneer", beside="Pioneer")
    use("Add an Effect", "Limp at 1", Name="Limp")
    use("Change", "rid of Limp", beside="Limp", Value="0")


def test_a_walk_in_gets_a_badge_and_a_fight_by_hand_is_entered(served, phone):
    phone.locator("nav").get_by_text("Cast").tap()
    tap(phone, "Add a walk-in")
    phone.get_by_label("Name", exact=True).fill("Slim")
    submit(phone, "Slim walks in")
    with phone.expect_download() as download:
        phone.get_by_text("Print badge").tap()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    slim = served.character("Slim")
    code = served.event.badges.typed_code(slim.id)
    expect(phone.get_by_text(f"is {slim.badge}, and the code is {code}.")).to_be_visible()

    gm = served.gm()
    for number in range(5):
        gm.do("WalkIn", name=f"Andy {number}")
    phone.locator("nav").get_by_text("Fights").tap()
    tap(phone, "Enter one by hand")
    phone.get_by_label("Add somebody").fill("an")
    expect(phone.locator(".matches")).to_contain_text("1 more. Type more of the name.")
    for name in ("slim", "annie"):
        phone.get_by_label("Add somebody").fill(name)
        phone.locator(".matches button", has_text=name).tap()
    phone.get_by_label("Annie").fill("3")
    submit(phone, "Fight by hand")
    assert [served.character(name).wounds for name in ("Slim", "Annie")] == [1, 3]


def test_names_and_notes_stay_text_and_fit_the_phone(served, phone):
    note = "<img src=x onerror=alert(3)>" + "W" * 150
    gm = served.gm("<img src=x onerror=alert(4)>")
    gm("/gm/api/changes", gm.form("Wounds", who=MARKUP, amount=1) | {"reason": note})
    marked, _ = served.start_fight(MARKUP_NAME, "Annie")
    marked.menu("Call a GM")
    for address in ("now", "cast", f"cast/{MARKUP}", "fights", "changes"):
        phone.goto(f"{served.url}gm/#{address}")
        expect(phone.locator("#view")).to_contain_text(note if address == "changes" else "<img")
        assert phone.locator("main img, main script").count() == 0 and fits(phone)
    phone.goto(f"{served.url}gm/#cast/{RINGO}0")
    expect(phone.locator("#view")).to_have_text("Nobody in the cast has that badge.")


def test_other_stations_show_only_when_there_is_a_network(served, phone):
    expect(phone.locator("#stations-tab")).to_be_hidden()
    duel = SceneReport("far", "Duel: Wyatt, Ringo", "The Draw", (), ("Wyatt",))
    peers = (
        Peer(StationReport("Jail", ("Scanner not working",), (duel,)), served.clock(), True, False),
        Peer(StationReport("Mine"), served.clock() - 300, False, True),
    )
    network = Network(True, peers, {}, ("Set one aside",))
    served.ask(lambda station: station.set_network(network))
    expect(phone.locator("a.card")).to_contain_text("Duel: Wyatt, RingoJail")
    phone.locator("#stations-tab").tap()
    expect(phone.locator(".station")).to_contain_text(
        ["Saloon", "Scanner not workingDuel: Wyatt, Ringo", "5 minutes agosilentIts roster"]
    )
    expect(phone.locator("#view")).to_contain_text("Set one aside")
    assert fits(phone)

    served.server.close()
    expect(phone.locator("#offline")).to_be_visible()


def test_a_debt_from_a_split_is_settled_with_one_tap(browser, tmp_path):
    here, there = (ruled_event(tmp_path / name).folder for name in ("here", "there"))
    with Served(here, virtual=False) as served, closing(BareStation(there, "Jail")) as jail:
        jail.game.store([Paid(ANNIE, "Dollars", 10, WYATT)])
        served.ask(lambda table: table.game.store([Paid(ANNIE, "Dollars", 10, SHERRY)]))
        served.ask(lambda table: deliver(table.journal, bodies_of(jail.journal)))
        with visiting(browser, served.station.status.console_link(), PHONE) as page:
            expect(page.locator(".need")).to_contain_text("Annie owes 10 Dollars")
            assert fits(page)
            page.evaluate(NO_RESTS)
            tap(page, "Take 10 Dollars back from Wyatt")
            expect(page.locator("#toast")).to_contain_text("Settled")
        assert [served.character(name).number("Dollars") for name in ("Annie", "Wyatt")] == [0, 10]
