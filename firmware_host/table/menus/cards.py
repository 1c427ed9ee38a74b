"""Using a card on someone, and showing one in a scene."""

import os
from functools import partial

from firmware_host.game.session import Session
from firmware_host.table.nodes import Node, deed, entry, menu, notice
from firmware_host.table.visit import Visit
from rules import card_use
from rules.cards import Card
from rules.character import Character, ChipsInUse
from rules.facts import Fact
from rules.names import short_names
from rules.scene import Beat
from rules.text import say, say_counted


def cards_menu(visit: Visit, user: Character) -> Node:
    session = visit.services.game.session_of(user.id)
    options = [
        entry(f"card {card.name}", card.name, partial(_card_menu, visit, session, user, card))
        for card in card_use.usable(user, in_a_scene=bool(session))
    ]
    options += [
        deed(use.id, say("End {card}", card=use.card), partial(_end, visit, user, use), final=True)
        for use in user.chips_in_use
    ]
    empty = say("None to use now. Fighting cards apply by themselves.")
    return menu(say("Use a card"), options, empty=empty)


def _card_menu(visit: Visit, session: Session | None, user: Character, card: Card) -> Node:
    if session and card_use.is_shown_in_a_scene(card):
        show = partial(_show, visit, session, user, card)
        ways = [
            deed("show", say("Show it to all"), partial(show, False), final=True),
            deed("pause", say("Show, wait for a GM"), partial(show, True), final=True),
        ]
        return menu(card.name, ways, card_use.price(card))
    targets = card_use.targets(user, card, visit.nearby(), visit.bystanders())
    names = short_names(filter(None, targets)) | {user.id: say("Myself")}
    options = [
        deed(
            each.id if each else "gm",
            names[each.id] if each else say("Nobody: tell a GM"),
            partial(_use, visit, user, card, each),
            final=True,
        )
        for each in targets
    ]
    empty = say("Have your target scan their badge, then try again.")
    return menu(say("Use it on whom?"), options, card_use.price(card), empty=empty)


def _use(visit: Visit, user: Character, card: Card, target: Character | None) -> None:
    payment = _pay(visit, user, card)
    use = card_use.use_card(user, card, target, payment, visit.services.chance.choice)
    visit.store(*use.facts)
    visit.show(partial(notice, card.name, *use.user_reads))
    if target and target.id != user.id:
        visit.tell(target.id, say("A card is used on you"), *use.target_reads)


def _show(visit: Visit, session: Session, user: Character, card: Card, pause: bool) -> None:
    facts = (*_pay(visit, user, card), *([card_use.for_a_ruling(user, card)] if pause else []))
    beat = Beat(say("A card is shown"), card_use.as_shown(user, card, named=True))
    visit.services.timers.start(facts, visit.services.clock())
    visit.services.game.interject(session.id, beat, facts, pause)


def _end(visit: Visit, user: Character, use: ChipsInUse) -> None:
    visit.store(card_use.end(user, use))
    visit.flash(say_counted("{count} chip is back", "{count} chips are back", use.chips))


def _pay(visit: Visit, user: Character, card: Card) -> tuple[Fact, ...]:
    session = visit.services.game.session_of(user.id)
    used = session.scene.chips_used(user.id) if session else 0
    return card_use.pay(user, card, os.urandom(8).hex(), used)
