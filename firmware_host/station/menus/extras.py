"""An NPC's badge brings in a gang of fresh extras, all played from one panel."""

import os
from dataclasses import replace
from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Node, deed, menu
from rules.character import Character, Role
from rules.facts import Arrived

# In words, so that a count is not mistaken for its key. A fight has room for 15 and a foe.
_COUNTS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen"


def how_many(desk: Desk, pattern: Character) -> Node:
    counts = enumerate(_COUNTS.split(), 1)
    return menu(
        f"{pattern.name}: how many?",
        [deed(word, partial(_bring_in, desk, pattern, n)) for n, word in counts],
    )


def _bring_in(desk: Desk, pattern: Character, count: int) -> None:
    gang = []
    for number, badge in enumerate(_free_badges(desk, pattern, count), 1):
        who = f"extra-{os.urandom(8).hex()}"
        items = [replace(item, id=f"{who}/{place}") for place, item in enumerate(pattern.items)]
        name = f"{pattern.name} {number}"
        gang.append(
            replace(pattern, id=who, name=name, badge=badge, role=Role.EXTRA, items=tuple(items))
        )
    desk.store(*(Arrived(each.id, each) for each in gang))
    desk.visitor.party = tuple(each.id for each in gang)


def _free_badges(desk: Desk, pattern: Character, count: int) -> list[str]:
    """Each extra has an initiative of their own, drawn from the numbers that nobody has."""
    services = desk.services
    taken = {int(each.badge) for each in desk.nearby()}
    badges: list[str] = []
    highest = 10 ** len(pattern.badge)
    while len(badges) < count:
        number = services.chance.randrange(1, highest)
        if number in taken or services.cast.get(str(number)):
            highest += 10  # So that even a cast with every number leaves room.
        else:
            taken.add(number)
            badges.append(str(number).zfill(len(pattern.badge)))
    return badges
