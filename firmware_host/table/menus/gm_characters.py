"""A GM's ways to find, heal and wound a character from a panel."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.event.identities.badge_codes import LONGEST_NUMBER
from firmware_host.game import needs
from firmware_host.table.menus.gm_acting import Acting
from firmware_host.table.menus.narrowing import LONGEST_LIST, Then, by_their_names, one_of
from firmware_host.table.nodes import Deed, Digits, Node, bound, entry, menu, notice
from firmware_host.table.visit import Visit
from rules.character import Character, Role
from rules.corrections import Options
from rules.gm.catalogue import healing, hurting
from rules.text import say


def whom(
    visit: Visit,
    title: str,
    likely: Sequence[Character],
    then: Then,
    fits: Callable[[Character], object] = bool,
    empty: str = "",
) -> Node:
    """The likely ones first; anyone else who `fits` by name, and anyone by badge number."""
    cast = visit.services.cast

    def as_they_are(listed: Character) -> Node | Deed:
        found = cast.get(listed.id)
        return then(found) if found else notice(title, say("They have left the cast."))

    def by_number(typed: str) -> Node | Deed:
        found = cast.with_number(typed)
        is_player = found and found.role is Role.PLAYER
        return then(found) if found and is_player else notice(title, say("No such badge."))

    def by_name() -> Node:
        players = [each for each in cast.everyone() if each.role is Role.PLAYER and fits(each)]
        players.sort(key=lambda each: (each.name.casefold(), each.badge))
        return one_of(title, players, as_they_are, empty)

    where = say("It is on the back of the badge.")
    number = Digits(say("Badge number"), (where,), LONGEST_NUMBER, by_number)
    others = [
        entry("name", say("By name"), by_name),
        entry("badge", say("By badge"), lambda: number),
    ]
    return menu(title, [*by_their_names(likely, as_they_are), *others])


def heal_menu(visit: Visit) -> Node:
    waiting = needs.open_needs(visit.services.history, visit.services.cast)
    named = visit.characters(need.who for _, need in reversed(waiting))
    likely = [*{each.id: each for each in (*visit.nearby(), *named) if healing(each)}.values()]
    nothing = say("Nothing to heal.")
    heal = partial(_correct, visit, healing, nothing)
    return whom(visit, say("Heal whom?"), likely[:LONGEST_LIST], heal, healing, nothing)


def wound_menu(visit: Visit) -> Node:
    living = [each for each in visit.nearby() if not each.dead]
    wound = partial(_correct, visit, hurting, say("They are down already."))
    return whom(visit, say("Wound whom?"), living, wound)


def _correct(
    visit: Visit, ways: Callable[[Character], Options], empty: str, character: Character
) -> Node:
    acting = Acting(visit)
    options = [bound(each, acting.make, final=True) for each in ways(character)]
    return menu(character.name, options, empty=empty)
