"""The menu of someone who has scanned in and is in no scene."""

from dataclasses import replace
from functools import partial

from firmware_host.game.session import Session
from firmware_host.table.menus import by_name, extras
from firmware_host.table.menus.calling import call_a_gm
from firmware_host.table.menus.fallen import over_the_fallen
from firmware_host.table.menus.personal import items_option, own_things, sheet_option
from firmware_host.table.menus.practice import has_practice, practice_menu
from firmware_host.table.menus.stories import past_fights
from firmware_host.table.nodes import MenuOption, Node, OpenList, bound, deed, entry, notice
from firmware_host.table.starting import bring_the_gang
from firmware_host.table.visit import Visit
from rules.character import Character, Role
from rules.questions import Option, Pick
from rules.rulebook import Rulebook
from rules.scene import INVITING, Hint, Move, Opening
from rules.systems import systems
from rules.text import say
from rules.words.terms import why_out_of_action

_MOST_AT_HAND = 2


def home_menu(visit: Visit) -> Node:
    visitor, services = visit.visitor, visit.services
    if visitor.is_gm:
        from firmware_host.table.menus.gm import gm_menu  # Loaded late, for a quicker start.

        return gm_menu(visit)
    me = visit.characters(visitor.party or (visitor.id,))[0]
    if me.role is Role.NPC:
        return extras.how_many(visit, me)
    name = visitor.name if me.id == visitor.id else me.name
    if me.dead:
        last_things = (
            sheet_option(visit, me),
            *own_things(visit, me),
            call_a_gm(visit, me),
            *services.phone_options(visit),
        )
        return OpenList(Pick(name, last_things, (why_out_of_action(me),), "home"))
    ways_in = []
    for session in visit.scenes():
        if invitation := session.scene.invitation(me):
            join = bound(invitation.option, partial(_join, visit, session))
            ways_in.append(visit.trusted(replace(join, id=f"{join.id} {session.id}")))
            is_busy = visit.seat.base.dialog.first_answer not in (None, ways_in[-1].id)
            if invitation.question and not is_busy and session.id not in visitor.declined:
                wait = deed("wait", say("Not now"), partial(visitor.declined.add, session.id))
                answers = visit.trusted(wait), ways_in[-1]
                return OpenList(
                    Pick(session.scene.title, answers, (invitation.question,), INVITING)
                )
    options = [
        *ways_in,
        *_at_hand(visit),
        *_ways_to_start(visit, me),
        sheet_option(visit, me),
        items_option(visit, me),
        *own_things(visit, me),
        *by_name.attack_options(visit, me),
        entry("past", say("Past fights"), partial(past_fights, visit)),
        call_a_gm(visit, me),
        *services.phone_options(visit),
    ]
    if has_practice(services.event.rulebook):
        options.append(entry("practice", say("Practice fight"), partial(practice_menu, visit, me)))
    notes = () if me.is_up else (why_out_of_action(me),)
    return OpenList(Pick(name, tuple(options), notes, "home"))


def _at_hand(visit: Visit) -> list[MenuOption]:
    """A panel's first page has room for only one who has fallen."""
    found = over_the_fallen(visit)
    return found if visit.seat.is_phone or len(found) <= _MOST_AT_HAND else []


def _ways_to_start(visit: Visit, me: Character) -> list[MenuOption]:
    """A hint stands where the offer would, so that its place tells nothing."""
    company = me, tuple(visit.bystanders()), visit.services.game.rules.rulebook
    options: list[MenuOption] = []
    for offers, hints in visit.worked_out(_of_each_system, *company):
        own = [bound(each, partial(_start, visit)) for each in offers]
        for each in hints:
            hint = partial(notice, each.label, *each.lines)
            own.insert(each.place, entry(each.id, each.label, hint))
        options += (by_name.also_by_name(visit, me, each) for each in own)
    return options


def _of_each_system(
    me: Character, others: tuple[Character, ...], book: Rulebook
) -> list[tuple[tuple[Option[Opening], ...], tuple[Hint, ...]]]:
    return [(each.offers(me, others, book), each.hints(me, others, book)) for each in systems()]


def _start(visit: Visit, opening: Opening) -> None:
    game, people = visit.services.game, visit.services.people
    game.start(opening, people.players())
    bring_the_gang(game, people, visit.visitor.party)


def _join(visit: Visit, session: Session, move: Move) -> None:
    game, people = visit.services.game, visit.services.people
    game.play(session.id, move, people.players())
    bring_the_gang(game, people, visit.visitor.party)
