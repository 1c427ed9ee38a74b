"""A phone's view as the page takes it."""

from enum import Enum

from msgspec import Struct, structs

from firmware_host.table.modes import IN_A_SCENE, TO_THE_MENU
from firmware_host.table.phones.seat import PhoneView
from firmware_host.ui.web.phone.wording import worded
from rules.scene import Beat
from rules.text import Catalogue, say

_LOGGED_BEATS = 12


def for_the_page(view: PhoneView, catalogue: Catalogue) -> object:
    seat, question = view.seat, view.seat.question
    fields = {
        "mode": seat.mode,
        "owner": seat.owner,
        "question": question.id,
        "type": type(question.form).__name__,
        "form": question.form,
        "way_back": "" if question.way_back == TO_THE_MENU else question.way_back,
        "has_menu": seat.mode in IN_A_SCENE,
        "news": seat.news[-_LOGGED_BEATS:],
        "alert": seat.alert,
        "cut_off": seat.cut_off,
        "code": view.code,
        "held_back": view.held_back,
        "company": say("With you: {names}", names=view.company) if view.company else "",
        "takes_a_code": view.takes_a_code,
    }
    return as_data(fields, catalogue)


def as_data(value: object, catalogue: Catalogue) -> object:
    match value:
        case Enum():
            return value.name.lower()
        case str():
            return worded(value, catalogue)
        case tuple():
            return [as_data(each, catalogue) for each in value]
        case dict():
            return {name: as_data(each, catalogue) for name, each in value.items()}
        case Struct():
            return as_data(structs.asdict(value), catalogue)
        case Beat(title, lines, banner, dice):
            # Not `by`, which is a badge number.
            words = as_data({"title": title, "banner": banner, "lines": lines}, catalogue)
            assert isinstance(words, dict)
            return words | {"dice": [{"sign": die.sign, "kept": die.kept} for die in dice]}
    return value
