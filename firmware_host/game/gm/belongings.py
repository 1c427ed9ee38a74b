"""Corrections to cards, items and envelopes."""

import secrets
from dataclasses import replace

from firmware_host.game.gm.corrections import correction
from firmware_host.journal.cast import LeftItem
from firmware_host.journal.records import Entry
from rules.cards import Card, Item
from rules.character import Character
from rules.corrections import typed
from rules.facts import (
    GROUND,
    NOBODY,
    CardGiven,
    CardTaken,
    EnvelopeOpened,
    ItemMoved,
)
from rules.rulebook import Rulebook, find
from rules.scene import Refused


def give_card(character: Character, name: str, text: str, book: Rulebook, reason: str) -> Entry:
    """A card that the event does not define needs a text, and is only that."""
    name = typed(name, "card's name")
    card = find(name, book.cards) or Card(name, _new_text(text, "card", name))
    if find(card.name, character.cards):
        raise Refused(f"{character.name} has {card.name} already.")
    what = f"{character.name} gets the card {card.name}"
    return correction(what, reason, CardGiven(character.id, card))


def take_card(character: Character, name: str, reason: str) -> Entry:
    if not (card := find(name, character.cards)):
        raise Refused(f"{character.name} has no such card.")
    what = f"{character.name} loses the card {card.name}"
    return correction(what, reason, CardTaken(character.id, card.name))


def give_item(character: Character, name: str, text: str, book: Rulebook, reason: str) -> Entry:
    """A new copy. An item that the event does not define needs a text, and is only that."""
    name = typed(name, "name")
    item = find(name, book.items) or Item(name, _new_text(text, "item", name))
    copy = replace(item, id=f"gm/{secrets.token_hex(8)}")
    return correction(f"{character.name} gets {item.name}", reason, ItemMoved(character.id, copy))


def move_item(holder: Character, item_id: str, to: Character, reason: str) -> Entry:
    """Even one that players cannot hand over."""
    item = _carried(holder, item_id)
    if to.id == holder.id:
        raise Refused(f"{holder.name} has {item.name} already.")
    what = f"{item.name} goes from {holder.name} to {to.name}"
    return correction(what, reason, ItemMoved(to.id, item, holder.id))


def hide_item(holder: Character, item_id: str, hidden: bool, reason: str) -> Entry:
    item = _carried(holder, item_id)
    what = f"{holder.name}'s {item.name} is {'hidden' if hidden else 'in sight'}"
    if item.hidden == hidden:
        raise Refused(f"{what} already.")
    return correction(what, reason, ItemMoved(holder.id, replace(item, hidden=hidden), holder.id))


def drop_item(holder: Character, item_id: str, reason: str) -> Entry:
    item = replace(_carried(holder, item_id), hidden=False)
    what = f"{holder.name} drops {item.name}"
    return correction(what, reason, ItemMoved(GROUND, item, holder.id))


def destroy_item(holder: Character, item_id: str, reason: str) -> Entry:
    item = _carried(holder, item_id)
    what = f"{holder.name}'s {item.name} is destroyed"
    return correction(what, reason, ItemMoved(NOBODY, item, holder.id))


def hand_out(left: LeftItem, to: Character | None, reason: str) -> Entry:
    """An item that no character has. With nobody to take it, it is destroyed."""
    fate = f"goes to {to.name}" if to else "is destroyed"
    fact = ItemMoved(to.id if to else NOBODY, left.item, left.holder)
    whence = "" if left.holder == GROUND else f", left by {left.holder_name},"
    return correction(f"{left.item.name}{whence} {fate}", reason, fact)


def open_envelope(character: Character, name: str, reason: str) -> Entry:
    """Its owner can then read it at any station. The text is no part of the record."""
    if not (envelope := find(name, character.envelopes)):
        raise Refused(f"{character.name} holds no such envelope.")
    if envelope.name in character.opened:
        raise Refused(f"{character.name}'s envelope {envelope.name} is open already.")
    what = f"{character.name}'s envelope {envelope.name} is opened"
    return correction(what, reason, EnvelopeOpened(character.id, envelope.name))


def _carried(holder: Character, item_id: str) -> Item:
    item = next((item for item in holder.items if item.id == item_id), None)
    if not item:
        raise Refused(f"{holder.name} does not carry that item.")
    return item


def _new_text(text: str, noun: str, name: str) -> str:
    if not (line := typed(text, "text", required=False)):
        raise Refused(f'This game has no {noun} "{name}". To make one up, give it a text.')
    return line
