"""Using a card outside the five actions: its cost, its effect, and who learns what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.cards import Card, Cost, Item, Sight
from rules.character import Character, ChipsInUse
from rules.facts import ChipsChanged, ChipsUsed, Fact, GmNeeded, ItemMoved, Need, WoundsChanged
from rules.names import counted
from rules.scene import Refused


@dataclass(frozen=True)
class CardUse:
    facts: tuple[Fact, ...]
    user_reads: tuple[str, ...]
    target_reads: tuple[str, ...]


def price(card: Card) -> str:
    chips = counted(card.cost_chips, "chip")
    match card.cost:
        case None:
            return "It costs nothing."
        case Cost.USE:
            return f"Uses {chips} for {counted(card.cost_minutes, 'minute')}."
        case Cost.REVEAL | Cost.SPEND:
            return f"{card.cost.title()}s {chips}."


def pay(user: Character, card: Card, use_id: str, chips_used: int) -> tuple[Fact, ...]:
    """Chips used this round can still be revealed, but not used again or spent."""
    if not user.is_up:
        raise Refused("You are down: see a GM.")
    if card not in user.working_cards:
        raise Refused(f"It needs the item {card.needs_item}.")
    spare = user.free_chips - (0 if card.cost is Cost.REVEAL else chips_used)
    if card.cost and spare < card.cost_chips:
        raise Refused("Not enough chips.")
    match card.cost:
        case Cost.SPEND:
            return (ChipsChanged(user.id, -card.cost_chips),)
        case Cost.USE:
            use = ChipsInUse(use_id, card.name, card.cost_chips, card.cost_minutes)
            return (ChipsUsed(user.id, use),)
    return ()


def as_shown(user: Character, card: Card, named: bool) -> tuple[str, ...]:
    """What those who are shown the card read."""
    who = user.name if named else "Someone"
    lines = [f"{who} uses {card.name}.", card.text]
    if card.cost is Cost.REVEAL:
        lines.append(f"{who} has at least {counted(card.cost_chips, 'chip')}.")
    return tuple(filter(None, lines))


def use_card(
    user: Character,
    card: Card,
    target: Character | None,
    payment: tuple[Fact, ...],
    pick: Callable[[Sequence[Item]], Item],
) -> CardUse:
    """With no target, the card goes to a GM. `pick` is chance, choosing what a thief gets."""
    facts = list(payment)
    if target is None:
        facts.append(GmNeeded(user.id, Need.RULING, " ".join(as_shown(user, card, named=True))))
        return CardUse(tuple(facts), ("A GM has been told. Find one for the result.",), ())
    learnt = [_sight(target, sight) for sight in card.shows]
    told = list(as_shown(user, card, card.obvious))
    if card.heals:
        facts.append(WoundsChanged(target.id, -card.heals, target.wound_limit))
        healed = counted(min(card.heals, target.wounds), "wound")
        learnt.append(f"{target.name} heals {healed}.")
        told.append(f"You heal {healed}.")
    if card.steals and (loot := loose_items(target)):
        item = pick(loot)
        facts.append(ItemMoved(user.id, item, target.id))
        learnt.append(f"You steal: {item.name}.")
        told.append(f"You lose: {item.name}.")
    elif card.steals:
        learnt.append("You find nothing to steal.")
    return CardUse(tuple(facts), tuple(learnt or [f"{target.name} reads your card."]), tuple(told))


def loose_items(character: Character) -> tuple[Item, ...]:
    """What a thief, or someone searching a body, can take."""
    return tuple(item for item in character.items if item.transferable and not item.hidden)


def _sight(target: Character, sight: Sight) -> str:
    match sight:
        case Sight.ITEMS:
            names = ", ".join(item.name for item in target.items if not item.hidden)
            return f"{target.name} carries: {names or 'nothing'}."
        case Sight.CHIPS:
            return f"{target.name} has {counted(target.chips or 0, 'chip')}."
        case Sight.BADGE:
            return f"{target.name} has badge {target.badge}."
