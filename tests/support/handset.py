"""A player's phone in a browser, worked by touch."""

from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from tests.support.browsers import PHONE, visiting

# Longer than the page rests after a change, and than a number can be changed for.
A_MOMENT = 1600


class Handset:
    """`taps` counts every touch. The page's timers run fast whenever a person would pause."""

    def __init__(self, page):
        self.page = page
        self.taps = 0

    def sees(self, words, where="body"):
        expect(self.page.locator(where)).to_contain_text(words, use_inner_text=True)
        return self

    def button(self, label):
        """Not one that lies under a dialog."""
        place = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return place.get_by_role("button", name=label, exact=True)

    def tap(self, *labels):
        """The page ignores a tap just after its buttons have changed, so this reads them first."""
        for label in labels:
            while not self.button(label).evaluate(_TAP):
                self.page.clock.fast_forward(A_MOMENT)
            self.taps += 1
        return self

    def bid(self, chips):
        self.tap(str(chips)).page.clock.fast_forward(A_MOMENT)
        expect(self.page.locator(".locking")).to_have_count(0)
        return self

    @property
    def code(self):
        return self.page.locator(".code b").inner_text()

    def scan(self, link):
        """The camera app reads a QR code, and its link takes a tap."""
        self.taps += 1
        self.page.goto(link)
        return self

    def sleep(self, is_asleep=True):
        self.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_asleep,
        )
        return self

    def wake(self):
        return self.sleep(False)


_TAP = """(button) => document.body.ariaBusy !== "true" &&
    button.isConnected && new Promise((done) => {
    const cover = () => document.querySelector("dialog[open], #problem:not(:empty)");
    const before = cover();
    const look = () => (!button.checkVisibility() || cover() !== before) && done(true);
    const all = { subtree: true, childList: true, attributes: true };
    new MutationObserver(look).observe(document.body, all);
    button.click();
})"""


def sheet_link(served, name):
    who = served.character(name).id
    return f"{served.url}phone/#{who}-{served.event.badges.typed_code(who)}"


@contextmanager
def handsets(browser, served, *names):
    """Each signed in by the QR code on its owner's sheet."""
    with ExitStack() as held:
        phones = []
        for name in names:
            page = held.enter_context(visiting(browser, sheet_link(served, name), PHONE))
            phones.append(Handset(page).sees(name, "#owner"))
            page.clock.install()
        yield phones
