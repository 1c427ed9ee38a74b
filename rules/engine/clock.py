"""What falls due by the game clock. Times are seconds of play."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.cards import Condition, Thing
from rules.character import Character
from rules.engine.firing import fire, run_out, settle
from rules.engine.occasion import Occasion
from rules.engine.only_once import filed_under
from rules.engine.rule import Moment, Rule
from rules.engine.situation import Situation
from rules.engine.thing_facts import Noted
from rules.facts import Fact, GmNeeded

_TIMED = Moment.MINUTE, Moment.EVERY


class Due(NamedTuple):
    """Things fall due in this order, whoever has them. `key` is the thing's name."""

    at: int
    who: str
    key: str


def next_due(character: Character) -> Due | None:
    """It may be in the past. At one second, their things go in the order in which they fire."""
    coming = (
        Due(at, character.id, thing.name)
        for thing in character.things
        for at, _ in _schedule(thing, _done(character, thing))
    )
    return min(coming, key=lambda each: each.at, default=None)


def next_times(character: Character) -> Iterator[tuple[int, Thing, bool]]:
    """When each of their things next does something, and whether that is its end."""
    for thing in character.things:
        end = _ends_at(thing)
        times = {at for at, _ in _schedule(thing, _done(character, thing))}
        if sooner := [at for at in times if end is None or at < end]:
            yield min(sooner), thing, False
        if end is not None:
            yield end, thing, True


def times_due(character: Character, until: int) -> dict[str, set[int]]:
    """For each of their things, if they keep it."""
    found: dict[str, set[int]] = {}
    for thing in character.things:
        end = min(until, _ends_at(thing) or until)
        for at, period in _schedule(thing, _done(character, thing)):
            if at <= end:
                found.setdefault(thing.name, set()).update(range(at, end + 1, period or end + 1))
    return found


def fall_due(situation: Situation, due: Due) -> None:
    """On a situation at that time. It leaves no facts unless they have such a thing."""
    at, who, key = due
    if not (thing := next((each for each in situation[who].things if each.name == key), None)):
        return
    done = max(_done(situation[who], thing), at - 1)
    rules = [r for r in thing.all_rules if r.when in _TIMED and _time(thing, r, done) == at]
    minutes = {rule.about for rule in rules}
    for moment in _TIMED:
        occasion = Occasion(moment, who, about=minutes)
        fire(situation, occasion, lambda each, rule: each.name == key and rule in rules)
    settle(situation)
    for condition in situation[who].conditions:
        if condition == thing and condition.ends_at is not None and condition.ends_at <= at:
            run_out(situation, who, condition)
    situation.post()
    situation.facts = covered(situation.facts, Noted(who, key, at))


def _schedule(thing: Thing, done: int) -> Iterator[tuple[int, int]]:
    """The next time of each timed rule and of the thing's end, with any period."""
    for rule in thing.all_rules:
        if rule.when in _TIMED and (at := _time(thing, rule, done)) is not None:
            yield at, 60 * int(rule.about) if rule.when is Moment.EVERY else 0
    if (ends_at := _ends_at(thing)) is not None:
        # Later than any time that was noted, or its end would be taken for a copy.
        yield max(ends_at, done + 1), 0


def _ends_at(thing: Thing) -> int | None:
    return thing.ends_at if isinstance(thing, Condition) else None


def _done(character: Character, thing: Thing) -> int:
    return next((at for key, at in character.noted if key == thing.name), -1)


def _time(thing: Thing, rule: Rule, done: int) -> int | None:
    """A condition's `every` counts from when it was given, and any other from the game's start."""
    start, seconds = thing.since if isinstance(thing, Condition) else 0, 60 * int(rule.about)
    if rule.when is Moment.MINUTE:
        return seconds if seconds > done and seconds >= start else None
    return start + seconds * (max(0, done - start) // seconds + 1)


def covered(facts: list[Fact], note: Noted) -> list[Fact]:
    """Each character's facts go under a note, by which a second station's copy is known."""
    counts = Counter({note.who: 0})
    counts.update(who for f in facts if not isinstance(f, GmNeeded) for who in filed_under(f))
    notes = (
        replace(note, covers=count)
        if who == note.who
        else Noted(who, f"{note.who}/{note.key}", note.at, count, for_another=True)
        for who, count in counts.items()
        if who
    )
    return [*notes, *facts]
