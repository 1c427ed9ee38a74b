"""Giving an item, and taking one from someone who is down or dead."""

from functools import partial

from firmware_host.table.nodes import Node, deed, entry, menu
from firmware_host.table.visit import Visit
from rules import items
from rules.cards import Item
from rules.character import Character
from rules.facts import ItemMoved
from rules.names import short_names
from rules.text import say


def items_menu(visit: Visit, owner: Character) -> Node:
    bodies = items.searchable(owner, visit.bystanders())
    names = short_names(bodies)
    options = [
        entry(b.id, say("Search {name}", name=names[b.id]), partial(_search, visit, owner, b))
        for b in bodies
    ]
    options += [
        entry(each.id, say("Give {item}", item=each.name), partial(_give_to, visit, owner, each))
        for each in items.to_give(owner)
    ]
    empty = say("Nothing to give. To search someone down or dead, scan their badge.")
    return menu(say("Items"), options, empty=empty)


def _give_to(visit: Visit, giver: Character, item: Item) -> Node:
    takers = items.takers(visit.bystanders())
    names = short_names(takers)
    options = [
        deed(each.id, names[each.id], partial(_give, visit, giver, item, each), final=True)
        for each in takers
    ]
    empty = say("Have them scan their badge, then try again.")
    return menu(say("Give {item} to", item=item.name), options, empty=empty)


def _give(visit: Visit, giver: Character, item: Item, taker: Character) -> None:
    visit.store(ItemMoved(taker.id, item, giver.id))
    visit.flash(say("Given: {item}", item=item.name))
    gift = say("{name} gives you: {item}.", name=giver.name, item=item.name)
    visit.tell(taker.id, say("A gift"), gift, item.text)


def _search(visit: Visit, taker: Character, body: Character) -> Node:
    options = [
        deed(item.id, item.name, partial(_take, visit, taker, item, body), final=True)
        for item in items.loose(body)
    ]
    return menu(say("Take what?"), options, empty=say("You find nothing to take."))


def _take(visit: Visit, taker: Character, item: Item, body: Character) -> None:
    visit.store(ItemMoved(taker.id, item, body.id))
    visit.flash(say("Taken: {item}", item=item.name))
    loss = say("{name} takes your {item}.", name=taker.name, item=item.name)
    visit.tell(body.id, say("You are searched"), loss)
