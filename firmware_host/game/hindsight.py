"""Takes back what fell due without a cause, once other stations' records show that.

A station runs timers on what it knows. After a merge, whatever it ran without knowing all is
worked out again, on the characters as they stood at that minute. Any station may do so: two
that take back the same thing, or store the same in its place, count once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain

from firmware_host.game.clock import RECORD_SECONDS
from firmware_host.game.falling_due import store_fallen
from firmware_host.game.game import Game
from firmware_host.journal import dues
from firmware_host.journal.dues import Place
from firmware_host.journal.edits import edits_in, is_as_it_was
from firmware_host.journal.format import encode_fact
from firmware_host.journal.records import Entry, Record
from firmware_host.journal.retracing import Retraced
from rules.engine.clock import Due, times_due
from rules.engine.game_facts import CLOCK, FellDue, TimersSetBack
from rules.engine.outside import Fallen, fall_due
from rules.engine.thing_facts import ConditionRemoved, MessageSent, Noted
from rules.facts import EVERYONE, Fact, GmNeeded, Need, WoundsChanged
from rules.gm.clock import timers_set_back
from rules.names import hours_and_minutes

_RECORDS_A_LOOK = 5000
_SKEW_SECONDS = 30
_NEVER = 2**53

_Stored = tuple[FellDue, Place]


def has_news(game: Game) -> bool:
    return game.rules.has_times and bool(game.journal.recall(dues.NEWS))


def look_back(game: Game) -> None:
    """Raises StorageError."""
    while has_news(game):
        game.edit_times.follow_the_clock()
        with game.as_one():
            news = dues.take_news(game.journal, _RECORDS_A_LOOK)
            since = _changed_since(game, news)
            _follow_the_clock_back(game, news)
            _Review(game).run(_to_review(game, news, since))


def _changed_since(game: Game, news: Sequence[Record]) -> dict[str, int]:
    """The earliest time at which these records bear on each character."""
    since: dict[str, int] = {}
    for record in chain(news, game.journal.undone_by(news)):
        for fact in record.entry.facts:
            at = fact.to if isinstance(fact, TimersSetBack) else record.at or 0
            for who in fact.parties:
                if who and not who.startswith(CLOCK):
                    since[who] = min(at, since.get(who, at))
    return since


def _follow_the_clock_back(game: Game, news: Sequence[Record]) -> None:
    """A station that was out of touch ran on, under a setting that no longer stands."""
    journal, now, setting = game.journal, game.clock.now, game.clock.setting.id
    is_known = cache(partial(dues.has_setting, journal))
    early = [
        place.id
        for due, place in dues.due_after(journal, now)
        if due.setting != setting and is_known(due.setting)
    ]
    for start in range(0, len(early), _RECORDS_A_LOOK):
        game.commit(Entry(undoes=tuple(early[start : start + _RECORDS_A_LOOK])))
    # A running clock is recorded only now and then, so it may rightly be that much further on.
    latest = now + _SKEW_SECONDS + (RECORD_SECONDS if game.clock.is_running else 0)
    ahead = {fact.who for each in news if (each.at or 0) > latest for fact in each.entry.facts}
    trial = timers_set_back(journal.event.rulebook, latest)
    characters = (game.cast.get(who) for who in ahead if not who.startswith(CLOCK))
    if any(each and trial.apply(each) != each for each in characters):
        game.commit(Entry((timers_set_back(journal.event.rulebook, now),)))


def _to_review(game: Game, news: Sequence[Record], since: dict[str, int]) -> list[_Stored]:
    """What is new or may have had its cause changed, with its copies and what may rest on it."""
    journal = game.journal
    new = {Place(*each.order) for each in news if each.entry.fell_due}
    sequences = journal.last_sequences()
    earliest = cache(partial(dues.earliest_after, journal))

    def is_in_doubt(due: FellDue, place: Place) -> bool:
        changed = min(since.get(who, _NEVER) for who in (due.owner, *due.named, EVERYONE))
        if place not in new and changed > due.at:
            return False
        held = dues.held_by(journal, place.origin, place.counter)
        return any(
            earliest(origin, held.get(origin, 0)) <= due.at
            for origin, last in sequences.items()
            if origin != place.origin and last > held.get(origin, 0)
        )

    stored = list(dues.due_after(journal, min(since.values()) - 1)) if since else []
    reached: dict[str, int] = {}
    for due, place in stored:
        concerned = due.owner, *due.named
        if any(who in reached for who in concerned) or is_in_doubt(due, place):
            for who in concerned:
                reached.setdefault(who, due.at)
    return [each for each in stored if reached.get(each[0].owner, _NEVER) <= each[0].at]


class _Review:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._cast: dict[str, Retraced] = {}
        self._taken_back: set[Place] = set()
        self._setting = game.rules.setting(())
        self._first_play = cache(partial(dues.earliest_play_after, game.journal))

    def run(self, stored: Sequence[_Stored]) -> None:
        copies: dict[Due, list[_Stored]] = {}
        for due, place in sorted(stored, key=lambda each: each[1]):
            copies.setdefault(Due(due.at, due.owner, due.key), []).append((due, place))
        journal = self._game.journal
        named = [each.id for each in journal.event.rulebook.named] if copies else []
        for who in {*named, *(each.who for each in copies)}:
            self._cast[who] = Retraced(journal, self._game.cast.fold, who)
        edits = edits_in(journal) if copies else []
        gaps = {due for each in self._cast.values() for due in each.gaps()}
        for at, who in sorted({due[:2] for due in (*copies, *gaps)}):
            for each in self._in_turn(at, who, named):
                # Other files than those of its time cannot say what it should have done.
                if not is_as_it_was(journal.event, edits, who, each.key, at):
                    continue
                own = copies.get(each, [])
                if each in gaps:
                    self._fill(each, named)
                elif doubted := [place for due, place in own if not self._was_known(due, place)]:
                    self._judge(each, [place for _, place in own], doubted, named)

    def _in_turn(self, at: int, who: str, named: list[str]) -> Iterator[Due]:
        """As a steady clock would fire them, with the cast brought up to just before each."""
        waiting = dict(self._cast[who].fallen[at])
        while waiting:
            places = {*chain(*waiting.values())}
            for each in {who, *named}:
                self._cast[each].go_to(at, who, places, self._taken_back)
            yield (due := self._cast[who].first_to_fire(waiting))
            del waiting[due]

    def _fill(self, gap: Due, named: list[str]) -> None:
        """One station set the clock back past it, while another went on under a clock that won."""
        owner = self._cast[gap.who].character
        is_due = owner and gap.at in times_due(owner, gap.at).get(gap.key, ())
        if is_due and gap.at <= self._game.clock.now and (right := self._work_out(gap, named)):
            self._store(right, named)

    def _work_out(self, due: Due, named: list[str]) -> Fallen | None:
        if not (owner := self._cast[due.who].character):
            return None
        elsewhere = tuple(filter(None, (self._cast[who].character for who in named)))
        return fall_due(self._setting._replace(company=(owner,), elsewhere=elsewhere), due)

    def _store(self, right: Fallen, named: list[str]) -> None:
        if right.result.facts and not self._ends_a_later_one(right):
            store_fallen(self._game, right)
            for who in {right.due.who, *named}:
                self._cast[who].add(right.result.facts)

    def _was_known(self, due: FellDue, place: Place) -> bool:
        held = dues.held_by(self._game.journal, place.origin, place.counter)
        held[place.origin] = place.sequence
        concerned = [self._cast[who] for who in (due.owner, *due.named) if who in self._cast]
        if any(each.had_wrong(held) for each in concerned):
            return False
        # Timers follow from play, so a station that knew all play missed nothing in missing those.
        origins = self._game.journal.last_sequences().keys() - {place.origin}
        missed = (self._first_play(each, held.get(each, 0)) for each in origins)
        return all(each.is_known_to(held) for each in concerned) or all(
            at is None or at >= due.at for at in missed
        )

    def _judge(self, due: Due, copies: list[Place], doubted: list[Place], named: list[str]) -> None:
        game = self._game
        if not (right := self._work_out(due, named)):
            return
        records = {place: found[0] for place in copies if (found := game.journal.record(place.id))}
        did = {place: _effects(record.entry.facts) for place, record in records.items()}
        trusted = (did[place] for place in copies if place not in doubted)
        effects = next(trusted, _effects(right.result.facts))
        matching = [place for place in did if did[place] == effects]
        cast = [self._cast[each.id] for each in right.after]
        last = max(each.last for each in cast)
        spoilt = [
            place
            for place in matching
            if place in doubted
            and any(each.is_overwritten(records[place].entry.facts, place) for each in cast)
        ]
        best = [place for place in matching if place > last] or matching
        # One that did too little, or applies before what preceded it, gives way only to a better,
        # unless it may have done so little because it followed a copy that is now taken back.
        can_give_way = best or due in self._cast[due.who].undone
        wrong = [
            p
            for p in doubted
            if did[p] - effects or p in spoilt or (effects and can_give_way and p not in best)
        ]
        if not wrong:
            return
        self._taken_back.update(wrong)
        notices = self._notices(due, [records[place] for place in wrong], right)
        game.commit(Entry(notices, undoes=tuple(place.id for place in wrong)))
        if len(wrong) == len(records):
            self._store(right, named)

    def _ends_a_later_one(self, fallen: Fallen) -> bool:
        """A condition may have been given again since."""
        at, who, key = fallen.due
        is_again = any(
            c.name == key and c.since >= at for c in self._game.character(who).conditions
        )
        return is_again and ConditionRemoved(who, key) in fallen.result.facts

    def _notices(self, due: Due, wrong: list[Record], right: Fallen) -> tuple[GmNeeded, ...]:
        """Someone who was told that they had fallen has to hear that they have not."""
        after = {each.id: each for each in right.after}
        spared = {
            fact.who: fact.need
            for record in wrong
            for fact in record.entry.facts
            if isinstance(fact, GmNeeded) and fact.need in (Need.DOWN, Need.DEAD)
            if fact.who not in after or after[fact.who].state != fact.need.value
        }
        cause = f"{due.key or 'an event rule'} at {hours_and_minutes(due.at)}"
        return tuple(
            GmNeeded(
                who,
                Need.CONFLICT,
                f"{character.name} did not {'die' if need is Need.DEAD else 'go down'} by {cause}"
                f" after all: {wrong[0].station} had not heard what happened before. Tell them.",
            )
            for who, need in spared.items()
            if (character := self._game.cast.get(who))
        )


def _effects(facts: Iterable[Fact]) -> Counter[object]:
    """Apart from totals that a message or a wound merely mentions."""
    found: Counter[object] = Counter()
    for fact in facts:
        if isinstance(fact, MessageSent):
            found[fact.who, fact.message.title, len(fact.message.lines)] += 1
        elif isinstance(fact, WoundsChanged):
            found[fact.who, fact.amount] += 1
        elif not (isinstance(fact, Noted | GmNeeded) or fact.who.startswith(CLOCK)):
            found[encode_fact(fact)] += 1
    return found
