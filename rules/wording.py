"""Says what a card or item does, one whole message to a line."""

from collections.abc import Iterator

from rules.card_use import price
from rules.cards import (
    BUILT_IN_CARDS,
    BUILT_IN_ITEMS,
    Card,
    Envelope,
    Item,
    Sight,
    Skill,
    Trigger,
    Weapon,
)
from rules.character import Character
from rules.sheet import Listing, Thing
from rules.text import say, say_counted

_CHIPS_COUNT = {
    Skill.SHOOT: say("Your chips count when you shoot."),
    Skill.STRIKE: say("Your chips count when you strike."),
    Skill.GRAB: say("Your chips count when you grab."),
    Skill.DODGE: say("Your chips count when you dodge."),
}
_ACTS_FIRST = {
    Skill.SHOOT: say("You act first when you shoot."),
    Skill.STRIKE: say("You act first when you strike."),
    Skill.GRAB: say("You act first when you grab."),
}
_SHOWS = {
    Sight.ITEMS: say("Shows the target's items."),
    Sight.CHIPS: say("Shows the target's chips."),
    Sight.BADGE: say("Shows the target's badge."),
}
_BUILT_IN_TEXTS = {
    each.text: each.text for kind in (BUILT_IN_CARDS, BUILT_IN_ITEMS) for each in kind
}


def belongings(character: Character, hidden: bool) -> tuple[Listing, Listing]:
    """Their cards and their items, with or without the `hidden` ones."""
    cards = {card.name: Thing(card.name, card_lines(card)) for card in character.cards}
    items = (
        Thing(
            say("{item} (hidden)", item=item.name) if item.hidden else item.name, item_lines(item)
        )
        for item in character.items
        if hidden or not item.hidden
    )
    return Listing(say("Cards"), tuple(cards.values())), Listing(say("Items"), tuple(items))


def own_text(held: Card | Item) -> str:
    """A built-in text is a message again, even in a copy that was stored."""
    return _BUILT_IN_TEXTS.get(held.text, held.text)


def card_lines(card: Card) -> tuple[str, ...]:
    """An event's text may be mere flavour, so the effects are spelt out below it."""
    effects = () if card in BUILT_IN_CARDS else (*_in_a_fight(card), *_outside_combat(card))
    return tuple(filter(None, (own_text(card), *effects)))


def item_lines(item: Item) -> tuple[str, ...]:
    return tuple(filter(None, (own_text(item), *_item_effects(item))))


def opening_condition(envelope: Envelope) -> str:
    match envelope.opens:
        case Trigger.START:
            return say("Open when the game starts.")
        case Trigger.MEET:
            return say("Open when you meet {name}.", name=envelope.about)
        case Trigger.KEYWORD:
            return say('Open when you see "{keyword}" on a badge.', keyword=envelope.about)
        case Trigger.GM:
            return say("Open when a GM says so.")


def _in_a_fight(card: Card) -> Iterator[str]:
    if card.needs_item:
        yield say("Works while you carry the {item}.", item=card.needs_item)
    yield from (_CHIPS_COUNT[skill] for skill in card.chips_count_for)
    if more := card.extra_strike_wounds:
        yield say_counted("Strike: +{count} wound.", "Strike: +{count} wounds.", more)
    if more := card.extra_shoot_wounds:
        yield say_counted("Shot: +{count} wound.", "Shot: +{count} wounds.", more)
    yield from (line for skill, line in _ACTS_FIRST.items() if skill in card.acts_first)
    yield from _toughness(card)


def _outside_combat(card: Card) -> Iterator[str]:
    yield from (_SHOWS[sight] for sight in card.shows)
    if card.heals:
        yield say_counted("Heals {count} wound.", "Heals {count} wounds.", card.heals)
    if card.steals:
        yield say("Steals an item.")
    if not card.obvious:
        yield say("The target does not learn who used it.")
    if card.cost:
        yield price(card)


def _item_effects(item: Item) -> Iterator[str]:
    if item.weapon is Weapon.GUN:
        yield say_counted("Gun: {count} wound.", "Gun: {count} wounds.", item.wounds)
    if item.weapon is Weapon.HAND:
        yield say_counted(
            "Hand weapon: {count} wound.", "Hand weapon: {count} wounds.", item.wounds
        )
    yield from _toughness(item)
    if not item.transferable:
        yield say("Cannot be given or taken.")
    if item.keywords:
        yield say("Keywords: {keywords}.", keywords=item.keywords)


def _toughness(held: Card | Item) -> Iterator[str]:
    if held.extra_wound_limit:
        yield say("Wound limit +{more}.", more=held.extra_wound_limit)


def card_text(card: Card) -> str:
    return "\n".join(card_lines(card))


def item_text(item: Item) -> str:
    return "\n".join(item_lines(item))
