"""The scenes that are open at this station. Every change is in the journal before it is told."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from firmware_host.game import rewinding
from firmware_host.game.card_rules import CardRules
from firmware_host.game.chip_timers import ChipTimers
from firmware_host.game.clock import GameClock
from firmware_host.game.edit_times import EditTimes
from firmware_host.game.edited_files import take_up_the_files
from firmware_host.game.needs import casualties, rulings, superseded, undefined
from firmware_host.game.session import Duty, Session, StepMaker, Telling, restore, standing_steps
from firmware_host.game.waiting_times import WaitingTimes
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import (
    Action,
    Entry,
    SceneMark,
    Status,
    Step,
    StorageError,
)
from rules.character import Character
from rules.facts import NOBODY, Fact
from rules.scene import Amend, Beat, End, Move, Opening, Refused, Remove, Stocked, TakeBack, Tick
from rules.text import say
from rules.words.scanning import skipped_until_they_scan

RULING = say("GM's ruling")
_CHANGE_UNDONE = Beat(RULING, (say("A GM took a change back."),))
_PUT_AWAY = Beat(
    say("Put away"),
    (say("Nobody is playing. Wounds are kept, and a GM can resume it."),),
    gist=say("Put away"),
    verdict=True,
)
_ENDED = Beat(
    say("Ended by a GM"), (say("Its wounds are kept."),), gist=say("Ended by a GM"), verdict=True
)


class Game:
    """A method that raises Refused or StorageError has changed nothing."""

    def __init__(
        self,
        journal: Journal,
        cast: Cast,
        dice: Random,
        table_dice: bool,
        monotonic: Callable[[], float],
    ) -> None:
        self.sessions: dict[str, Session] = {}
        self.absent: set[str] = set()
        self.claims: Mapping[str, str] = {}
        self.is_catching_up = False
        self.tellings: list[Telling] = []
        self.storage_fault = ""
        self.journal = journal
        self.cast = cast
        self.clock = GameClock(journal, monotonic)
        self.rules = CardRules(journal, cast, self.clock)
        self.waiting_times = WaitingTimes(journal, self.clock)
        self._timers = ChipTimers(journal, cast, monotonic())
        self._monotonic = monotonic
        self._dice = dice
        self._table_dice = table_dice
        self._action: Action | None = None
        self._is_second_hand = False
        take_up_the_files(journal, cast, self.clock.now)
        self.edit_times = EditTimes(journal, self.clock)

    def character(self, who: str) -> Character:
        if not (character := self.cast.get(who)):
            raise Refused("Nobody in the cast has that badge.")
        return character

    def mark(self, scene_id: str) -> SceneMark:
        records = self.journal.scene_records(scene_id)
        if not records or not (mark := records[-1].entry.scene):
            raise Refused("This station has no record of that fight.")
        return mark

    def session(self, scene_id: str) -> Session:
        """Open or not."""
        steps = self.steps(scene_id)
        return self.sessions.get(scene_id) or restore(steps, standing_steps(steps))

    def steps(self, scene_id: str) -> list[Step]:
        if not standing_steps(steps := self.journal.steps(scene_id)):
            raise Refused("That fight was not played at this station, or went further at another.")
        return steps

    def session_of(self, who: str) -> Session | None:
        return next((each for each in self.sessions.values() if who in each.characters), None)

    def is_within_reach(self, who: str) -> bool:
        return not (session := self.session_of(who)) or session.scene.yields

    def sessions_played_by(self, player: str) -> list[Session]:
        return [each for each in self.sessions.values() if player in each.players.values()]

    def duties(self) -> dict[str, Duty]:
        """The first open prompt of each player who has one."""
        found: dict[str, Duty] = {}
        for session in self.sessions.values():
            for prompt in session.prompts:
                found.setdefault(session.players[prompt.who], Duty(session, prompt))
        return found

    def start(
        self, opening: Opening, players: Mapping[str, str], scene_id: str = "", named: str = ""
    ) -> str:
        scene_id = scene_id or os.urandom(8).hex()
        opening = opening.stamped(self.clock.now, scene_id)
        session = Session(scene_id, opening.begin().scene)
        self._step(session, [opening], players, named=named)
        return session.id

    def play(self, scene_id: str, move: Move, players: Mapping[str, str] | None = None) -> None:
        self._step(self._open(scene_id), [move], players or {})

    def time_out(self, scene_id: str, who: str) -> None:
        """The player is skipped from now on, until they come back."""
        session = self._open(scene_id)
        player = session.players[who]
        with self.as_one():
            self.absent.add(player)
            for each in self.sessions_played_by(player):
                name = session.names[who]
                line = skipped_until_they_scan(name)
                news = (Beat(say("No answer"), (line,), by=who),) if each.scene.has_begun else ()
                self._step(each, [], news=news)

    def come_back(self, player: str) -> None:
        self.absent.discard(player)

    def hand_over(self, who: str) -> None:
        """The character's own player answers for them from now on, in place of a GM."""
        if (session := self.session_of(who)) and session.players[who] != who:
            members = [replace(m, player=who) if m.id == who else m for m in session.members]
            self._step(replace(session, members=tuple(members)), [])

    @contextmanager
    def acting(self, action: Action) -> Iterator[None]:
        """All that is stored inside is one action of a GM's: the whole of it, or nothing."""
        self._action = action
        try:
            with self._changing_characters():
                yield
        finally:
            self._action = None

    @contextmanager
    def at_second_hand(self) -> Iterator[None]:
        self._is_second_hand = True
        try:
            yield
        finally:
            self._is_second_hand = False

    @contextmanager
    def as_one(self) -> Iterator[None]:
        """All that is stored inside reaches the disk together, or not at all."""
        before = dict(self.sessions), set(self.absent), list(self.tellings)
        revision = self.journal.revision
        try:
            with self.journal.transaction():
                yield
        except BaseException as error:
            self.sessions, self.absent, self.tellings = before
            if isinstance(error, StorageError):
                self.storage_fault = str(error)
            raise
        if self.journal.revision != revision:
            self.storage_fault = ""

    def commit(self, entry: Entry) -> None:
        """Stores a change made outside any scene. Open scenes take it in at once."""
        with self._changing_characters():
            self._append(entry)

    def store(self, facts: Sequence[Fact], marks: Sequence[Fact] = ()) -> None:
        """What a player or the clock did outside any scene. A GM hears of whoever falls by it.

        `marks` are about no character, and go last.
        """
        if facts:
            fallen = casualties(facts, self.cast)
            self.commit(
                Entry((*facts, *fallen, *marks), dismisses=superseded(fallen, self.journal))
            )

    def tick(self) -> None:
        self._timers.tick(self.commit, self._monotonic())
        self.clock.tick()
        self.waiting_times.tick()
        while unknown := self.cast.fold.unknown:
            self.store(undefined(unknown.pop(), self.journal))

    def take_in(self, changed: Iterable[str], have_come: bool = False) -> None:
        for who in list(changed):
            session, current = self.session_of(who), self.cast.get(who)
            if session and current:
                if session.characters[who].is_afar and not have_come:
                    current = dataclasses.replace(current, is_afar=True)
                if current != session.characters[who]:
                    self._step(session, [Amend(who, current)])

    def interject(self, scene_id: str, beat: Beat, facts: Sequence[Fact], pause: bool) -> None:
        """Adds to a scene's story something that its rules know nothing of."""
        with self.as_one():
            session = self._open(scene_id)
            status = Status.PAUSED if pause else session.status
            self._step(replace(session, status=status), [], news=(beat,))
            self.store(facts)

    def put_away(self, scene_id: str) -> None:
        self._step(replace(self._open(scene_id), status=Status.PUT_AWAY), [], news=(_PUT_AWAY,))

    def resume(self, scene_id: str) -> None:
        """Takes up a scene that was paused or put away."""
        with self.as_one():
            session = self.session(scene_id)
            if session.status not in (Status.PAUSED, Status.PUT_AWAY):
                raise Refused("It is neither paused nor put away.")
            self._reopen(session, [], Beat(say("Play goes on"), (session.scene.title,)))

    def end(self, scene_id: str) -> None:
        """Even one that has no moves here, since its station may be gone."""
        mark = self.mark(scene_id)
        if mark.status is Status.OVER:
            raise Refused("It is over already.")
        given = rulings(mark, self.journal)
        if self.journal.steps(scene_id):
            self._step(self.session(scene_id), [End(NOBODY)], dismisses=given)
            return
        station = self.journal.scene_records(scene_id)[-1].station
        if any(self.claims.get(member.id) == station for member in mark.members):
            raise Refused(f"They are playing at {station}. End it there.")
        over = replace(mark, status=Status.OVER, outcome=_ENDED.gist)
        entry = Entry((), (_ENDED,), over, dismisses=given, action=self._action)
        with self.as_one():
            self.journal.append(entry, from_afar=True)

    def drop(self, scene_id: str, beat: Beat) -> None:
        """Takes a scene off this table, and stores nothing."""
        session = self.sessions.pop(scene_id)
        self._forget_the_absent()
        self.tell(session, (beat,), session.players.values())

    def go_back(self, scene_id: str, record_id: str) -> None:
        """Puts a scene as it stood just before that record, with any steps undone since."""
        steps = self.journal.steps(scene_id)
        place = [step.record.id for step in steps].index(record_id)
        mark, dropped = rewinding.mark_before(steps, place), steps[place:]
        with self.as_one():
            self._append(Entry(scene=mark, undoes=tuple(step.record.id for step in dropped)))
            self.sessions.pop(scene_id, None)
            self._forget_the_absent()
            if not standing_steps(steps := self.journal.steps(scene_id)):
                return
            session = restore(steps, standing_steps(steps))
            if is_going := session.status in (Status.OPEN, Status.PAUSED):
                self._require_free(session, session.characters)
                self.absent -= set(session.players.values())
            revealed = session.scene.locked() if rewinding.may_have_revealed(dropped) else ()
            moves = [TakeBack(who) for who in revealed]
            self._step(session, moves, news=(_CHANGE_UNDONE,), outcome=mark.outcome)
            self.take_in(session.characters if is_going else ())

    def rewind(
        self,
        steps: list[Step],
        keep: int,
        moves: list[Opening | Move],
        why: str,
        again: Sequence[Move] = (),
    ) -> None:
        """Undoes all but the first `keep` standing steps, and plays the moves from there."""
        standing = standing_steps(steps)
        session = restore(steps, standing[:keep])
        undoes = tuple(step.record.id for step in standing[keep:])
        with self.as_one():
            self._reopen(session, moves, Beat(RULING, (why,)), undoes, again)

    def tell(self, session: Session, story: Sequence[Beat], audience: Iterable[str]) -> None:
        is_play = not (self._action or self._is_second_hand)
        self.tellings.append(
            Telling(session.mark, tuple(story), frozenset(audience), is_first_hand=is_play)
        )

    def _reopen(
        self,
        session: Session,
        moves: list[Opening | Move],
        beat: Beat,
        undoes: tuple[str, ...] = (),
        again: Sequence[Move] = (),
    ) -> None:
        self._require_free(session, session.characters)
        self.absent -= set(session.players.values())
        session = replace(session, status=Status.OPEN)
        given = rulings(session.mark, self.journal)
        if undoes:
            # On its own record, so that undoing the next step does not bring these back.
            self._append(Entry(scene=session.mark, undoes=undoes))
        self._step(session, moves, news=(beat,), dismisses=given, again=again)
        self.take_in(session.characters)

    def _step(
        self,
        session: Session,
        moves: Sequence[Opening | Move],
        players: Mapping[str, str] | None = None,
        news: tuple[Beat, ...] = (),
        dismisses: tuple[str, ...] = (),
        again: Sequence[Move] = (),
        named: str = "",
        outcome: str = "",
    ) -> None:
        step = StepMaker(session, players or {}, self._dice)
        step.story += news
        is_going = not (session.scene.over or (moves and isinstance(moves[0], Opening)))
        if is_going and session.scene.needs_stock:
            step.play(Stocked(NOBODY, self.rules.rulebook.stock, self.clock.now, session.id))
        if is_going and session.scene.needs_tick(self.clock.now):
            step.play(Tick(NOBODY, self.clock.now))
        for move in moves:
            step.play(move)
        if named:
            step.note_named(named)
        newcomers = step.session.players.keys() - session.players.keys()
        self._require_free(step.session, newcomers, may_interrupt=True)
        step.play_again(again)
        step.answer_the_rest(self.absent, self._table_dice)
        after = step.session
        if step.is_abandoned(self.absent):
            after = replace(after, status=Status.PUT_AWAY)
            step.story.append(_PUT_AWAY)
        fallen = casualties(step.facts, self.cast)
        entry = Entry(
            (*step.facts, *fallen),
            tuple(step.story),
            replace(after.mark, outcome=next((b.gist for b in step.story if b.verdict), outcome)),
            dismisses=dismisses + superseded(fallen, self.journal),
        )
        with self.as_one():
            for who in sorted(newcomers):
                if busy := self.session_of(who):
                    self._step(busy, [Remove(who)])
            self._append(entry, step.played)
            if after.status in (Status.OPEN, Status.PAUSED):
                self.sessions[after.id] = after
            else:
                self.sessions.pop(after.id, None)
            self._forget_the_absent()
            self.tell(after, step.story, step.audience)
            self.take_in(
                w for each in step.facts for w in each.parties if w not in after.characters
            )

    def _forget_the_absent(self) -> None:
        self.absent &= {p for each in self.sessions.values() for p in each.players.values()}

    def _append(self, entry: Entry, played: Iterable[Opening | Move] = ()) -> None:
        self._timers.start(entry.facts, self._monotonic())
        self.journal.append(replace(entry, action=self._action), played)
        if entry.facts and self.rules.has_times:
            self.clock.note()

    def _require_free(
        self, session: Session, characters: Iterable[str], may_interrupt: bool = False
    ) -> None:
        for who in characters:
            other = self.session_of(who)
            if other and other.id != session.id and not (may_interrupt and other.scene.yields):
                raise Refused(say("{name} is in another fight.", name=session.names[who]))
            if not other and who in self.claims:
                name, place = session.names[who], self.claims[who]
                raise Refused(say("{name} is fighting at {station}.", name=name, station=place))

    def _open(self, scene_id: str) -> Session:
        if scene_id not in self.sessions:
            raise Refused(say("That fight is no longer open."))
        return self.sessions[scene_id]

    @contextmanager
    def _changing_characters(self) -> Iterator[None]:
        with self.as_one():
            playing = [who for each in self.sessions.values() for who in each.characters]
            before = {who: self.cast.get(who) for who in playing}
            yield
            self.take_in(who for who in playing if self.cast.get(who) != before[who])
