"""Characters as they stand: a roster row or an arrival, with the journal's facts applied."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct, structs

from firmware_host.event.folder import Event
from firmware_host.event.identities.badge_codes import id_of
from firmware_host.journal.fold import Fold
from firmware_host.journal.folds import SoFar, keep_fold, kept_fold
from firmware_host.journal.history import History
from firmware_host.journal.opening import read_history, valid_editions
from rules.cards import Item
from rules.character import Character, Role
from rules.engine.extras import MOST_EXTRAS
from rules.engine.game_facts import EDITS
from rules.engine.only_once import counted_once
from rules.engine.thing_facts import Noted
from rules.facts import (
    EVERYONE,
    GROUND,
    NOBODY,
    Arrived,
    BadgeReissued,
    Fact,
    ItemMoved,
    is_a_place,
)
from rules.touches import item_subject

# Walk-ins and unknown badges that are remembered beside the roster.
_SPARE_ROOM = 300
_LATEST_EXTRAS = 2 * MOST_EXTRAS  # They last for one visit, and a night has any number.


class _Folded(Struct, frozen=True):
    """`items` holds the subject of each item that the character ever had."""

    character: Character | None
    items: frozenset[str]
    so_far: SoFar


class LeftItem(Struct, frozen=True):
    """One that is spare, dropped or in a place, or went to an extra or to someone who is gone."""

    item: Item
    holder: str
    holder_name: str


class Cast:
    """Folds a character when asked, and after that only the facts that have been added.

    `unknown_words` gathers the moments and effects of a later release that play has brought.
    """

    def __init__(self, event: Event, journal: History | None) -> None:
        self._event = event
        self._history = journal
        self._folded: dict[str, _Folded] = {}
        self._behind: set[str] = set()
        self._extras: deque[str] = deque()
        self._item_holders: dict[str, set[str]] = {}
        self.unknown_words: set[str] = set()
        self.rulebook = event.rulebook
        self.fold = Fold(event, journal)
        if journal:
            journal.watch(self._forget)

    def get(self, who: str) -> Character | None:
        return self._current(who).character

    def with_number(self, number: str) -> Character | None:
        """Who has that badge number now, or failing that who had it."""
        everyone = [each for who in self.ever_numbered(number) if (each := self.get(who))]
        return min(everyone, key=lambda each: id_of(each.badge) != id_of(number), default=None)

    def ever_numbered(self, number: str) -> list[str]:
        """The ids that a number on a printed sheet may stand for."""
        return list(dict.fromkeys((*self._event.numbers.get(id_of(number), ()), id_of(number))))

    def everyone(self) -> list[Character]:
        """The roster in its order, then walk-ins."""
        walk_ins = self._history.walk_ins() if self._history else []
        ids = dict.fromkeys((*self._event.cast, *sorted(walk_ins, key=lambda w: (len(w), w))))
        return [each for who in ids if (each := self.get(who)) and each.role is not Role.EXTRA]

    def left_behind(self) -> list[LeftItem]:
        """Every item is carried by one of `everyone`, destroyed, or listed here for a GM."""
        moves = self._history.last_item_moves() if self._history else []
        moved = {move.item.id for move in moves}
        moves += [
            ItemMoved(self._event.starts_in[each.id], each)
            for each in self._event.spares
            if each.id not in moved
        ]
        return [
            LeftItem(self.fold.item_as_defined(move.item), move.who, self.holder_name(move.who))
            for move in moves
            if move.who != NOBODY and not self._is_with_the_cast(move)
        ]

    def _is_with_the_cast(self, move: ItemMoved) -> bool:
        """Its receiver's badge number may have gone to another walk-in since."""
        holder = self.get(move.who)
        carried = holder.items if holder and holder.role is not Role.EXTRA else ()
        return any(item.id == move.item.id for item in carried)

    def lying_in(self, place: str) -> list[Item]:
        """What was put in, and then what has never moved."""
        event, history = self._event, self._history
        stock = [each for each in event.spares if event.starts_in[each.id] == place]
        if not history:
            return stock
        ids = dict.fromkeys(f.item.id for f in history.facts(place) if isinstance(f, ItemMoved))
        moves = filter(None, map(history.last_move, ids))
        put_in = [self.fold.item_as_defined(move.item) for move in moves if move.who == place]
        return put_in + [each for each in stock if history.holder(each.id) is None]

    def holder_name(self, who: str) -> str:
        if is_a_place(who):
            return self._event.place_name(who)
        if who == GROUND:
            return "nobody"
        return holder.name if (holder := self.get(who)) else f"badge {who}"

    def edition(self, who: str) -> int:
        """The edition of the badge that scans; earlier ones are revoked."""
        return self._current(who).so_far.edition

    def _current(self, who: str) -> _Folded:
        so_far, history = None, self._history
        if who in self._behind:
            so_far = self._folded[who].so_far
            self._drop(who)
        if who not in self._folded:
            if len(self._folded) >= len(self._event.cast) + _SPARE_ROOM:
                self._drop(next(iter(self._folded)))
            if len(self._extras) > _LATEST_EXTRAS:
                self._drop(self._extras.popleft())
            kept = kept_fold(history, self.fold, who) if history and not so_far else None
            self._folded[who] = folded = self._fold(who, so_far or kept)
            if not so_far and folded.character and folded.character.role is Role.EXTRA:
                self._extras.append(who)
            for item in folded.items:
                self._item_holders.setdefault(item, set()).add(who)
        return self._folded[who]

    def _forget(self, subjects: set[str]) -> None:
        assert self._history
        if EVERYONE in subjects or EDITS in subjects:
            self.fold.forget_the_edits()
            subjects = set(self._folded)
        for subject in subjects:
            for who in (subject, *self._item_holders.get(subject, ())):
                folded = self._folded.get(who)
                if (
                    folded
                    and folded.character
                    and folded.so_far.through < self._history.changed_from
                ):
                    self._behind.add(who)
                else:
                    self._drop(who)

    def _drop(self, who: str) -> None:
        self._behind.discard(who)
        if folded := self._folded.pop(who, None):
            for item in folded.items:
                self._item_holders[item].remove(who)
                if not self._item_holders[item]:
                    del self._item_holders[item]

    def _fold(self, who: str, so_far: SoFar | None) -> _Folded:
        listed, filed = self._event.cast.get(who), self._event.editions.get(who, 0)
        if not (history := self._history):
            return _Folded(listed, frozenset(), SoFar(listed, filed))
        so_far = so_far or SoFar(listed, 0)
        so_far.edition = max(so_far.edition, history.less_undone_reissues(who, filed))
        facts: Iterable[Fact] = history.facts(who, EVERYONE, after=so_far.through)
        # Only a fold from the start can tell a second station's copy.
        if so_far.through and any(map(so_far.may_have_counted, facts := list(facts))):
            return self._fold(who, None)
        for fact in counted_once(facts):
            so_far.unkept += 1
            if isinstance(fact, BadgeReissued):
                so_far.edition = max(so_far.edition, fact.edition)
                continue
            if isinstance(fact, Arrived):
                so_far.brought = fact.character.items
            elif isinstance(fact, Noted) and fact.covers:
                so_far.noted[fact.key] = max(fact.at, so_far.noted.get(fact.key, 0))
            so_far.character = self.fold.after(so_far.character, fact)
        so_far.through = max(map(history.last_counter, (who, EVERYONE)))
        if not (character := so_far.character):
            return _Folded(None, frozenset(), so_far)
        keep_fold(history, who, so_far)
        carried = (item for item in character.items if history.holder(item.id) in (None, who))
        current = self.fold.as_now_defined(character, carried)
        items = frozenset(item_subject(item.id) for item in (*character.items, *so_far.brought))
        if current == listed:
            return _Folded(listed, items, so_far)
        for thing in (*current.things, *current.envelopes):
            self.unknown_words |= thing.unknown_words
        return _Folded(current, items, so_far)


@contextmanager
def read_cast(event: Event) -> Iterator[Cast]:
    """The cast at one moment, whether or not a station is running or has ever run."""
    with read_history(event) as history:
        if not history:
            # An earlier run's journal waits to be archived, and its badges stay revoked.
            event = structs.replace(event, editions=valid_editions(event))
        yield Cast(event, history)
