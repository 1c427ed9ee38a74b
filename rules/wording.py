"""Says in words what a card, item, envelope or Key does."""

from rules.card_use import price
from rules.cards import BUILT_IN_CARDS, Card, Envelope, Item, Weapon
from rules.duel_sheet import Key
from rules.envelopes import condition
from rules.names import counted


def card_text(card: Card) -> str:
    """An event's text may be mere flavour, so the effects are spelt out below it."""
    if card in BUILT_IN_CARDS:
        return card.text
    effects = (
        (card.needs_item, f"Works while you carry the {card.needs_item}."),
        (card.chips_count_for, f"Your chips count when you {' or '.join(card.chips_count_for)}."),
        (card.extra_strike_wounds, f"Strike: +{counted(card.extra_strike_wounds, 'wound')}."),
        (card.extra_shoot_wounds, f"Shot: +{counted(card.extra_shoot_wounds, 'wound')}."),
        (card.acts_first, f"You act first when you {' or '.join(card.acts_first)}."),
        (card.extra_wound_limit, f"Wound limit +{card.extra_wound_limit}."),
        (card.shows, f"Shows the target's {' and '.join(card.shows)}."),
        (card.heals, f"Heals {counted(card.heals, 'wound')}."),
        (card.steals, "Steals an item."),
        (not card.obvious, "The target does not learn who used it."),
        (card.cost, price(card)),
    )
    return _below(card.text, effects)


def item_text(item: Item) -> str:
    effects = (
        (item.weapon is Weapon.GUN, f"Gun: {counted(item.wounds, 'wound')}."),
        (item.weapon is Weapon.HAND, f"Hand weapon: {counted(item.wounds, 'wound')}."),
        (item.extra_wound_limit, f"Wound limit +{item.extra_wound_limit}."),
        (not item.transferable, "Cannot be given or taken."),
        (item.keywords, f"Keywords: {', '.join(item.keywords)}."),
    )
    return _below(item.text, effects)


def key_text(key: Key) -> str:
    awards = " ".join(f"{award.xp} XP for {award.deed}." for award in key.awards)
    return _below(awards, ((key.buyoff, f"Buyoff: {key.buyoff}."),))


def opening_condition(envelope: Envelope) -> str:
    return f"Open {condition(envelope)}."


def _below(text: str, effects: tuple[tuple[object, str], ...]) -> str:
    return f"{text}\n{' '.join(words for applies, words in effects if applies)}".strip()
