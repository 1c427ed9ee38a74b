"""Makes what falls due by the game clock happen, in one order of time across the cast."""

import heapq
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

from firmware_host.game.edited_files import begin_what_the_game_lacks
from firmware_host.game.falling_due import store_fallen
from firmware_host.game.game import Game
from firmware_host.game.hindsight import has_news, look_back
from firmware_host.journal.records import StorageError
from rules.character import Role
from rules.engine.clock import Due, next_due
from rules.engine.game_facts import CLOCK, EDITS
from rules.engine.outside import Fallen, fall_due
from rules.facts import EVERYONE
from rules.touches import is_item

# A chore has to be over before a finger notices.
_STEPS_A_CHORE = 12
_LOOKS_A_STEP = 3
# A GM who sets the clock can wait a moment, and in most games that is enough for all of it.
_STEPS_AT_A_SETTING = 300
_RETRY_SECONDS = 10


class Deadlines:
    """Those at the table are seen to at once, and the rest of the cast between keys.

    Characters meet only in those whom rules name, so whatever looks at none may go out of turn.
    `grace` leaves another station some seconds to do a chore first, which saves a copy.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.grace = 0
        self._due: dict[str, Due] = {}
        self._queue: list[tuple[int, Due]] = []
        self._changed: dict[str, None] = {}
        self._hurried_at: dict[str, int] = {}
        self._named = {each.id for each in game.journal.event.rulebook.named}
        self._setting = game.clock.setting.id
        self._revision = -1
        self._retry_at = 0.0
        self._has_compared = False
        if game.rules.has_deadlines:
            self._changed[EVERYONE] = None
        game.journal.watch(self._note_changes)

    def see_to(self, present: Iterable[str]) -> None:
        """Raises StorageError."""
        if self._must_wait():
            return
        game = self._game
        if self._revision != game.journal.revision and has_news(game):
            with self._storing():
                look_back(game)
        self._revision = game.journal.revision
        if not game.rules.has_deadlines:
            return
        self._compare_the_files()
        if self._setting != game.clock.setting.id:
            self._setting = game.clock.setting.id
            self._hurried_at.clear()
            self._queue = sorted((due.at, due) for _, due in self._queue)
            self._go_in_turn(_STEPS_AT_A_SETTING, self.grace, game.claims)
        second = int(game.clock.monotonic())
        for who in present:
            # Someone who is far behind gets one chore a second, so that keys are still answered.
            if self._is_due(who) and self._hurried_at.get(who) != second:
                self._hurry(who)
                if self._is_due(who):
                    self._hurried_at[who] = second

    @property
    def has_chores(self) -> bool:
        is_due = bool(self._queue) and self._queue[0][0] + self.grace <= self._game.clock.now
        return (bool(self._changed) or is_due) and not self._must_wait()

    def do_a_chore(self) -> None:
        """Raises StorageError."""
        self._compare_the_files()
        self._go_in_turn(_STEPS_A_CHORE, self.grace, self._game.claims)

    def _compare_the_files(self) -> None:
        self._game.edit_times.follow_the_clock()
        if not self._has_compared and self._game.clock.was_ever_set:
            with self._storing():
                begin_what_the_game_lacks(self._game.journal, self._game.clock.now)
            self._has_compared = True

    def _must_wait(self) -> bool:
        return self._game.is_catching_up or self._game.clock.monotonic() < self._retry_at

    def _is_due(self, who: str) -> bool:
        if who in self._changed or EVERYONE in self._changed:
            self._look_at(who)
        return who in self._due and self._due[who].at <= self._game.clock.now

    def _hurry(self, who: str) -> None:
        with self._storing():
            for _ in range(_STEPS_A_CHORE):
                if not self._is_due(who):
                    return
                fallen = self._work_out(due := self._due[who])
                if (fallen.named or who in self._named) and not self._is_next(due):
                    self._go_in_turn(_STEPS_A_CHORE)
                    return
                store_fallen(self._game, fallen)

    def _is_next(self, due: Due) -> bool:
        self._look()
        return not self._changed and (not (first := self._first()) or due <= first[1])

    def _go_in_turn(self, steps: int, grace: int = 0, elsewhere: Container[str] = ()) -> None:
        """Those who are fighting `elsewhere` are left to that station, unless order matters."""
        now = self._game.clock.now
        with self._storing():
            for _ in range(steps):
                self._look()
                if self._changed:
                    continue
                if not (first := self._first()) or first[0] + grace > now:
                    return
                if (due := first[1]).who in elsewhere and not self._named:
                    heapq.heapreplace(self._queue, (now + _RETRY_SECONDS, due))
                else:
                    store_fallen(self._game, self._work_out(due))

    def _first(self) -> tuple[int, Due] | None:
        while self._queue and self._due.get((due := self._queue[0][1]).who) != due:
            heapq.heappop(self._queue)
        return self._queue[0] if self._queue else None

    def _work_out(self, due: Due) -> Fallen:
        return fall_due(self._game.rules.setting([due.who]), due)

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            with self._game.as_one():
                yield
        except StorageError:
            self._retry_at = self._game.clock.monotonic() + _RETRY_SECONDS
            raise

    def _note_changes(self, subjects: set[str]) -> None:
        for each in subjects if self._game.rules.has_deadlines else ():
            if not each.startswith(CLOCK):
                self._changed[EVERYONE if each == EDITS else each] = None

    def _look(self) -> None:
        """At some of those who have changed."""
        for _ in range(_LOOKS_A_STEP):
            if self._changed:
                self._look_at(next(iter(self._changed)))

    def _look_at(self, subject: str) -> None:
        self._changed.pop(subject, None)
        if subject == EVERYONE or is_item(subject):
            self._changed.update(dict.fromkeys(self._game.journal.concerned({subject})))
            if subject == EVERYONE:
                self._changed.update(dict.fromkeys(self._due))
            return
        character = self._game.cast.get(subject)
        # An extra lasts only as long as their visit, and an NPC's badge is only a pattern.
        due = next_due(character) if character and character.role is not Role.NPC else None
        if not due:
            self._due.pop(subject, None)
        elif due != self._due.get(subject):
            self._due[subject] = due
            if character and character.role is Role.PLAYER:
                heapq.heappush(self._queue, (due.at, due))
