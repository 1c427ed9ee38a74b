"""Giving an item, and taking one from someone who is down or dead."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Node, deed, entry, menu
from rules.card_use import loose_items
from rules.cards import Item
from rules.character import Character
from rules.facts import ItemMoved
from rules.names import short_names


def items_menu(desk: Desk, owner: Character) -> Node:
    others = desk.bystanders()
    names = short_names(others)
    options = [
        entry(f"Search {names[body.id]}", partial(_search, desk, owner, body))
        for body in others
        if owner.is_up and not body.is_up
    ]
    options += [
        entry(f"Give {item.name}", partial(_give_to, desk, owner, item))
        for item in owner.items
        if item.transferable
    ]
    empty = "Nothing to give. To search someone down or dead, scan their badge."
    return menu("Items", options, empty=empty)


def _give_to(desk: Desk, giver: Character, item: Item) -> Node:
    takers = [each for each in desk.bystanders() if not each.dead]
    names = short_names(takers)
    options = [deed(names[each.id], partial(_give, desk, giver, item, each)) for each in takers]
    empty = "Have them scan their badge, then try again."
    return menu("Give it to whom?", options, item.name, empty=empty)


def _give(desk: Desk, giver: Character, item: Item, taker: Character) -> None:
    desk.store(ItemMoved(taker.id, item, giver.id))
    desk.flash(f"Given: {item.name}")
    desk.tell(taker.id, "A gift", f"{giver.name} gives you: {item.name}.", item.text)


def _search(desk: Desk, taker: Character, body: Character) -> Node:
    options = [
        deed(item.name, partial(_take, desk, taker, item, body)) for item in loose_items(body)
    ]
    return menu("Take what?", options, empty="You find nothing to take.")


def _take(desk: Desk, taker: Character, item: Item, body: Character) -> None:
    desk.store(ItemMoved(taker.id, item, body.id))
    desk.flash(f"Taken: {item.name}")
    desk.tell(body.id, "Searched", f"{taker.name} takes your {item.name}.")
