"""One seat's keys and screen. Views become screens, and keys become answers."""

import re
from contextlib import suppress
from random import Random
from typing import Any, Protocol

from msgspec import structs

from firmware_host.inputs import PanelKind
from firmware_host.locale.views import Translator
from firmware_host.table import views
from firmware_host.table.views import Answer, Form, Seats, Step
from firmware_host.ui.panel import headline
from firmware_host.ui.panel.alerts import ALERT_SECONDS, with_alert
from firmware_host.ui.panel.entering import DigitsEntry, LongNumberEntry, NumberEntry
from firmware_host.ui.panel.guard import KeyGuard
from firmware_host.ui.panel.keys import Command, Controls, Press, meaning
from firmware_host.ui.panel.layout import Layout, Setting, Stopwatch, sentences, wrap
from firmware_host.ui.panel.pacing import Pacer
from firmware_host.ui.panel.picking import ButtonMenu, CursorMenu, DigitMenu
from firmware_host.ui.panel.reading import LinkReader, Reader, SignReader
from firmware_host.ui.panel.screen import Screen
from firmware_host.ui.panel.self_test import KeyTest
from rules.scene import Beat, Refused
from rules.text import Catalogue, say

_ALERT_ROWS = 2
_ROWS_ABOVE_AN_ALERT = 4


class Widget(Protocol):
    """Shows one form of question, and keeps its page, cursor or half-typed number."""

    @property
    def is_busy(self) -> bool:
        """Holding half an answer, which news must not cover."""

    @property
    def meanings(self) -> dict[Press, str]:
        """What each key would choose."""

    def update(self, form: Any, setting: Setting) -> None: ...

    def screen(self) -> Screen: ...

    def press(self, press: Press) -> Answer | None:
        """Raises Refused, with a few words, for a key that does nothing here."""


class Panel:
    def __init__(
        self,
        seats: Seats,
        seat: int,
        kind: PanelKind,
        chance: Random,
        catalogue: Catalogue | None = None,
    ) -> None:
        self.guard = KeyGuard()
        self._seats = seats
        self._seat = seat
        self._kind = kind
        self._controls = Controls.of(kind, catalogue)
        self._in_language = Translator[views.SeatView](catalogue)
        self._chance = chance
        self._pacer = Pacer()
        self._stopwatch, self._alert_watch = Stopwatch(), Stopwatch()
        self._question = ""
        self._form: type | None = None
        self._widget: Widget | KeyTest = SignReader()
        self._alert = "", 0.0
        # A refusal too long for an alert, to be read before the question comes back.
        self._refusal: tuple[Form, Widget] | None = None
        # The question that a refusal left up, which may not be the one that was answered.
        self._refused_at = ""
        self._headline: tuple[str, ...] = ()
        self._is_back_held = self._back_opened_the_menu = False
        self._was_just_given_a_digit = False

    def tick(self, now: float) -> None:
        if (read := self._pacer.tick(now)) is not None:
            self._seats.mark_read(self._seat, read)

    def screen(self, now: float) -> Screen:
        view = self._in_language(self._seats.view(self._seat))
        question = view.question
        if (question.id, type(question.form)) != (self._question, self._form):
            self._question, self._form = question.id, type(question.form)
            self._widget, self._headline = self._widget_for(question.form, now), ()
            if question.id != self._refused_at:
                self._alert, self._refusal = ("", now), None
        self._was_just_given_a_digit = False
        if isinstance(self._widget, KeyTest):
            title = self._controls.worded(say("Panel {number}", number=self._seat))
            return self._widget.screen(title, now)
        age = self._stopwatch.age((question, bool(view.news)), now)
        setting = Setting(
            self._controls,
            view.owner,
            question.way_back,
            view.cut_off,
            age,
            view.mode is not views.Mode.FREE,
        )
        form, widget = self._refusal or (question.form, self._widget)
        is_timed = not isinstance(form, views.Read)
        asking = structs.replace(setting, seconds_left=view.seconds_left * is_timed)
        is_news_due = bool(view.news) and not (widget.is_busy or self._refusal)
        is_news_due = is_news_due and not self._put_news_above(view, widget, asking)
        if not (is_news_due or self._refusal or self._headline):
            form = self._with_a_word_on_holding(view, widget, asking)
        widget.update(form, structs.replace(asking, news=() if self._refusal else self._headline))
        if is_news_due:
            hints = self._controls.hints(say("next"), "")
            screen = self._pacer.show(view.news[0], setting, now, hints)
            self.guard.note({}, now)
        else:
            self._pacer.hide()
            screen = widget.screen()
            self.guard.note({key: (question.id, m) for key, m in widget.meanings.items()}, now)
        if self._is_back_held and view.under_a_key:
            layout = Layout(self._controls.worded(say("For your eyes only")), setting)
            return layout.by_the_clock(sentences(view.under_a_key))
        refusal, until = self._alert
        alert = refusal if now < until else view.alert
        # A countdown is one alert, whatever its number.
        return with_alert(screen, alert, self._alert_watch.age(re.sub(r"\d", "", alert), now))

    def _put_news_above(self, view: views.SeatView, widget: Widget, setting: Setting) -> bool:
        """Says whether it fits. If not, its oldest page is shown, and the rest may fit then."""
        if (rows := headline.rows_for(view)) is None:
            return False
        widget.update(view.question.form, structs.replace(setting, news=rows))
        if rows and not headline.leaves_room(widget.screen(), view.question.form):
            return False
        self._headline = rows
        self._seats.mark_read(self._seat, view.news[-1].number)
        return True

    def _with_a_word_on_holding(
        self, view: views.SeatView, widget: Widget, setting: Setting
    ) -> Form:
        form = view.question.form
        if not (isinstance(form, views.GiveNumber) and view.under_a_key):
            return form
        word = self._controls.worded(say("Yours: hold {key}", key=self._controls.back_key))
        longer = structs.replace(form, notes=(*form.notes, word))
        widget.update(longer, setting)
        screen = widget.screen()
        # The last row is kept for an alert.
        has_room = (
            screen.scroll[1] == 1 and len(screen.heading) + len(screen.rows) <= _ROWS_ABOVE_AN_ALERT
        )
        return longer if has_room else form

    def hold_back(self, is_held: bool) -> None:
        """Its press has opened the menu by now, which a hold did not mean."""
        self._is_back_held = is_held
        view = self._seats.view(self._seat)
        if is_held and self._back_opened_the_menu and view.mode is views.Mode.MENU:
            with suppress(Refused):
                self._seats.answer(self._seat, view.question.id, Step.BACK)

    def press(self, key: str, now: float) -> None:
        self._seats.touch(self._seat)
        self._back_opened_the_menu = bool(self._seats.view(self._seat).under_a_key)
        self._alert = "", now
        if isinstance(self._widget, KeyTest):
            if self._widget.press(key):
                with suppress(Refused):  # Another panel has just ended it.
                    self._seats.answer(self._seat, self._question, Step.DONE)
            return
        try:
            self._act_on(meaning(key), self._widget, now)
        except Refused as refusal:
            self._refused_at = self._seats.view(self._seat).question.id
            title, cause = map(self._controls.worded, (say("Not possible"), refusal.text))
            if len(wrap(cause)) <= _ALERT_ROWS:
                self._alert = cause, now + ALERT_SECONDS
            else:
                self._refusal = views.Read((Beat(title, (cause,)),)), Reader()

    def _act_on(self, press: Press, widget: Widget, now: float) -> None:
        if not self.guard.lets_through(press, now):
            raise Refused(say("The screen changed"))
        if self._pacer.is_showing:
            self._skip_news(press, now)
        elif self._refusal:
            if self._refusal[1].press(press) is not None:
                self._refusal = None
        elif not self._clears_the_headline(press) and (answer := widget.press(press)) is not None:
            self.guard.has_answered(press, now)
            self._seats.answer(self._seat, self._question, answer)
            self._was_just_given_a_digit = isinstance(press, int)

    def _clears_the_headline(self, press: Press) -> bool:
        """Any key does in a menu. Says whether that is all it does, as more choices show then."""
        if not self._headline or self._form is not views.PickOne:
            return False
        self._headline = ()
        return self._controls.has_digits and press in (Command.OK, Command.UP, Command.DOWN)

    def _skip_news(self, press: Press, now: float) -> None:
        if isinstance(press, int):
            # It may be the first digit of a bid, and the second alone would be another bid.
            raise Refused(say("Press {key} to move on", key=self._controls.ok_key))
        if press is not Command.UP and (read := self._pacer.skip(now)) is not None:
            self.guard.has_answered(press, now)
            self._seats.mark_read(self._seat, read)

    def _widget_for(self, form: Form, now: float) -> Widget | KeyTest:
        match form:
            case views.PickOne() if self._controls.has_digits:
                return DigitMenu(self._was_just_given_a_digit)
            case views.PickOne():
                return ButtonMenu() if ButtonMenu.suits(form) else CursorMenu(self._chance)
            case views.GiveNumber() if not self._controls.has_digits and LongNumberEntry.suits(
                form
            ):
                return LongNumberEntry(self._chance)
            case views.GiveNumber():
                return NumberEntry(self._chance)
            case views.TypeDigits():
                return DigitsEntry(self._chance)
            case views.Read():
                return Reader()
            case views.Sign():
                return SignReader()
            case views.Link():
                return LinkReader()
            case views.SelfTest():
                return KeyTest(self._kind, now)
            case views.TypeWords():
                raise TypeError("A panel has no letters.")
