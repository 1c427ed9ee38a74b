"""Describes a cast for the terminal, or as JSON."""

import textwrap

from firmware_host.event.folder import Event
from rules.character import Character, Role
from rules.duel_sheet import Pool
from rules.names import counted

_FEW_WARNINGS = 3


def event_line(event: Event) -> str:
    cast = event.cast.values()
    fighters = sum(character.chips is not None for character in cast)
    duelists = sum(character.duel is not None for character in cast)
    return (
        f"{event.name}, run {event.run}: {counted(len(cast), 'character')}"
        f" ({counted(fighters, 'chip sheet')}, {counted(duelists, 'duel sheet')})"
    )


def brief_warnings(event: Event) -> tuple[str, ...]:
    """Many warnings would bury what a command has to say, and `check` can list them again."""
    standing = len(event.warnings) - len(event.notices)
    if standing <= _FEW_WARNINGS:
        return event.warnings
    return (f"{event.folder}: `standoff check` lists {standing} warnings.", *event.notices)


def as_json(character: Character) -> dict[str, object]:
    duel = character.duel
    return {
        "name": character.name,
        "badge": character.badge or None,
        "keywords": list(character.keywords),
        "age": character.age,
        "role": character.role,
        "chips": character.chips,
        "cards": [card.name for card in character.cards],
        "items": [item.name for item in character.items],
        "envelopes": [envelope.name for envelope in character.envelopes],
        "duel": duel
        and {
            "pools": {pool.lower(): duel.full_pools[pool] for pool in Pool},
            "abilities": dict(duel.ranks),
            "secrets": [secret.name for secret in duel.secrets],
            "keys": [key.name for key in duel.keys],
        },
    }


def as_text(character: Character) -> str:
    values = as_json(character)
    heading = f"{values.pop('name')} (badge {values.pop('badge') or 'not dealt yet'})"
    if character.role is Role.PLAYER:
        del values["role"]
    duel = values.pop("duel")
    lines = (
        f"{key:<10} {shown}"
        for key, value in (values | (duel if isinstance(duel, dict) else {})).items()
        if (shown := _shown(value))
    )
    return heading + "\n" + textwrap.indent("\n".join(lines), "  ")


def _shown(value: object) -> str:
    match value:
        case dict():
            return ", ".join(f"{name} {number}" for name, number in value.items())
        case list():
            return "; ".join(value)
        case None:
            return ""
    return str(value)
