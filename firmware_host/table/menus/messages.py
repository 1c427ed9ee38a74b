"""What waits for one player alone: messages, and a choice that a rule has left them."""

from functools import partial
from typing import TYPE_CHECKING

from firmware_host.table.nodes import Node, answered_by
from firmware_host.table.views import Read
from firmware_host.table.visit import Visit
from rules.character import Message
from rules.scene import Beat
from rules.thing_facts import MessageRead

if TYPE_CHECKING:
    from rules.things.situation import Choice

Letters = tuple[tuple[str, Message], ...]


def unread(visit: Visit) -> Letters:
    """Each with the character that it is for."""
    return tuple(
        (each.id, m) for each in visit.characters(visit.visitor.party) for m in each.messages
    )


def reading(letters: Letters) -> Node:
    return Read(tuple(Beat(message.title, message.lines) for _, message in letters))


def mark_read(visit: Visit, letters: Letters) -> None:
    visit.store(*(MessageRead(who, message.id) for who, message in letters))


def choosing(visit: Visit, choice: "Choice") -> Node:
    choices = visit.services.choices
    node: Node = answered_by(choices.question(choice), partial(choices.settle, choice))
    return node
