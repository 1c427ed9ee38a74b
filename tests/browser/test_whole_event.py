"""One event from its writer's files to its debrief, with no command after the first."""

import socket
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE, visiting
from tests.support.documents import pdf_of, write_documents
from tests.support.handset import handset
from tests.support.printed import codes_in, first_page, page_texts
from tests.support.studio import FIRST_NAMES, MARKUP, SURNAMES
from tests.support.studio_page import downloaded, drop, go_to, press, the_one_command
from tests.support.workbooks import workbook

ADAS_SECRET, BRAMS_PAST = "You forged the will.", "Struck off in Boston"
OTHERS = [f"{first} {last}" for last in SURNAMES[1:7] for first in FIRST_NAMES]
CAST = [
    ["The Long Winter, draft 4"],
    [],
    ["Character", "Played by", "Might", "Gear", "Secret"],
    ["OUTLAWS"],
    [" Ada Ash ", "Kim", 5.0, "Knfe", ADAS_SECRET],
    ["Bram Ash", "Lee", "2?", "-"],
    *([name, "", at % 4] for at, name in enumerate([*OTHERS, MARKUP])),
    ["TODO"],
]
DOCUMENTS = {
    "ada_ash_v2.md": "# Your past\n\nYou **burned** the barn.",
    "Bram Ash/Letter.pdf": pdf_of(BRAMS_PAST),
    "Welcome.md": "Supper is at eight.",
    "Locked.pdf": pdf_of("Nobody reads this", password="x"),
}


def take_in_the_cast(page):
    health = page.locator("#health")
    page.get_by_label("Combat ratings").check()
    drop(page, "Winter.xlsx", workbook(Budget=[["Hall", 300]], Cast=CAST))
    press(page, "Accept all 3 guesses")
    press(page, "Mend the cell")
    page.keyboard.type("2\n")
    expect(health).to_have_text("4 things to settle")
    press(page, "Skip all 2 rows that look like titles or notes")
    expect(health).to_have_text("2 things to settle")
    press(page, "Yes, Knife")
    expect(health).to_have_text("1 thing to settle")
    page.get_by_label("The column of CR").select_option("Might")
    expect(health).to_have_text("Ready to play")


def take_in_the_documents(page, folder):
    go_to(page, "Cards & rules")
    page.get_by_label("Add a folder").set_input_files(folder)
    expect(page.locator("dialog .problem")).to_contain_text("locked with a password")
    press(page, "Done")
    page.locator("a.entry", has_text="Welcome").click()
    page.get_by_label("Who starts with it").select_option("everyone")
    press(page, "Save")
    expect(page.locator("a.entry", has_text="Welcome")).to_contain_text("and 60 more")


def give_phones_an_address(page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    go_to(page, "Settings")
    page.get_by_label("Address for phones").fill(address)
    page.keyboard.press("Tab")
    expect(page.locator("#last")).to_contain_text("Address for phones")


def packets_by_player(pdf):
    """Each one's text, and the number of the page after its cover."""
    packets = {}
    for number, text in enumerate(page_texts(pdf), 1):
        if text.endswith("read no further."):
            name = text.removeprefix("WINTER ").partition(" If this")[0]
            packets[name] = ["", number]
        packets[name][0] += text
    return packets


def print_the_packets(page):
    go_to(page, "Print")
    press(page, "Make the packets")
    packets = packets_by_player(pdf := downloaded(page, "packets.pdf"))

    def holders(words):
        return [name for name, (text, _) in packets.items() if words in text]

    assert holders(ADAS_SECRET) == holders("You burned the barn.") == ["Ada Ash"]
    assert holders(BRAMS_PAST) == ["Bram Ash"]
    assert sorted(holders("Supper")) == sorted(["Ada Ash", "Bram Ash", *OTHERS, MARKUP])
    return [codes_in(first_page(pdf, packets[name][1]))[0].text for name in ("Ada Ash", "Bram Ash")]


def fight(ada, bram):
    bram.tap("Show my code")
    ada.page.get_by_label("Someone's code").fill(bram.code)
    ada.page.keyboard.press("Enter")
    ada.sees("With you: Bram Ash").tap("Knock Out", "Bram Ash", "Bram Ash").bid(0)
    bram.bid(0).sees("You lose").sees("5 against 2")
    ada.sees("You win")


def rename(page, table, old, new):
    go_to(page, "Cards & rules")
    page.locator(f'a.entry[href^="#edit/{table}/"]').get_by_text(old, exact=True).click()
    page.get_by_label("Name", exact=True).fill(new)
    press(page, "Save")
    expect(page.locator("#last")).to_contain_text(f'"{old}" to "{new}"')


def debrief(page):
    go_to(page, "Debrief & backup")
    press(page, "Make the players' debrief")
    return downloaded(page, "debrief.html").read_text("utf-8")


def test_from_a_workbook_and_documents_to_the_debrief(browser, tmp_path):
    with ExitStack() as held:
        link = held.enter_context(the_one_command(tmp_path))
        page = held.enter_context(visiting(browser, link, LAPTOP))
        take_in_the_cast(page)
        take_in_the_documents(page, write_documents(tmp_path / "Handouts", DOCUMENTS))
        give_phones_an_address(page)
        printed_links = print_the_packets(page)

        go_to(page, "Play")
        press(page, "Start the game")
        press(page, "Open the GM's console")
        gm_link = page.locator(".hint code").inner_text()
        with ExitStack() as playing:
            gm = playing.enter_context(visiting(browser, gm_link, PHONE))
            ada, bram = (playing.enter_context(handset(browser, each)) for each in printed_links)
            ada.tap("Documents", "ada ash v2").sees("You burned the barn.").tap("Done", "back")
            fight(ada, bram)
            expect(gm.locator(".need")).to_contain_text("Knocked Out")

            rename(page, "conditions", "Knocked Out", "Out Cold")
            rename(page, "items", "Knife", "Dagger")
            go_to(page, "Play")
            press(page, "Apply my changes")
            bram.sees("Out Cold")
            expect(gm.locator(".need")).to_contain_text("Out Cold")
            gm.get_by_role("link", name="Cast").tap()
            gm.get_by_label("Search the cast").fill("dagger")
            gm.get_by_role("link", name="Ada Ash").click()
            press(gm, "Read: Secret")
            expect(gm.locator("dialog")).to_contain_text(ADAS_SECRET)

        go_to(page, "Debrief & backup")
        press(page, "Make a backup")
        backup = downloaded(page, "Winter-backup.zip")
        story = debrief(page)
        assert story.count("Knock Out on Bram Ash. Ada Ash wins") == 1 and ADAS_SECRET not in story

        go_to(page, "Play")
        press(page, "Stop the game")
        expect(page.get_by_role("button", name="Start the game")).to_be_visible()
        go_to(page, "Cast")
        press(page, "Switch event")
        page.get_by_label("What is your event called?").fill("Brought back")
        drop(page, "Winter-backup.zip", backup.read_bytes())
        assert debrief(page) == story
        go_to(page, "Cards & rules")
        expect(page.locator("a.entry", has_text="Letter")).to_contain_text("held by Bram Ash")
