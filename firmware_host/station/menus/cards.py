"""Using a card on someone, and showing one in a scene."""

import os
from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.nodes import MenuOption, Node, deed, entry, menu, notice
from firmware_host.station.session import Session
from rules.card_use import as_shown, pay, price, use_card
from rules.cards import Card
from rules.character import Character
from rules.facts import ChipsReturned, Fact, GmNeeded, Need
from rules.names import counted, short_names
from rules.scene import Beat


def cards_menu(desk: Desk, user: Character) -> Node:
    """In a scene, the cards to use are those that heal or have only text."""
    session = desk.services.stage.session_of(user.id)
    options = []
    for card in {card.name: card for card in user.cards}.values():
        if session and card.is_text_only:
            options.append(entry(card.name, partial(_show_menu, desk, session, user, card)))
        elif card.heals or (not session and (card.acts_on_target or card.is_text_only)):
            options.append(entry(card.name, partial(_target_menu, desk, user, card)))
    options += [
        deed(f"End {use.card}", partial(_end_use, desk, user, use.id, use.chips))
        for use in user.chips_in_use
    ]
    return menu("Use a card", options, empty="None to use now. Fighting cards apply by themselves.")


def _target_menu(desk: Desk, user: Character, card: Card) -> Node:
    targets = [each for each in desk.nearby() if not each.dead] if card.heals else desk.bystanders()
    names = short_names(targets)
    options: list[MenuOption] = [
        deed(
            "Myself" if each.id == user.id else names[each.id],
            partial(_use, desk, user, card, each),
        )
        for each in sorted(targets, key=lambda each: each.id == user.id)
    ]
    if card.is_text_only:
        options.append(deed("No target: a GM", partial(_use, desk, user, card, None)))
    empty = "Have your target scan their badge, then try again."
    advice = "Heals wounds, not harm." if card.heals else "Not listed? They scan in."
    return menu("Use it on whom?", options, price(card), advice, empty=empty)


def _use(desk: Desk, user: Character, card: Card, target: Character | None) -> None:
    use = use_card(user, card, target, _pay(desk, user, card), desk.services.chance.choice)
    desk.store(*use.facts)
    desk.show(notice(card.name, *use.user_reads))
    if target and target.id != user.id:
        desk.tell(target.id, "A card is used on you", *use.target_reads)


def _show_menu(desk: Desk, session: Session, user: Character, card: Card) -> Node:
    show = partial(_show, desk, session, user, card)
    options = [
        deed("Show it to all", partial(show, False)),
        deed("Show, wait for a GM", partial(show, True)),
    ]
    return menu(card.name, options, price(card))


def _show(desk: Desk, session: Session, user: Character, card: Card, pause: bool) -> None:
    lines = as_shown(user, card, named=True)
    facts = _pay(desk, user, card)
    if pause:
        facts += (GmNeeded(user.id, Need.RULING, " ".join(lines)),)
    desk.services.timers.start(facts, desk.services.clock())
    desk.services.stage.interject(session.id, Beat("A card is shown", lines), facts, pause)


def _end_use(desk: Desk, user: Character, use_id: str, chips: int) -> None:
    desk.store(ChipsReturned(user.id, use_id))
    desk.flash(f"You get {counted(chips, 'chip')} back")


def _pay(desk: Desk, user: Character, card: Card) -> tuple[Fact, ...]:
    session = desk.services.stage.session_of(user.id)
    used = session.scene.chips_used(user.id) if session else 0
    return pay(user, card, os.urandom(8).hex(), used)
