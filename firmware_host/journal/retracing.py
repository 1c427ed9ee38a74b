"""A character through the game by its clock, where the cast goes by the order of records."""

import dataclasses
from collections import defaultdict, deque
from collections.abc import Collection, Container, Iterable, Mapping, Sequence

from msgspec.structs import replace

from firmware_host.journal.dues import Dated, Place, dated
from firmware_host.journal.fold import Fold, items_ever_held
from firmware_host.journal.history import History
from rules.character import Character
from rules.engine.clock import Due
from rules.engine.game_facts import TimersSetBack
from rules.engine.only_once import Copies, filed_under
from rules.engine.thing_facts import ConditionGiven, Noted, UsesSpent
from rules.facts import EVERYONE, Fact, GmNeeded
from rules.touches import overlap, rests_on

_BEFORE_ALL, _AFTER_ALL = Place(0, "", 0), Place(2**53, "", 0)


class Retraced:
    """It only goes forward. `last` is the latest record of all that have counted.

    `fallen` has all that ever fell due for them, by its second, with the copies that stand.
    `undone` is what did so in a record that was taken back.
    """

    def __init__(self, history: History, fold: Fold, who: str) -> None:
        self._fold, self._who = fold, who
        self._character = history.event.cast.get(who)
        self._copies = Copies()
        self._followed: dict[str, int] = {}
        self._dropped: dict[tuple[str, str], list[tuple[int, int]]] = {}
        self._latest: dict[Fact, Place] = {}
        self._is_redone = False
        self.last = _BEFORE_ALL
        own = dated(history, who) + dated(history, EVERYONE)
        self._own = {(each.place, each.number) for each in own}
        self.fallen: defaultdict[int, dict[Due, list[Place]]] = defaultdict(dict)
        self.undone: set[Due] = set()
        for each in own:
            if each.owner == who and each.number == 0 and isinstance(each.fact, Noted):
                due = Due(each.fact.at, who, each.fact.key)
                standing = self.fallen[due.at].setdefault(due, [])
                if each.is_undone:
                    self.undone.add(due)
                else:
                    standing.append(each.place)
        # An item that goes is filed under its receiver, and under itself.
        of_items = [
            each
            for subject in items_ever_held(self._character, (each.fact for each in own))
            for each in dated(history, subject)
            if (each.place, each.number) not in self._own
        ]
        self._coming = deque(_by_the_clock(own + of_items))

    @property
    def character(self) -> Character | None:
        if not (found := self._character):
            return None
        defined = self._fold.as_now_defined(found, found.items)
        items = (
            dataclasses.replace(now, spent=then.spent, ready_at=then.ready_at)
            for now, then in zip(defined.items, found.items, strict=True)
        )
        return dataclasses.replace(defined, items=tuple(items))

    def gaps(self) -> list[Due]:
        """What was taken back and has no other copy, though something no earlier stands."""
        latest = max((at for at, own in self.fallen.items() if any(own.values())), default=0)
        return [due for due in self.undone if due.at <= latest and not self.fallen[due.at][due]]

    def first_to_fire(self, of_one_second: Collection[Due]) -> Due:
        """What they do not have comes last, since the others may give it to them."""
        owner = self.character if len(of_one_second) > 1 else None
        names = [each.name for each in owner.things] if owner else []
        return min(of_one_second, key=lambda due: ([*names, due.key].index(due.key), due))

    def go_to(
        self, at: int, owner: str, waiting: Container[Place], left_out: Container[Place]
    ) -> None:
        """Past what fell due for that owner at that second, but for the records still `waiting`."""
        later = []
        while self._coming and self._coming[0].turn < (at, False, owner, _AFTER_ALL):
            each = self._coming.popleft()
            if each.place in waiting:
                later.append(each)
            elif each.is_undone or each.place in left_out:
                self._note_dropped(each)
            else:
                origin, sequence = each.place.origin, each.place.sequence
                self._followed[origin] = max(sequence, self._followed.get(origin, 0))
                is_own = (each.place, each.number) in self._own
                if not is_own or self._copies.counts(each.fact):
                    self._count(each.fact, each.place)
                    if not isinstance(each.fact, Noted):
                        self.last = max(self.last, each.place)
        self._coming.extendleft(reversed(later))

    def add(self, facts: Iterable[Fact]) -> None:
        """Those of a record that is new."""
        for fact in facts:
            if self._who in fact.parties and not isinstance(fact, GmNeeded):
                self._is_redone = True
                if self._who not in filed_under(fact) or self._copies.counts(fact):
                    self._count(fact, _AFTER_ALL)

    def is_overwritten(self, facts: Sequence[Fact], place: Place) -> bool:
        """Whether something earlier by the clock, but stored after them, spoils what these did.

        Not if play has built on them since, for then a later place would spoil that.
        """
        late = [fact for fact, at in self._latest.items() if at > place]
        if not any(_may_spoil(one, other) for one in late for other in facts):
            return False
        touched = {touch for fact in facts for touch in fact.touches()}
        played = (each.fact for each in self._coming if not (each.owner or each.is_undone))
        return not any(overlap(fact.touches(), touched) for fact in played)

    def is_known_to(self, held: Mapping[str, int]) -> bool:
        """Whether a station that held these records knew all of it so far."""
        known = all(last <= held.get(origin, 0) for origin, last in self._followed.items())
        return known and not self._is_redone

    def had_wrong(self, held: Mapping[str, int]) -> bool:
        """Whether a station that held these records counted one that does not count."""
        return any(
            sequence <= held.get(origin, 0) and undoing > held.get(undoer, 0)
            for (origin, undoer), pairs in self._dropped.items()
            if origin in held
            for sequence, undoing in pairs
        )

    def _count(self, fact: Fact, place: Place) -> None:
        self._character = self._fold.after(self._character, fact)
        if not isinstance(fact, Noted):
            self._latest[fact] = max(place, self._latest.get(fact, place))

    def _note_dropped(self, dated: Dated) -> None:
        """With no undoer, no station knew of it."""
        undoer, _, undoing = dated.undoer.partition(".")
        pairs = self._dropped.setdefault((dated.place.origin, undoer), [])
        if undoer or not pairs:
            pairs.append((dated.place.sequence, int(undoing or 1)))


def _may_spoil(earlier: Fact, fact: Fact) -> bool:
    if isinstance(earlier, TimersSetBack):
        # It moves back the times that these leave on a character.
        is_a_start = isinstance(fact, Noted) and not fact.covers
        return is_a_start or isinstance(fact, UsesSpent | ConditionGiven)
    # Even a gain and a loss may, since in one order they can meet a limit.
    return earlier != fact and rests_on(fact.touches(), earlier.touches())


def _by_the_clock(facts: list[Dated]) -> list[Dated]:
    """What was played at a time that the clock was set back from counts as of its new time.

    What fell due keeps its own, or it would pass for the settling of an earlier time.
    """
    found: list[Dated] = []
    limit = 2**53
    for each in sorted(facts, key=lambda each: (each.place, each.number), reverse=True):
        if isinstance(each.fact, TimersSetBack) and not each.is_undone:
            limit = min(limit, each.fact.to)
        found.append(replace(each, at=limit) if each.at > limit and not each.owner else each)
    return sorted(found, key=lambda each: (each.turn, each.number))
