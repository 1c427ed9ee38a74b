"""Corrections to Effects, XP and Keys."""

from firmware_host.game.gm.corrections import (
    LARGEST_CHANGE,
    check_amount,
    correction,
    duel_sheet,
    gains_or_loses,
    typed,
)
from firmware_host.journal.records import Entry
from rules.character import Character
from rules.duel_sheet import Effect, Key
from rules.facts import EffectSet, KeyBoughtOff, XpChanged
from rules.rulebook import find
from rules.scene import Refused


def effect(character: Character, name: str, value: int, reason: str) -> Entry:
    """A value of 0 ends the Effect. One that is there already keeps its creator."""
    name = typed(name, "name")
    held = find(name, duel_sheet(character).effects) or Effect(name, 0)
    if not 0 <= value <= LARGEST_CHANGE:
        raise Refused(f"Give a value from 0 to {LARGEST_CHANGE}.")
    if value == held.value:
        state = f"{held.name} at {value} already" if value else f"no Effect called {name}"
        raise Refused(f"{character.name} has {state}.")
    what = f"has the Effect {held.name} at {value}" if value else f"is rid of {held.name}"
    fact = EffectSet(character.id, Effect(held.name, value, held.creator))
    return correction(f"{character.name} {what}", reason, fact)


def xp(character: Character, amount: int, reason: str) -> Entry:
    held = duel_sheet(character).xp
    check_amount(amount)
    if held + amount < 0:
        raise Refused(f"{character.name} has only {held} XP.")
    what = f"{character.name} {gains_or_loses(amount)} {abs(amount)} XP"
    return correction(what, reason, XpChanged(character.id, amount))


def award(character: Character, key_name: str, deed: str, reason: str) -> Entry:
    key = _held_key(character, key_name)
    earned = next((each for each in key.awards if each.deed == deed), None)
    if not earned:
        raise Refused(f"The Key {key.name} gives nothing for that.")
    what = f"{character.name} gains {earned.xp} XP for {deed} ({key.name})"
    return correction(what, reason, XpChanged(character.id, earned.xp))


def buy_off(character: Character, key_name: str, reason: str) -> Entry:
    fact = KeyBoughtOff(character.id, _held_key(character, key_name).name)
    what = f"{character.name} buys off the Key {fact.key} for {fact.xp} XP"
    return correction(what, reason, fact)


def _held_key(character: Character, name: str) -> Key:
    if not (key := find(name, duel_sheet(character).keys)):
        raise Refused(f"{character.name} has no such Key.")
    return key
