"""Counts down the minutes for which a card keeps chips in use.

A Pi has no clock that runs while it is off, so the time left is noted now and then.
"""

import json
from collections.abc import Callable

from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.facts import ChipsReturned, ChipsUsed, Fact

_NOTE = "chips in use"
_NOTE_SECONDS = 30


class ChipTimers:
    def __init__(self, journal: Journal, now: float) -> None:
        self._journal = journal
        noted = json.loads(journal.recall(_NOTE) or "[]")
        self._ends: dict[tuple[str, str], float] = {(w, use): now + left for w, use, left in noted}
        self._noted_at = now

    def start(self, facts: tuple[Fact, ...], now: float) -> None:
        """Call it before the facts are stored: a timer without its fact returns nothing."""
        for fact in facts:
            if isinstance(fact, ChipsUsed):
                self._ends[fact.who, fact.use.id] = now + 60 * fact.use.minutes
                self._note(now)

    def tick(self, commit: Callable[[Entry], None], now: float) -> None:
        for who, use in [key for key, end in self._ends.items() if now >= end]:
            self._ends[who, use] = now + _NOTE_SECONDS  # The next try, should the disk be full.
            commit(Entry((ChipsReturned(who, use),)))
            del self._ends[who, use]
            self._note(now)
        if self._ends and now - self._noted_at >= _NOTE_SECONDS:
            self._note(now)

    def _note(self, now: float) -> None:
        self._noted_at = now
        left = [(*key, end - now) for key, end in self._ends.items()]
        self._journal.remember(_NOTE, json.dumps(left))
