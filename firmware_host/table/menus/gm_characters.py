"""A GM's ways to find, heal and wound a character from a panel."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.event.badge_codes import LONGEST_NUMBER, id_of
from firmware_host.game.gm.actions import Change
from firmware_host.game.gm.changes import Harm, Refresh, Revive, Wounds
from firmware_host.game.gm.finding import ranges
from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Deed, Digits, MenuOption, Node, entry, menu, notice
from firmware_host.table.menus.gm_acting import Acting, held_still
from rules.character import Character, Role
from rules.duel_sheet import HARM_BOXES, Pool
from rules.names import counted

_LONGEST_LIST = 15

Then = Callable[[Character], Node | Deed]


def whom(desk: Desk, title: str, likely: Sequence[Character], then: Then) -> Node:
    """The likely ones first; anyone else by name or badge number."""
    cast = desk.services.cast

    def as_they_are(listed: Character) -> Node | Deed:
        found = cast.get(listed.id)
        return then(found) if found else notice(title, "They have left the cast.")

    def by_number(typed: str) -> Node | Deed:
        found = cast.get(id_of(typed))
        return (
            then(found) if found and found.role is Role.PLAYER else notice(title, "No such badge.")
        )

    def by_name() -> Node:
        players = [each for each in cast.everyone() if each.role is Role.PLAYER]
        players.sort(key=lambda each: (each.name.casefold(), each.badge))
        return _narrowed(title, players, as_they_are)

    number = Digits("Badge number", ("On the back of the badge",), LONGEST_NUMBER, by_number)
    others = [entry("By name", by_name), entry("By badge", lambda: number)]
    return menu(title, [*_listed(likely, as_they_are), *others])


def heal_menu(desk: Desk) -> Deed:
    def first() -> Node:
        named = desk.characters([need.who for _, need in desk.needs()])
        likely = {each.id: each for each in (*desk.nearby(), *named[::-1]) if _healing(each)}
        return whom(desk, "Heal whom?", [*likely.values()][:_LONGEST_LIST], partial(_heal, desk))

    return held_still(desk, first)


def wound_menu(desk: Desk) -> Deed:
    def first() -> Node:
        living = [each for each in desk.nearby() if not each.dead]
        return whom(desk, "Wound whom?", living, partial(_wound, desk))

    return held_still(desk, first)


def _listed(characters: Sequence[Character], then: Then) -> list[MenuOption]:
    names = [each.name for each in characters]
    return [
        entry(
            each.name if names.count(each.name) == 1 else f"{each.name} {each.badge}",
            partial(then, each),
        )
        for each in characters
    ]


def _narrowed(title: str, characters: Sequence[Character], then: Then) -> Node:
    if len(characters) <= _LONGEST_LIST:
        return menu(title, _listed(characters, then), empty="The cast is empty.")
    parts = ranges(characters, size=max(5, -(-len(characters) // 9)))
    return menu(title, [entry(name, partial(_narrowed, title, part, then)) for name, part in parts])


def _heal(desk: Desk, patient: Character) -> Node:
    acting = Acting(desk)
    options = [acting.option(label, change) for label, change in _healing(patient)]
    return menu(patient.name, options, empty="Nothing to heal.")


def _healing(patient: Character) -> list[tuple[str, Change]]:
    who = patient.id
    changes: list[tuple[str, Change]] = [("Undo the death", Revive(who))] if patient.dead else []
    changes += [
        (f"Heal {counted(count, 'wound')}", Wounds(who, count, less=True))
        for count in range(patient.wounds, 0, -1)
    ]
    if sheet := patient.duel:
        changes += [
            (f"Heal {count} harm", Harm(who, count, less=True))
            for count in range(len(sheet.harm), 0, -1)
        ]
        if sheet.pools != sheet.full_pools:
            changes += [
                ("Refresh pools", Refresh(who)),
                ("Refresh, pay to keep their Effects", Refresh(who, keep_effects=True)),
            ]
    return changes


def _wound(desk: Desk, victim: Character) -> Node:
    acting = Acting(desk)

    def in_pool(boxes: int) -> Node:
        pools = [acting.option(pool, Harm(victim.id, boxes, pool=pool)) for pool in Pool]
        return menu("In which pool?", pools)

    options = [
        acting.option(f"Give {counted(count, 'wound')}", Wounds(victim.id, count))
        for count in range(1, victim.wound_limit - victim.wounds + 1)
    ]
    if sheet := victim.duel:
        options += [
            entry(f"Give {count} harm", partial(in_pool, count))
            for count in range(1, HARM_BOXES - len(sheet.harm) + 1)
        ]
    return menu(victim.name, options, empty="They are down already.")
