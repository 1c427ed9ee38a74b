"""A character's own sheet, for their eyes only."""

from collections.abc import Sequence

from rules.cards import Item
from rules.character import Character
from rules.duel_sheet import DuelSheet, Pool
from rules.scene import Beat
from rules.wording import card_text, item_text, key_text


def sheet_beats(character: Character, notes: Sequence[str] = ()) -> tuple[Beat, ...]:
    """`notes` are what the character's scene adds, such as the chips left this round."""
    lines = [f"Badge {character.badge}, {character.condition}"]
    if character.chips is not None:
        lines.append(f"Chips: {character.chips}")
        lines += [f"{use.chips} in use: {use.card}" for use in character.chips_in_use]
    lines += notes
    if character.chips is not None or character.wounds:
        lines.append(f"Wounds: {character.wounds} of {character.wound_limit}")
    beats = [Beat(character.name, tuple(lines))]
    if character.duel:
        beats += _duel_beats(character.duel)
    if character.cards:
        cards = {card.name: card_text(card) for card in character.cards}
        beats.append(Beat("Cards", tuple(_described(*card) for card in cards.items())))
    if character.items:
        beats.append(Beat("Items", tuple(map(_item_line, character.items))))
    return tuple(beats)


def _item_line(item: Item) -> str:
    return _described(f"{item.name} (hidden)" if item.hidden else item.name, item_text(item))


def _described(name: str, text: str) -> str:
    return f"• {name}: {text}" if text else f"• {name}"


def _duel_beats(sheet: DuelSheet) -> list[Beat]:
    lines = [f"{pool} {sheet.pools[pool]} of {sheet.full_pools[pool]}" for pool in Pool]
    boxes = "".join(pool[0] for pool in sheet.harm)
    lines += [f"{sheet.harm_name} {boxes}".strip(), f"XP {sheet.xp}"]
    lines += [f"Effect: {effect.name} {effect.value}" for effect in sheet.effects]
    sections = {
        "Pools and harm": lines,
        "Abilities": [f"{name} {rank}" for name, rank in sheet.ranks],
        "Secrets": [_described(secret.name, secret.text) for secret in sheet.secrets],
        "Keys": [_described(key.name, key_text(key)) for key in sheet.keys],
    }
    return [Beat(title, tuple(lines)) for title, lines in sections.items() if lines]
