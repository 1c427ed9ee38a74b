"""A character through the game by its clock, where the cast goes by the order of records."""

import dataclasses
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from firmware_host.journal.dues import Dated, Place, dated
from firmware_host.journal.fold import Fold
from firmware_host.journal.history import History
from rules.character import Character
from rules.engine.clock import Due
from rules.engine.game_facts import TimersSetBack
from rules.engine.only_once import Copies, filed_under
from rules.engine.thing_facts import Noted
from rules.facts import EVERYONE, Arrived, Fact, GmNeeded, ItemMoved
from rules.touches import item_subject, overlap

_BEFORE_ALL, _AFTER_ALL = Place(0, "", 0), Place(2**53, "", 0)


class Retraced:
    """It only goes forward. `last` is the latest record of all that have counted.

    `undone` is what fell due for them in a record that was taken back.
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
        self._ever_due = _fallen(own, who)
        self._standing = _fallen((each for each in own if not each.is_undone), who)
        self.undone = _fallen((each for each in own if each.is_undone), who)
        # An item that goes is filed under its receiver, and under itself.
        of_items = [
            each
            for item in set(self._item_ids(each.fact for each in own))
            for each in dated(history, item_subject(item))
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

    def gaps(self) -> dict[Due, Place]:
        """What was taken back and has no other copy, though something no earlier stands.

        Each gets a place just after what came before it in that second, wherever that now stands.
        """
        latest = max((due.at for due in self._standing), default=0)
        found: dict[Due, Place] = {}
        reached: dict[int, Place] = {}
        for due in self._ever_due:
            before = reached.get(due.at, _BEFORE_ALL)
            if due in self._standing:
                reached[due.at] = max(before, self._standing[due])
            elif due.at <= latest:
                found[due] = replace(before, sequence=before.sequence + 1)
        return found

    def go_to(self, due: Due, first_copy: Place, left_out: Container[Place]) -> None:
        while self._coming and self._coming[0].turn < (due.at, False, due.who, first_copy):
            each = self._coming.popleft()
            if each.is_undone or each.place in left_out:
                self._note_dropped(each)
            else:
                origin, sequence = each.place.origin, each.place.sequence
                self._followed[origin] = max(sequence, self._followed.get(origin, 0))
                is_own = (each.place, each.number) in self._own
                if not is_own or self._copies.counts(each.fact):
                    self._count(each.fact, each.place)
                    if not isinstance(each.fact, Noted):
                        self.last = max(self.last, each.place)

    def add(self, facts: Iterable[Fact], place: Place | None = None) -> None:
        """Those of a record that is new, or that counts ahead of its `place`."""
        for fact in facts:
            if self._who in fact.parties and not isinstance(fact, GmNeeded):
                self._is_redone = True
                self.last = max(self.last, place or self.last)
                if self._who not in filed_under(fact) or self._copies.counts(fact):
                    self._count(fact, place or _AFTER_ALL)

    def is_overwritten(self, facts: Sequence[Fact], place: Place) -> bool:
        """Whether something earlier by the clock, but stored after them, spoils what these did.

        Not if play has built on them since, for then a later place would spoil that.
        """
        late = [fact for fact, at in self._latest.items() if at > place]
        if not any(self._order_matters(one, other) for one in late for other in facts):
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

    def _order_matters(self, one: Fact, other: Fact) -> bool:
        now, after = self._character, self._fold.after
        meet = overlap(one.touches(), other.touches())
        return meet and after(after(now, one), other) != after(after(now, other), one)

    def _note_dropped(self, dated: Dated) -> None:
        """With no undoer, no station knew of it."""
        undoer, _, undoing = dated.undoer.partition(".")
        pairs = self._dropped.setdefault((dated.place.origin, undoer), [])
        if undoer or not pairs:
            pairs.append((dated.place.sequence, int(undoing or 1)))

    def _item_ids(self, facts: Iterable[Fact]) -> Iterator[str]:
        yield from (item.id for item in (self._character.items if self._character else ()))
        for fact in facts:
            if isinstance(fact, ItemMoved):
                yield fact.item.id
            elif isinstance(fact, Arrived):
                yield from (item.id for item in fact.character.items)


def _fallen(facts: Iterable[Dated], who: str) -> dict[Due, Place]:
    """The first copy of each, in their order."""
    found: dict[Due, Place] = {}
    for each in facts:
        if each.owner == who and each.number == 0 and isinstance(each.fact, Noted):
            found.setdefault(Due(each.fact.at, who, each.fact.key), each.place)
    return found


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
