"""Characters through the game, as they were and as they would have been without some records."""

from bisect import bisect_left
from collections.abc import Sequence

from firmware_host.journal import gm_history
from firmware_host.journal.fold import Fold
from firmware_host.journal.history import History
from firmware_host.journal.records import Record
from rules.character import Character
from rules.engine.only_once import Copies, filed_under
from rules.facts import Arrived, GmNeeded, ItemMoved
from rules.gm.reach import Pair
from rules.touches import item_subject

_Order = tuple[int, str, int]
_Timeline = list[tuple[_Order, Character | None]]


class Without:
    """Dropping an undo brings back what it undid: those records are `revived`."""

    def __init__(self, history: History, dropped: Sequence[Record]) -> None:
        self._history = history
        self._fold = Fold(history.event, history)
        own = {each.id for each in dropped}
        reached = [each for each in history.undone_by(dropped) if each.id not in own]
        self.revived = [each for each in reached if gm_history.undoers(history, each.id)]
        self.changed = [*dropped, *reached]
        self._gone = {each.id for each in self.changed} - {each.id for each in self.revived}
        self._timelines: dict[str, tuple[_Timeline, _Timeline]] = {}

    def before(self, record: Record, who: str) -> Pair | None:
        """None if, either way, there was nobody of that id."""
        return self._at(record.order, who)

    def after(self, record: Record, who: str) -> Pair | None:
        return self._at((record.counter, record.origin, record.sequence + 1), who)

    def _at(self, order: _Order, who: str) -> Pair | None:
        if who not in self._timelines:
            records = self._about(who)
            kept = [each for each in records if each.id not in self._gone]
            self._timelines[who] = (
                self._timeline(who, records),
                self._timeline(who, [*kept, *self.revived]),
            )
        actual, otherwise = (
            line[bisect_left(line, order, key=lambda step: step[0]) - 1][1]
            for line in self._timelines[who]
        )
        return Pair(actual, otherwise) if actual and otherwise else None

    def _about(self, who: str) -> list[Record]:
        """With the moves of each item that they ever had."""
        found = {each.id: each for each in gm_history.about(self._history, who)}
        items = [*listed.items] if (listed := self._history.event.cast.get(who)) else []
        for fact in (
            fact for each in (*found.values(), *self.revived) for fact in each.entry.facts
        ):
            if isinstance(fact, ItemMoved | Arrived) and fact.who == who:
                items += [fact.item] if isinstance(fact, ItemMoved) else fact.character.items
        for subject in {item_subject(item.id) for item in items}:
            found |= {each.id: each for each in gm_history.about(self._history, subject)}
        return list(found.values())

    def _timeline(self, who: str, records: list[Record]) -> _Timeline:
        character, copies = self._history.event.cast.get(who), Copies()
        line: _Timeline = [((0, "", 0), character)]
        for record in sorted(records, key=lambda each: each.order):
            for fact in record.entry.facts:
                is_own = who in filed_under(fact) and not isinstance(fact, GmNeeded)
                if copies.counts(fact) if is_own else isinstance(fact, ItemMoved):
                    character = self._fold.after(character, fact)
            line.append((record.order, character))
        return line
