"""The studio, as an organiser uses it."""

import re
import tomllib
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, visiting
from tests.support.handset import Handset
from tests.support.preparing import standoff
from tests.support.printed import codes_in, first_page
from tests.support.process import Running
from tests.support.served import Client
from tests.support.studio import FORMULA, MARKUP, Studio, untidy_workbook
from tests.support.studio_page import downloaded, drop, go_to, press, the_one_command


class Rehearsal(Running):
    def __init__(self, address):
        self.web = Client(int(re.search(r":(\d+)", address)[1]))


def play_until_someone_falls(table):
    """Seat 1 shoots with 3 chips, and seat 2 stands still."""
    moves = {1: ("Shoot",), 2: ("Do nothing",)}
    for _ in range(40):
        if fallen := [b for b in table.web("/api/badges")["badges"] if b["condition"] != "up"]:
            return [(each["name"], each["condition"]) for each in fallen]
        for seat, screen in table.screens().items():
            if seat in moves and "your move" in screen.lower():
                for label in moves[seat]:
                    table.choose(seat, label)
            elif seat in moves:
                table.press(seat, {1: "3#", 2: "0#"}[seat] if "lock" in screen else "#")
    raise AssertionError(table.screens())


def test_from_an_untidy_workbook_to_a_new_card_in_a_fight_and_its_badge(browser, tmp_path):
    folder = tmp_path / "Standoff" / "Dry Gulch"
    with the_one_command(tmp_path) as link, visiting(browser, link, LAPTOP) as page:
        expect(page.locator("main")).to_contain_text(str(folder.parent))
        drop(page, "Dry Gulch.xlsx", untidy_workbook())
        expect(page.get_by_text("Which column has the characters' names?")).to_be_visible()
        assert not folder.parent.exists()
        press(page, "Wer")

        bram = page.locator("tr", has_text="Bram Ash").locator("td")
        expect(bram.nth(2)).to_have_class(re.compile("bad"))
        expect(bram.nth(2)).to_contain_text("Write a whole number from 0 to 99.")
        for name in (MARKUP, FORMULA):
            expect(page.get_by_role("cell", name=name, exact=True)).to_have_count(1)
        for heading, meaning in {
            "Gear": "items",
            "Goals": "private",
            "Played by": "ignore",
        }.items():
            page.get_by_label(f"Match {heading}").select_option(meaning)
            expect(page.get_by_label(f"Match {heading}")).to_have_count(0)
        (folder / "roster.xlsx").write_bytes(untidy_workbook(chips_of_bram=4))
        expect(page.locator("#health")).to_have_text("Ready to play")
        expect(page.locator("main")).to_contain_text("60 characters")
        assert "toml" not in page.locator("main").inner_text()

        go_to(page, "Write it")
        press(page, "Add a rule")
        page.get_by_label("When", exact=True).select_option(label="When you hit")
        assert "Cancel it" not in page.get_by_label("Then").inner_text()
        page.get_by_label("Then").select_option(label="Kill")
        expect(page.locator(".sentence")).to_contain_text("When you hit:")
        expect(page.locator(".printed img")).to_have_attribute("alt", re.compile("When you hit"))
        press(page, "Try it against a bot")
        expect(page.locator("dialog")).to_contain_text("Rattler Venom")
        press(page, "Back to the form")
        press(page, "Save")
        expect(page.locator(".entry", has_text="Rattler Venom")).to_contain_text("held by Ada Ash")

        go_to(page, "Print")
        press(page, "Make the badges")
        expect(page.locator("img.sheet")).not_to_have_js_property("naturalWidth", 0)
        ada, bram, *_ = (each.text for each in codes_in(first_page(downloaded(page, "badges.pdf"))))

        go_to(page, "Play")
        press(page, "Start a rehearsal")
        press(page, "Open the table")
        table = Rehearsal(page.locator(".hint code").inner_text())
        for seat, (badge, label) in enumerate([(ada, "Start a fight"), (bram, "Join Ada")], 1):
            table.web("/api/scan", {"text": badge})
            table.choose(seat, label)
        table.choose(1, "Ready")
        # The Six-gun alone would only put him down.
        assert play_until_someone_falls(table) == [("Bram Ash", "dead")]
    assert not [*tmp_path.glob("standoff-*"), *folder.glob("journal*")]


def test_what_was_typed_outlives_a_fault_a_reload_and_an_edit_elsewhere(browser, tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nAnn\n")
    settings = tmp_path / "event.toml"
    settings.write_text('# Mine\n[cards.Hex]\ntext = "First"\n')
    with closing(Studio(tmp_path)) as studio, visiting(browser, studio.server.link, LAPTOP) as page:
        go_to(page, "Cards & rules")
        page.locator("a.entry").click()
        page.get_by_label("Words on the card").fill(MARKUP)
        page.get_by_label("Who starts with it").select_option("Ann")
        press(page, "Add a rule")
        page.get_by_label("When", exact=True).select_option("attacking")
        page.get_by_label("Then").select_option("bid")
        press(page, "Save")
        expect(page.locator('[data-key="amount"] .fault')).to_have_text("Fill this in.")
        expect(page.get_by_label("For whom")).to_have_count(0)
        page.get_by_label("Amount").fill("2")
        sound = settings.read_text()
        settings.write_text(sound + "uses =")
        expect(page.locator("main")).to_contain_text("The file event.toml cannot be read")
        settings.write_text(sound)
        expect(page.get_by_label("Amount")).to_have_value("2")
        page.reload()
        expect(page.get_by_label("Words on the card")).to_have_value(MARKUP)

        settings.write_text(theirs := settings.read_text().replace("First", "Second"))
        press(page, "Save")
        expect(page.locator("aside")).to_contain_text("Theirs reads: Second")
        assert settings.read_text() == theirs
        press(page, "Replace theirs with mine")
        expect(page.locator("a.entry")).to_contain_text(MARKUP)
    assert settings.read_text().startswith("# Mine\n")
    assert tomllib.loads(settings.read_text())["cards"]["Hex"] == {
        "text": MARKUP,
        "given_to": ["Ann"],
        "rules": [{"when": "attacking", "do": "bid", "amount": 2}],
    }


def test_it_says_when_it_has_stopped_and_carries_on_when_it_answers_again(browser, tmp_path):
    with closing(Studio(tmp_path)) as studio, visiting(browser, studio.server.link, LAPTOP) as page:
        expect(page.get_by_text("Start an event")).to_be_visible()
        page.route("**/api/**", lambda route: route.abort())
        Handset(page).sleep().wake().sees("The studio has stopped", "#offline")
        page.unroute_all(behavior="ignoreErrors")
        press(page, "Start with a sample cast")
        expect(page.locator("#health")).to_have_text("Ready to play")
        expect(page.locator("#offline")).to_be_hidden()


def test_from_a_new_event_through_a_ready_made_contest_to_a_clean_check(browser, tmp_path):
    with closing(Studio(tmp_path)) as studio, visiting(browser, studio.server.link, LAPTOP) as page:
        page.get_by_label("Combat ratings").check()
        press(page, "Start with a sample cast")
        expect(page.get_by_role("cell", name="Ada Marsh")).to_be_visible()
        assert not re.search("chip|duel", page.locator("main").text_content(), re.IGNORECASE)

        go_to(page, "Cards & rules")
        page.locator('a[href="#edit/contests/Wound"]').click()
        attack = page.locator('[data-key="attack"]')
        page.get_by_label("The attacker adds up", exact=True).select_option(label="dice")
        attack.get_by_label("Which dice").fill("d1")
        expect(attack.locator(".fault")).to_contain_text("of 2 to 100 sides")
        attack.get_by_label("Which dice").fill("2d6")
        page.get_by_label("A tie goes to").select_option(label="nobody")
        expect(page.locator(".said")).to_contain_text("Attack: CR + 2d6. Defence: CR.")
        press(page, "Add a rule")
        rule = page.locator(".rule").last
        rule.get_by_label("When", exact=True).select_option("missing")
        # Whichever is chosen first, it is the loser who is hurt.
        for label, chosen, whom in [
            ("Then", "show", "other"),
            ("Then", "wound", "self"),
            ("When", "hitting", "other"),
            ("When", "missing", "self"),
        ]:
            rule.get_by_label(label, exact=True).select_option(chosen)
            expect(rule.get_by_label(re.compile("(For|About) whom"))).to_have_value(whom)
        rule.get_by_label("Amount").fill("margin")
        rule.get_by_label("Add a test").select_option("roll")
        rule.get_by_label("Dice or deck").fill("d8")
        rule.get_by_label("Less than").fill("3")
        assert not re.search("chip|duel", page.locator("main").text_content(), re.IGNORECASE)
        press(page, "Try it against a bot")
        expect(page.locator("dialog")).to_contain_text("Tester tries Wound")
        press(page, "Back to the form")
        press(page, "Save")

        go_to(page, "Add a ready-made contest")
        page.locator("a.entry", has_text="A card against a difficulty").click()
        page.get_by_label("Name", exact=True).fill("Crack the Safe")
        press(page, "Save")
        expect(page.locator(".entry", has_text="Locked Chest")).to_contain_text("Crack the Safe")
        go_to(page, "1 thing to settle")
        expect(page.locator("main")).to_contain_text("no column has it, so it is the same for all")
        press(page, "That is right")
        expect(page.locator("#health")).to_have_text("Ready to play")
    checked = standoff("check", tmp_path)
    assert (checked.status, checked.err) == (0, "")
    assert tomllib.loads((tmp_path / "event.toml").read_text())["contests"]["Wound"] == {
        "if": {"has": "Knife"},
        "attack": ["CR", "2d6"],
        "defend": "CR",
        "helpers": "attack",
        "hold_back": True,
        "ties": "nobody",
        "rules": [
            {"when": "hitting", "do": "give", "what": "Wounded", "to": "other"},
            {
                "when": "missing",
                "if": {"roll": "d8", "less_than": 3},
                "do": "wound",
                "amount": "margin",
            },
        ],
    }


def test_a_form_keeps_the_keys_that_it_has_no_field_for(browser, tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nAnn\n")
    (settings := tmp_path / "event.toml").write_text(
        written := """settings.play = "contests"
        [throws.Mine]
        Fire = ["rules"]
        rules = ["Ice"]
        [decks.Mine]
        text = "Red backs"
        cards = [-1, 0, 0]
        [contests.Mine]
        attack = [-2, "-d4", { roll = "4d6", best = 3 }]
        throw = "Mine"
        offered = false
        rules = [{ when = "downed", if = { has = "Mine", amount = 2 }, do = "heal", text = "Note" }]
        [cards.Mine]
        cost = "spend"
        cost_chips = 1
        """
    )
    with closing(Studio(tmp_path)) as studio, visiting(browser, studio.server.link, LAPTOP) as page:
        go_to(page, "Cards & rules")
        for table in ("throws", "decks", "contests", "cards"):
            page.locator(f'a.entry[href="#edit/{table}/Mine"]').click()
            press(page, "Save")
        expect(page.get_by_role("heading", name="Cards & rules")).to_be_visible()
    assert tomllib.loads(settings.read_text()) == tomllib.loads(written)
