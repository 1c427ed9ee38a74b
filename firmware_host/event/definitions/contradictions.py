"""Refuses a definition whose fields cannot all hold, though each is sound by itself."""

from dataclasses import replace
from typing import Any

from firmware_host.event.definitions.places import stocked
from firmware_host.event.documents.files import checked_name
from firmware_host.event.entries import Entries, suggestion
from firmware_host.problems import Code, quoted
from rules.cards import (
    Card,
    Cost,
    Document,
    Envelope,
    Item,
    Sign,
    Skill,
    Stat,
    Thing,
    Trigger,
    Weapon,
)
from rules.engine.rule import CHIPS, WOUNDS, Effect, Per
from rules.rulebook import Rulebook, find
from rules.words.spelling import plain

_USUAL_WOUNDS = {Weapon.GUN: 4, Weapon.HAND: 1}


def checked(made: Any, entry: Entries, book: Rulebook) -> Any:
    """With the fields filled in that follow from others."""
    if isinstance(made, Thing):
        _check_limits(made, entry)
        _check_cue(made, entry)
    match made:
        case Stat():
            return _checked_stat(made, entry)
        case Card():
            return _checked_card(made, entry, book)
        case Document():
            return replace(made, file=checked_name(made.file, entry))
        case Sign():
            return stocked(made, entry, book)
        case Item(weapon=None) if made.wounds:
            raise entry.error(
                "wounds", "only a weapon does wounds.", 'Add weapon = "gun" or "hand".'
            )
        case Item(weapon=Weapon() as weapon) if "wounds" not in entry:
            return replace(made, wounds=_USUAL_WOUNDS[weapon])
        case Envelope(opens=Trigger.MEET | Trigger.KEYWORD, about=""):
            raise entry.error(
                "about", "missing.", "Give the name or keyword that opens it.", Code.MISSING
            )
        case Envelope(opens=Trigger.START | Trigger.GM) if made.about:
            raise entry.error("about", "has no effect.", 'Add opens = "meet" or "keyword".')
    return made


def check_it_can_start(thing: Thing, entry: Entries) -> None:
    if thing.is_an_effort and any(rule.do is Effect.CONTEST for rule in thing.rules):
        cause, cure = "it starts a contest at once.", "Give the contest the seconds, or helpers."
        raise entry.error("seconds" if thing.seconds else "people", cause, cure)


def _check_limits(thing: Thing, entry: Entries) -> None:
    if thing.per is not Per.GAME and not thing.uses:
        raise entry.error(
            "uses", "missing.", f"Say how many there are per {thing.per}.", Code.MISSING
        )
    if thing.stoppable and not thing.seconds:
        raise entry.error("seconds", "missing.", "Say how long there is to stop it.", Code.MISSING)
    if thing.is_an_effort and not thing.obvious:
        cause = "what takes time, or several people, is seen by all."
        raise entry.error("seconds" if thing.seconds else "people", cause, "Use an obvious thing.")
    if not thing.states:
        raise entry.error("states", "with none it can never be used.", "Write up, down or dead.")
    if thing.cost and not thing.cost_chips:
        raise entry.error("cost_chips", "a cost needs a number of chips.", "Write 1 or more.")
    if thing.cost_chips and not thing.cost:
        raise entry.error("cost", "missing.", f"Use one of: {', '.join(Cost)}.", Code.MISSING)
    if thing.cost_minutes and thing.cost is not Cost.USE:
        raise entry.error("cost_minutes", "only used chips come back.", 'Write cost = "use".')
    if thing.cost is Cost.USE and not thing.cost_minutes:
        raise entry.error("cost_minutes", "say how long the chips stay in use.", "Write 1 or more.")


def _check_cue(thing: Thing, entry: Entries) -> None:
    if thing.cue and not (thing.obvious and thing.label == thing.name):
        cause = "everyone would notice it, and that gives a secret or disguised thing away."
        raise entry.error("cue", cause, "Remove the cue.")


def _checked_stat(stat: Stat, entry: Entries) -> Stat:
    if plain(stat.name) in (CHIPS, WOUNDS) or stat.name.startswith("-"):
        raise entry.error("", "a rule would read that name as something else.", "Rename it.")
    if stat.least > stat.most:
        raise entry.error("least", f"is above the most, {stat.most}.", "Change one.")
    if "default" in entry and stat.at(stat.value) != stat:
        raise entry.error("default", "is out of bounds.", f"Write {stat.least} to {stat.most}.")
    return stat.at(stat.value)


def _checked_card(card: Card, entry: Entries, book: Rulebook) -> Card:
    if Skill.DODGE in card.acts_first:
        raise entry.error("acts_first", "dodging has no turn.", "Use shoot, strike or grab.")
    if not card.needs_item:
        return card
    item = find(card.needs_item, book.items)
    if item is None:
        cure = suggestion(card.needs_item, (each.name for each in book.items))
        cause = f"there is no item {quoted(card.needs_item)}."
        raise entry.error("needs_item", cause, cure, Code.UNKNOWN_NAME)
    return replace(card, needs_item=item.name)
