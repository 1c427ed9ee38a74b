"""Characters as they stand and the fights played, as JSON values and as spreadsheets."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any

from firmware_host.event.identities.badge_codes import id_of
from firmware_host.journal.chronicle import Chronicle
from firmware_host.journal.history import IN_ORDER, History
from firmware_host.journal.records import Status
from rules.character import Character
from rules.declaration import Declaration, exported, heading
from rules.engine.thing_state import minutes_until
from rules.rulebook import Rulebook
from rules.words.character_sheet import Audience, CharacterSheet, sheet_for

Values = dict[str, Any]

# An apostrophe keeps these as text, also where a spreadsheet splits cells at a semicolon.
_FORMULA = re.compile(r'((?:^|[;\t\r\n])[ "]*)(?=[-=+@＝＋－＠])')
_FIGHT_COLUMNS = ("Number", "Title", "Station", "Status", "Characters", "Story")
_LONGEST_CELL = 32_000  # spreadsheets stop at 32,767 characters


def character_values(character: Character, book: Rulebook, now: int) -> Values:
    """`now` is seconds of play."""
    sheet = sheet_for(Audience.GM, character)
    stats = {"stats": {each.name: each.value for each in sheet.stats}}
    systems = _laid_out(
        sheet, character.opened, book, str, lambda system: system.export_values(character)
    )
    return systems | _things(character, sheet, now) | stats


def change_values(history: History) -> Iterator[Values]:
    """All that the GMs did, oldest first, with their messages and settings of the clock."""
    undone = {each for (each,) in history.database.each("SELECT record FROM undone")}
    for number, record in enumerate(
        history.each(f"FROM records WHERE is_correction {IN_ORDER}"), 1
    ):
        entry = record.entry
        yield {
            "number": number,
            "what": entry.correction,
            "reason": entry.reason,
            "author": entry.action.author if entry.action else None,
            "station": record.station,
            "undone": record.id in undone,
        }


def fight_values(history: History) -> Iterator[Values]:
    """Duels and checks too, oldest first. Each story is as its players read it: no sealed bid."""
    numbers = count(1)
    badges = {who: id_of(each.badge) for who, each in history.event.cast.items()}
    for (scene_id,) in history.database.each("SELECT id FROM scenes ORDER BY counter, id"):
        records = history.scene_records(scene_id)
        story = [beat.as_text() for record in records for beat in record.entry.story]
        if (mark := records[-1].entry.scene) and (story or mark.status is not Status.OVER):
            yield {
                "number": next(numbers),
                "title": mark.title,
                "station": records[0].station,
                "status": mark.status,
                "characters": [
                    {"name": each.name, "badge": badges.get(each.player, each.player)}
                    for each in mark.members
                ],
                "story": story,
            }


def event_values(chronicle: Chronicle) -> Iterator[Values]:
    """What the GMs' debrief tells, in its order. A public one is worded as a bystander saw it."""
    return (
        {
            "seconds_of_play": told.at,
            "kind": told.what,
            "public": bool(each.seen),
            "text": told.text,
            "lines": list(told.lines),
            "gm_lines": list(each.lines),
            "who": each.who,
            "other": each.other,
            "thing": each.thing,
            "copy": each.copy,
            "station": each.station,
        }
        for each in chronicle
        for told in [each.seen or each]
    )


def as_json(game: Values) -> Iterator[str]:
    """In pieces, laid out as `json.dumps` would. Any iterator among the values is a list."""

    def indented(value: object, margin: str) -> str:
        return json.dumps(value, ensure_ascii=False, indent=2).replace("\n", f"\n{margin}")

    for place, (key, value) in enumerate(game.items()):
        yield f'{"," if place else "{"}\n  "{key}": '
        if not isinstance(value, Iterator):
            yield indented(value, "  ")
            continue
        opening = "["
        for each in value:
            yield f"{opening}\n    {indented(each, '    ')}"
            opening = ","
        yield "[]" if opening == "[" else "\n  ]"
    yield "\n}\n"


def characters_csv(characters: Iterable[Character], book: Rulebook, now: int) -> Iterator[bytes]:
    headings = list(_character_cells(book.applied_to(Character("", "")), book, now))
    rows = (_character_cells(each, book, now) for each in characters)
    return _csv(headings, ([row.get(each) for each in headings] for row in rows))


def fights_csv(fights: Iterable[Values]) -> Iterator[bytes]:
    """A story too long for one cell goes on in further rows with the same number."""
    return _csv(
        _FIGHT_COLUMNS,
        (
            [
                *(fight[key] for key in ("number", "title", "station", "status")),
                [member["name"] for member in fight["characters"]],
                story[start : start + _LONGEST_CELL],
            ]
            for fight in fights
            for story in ["\n".join(fight["story"])]
            for start in range(0, len(story) or 1, _LONGEST_CELL)
        ),
    )


def _character_cells(character: Character, book: Rulebook, now: int) -> Values:
    sheet = sheet_for(Audience.GM, character)
    systems = _laid_out(
        sheet, character.opened, book, heading, lambda system: system.export_cells(character)
    )
    things = {heading(key): value for key, value in _things(character, sheet, now).items()}
    return systems | things | {f"Stat: {each.name}": each.value for each in sheet.stats}


def _things(character: Character, sheet: CharacterSheet, now: int) -> Values:
    """The uses of several copies of an item are summed."""
    uses: dict[str, int] = {}
    for thing in sheet.things:
        if thing.uses_left is not None:
            uses[thing.name] = uses.get(thing.name, 0) + thing.uses_left
    held = {each.name for each in sheet.things}
    return {
        "conditions": [each.name for each in sheet.conditions],
        "minutes_left": {
            each.name: minutes_until(each.ends_at, now)
            for each in sheet.conditions
            if each.ends_at is not None
        },
        "envelopes": [each.name for each in sheet.envelopes],
        "uses_left": uses,
        "minutes_until_ready": {
            each.name: wait for each in sheet.things if (wait := minutes_until(each.ready_at, now))
        },
        "other_uses_spent": {name: n for name, n, _ in character.spent if n and name not in held},
        "unread_messages": len(character.messages),
    }


def _laid_out(
    sheet: CharacterSheet,
    opened: tuple[str, ...],
    book: Rulebook,
    label: Callable[[str], str],
    own: Callable[[Declaration], Values],
) -> Values:
    """Spreadsheets count on the order, in which one rule system comes before the belongings."""
    first, *others = map(own, exported(book))
    who = {"name": sheet.name, "badge": sheet.badge, "role": sheet.role, "condition": sheet.state}
    held = {
        "cards": [card.name for card in sheet.cards],
        "items": [item.name for item in sheet.items],
        "keywords": list(sheet.keywords),
        "opened_envelopes": list(opened),
    }

    def labelled(values: Values) -> Values:
        return {label(key): value for key, value in values.items()}

    parts = labelled(who), first, labelled(held), *others
    return {key: value for part in parts for key, value in part.items()}


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # Excel reads a file as UTF-8 only if it begins with the mark.
    for row in chain([columns], rows):
        csv.writer(line := io.StringIO()).writerow(map(_cell, row))
        yield line.getvalue().encode()


def _cell(value: object) -> object:
    match value:
        case dict():
            return _cell([f"{name} {number}" for name, number in value.items()])
        case list():
            return _cell(", ".join(value))
        case str():
            return _FORMULA.sub(r"\1'", value)
    return value
