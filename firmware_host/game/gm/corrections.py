"""Corrections to a character's health and pools.

A change that makes no sense raises Refused, with the cause.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from firmware_host.journal.cast import Cast
from firmware_host.journal.records import Entry
from rules.character import Character, Role
from rules.duel_sheet import HARM_BOXES, DuelSheet, Pool
from rules.facts import (
    Died,
    EffectSet,
    Fact,
    Harmed,
    HarmHealed,
    PoolChanged,
    Revived,
    WoundsChanged,
)
from rules.names import counted
from rules.scene import Refused

LONGEST_TEXT = 200
LARGEST_CHANGE = 99


def wounds(character: Character, amount: int, reason: str) -> Entry:
    """A negative amount heals."""
    fact = _wounds_changed(character, amount)
    return correction(_told(character, fact), reason, fact)


def fight_by_hand(hurt: Sequence[tuple[Character, int]], reason: str) -> Entry:
    """The wounds of a fight played away from any station, as one correction."""
    if not hurt:
        raise Refused("Name at least one character who was wounded.")
    facts: dict[str, Fact] = {}
    told = []
    for character, amount in hurt:
        if character.id in facts:
            raise Refused(f"{character.name} is listed twice.")
        if amount < 1:
            raise Refused(f"Give {character.name} at least 1 wound, or leave them out.")
        facts[character.id] = fact = _wounds_changed(character, amount)
        told.append(_told(character, fact))
    return correction(f"Fight by hand: {'; '.join(told)}", reason, *facts.values())


def harm(character: Character, boxes: int, pool: Pool, reason: str) -> Entry:
    """Negative boxes heal from the top, whatever their pool."""
    filled = len(duel_sheet(character).harm)
    check_amount(boxes)
    fact: Fact
    if boxes < 0:
        if -boxes > filled:
            raise Refused(f"{character.name} has {f'only {filled}' if filled else 'no'} harm.")
        fact, what = HarmHealed(character.id, -boxes), f"heals {-boxes} harm"
    else:
        _check_can_be_hurt(character)
        if filled + boxes > HARM_BOXES:
            raise Refused(f"More than {HARM_BOXES} harm would kill {character.name}.")
        fact, what = Harmed(character.id, pool, boxes), f"takes {boxes} harm in {pool}"
    return correction(f"{character.name} {what}{_new_condition(character, fact)}", reason, fact)


def kill(character: Character, reason: str) -> Entry:
    _check_can_be_hurt(character)
    return correction(f"{character.name} dies", reason, Died(character.id))


def revive(character: Character, reason: str) -> Entry:
    """Wounds and harm stay."""
    if not character.dead:
        raise Refused(f"{character.name} is not dead.")
    fact = Revived(character.id)
    still = "" if fact.apply(character).is_up else ", but still down"
    return correction(f"{character.name} is alive again{still}", reason, fact)


def pool(character: Character, which: Pool, amount: int, reason: str) -> Entry:
    """Points given or taken. Unlike a refreshment, this leaves Effects alone."""
    sheet = duel_sheet(character)
    check_amount(amount)
    now, full = sheet.pools[which], sheet.full_pools[which]
    if not 0 <= now + amount <= full:
        raise Refused(f"{character.name} has {now} of {full} {which}, and it stays within that.")
    what = f"{character.name} {gains_or_loses(amount)} {abs(amount)} {which}"
    return correction(what, reason, PoolChanged(character.id, which, amount))


def refresh_pools(
    character: Character,
    cast: Cast,
    keep_effects: bool,
    reason: str,
    pools: Sequence[Pool] = tuple(Pool),
) -> Entry:
    """With Reason, the Effects that this character created end, unless each is paid for again."""
    sheet = duel_sheet(character)
    created = [
        (bearer, effect)
        for bearer in (cast.everyone() if Pool.REASON in pools else ())
        for effect in (bearer.duel.effects if bearer.duel else ())
        if effect.creator == character.id
    ]
    spent = {each: sheet.full_pools[each] - sheet.pools[each] for each in pools}
    # A full pool gets its fact too, so that no earlier change to it is undone from under this.
    facts: list[Fact] = [PoolChanged(character.id, each, spent[each]) for each in pools]
    refreshed = "all pools" if set(pools) == set(Pool) else " and ".join(pools)
    if not any(spent.values()) and not created:
        raise Refused(f"{character.name} has nothing to refresh in {refreshed}.")
    what = f"{character.name} refreshes {refreshed}"
    named = ", ".join(f"{effect.name} on {bearer.name}" for bearer, effect in created)
    if created and keep_effects:
        if len(created) > sheet.full_pools.reason:
            raise Refused(f"{character.name} has too little Reason to keep {named}.")
        facts.append(PoolChanged(character.id, Pool.REASON, -len(created)))
        what += f", and pays {len(created)} Reason to keep {named}"
    elif created:
        facts += [EffectSet(bearer.id, replace(effect, value=0)) for bearer, effect in created]
        what += f", which ends {named}"
    return correction(what, reason, *facts)


def correction(what: str, reason: str, *facts: Fact) -> Entry:
    return Entry(facts=facts, correction=what, reason=typed(reason, "reason"))


def typed(text: str, noun: str, required: bool = True) -> str:
    """What a GM typed, as one line with nothing invisible in it."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    line = "".join(filter(str.isprintable, line)).strip()
    if len(line) > LONGEST_TEXT:
        raise Refused(f"The {noun} is longer than {LONGEST_TEXT} letters.")
    if required and not line:
        raise Refused(f"Give a {noun}.")
    return line


def check_amount(amount: int) -> None:
    if not 0 < abs(amount) <= LARGEST_CHANGE:
        raise Refused(f"Give an amount from 1 to {LARGEST_CHANGE}.")


def gains_or_loses(amount: int) -> str:
    return "gains" if amount > 0 else "loses"


def duel_sheet(character: Character) -> DuelSheet:
    if not character.duel:
        raise Refused(f"{character.name} has no duel sheet.")
    return character.duel


def _wounds_changed(character: Character, amount: int) -> Fact:
    check_amount(amount)
    if -amount > character.wounds:
        has = f"only {counted(character.wounds, 'wound')}" if character.wounds else "no wounds"
        raise Refused(f"{character.name} has {has}.")
    if amount > 0:
        _check_can_be_hurt(character)
    if amount > 0 and character.down_by_wounds and character.wounds >= character.wound_limit:
        raise Refused(f"{character.name} is down already, and wounds stop at the limit.")
    return WoundsChanged(character.id, amount, character.wound_limit)


def _told(character: Character, fact: Fact) -> str:
    """What the wounds come to, since they stop at the limit."""
    change = fact.apply(character).wounds - character.wounds
    what = f"{'heals' if change < 0 else 'takes'} {counted(abs(change), 'wound')}"
    return f"{character.name} {what}{_new_condition(character, fact)}"


def _check_can_be_hurt(character: Character) -> None:
    if character.dead:
        raise Refused(f"{character.name} is dead already.")
    if character.role is Role.NPC:
        raise Refused(f"{character.name} is a badge for extras. Choose one of them in their fight.")


def _new_condition(character: Character, fact: Fact) -> str:
    after = fact.apply(character).condition
    return "" if after is character.condition else f" and is {after}"
