"""Characters through the game, as they were and as they would have been without some records."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from firmware_host.journal import gm_history
from firmware_host.journal.fold import Fold, items_ever_held
from firmware_host.journal.history import FactOrder, History
from firmware_host.journal.records import Record
from rules.character import Character
from rules.engine.only_once import Copies, filed_under
from rules.facts import Fact, GmNeeded, ItemMoved
from rules.gm.reach import Pair

_Timeline = list[tuple[FactOrder, Character | None]]


class Without:
    """Dropping an undo brings back what it undid: those records are `revived`."""

    def __init__(self, history: History, dropped: Sequence[Record]) -> None:
        self._history = history
        self._fold = Fold(history.event, history)
        own = {each.id for each in dropped}
        reached = [each for each in history.undone_by(dropped) if each.id not in own]
        self.revived = [each for each in reached if gm_history.undoers(history, each.id)]
        self.changed = [*dropped, *reached]
        self._gone = {each.order for each in self.changed} - {each.order for each in self.revived}
        self._back = {
            (*record.order, place): fact
            for record in self.revived
            for place, fact in enumerate(record.entry.facts)
        }
        self._timelines: dict[str, tuple[_Timeline, _Timeline]] = {}

    def before(self, record: Record, who: str) -> Pair | None:
        """None if, either way, there was nobody of that id."""
        return self._at((*record.order, 0), who)

    def after(self, record: Record, who: str) -> Pair | None:
        return self._at((*record.order, len(record.entry.facts)), who)

    def _at(self, order: FactOrder, who: str) -> Pair | None:
        if who not in self._timelines:
            facts = self._about(who)
            kept = {at: fact for at, fact in facts.items() if at[:3] not in self._gone} | self._back
            line = self._timeline(who, facts)
            self._timelines[who] = line, line if kept == facts else self._timeline(who, kept)
        actual, otherwise = (
            line[bisect_left(line, order, key=itemgetter(0)) - 1][1]
            for line in self._timelines[who]
        )
        return Pair(actual, otherwise) if actual and otherwise else None

    def _about(self, who: str) -> dict[FactOrder, Fact]:
        """With the moves of each item that they ever had."""
        found = dict(self._history.placed_facts(who))
        own = (fact for fact in (*found.values(), *self._back.values()) if fact.who == who)
        for subject in items_ever_held(self._history.event.cast.get(who), own):
            found.update(self._history.placed_facts(subject))
        return found

    def _timeline(self, who: str, facts: dict[FactOrder, Fact]) -> _Timeline:
        character, copies = self._history.event.cast.get(who), Copies()
        line: _Timeline = [((0, "", 0, 0), character)]
        for order, fact in sorted(facts.items()):
            is_own = who in filed_under(fact) and not isinstance(fact, GmNeeded)
            if copies.counts(fact) if is_own else isinstance(fact, ItemMoved):
                character = self._fold.after(character, fact)
                line.append((order, character))
        return line
