"""Headless Chromium, as a laptop or a phone."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

LAPTOP = {"viewport": {"width": 1366, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium(pages_only=False):
    """For `pages_only`, its shell will do, which has no pages of its own and takes half the CPU."""
    path = (pages_only and shutil.which("chromium-headless-shell")) or program("chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)


@contextmanager
def visiting(browser, url, device, **options):
    """Fails on a script's error, a dialog, or any request to another site."""
    site = "/".join(url.split("/")[:3]) + "/"
    faults = []
    with browser.new_context(**device, **options) as context:
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(error.error.message))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda each: each.url.startswith(site) or faults.append(each.url))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto(url)
        yield page
    assert not faults, faults
