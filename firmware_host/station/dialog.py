"""A player's way through a tree of questions: the answers so far, and half-typed input.

Only the answers are kept. The tree is walked afresh each time, so a menu follows the game as it
changes, and an answer that is no longer on offer falls away.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import Any

from firmware_host.station.controls import Command, Controls, Press
from firmware_host.station.nodes import Deed, Digits, Node, QrCode, Reading
from firmware_host.views.pages import beat_pages, menu_pages, small_lines
from firmware_host.views.view import Field, Line, View
from rules.questions import Amount, Pick
from rules.scene import Refused

_DONE = 10  # the place on a digit wheel that ends the number


class Exit(Enum):
    BACKED_OUT = auto()
    READ = auto()
    ALTERNATIVES = auto()


class Dialog:
    def __init__(self, root: Callable[[], Node], controls: Controls, chance: Random) -> None:
        self.root = root
        self._controls = controls
        self._chance = chance
        self._answers: list[str | int] = []
        self._place = 0  # a page on a keypad or in a reading; otherwise the selected option
        self._typed = ""
        self._wheel: int | None = None

    @property
    def begun(self) -> bool:
        return bool(self._answers or self._typed)

    def node(self) -> Node:
        node = self.root()
        for depth, answer in enumerate(self._answers):
            following = _follow(node, answer)
            if following is None or isinstance(following, Deed):
                del self._answers[depth:]
                self._begin()
                break
            node = following
        return node

    def answer(self, answer: str | int) -> Deed | None:
        following = _follow(self.node(), answer)
        self._begin()
        if isinstance(following, Deed):
            self._answers.clear()
            return following
        self._answers.append(answer)
        return None

    def back(self) -> Exit | None:
        self._begin()
        if not self._answers:
            return Exit.BACKED_OUT
        self._answers.pop()
        return None

    def press(self, press: Press) -> Deed | Exit | None:
        """Raises Refused with a few words for a key that does nothing here."""
        node = self.node()
        if press is Command.BACK and self._typed:
            self._typed = self._typed[:-1]
            return None
        match node:
            case Pick():
                return self._pick(node, press)
            case Amount():
                return self._amount(node, press)
            case Digits():
                return self._digits(node, press)
            case Reading(beats):
                return self._read(sum(len(beat_pages(beat)) for beat in beats), press)
            case QrCode():
                return self._read(1, press)

    def view(self, way_out: str) -> View:
        """`way_out` says what the back key does at the first question."""
        node, controls = self.node(), self._controls
        back = "erase" if self._typed else "back" if self._answers else way_out
        match node:
            case Pick():
                return self._menu_view(node, back)
            case Amount(title, note=note):
                back = "menu" if node.instead and not self._typed else back
                wheel = "" if controls.has_digits else str(self._dialled(_wheel_size(node)))
                return self._field_view(
                    title, note, Field(self._typed, wheel, bool(wheel)), "lock", back
                )
            case Digits(title, note):
                typed = "•" * len(self._typed) if node.secret else self._typed
                dialled = self._dialled(_DONE + (not node.secret), node.secret)
                wheel = "" if controls.has_digits else "done" if dialled == _DONE else str(dialled)
                return self._field_view(title, note, Field(typed, wheel), "done", back)
            case Reading(beats):
                pages = [page for beat in beats for page in beat_pages(beat)]
                place = min(self._place, len(pages) - 1)
                last = place == len(pages) - 1
                count = f"{place + 1}/{len(pages)} " if len(pages) > 1 else ""
                return replace(pages[place], hint=count + controls.hint("done" if last else "next"))
            case QrCode(title, lines, text):
                return View(title, tuple(map(Line, lines)), hint=controls.hint("done"), qr=text)

    def _begin(self) -> None:
        self._place, self._typed, self._wheel = 0, "", None

    def _pick(self, node: Pick[Any], press: Press) -> Deed | Exit | None:
        if press is Command.BACK:
            return self.back()
        if not self._controls.has_digits:
            if press is Command.OK:
                return self.answer(node.options[self._place % len(node.options)].label)
            self._place = (self._place + (-1 if press is Command.UP else 1)) % len(node.options)
            return None
        pages = menu_pages(tuple(each.label for each in node.options), node.note)
        places = pages[self._place % len(pages)].places
        if isinstance(press, int) and 1 <= press <= len(places):
            return self.answer(node.options[places[press - 1]].label)
        if isinstance(press, int) or len(pages) == 1:
            raise Refused("Press 1" if len(places) == 1 else f"Press a number, 1 to {len(places)}")
        self._place = (self._place + (-1 if press is Command.UP else 1)) % len(pages)
        return None

    def _amount(self, node: Amount[Any], press: Press) -> Deed | Exit | None:
        if press is Command.BACK:
            return Exit.ALTERNATIVES if node.instead else self.back()
        if press is not Command.OK:
            self._enter(press, _wheel_size(node), most_digits=2)
            return None
        if self._controls.has_digits and not self._typed:
            # Even 0 takes its digit, so that nobody learns a bid by counting presses.
            raise Refused("Type a number, even 0")
        number = int(self._typed) if self._typed else self._dialled(_wheel_size(node))
        if not node.least <= number <= node.most:
            self._typed = ""
            raise Refused(node.refusal if number > node.most else f"At least {node.least}")
        return self.answer(number)

    def _digits(self, node: Digits, press: Press) -> Deed | Exit | None:
        if press is Command.BACK:
            return self.back()
        size = _DONE + (not node.secret)
        if press is Command.OK and not self._controls.has_digits:
            dialled, self._wheel = self._dialled(size, node.secret), None
            press = Command.OK if dialled == _DONE else dialled
        if press is not Command.OK:
            self._enter(press, size, node.length)
        finished = len(self._typed) == node.length if node.secret else press is Command.OK
        return self.answer(self._typed) if finished and self._typed else None

    def _enter(self, press: Press, wheel_size: int, most_digits: int) -> None:
        if isinstance(press, int):
            self._typed = (self._typed + str(press))[:most_digits]
        elif not self._controls.has_digits:
            self._wheel = self._dialled(wheel_size) + (1 if press is Command.UP else -1)

    def _dialled(self, size: int, secret: bool = True) -> int:
        """A secret's wheel starts anywhere, so that its clicks cannot be counted."""
        if self._wheel is None:
            self._wheel = self._chance.randrange(size) if secret else 0
        return self._wheel % size

    def _read(self, pages: int, press: Press) -> Exit | None:
        if press is Command.BACK:
            return self.back()
        self._place = max(0, self._place + (-1 if press is Command.UP else 1))
        if self._place < pages:
            return None
        return self.back() and Exit.READ

    def _menu_view(self, node: Pick[Any], back: str) -> View:
        labels = tuple(each.label for each in node.options)
        pages = menu_pages(labels, node.note)
        if self._controls.has_digits:
            selected, page = None, pages[self._place % len(pages)]
            hint = self._controls.hint("more" if len(pages) > 1 else "", back)
        else:
            selected = self._place % len(labels)
            page = next(each for each in pages if selected in each.places)
            hint = "↓more OK" if page is not pages[-1] else self._controls.dial_hint(back)
        return View(node.title, page.body(labels, selected), hint=hint, asking=True)

    def _field_view(
        self, title: str, note: tuple[str, ...], field: Field, ok: str, back: str
    ) -> View:
        controls = self._controls
        back = back.ljust(len("erase"))  # So that the first digit moves nothing else.
        hint = controls.hint(ok, back) if controls.has_digits else controls.dial_hint(back)
        return View(title, (*small_lines(note, most=3), field), hint=hint, asking=True)


def _wheel_size(node: Amount[Any]) -> int:
    """In whole tens, so that where the wheel wraps does not give away a chip total."""
    return (node.most // 10 + 1) * 10


def _follow(node: Node, answer: str | int) -> Any:
    match node, answer:
        case Amount(), int() if node.least <= answer <= node.most:
            return node.then(answer)
        case ((Pick(options=options) | Amount(instead=options)), str()):
            return next((each.then() for each in options if each.label == answer), None)
        case Digits(), str():
            return node.then(answer)
    return None
