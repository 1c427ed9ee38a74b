"""A GM's ways to find, heal and wound a character from a panel."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.event.badge_codes import LONGEST_NUMBER, id_of
from firmware_host.gm import corrections
from firmware_host.journal.records import Entry
from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Deed, Digits, MenuOption, Node, deed, entry, menu, notice
from rules.character import Character, Role
from rules.duel_sheet import HARM_BOXES, Pool
from rules.names import counted

REASON = "at the panel"
_LONGEST_LIST = 15

Then = Callable[[Character], Node | Deed]


def whom(desk: Desk, title: str, likely: Sequence[Character], then: Then) -> Node:
    """The likely ones first; anyone else by name or badge number."""
    cast = desk.services.cast

    def by_number(typed: str) -> Node | Deed:
        found = cast.get(id_of(typed))
        return (
            then(found) if found and found.role is Role.PLAYER else notice(title, "No such badge.")
        )

    def by_name() -> Node:
        players = [each for each in cast.everyone() if each.role is Role.PLAYER]
        return _narrowed(title, sorted(players, key=lambda each: each.name.casefold()), then)

    number = Digits("Badge number", ("On the back of the badge",), LONGEST_NUMBER, by_number)
    options = [*_listed(likely, then), entry("By name", by_name), entry("By badge", lambda: number)]
    return menu(title, options)


def heal_menu(desk: Desk) -> Node:
    named = desk.characters([need.who for _, need in desk.needs()])
    likely = {each.id: each for each in (*desk.nearby(), *named[::-1]) if _healing(desk, each)}
    return whom(desk, "Heal whom?", list(likely.values())[:_LONGEST_LIST], partial(_heal, desk))


def wound_menu(desk: Desk) -> Node:
    living = [each for each in desk.nearby() if not each.dead]
    return whom(desk, "Wound whom?", living, partial(_wound, desk))


def correct(desk: Desk, label: str, change: Callable[[], Entry]) -> MenuOption:
    def carry_out() -> None:
        made = change()
        desk.services.stage.commit(made)
        desk.show(notice("Done", f"{made.correction}."))

    return deed(label, carry_out)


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
    """Splits a long list into ranges of names, as the spines of an encyclopedia do."""
    if len(characters) <= _LONGEST_LIST:
        return menu(title, _listed(characters, then), empty="The cast is empty.")
    size = max(5, -(-len(characters) // 9))
    parts = [characters[start : start + size] for start in range(0, len(characters), size)]
    ranges = [
        entry(f"{part[0].name[:4]}-{part[-1].name[:4]}", partial(_narrowed, title, part, then))
        for part in parts
    ]
    return menu(title, ranges)


def _heal(desk: Desk, patient: Character) -> Node:
    return menu(patient.name, _healing(desk, patient), empty="Nothing to heal.")


def _healing(desk: Desk, patient: Character) -> list[MenuOption]:
    changes: dict[str, Callable[[], Entry]] = {}
    if patient.dead:
        changes["Undo the death"] = partial(corrections.revive, patient, REASON)
    for count in range(patient.wounds, 0, -1):
        changes[f"Heal {counted(count, 'wound')}"] = partial(
            corrections.wounds, patient, -count, REASON
        )
    if sheet := patient.duel:
        for count in range(len(sheet.harm), 0, -1):
            changes[f"Heal {count} harm"] = partial(
                corrections.harm, patient, -count, Pool.VIGOR, REASON
            )
        if sheet.pools != sheet.full_pools:
            refresh = partial(corrections.refresh_pools, patient, desk.services.cast)
            changes["Refresh pools"] = partial(refresh, False, REASON)
            changes["Refresh, pay to keep their Effects"] = partial(refresh, True, REASON)
    return [correct(desk, label, change) for label, change in changes.items()]


def _wound(desk: Desk, victim: Character) -> Node:
    options = [
        correct(
            desk,
            f"Give {counted(count, 'wound')}",
            partial(corrections.wounds, victim, count, REASON),
        )
        for count in range(1, victim.wound_limit - victim.wounds + 1)
    ]
    if sheet := victim.duel:
        options += [
            entry(f"Give {count} harm", partial(_harm_pool, desk, victim, count))
            for count in range(1, HARM_BOXES - len(sheet.harm) + 1)
        ]
    return menu(victim.name, options, empty="They are down already.")


def _harm_pool(desk: Desk, victim: Character, boxes: int) -> Node:
    harm = partial(corrections.harm, victim, boxes)
    return menu(
        "In which pool?", [correct(desk, pool, partial(harm, pool, REASON)) for pool in Pool]
    )
