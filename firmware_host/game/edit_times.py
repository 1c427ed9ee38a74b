"""A station that has been off stores an edit by a clock that is behind, and puts that right."""

from dataclasses import replace

from firmware_host.event.identities.ledger import Part
from firmware_host.game.clock import NOTE_SECONDS, GameClock
from firmware_host.journal import dues
from firmware_host.journal.edits import CONFIRMED, Beginnings, edits_in
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.engine.game_facts import EDITS, Edited
from rules.facts import EVERYONE

_PARTS_A_RECORD = 500
_UNCONFIRMED = "edits whose times are unconfirmed"


def store_edit(journal: Journal, edit: Edited) -> None:
    for first in range(0, max(len(edit.added), len(edit.dropped), 1), _PARTS_A_RECORD):
        some = slice(first, first + _PARTS_A_RECORD)
        journal.append(Entry((replace(edit, added=edit.added[some], dropped=edit.dropped[some]),)))


def note_as_unconfirmed(journal: Journal, edit: Edited) -> None:
    journal.remember(_UNCONFIRMED, f"{journal.recall(_UNCONFIRMED)} {_name_of(edit)}")


class EditTimes:
    """The first word from another station moves this one's edits on by as much as its clock."""

    def __init__(self, journal: Journal, clock: GameClock) -> None:
        self.is_in_touch = False
        self._journal = journal
        self._clock = clock
        self._unconfirmed = journal.recall(_UNCONFIRMED).split()
        self._own_time = 0
        if self._unconfirmed:
            # Other stations' records may have been merged in while this one was stopped.
            own = (each.at for each in edits_in(journal) if _name_of(each) in self._unconfirmed)
            self._own_time = max((dues.time_before_the_news(journal), *own))

    def follow_the_clock(self) -> None:
        """Before any timer runs. Raises StorageError."""
        if not self._unconfirmed:
            return
        if self.is_in_touch or self._journal.recall(dues.NEWS):
            lag = self._clock.now - self._own_time
            self._confirm(lag if lag > NOTE_SECONDS else 0)  # Any start loses a few seconds.
        else:
            self._own_time = self._clock.now

    def _confirm(self, lag: int) -> None:
        journal, now = self._journal, self._clock.now
        times: dict[Part, int] = {}
        for edit in edits_in(journal):
            for part in edit.dropped:
                times.pop(part, None)
            if _name_of(edit) in self._unconfirmed:
                times |= dict.fromkeys(edit.added, min(now, edit.at + lag))
        known = Beginnings(journal.event, journal.facts(EDITS, EVERYONE)).confirmed
        sooner = {part: at for part, at in times.items() if at < known.get(part, now + 1)}
        with journal.transaction():
            for at in set(sooner.values()):
                parts = tuple(part for part in sooner if sooner[part] == at)
                store_edit(journal, Edited(EDITS, CONFIRMED, at, parts))
            journal.remember(_UNCONFIRMED, "")
        self._unconfirmed = []


def _name_of(edit: Edited) -> str:
    return f"{edit.files}@{edit.at}"
