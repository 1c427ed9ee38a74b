"""Turns every page of a view, and finds the words that never reach the glass whole."""

import re
import unicodedata
from collections import Counter
from random import Random

from msgspec import structs

from firmware_host.inputs import PanelKind
from firmware_host.table import views
from firmware_host.ui.panel.keys import Controls
from firmware_host.ui.panel.layout import FLIP_SECONDS
from firmware_host.ui.panel.panel import Panel
from firmware_host.ui.panel.picking import ButtonMenu
from firmware_host.ui.panel.screen import Banner, Field, Item, Line, Screen
from firmware_host.ui.panel.setting_up import as_fitted
from firmware_host.ui.panel.table_screen import TableScreen
from rules.text import Text
from tests.gallery.ink import inspect

LONGEST_WORD = 19
"""No menu's row holds a longer one, so that may be broken, but must keep all its letters."""


class _Unchanging:
    """A table that gives one view, whatever is answered."""

    def __init__(self, view):
        self._view = view
        self.is_read = False

    def view(self, seat=None):
        return self._view

    public_view = view

    def touch(self, seat):
        pass

    def mark_read(self, *_):
        self.is_read = True

    answer = mark_read


def pages(view, kind, catalogue=None):
    """All that a reader can get from it, by waiting and by the key that turns pages."""
    seats, is_public = _Unchanging(view), isinstance(view, views.PublicView)
    panel = (
        TableScreen(seats, catalogue) if is_public else Panel(seats, 1, kind, Random(0), catalogue)
    )
    has_pages = not is_public and isinstance(view.question.form, views.PickOne | views.Read)
    if has_pages and kind is PanelKind.BUTTONS and isinstance(view.question.form, views.PickOne):
        has_pages = not ButtonMenu.suits(view.question.form)  # There, each button answers.
    now, shown = 0, []
    while not seats.is_read and (screen := panel.screen(now)) not in shown:
        shown.append(screen)
        now += 60 if view.news else FLIP_SECONDS
        panel.tick(now)
        if has_pages and not view.news and screen.scroll[1] > 1:
            panel.press("down" if kind is PanelKind.BUTTONS else "#", now)
    return list({(each.scroll, each.qr and each): each for each in reversed(shown)}.values())[::-1]


def set_up_pages(fitting, catalogue):
    """Those that a place shows instead of the game."""
    controls = Controls(False, catalogue)
    times = (turn * FLIP_SECONDS for turn in range(4))
    return dict.fromkeys(
        as_fitted(lambda _: Screen(()), str, fitting, controls, now) for now in times
    )


def under_keys(view, kind, catalogue):
    """What a few keys make of it: half a number, an alert, a doubt."""
    panel = Panel(_Unchanging(view), 1, kind, Random(0), catalogue)
    keys = "ok down ok down down ok" if kind is PanelKind.BUTTONS else "# 9 1 5"
    for now, key in enumerate(keys.split()):
        panel.screen(5 * now)
        panel.press(key, 5 * now + 4)
        yield panel.screen(5 * now + 4)


def meant(view):
    """What the table gave to be read."""
    if isinstance(view, views.PublicView):
        if view.announcement or view.news:
            return _of_beat(view.announcement or view.news[0].beat)
        if not view.scenes:
            return [] if view.testing else _of_beat(view.sign)
        scene = view.scenes[0]
        return [scene.heading or scene.title, scene.status, *scene.lines, view.alert]
    match view.news[0] if view.news else view.question.form:
        case views.News(beat=beat):
            texts = _of_beat(beat)
        case views.PickOne(title=title, notes=notes, choices=choices):
            texts = [title, *notes, *(each.label for each in choices)]
        case views.GiveNumber(title=title, notes=notes, label=label):
            texts = [title, *notes, label]
        case views.TypeDigits(title=title, notes=notes) | views.Link(title=title, notes=notes):
            texts = [title, *notes]
        case views.Read(beats=beats):
            texts = [text for beat in beats for text in _of_beat(beat)]
        case views.Sign(beat=beat):
            texts = _of_beat(beat)
        case views.SelfTest():
            return []
    return texts if view.owner in texts[:1] else [*texts, view.owner]


def _of_beat(beat):
    return [beat.title, beat.banner, *beat.lines]


def lost_words(texts, screens):
    yield from _never_whole(texts, screens)
    yield from (f"{text!r} was cut short" for text in texts if _is_cut(text))


def _never_whole(texts, screens):
    """A word counts as often as it is meant, so that one row cannot stand in for another."""
    written = [text for screen in screens for text in inspect(screen).written]
    missing = _words(texts) - _words(written)
    for word in missing:
        if len(word) <= LONGEST_WORD or not _can_be_joined(word, set(_words(written))):
            yield f"{word!r} is never shown whole"


def _words(texts):
    return Counter(unicodedata.normalize("NFC", " ".join(texts)).split())


def _can_be_joined(word, pieces):
    return not word or any(
        word.startswith(piece) and _can_be_joined(word[len(piece) :], pieces) for piece in pieces
    )


def _is_cut(text):
    """A message may end on an ellipsis of its own, but a name or a title within it may not."""
    if isinstance(text, Text):
        return any(map(_is_cut, text.arguments.values()))
    if isinstance(text, tuple):
        return any(map(_is_cut, text))
    return bool(re.search(r"\w…", str(text)))


def dropped_rows(screen):
    """An alert hides whole rows for a moment, so those are looked for without it."""
    if screen.pattern:
        return
    rows = [
        row.label if isinstance(row, Item | Field) else row.text
        for row in screen.rows
        if isinstance(row, Item | Field | Line | Banner)
    ]
    bare = structs.replace(screen, alert=())
    yield from _never_whole([*screen.heading, *rows, screen.owner], [bare])
    yield from _never_whole(screen.alert, [screen])
