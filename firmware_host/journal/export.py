"""Characters as they stand and the fights played, as JSON values and as spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from firmware_host.journal.history import History
from firmware_host.journal.records import SceneMark
from rules.character import Character
from rules.duel_sheet import DuelSheet, Pool

Values = dict[str, Any]

# An apostrophe keeps these as text, also where a spreadsheet splits cells at a semicolon.
_FORMULA = re.compile(r'((?:^|[;\t\r\n])[ "]*)(?=[-=+@＝＋－＠])')
_CHARACTER_COLUMNS = (
    *("Name", "Badge", "Role", "Condition", "Wounds", "Wound limit", "Chips", "Chips in use"),
    *("Cards", "Items", "Keywords", "Opened envelopes"),
    *(column for pool in Pool for column in (pool.value, f"Full {pool.value}")),
    *("Harm", "Abilities", "Secrets", "Keys", "Effects", "XP"),
)
_FIGHT_COLUMNS = ("Number", "Title", "Station", "Status", "Characters", "Story")
_LONGEST_CELL = 32_000  # spreadsheets stop at 32,767 characters


def character_values(character: Character) -> Values:
    return {
        "name": character.name,
        "badge": character.badge,
        "role": character.role,
        "condition": character.condition,
        "wounds": character.wounds,
        "wound_limit": character.wound_limit,
        "chips": character.chips,
        "chips_in_use": sum(use.chips for use in character.chips_in_use),
        "cards": [card.name for card in character.cards],
        "items": [item.name for item in character.items],
        "keywords": list(character.keywords),
        "opened_envelopes": list(character.opened),
        "duel": character.duel and _duel_values(character.duel),
    }


def fight_values(history: History) -> list[Values]:
    """Duels and checks too, oldest first. Only the public story is told, so no sealed bid."""
    marks = reversed(history.recent_scenes(None))
    return [_fight_values(history, number, mark) for number, mark in enumerate(marks, 1)]


def characters_csv(characters: Iterable[Values]) -> bytes:
    return _csv(_CHARACTER_COLUMNS, map(_character_row, characters))


def fights_csv(fights: Iterable[Values]) -> bytes:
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


def _duel_values(sheet: DuelSheet) -> Values:
    return {
        "pools": asdict(sheet.pools),
        "full_pools": asdict(sheet.full_pools),
        "harm": [pool.lower() for pool in sheet.harm],
        "abilities": dict(sheet.ranks),
        "secrets": [secret.name for secret in sheet.secrets],
        "keys": [key.name for key in sheet.keys],
        "effects": {effect.name: effect.value for effect in sheet.effects},
        "xp": sheet.xp,
    }


def _fight_values(history: History, number: int, mark: SceneMark) -> Values:
    records = history.scene_records(mark.id)
    return {
        "number": number,
        "title": mark.title,
        "station": records[0].station,
        "status": mark.status,
        "characters": [{"name": each.name, "badge": each.player} for each in mark.members],
        "story": [beat.as_text() for record in records for beat in record.entry.story],
    }


def _character_row(values: Values) -> list[object]:
    row = [value for key, value in values.items() if key != "duel"]
    if duel := values["duel"]:
        row += [duel[pools][pool.lower()] for pool in Pool for pools in ("pools", "full_pools")]
        row += [len(duel["harm"])]
        row += [duel[key] for key in ("abilities", "secrets", "keys", "effects", "xp")]
    return row + [None] * (len(_CHARACTER_COLUMNS) - len(row))


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(value) for value in row] for row in rows)])
    # Excel reads a file as UTF-8 only if it begins with the mark.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    match value:
        case dict():
            return _cell([f"{name} {number}" for name, number in value.items()])
        case list():
            return _cell(", ".join(value))
        case str():
            return _FORMULA.sub(r"\1'", value)
    return value
