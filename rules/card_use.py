"""Using a card outside the five actions: its cost, its effect, and who learns what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules import items
from rules.cards import Card, Cost, Item, Sight
from rules.character import Character, ChipsInUse
from rules.facts import (
    ChipsChanged,
    ChipsReturned,
    ChipsUsed,
    Fact,
    GmNeeded,
    ItemMoved,
    Need,
    WoundsChanged,
)
from rules.scene import Refused
from rules.text import say, say_counted


@dataclass(frozen=True)
class CardUse:
    facts: tuple[Fact, ...]
    user_reads: tuple[str, ...]
    target_reads: tuple[str, ...]


def usable(user: Character, in_a_scene: bool) -> tuple[Card, ...]:
    """In a scene, only the cards that heal or have nothing but text."""
    distinct = {card.name: card for card in user.cards}.values()
    return tuple(
        card
        for card in distinct
        if card.is_text_only or card.heals or (card.acts_on_target and not in_a_scene)
    )


def is_shown_in_a_scene(card: Card) -> bool:
    """To everyone in it, where other cards have a target."""
    return card.is_text_only


def targets(
    user: Character, card: Card, nearby: Sequence[Character], bystanders: Sequence[Character]
) -> tuple[Character | None, ...]:
    """A heal reaches into scenes, and its own user. None stands for a GM."""
    if card.heals:
        living = (each for each in nearby if not each.dead)
        return tuple(sorted(living, key=lambda each: each.id == user.id))
    return (*bystanders, None) if card.is_text_only else tuple(bystanders)


def price(card: Card) -> str:
    chips = card.cost_chips
    match card.cost:
        case None:
            return say("It costs nothing.")
        case Cost.USE:
            time = say_counted("{count} minute", "{count} minutes", card.cost_minutes)
            return say_counted(
                "Uses {count} chip for {time}.", "Uses {count} chips for {time}.", chips, time=time
            )
        case Cost.REVEAL:
            return say_counted("Reveals {count} chip.", "Reveals {count} chips.", chips)
        case Cost.SPEND:
            return say_counted("Spends {count} chip.", "Spends {count} chips.", chips)


def pay(user: Character, card: Card, use_id: str, chips_used: int) -> tuple[Fact, ...]:
    """Chips used this round can still be revealed, but not used again or spent."""
    if not user.is_up:
        raise Refused(say("You are down: see a GM."))
    if card not in user.working_cards:
        raise Refused(say("It needs the item {item}.", item=card.needs_item))
    spare = user.free_chips - (0 if card.cost is Cost.REVEAL else chips_used)
    if card.cost and spare < card.cost_chips:
        raise Refused(say("Not enough chips."))
    match card.cost:
        case Cost.SPEND:
            return (ChipsChanged(user.id, -card.cost_chips),)
        case Cost.USE:
            use = ChipsInUse(use_id, card.name, card.cost_chips, card.cost_minutes)
            return (ChipsUsed(user.id, use),)
    return ()


def end(user: Character, use: ChipsInUse) -> Fact:
    return ChipsReturned(user.id, use.id)


def as_shown(user: Character, card: Card, named: bool) -> tuple[str, ...]:
    """What those who are shown the card read."""
    who = user.name if named else say("Someone")
    lines = [say("{name} uses {card}.", name=who, card=card.name), card.text]
    if card.cost is Cost.REVEAL:
        least = say_counted(
            "{name} has at least {count} chip.",
            "{name} has at least {count} chips.",
            card.cost_chips,
            name=who,
        )
        lines.append(least)
    return tuple(filter(None, lines))


def for_a_ruling(user: Character, card: Card) -> Fact:
    return GmNeeded(user.id, Need.RULING, " ".join(as_shown(user, card, named=True)))


def use_card(
    user: Character,
    card: Card,
    target: Character | None,
    payment: tuple[Fact, ...],
    pick: Callable[[Sequence[Item]], Item],
) -> CardUse:
    """With no target, the card goes to a GM. `pick` is chance, choosing what a thief gets."""
    if target is None:
        told_gm = say("A GM has been told. Find one for the result.")
        return CardUse((*payment, for_a_ruling(user, card)), (told_gm,), ())
    facts, name = list(payment), target.name
    learnt = [_sight(target, sight) for sight in card.shows]
    told = list(as_shown(user, card, card.obvious))
    if card.heals:
        facts.append(WoundsChanged(target.id, -card.heals, target.wound_limit))
        healed = min(card.heals, target.wounds)
        learnt.append(
            say_counted(
                "{name} heals {count} wound.", "{name} heals {count} wounds.", healed, name=name
            )
        )
        told.append(say_counted("You heal {count} wound.", "You heal {count} wounds.", healed))
    if card.steals and (loot := items.loose(target)):
        item = pick(loot)
        facts.append(ItemMoved(user.id, item, target.id))
        learnt.append(say("You steal: {item}.", item=item.name))
        told.append(say("You lose: {item}.", item=item.name))
    elif card.steals:
        learnt.append(say("You find nothing to steal."))
    learnt = learnt or [say("{name} reads your card.", name=name)]
    return CardUse(tuple(facts), tuple(learnt), tuple(told))


def _sight(target: Character, sight: Sight) -> str:
    name = target.name
    match sight:
        case Sight.ITEMS:
            if seen := tuple(item.name for item in target.items if not item.hidden):
                return say("{name} carries: {items}.", name=name, items=seen)
            return say("{name} carries nothing.", name=name)
        case Sight.CHIPS:
            chips = target.chips or 0
            return say_counted(
                "{name} has {count} chip.", "{name} has {count} chips.", chips, name=name
            )
        case Sight.BADGE:
            return say("{name} has badge {badge}.", name=name, badge=target.badge)
