"""What a character's cards and items add to an action."""

from dataclasses import dataclass, replace

from rules.cards import Item, Skill, Weapon
from rules.character import WOUND_LIMIT, Character
from rules.chips.moves import Action, Do

_WOUNDS = {Do.SHOOT: 4, Do.STRIKE: 1}
_WEAPON = {Do.SHOOT: Weapon.GUN, Do.STRIKE: Weapon.HAND}


@dataclass(frozen=True)
class Attack:
    """All of it is public once declared; `shown` names the cards and items behind it."""

    skilled: bool = False
    wounds: int = 0
    first: bool = False
    armed: bool = False
    shown: tuple[str, ...] = ()


def attack(character: Character, action: Action) -> Attack:
    if not action.do.contested:
        return Attack()
    actor = _without(character, action.withhold) if action.withhold else character
    skill = Skill(action.do)
    weapon = _best_weapon(actor, action.do)
    wounds = weapon.wounds if weapon else _WOUNDS.get(action.do, 0)
    skilled = first = False
    shown = []
    for card in actor.working_cards:
        extras = {Do.SHOOT: card.extra_shoot_wounds, Do.STRIKE: card.extra_strike_wounds}
        extra = extras.get(action.do, 0)
        if extra or skill in card.chips_count_for or skill in card.acts_first:
            wounds += extra
            skilled |= skill in card.chips_count_for
            first |= skill in card.acts_first
            shown += [card.name, card.needs_item]
    shown += [weapon.name] if weapon else []
    return Attack(skilled, wounds, first, bool(weapon), tuple(dict.fromkeys(filter(None, shown))))


def dodge_cards(character: Character) -> tuple[str, ...]:
    return tuple(c.name for c in character.working_cards if Skill.DODGE in c.chips_count_for)


def keeping_up(character: Character) -> tuple[str, ...]:
    """As few cards and items as it takes to explain why the character is still up."""
    names: list[str] = []
    limit = WOUND_LIMIT
    for name, extra in sorted(character.toughness.items(), key=lambda source: -source[1]):
        if character.is_up and character.wounds >= limit:
            names.append(name)
            limit += extra
    return tuple(names)


def _best_weapon(character: Character, do: Do) -> Item | None:
    weapons = [item for item in character.items if item.weapon and item.weapon is _WEAPON.get(do)]
    return max(weapons, key=lambda item: item.wounds, default=None)


def _without(character: Character, withheld: tuple[str, ...]) -> Character:
    return replace(
        character,
        cards=tuple(card for card in character.cards if card.name not in withheld),
        items=tuple(item for item in character.items if item.name not in withheld),
    )
