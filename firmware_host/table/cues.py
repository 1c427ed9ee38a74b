"""When each cue is due, and whose lamp is lit."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from msgspec import Struct

from firmware_host.bystander.cues import Onlooker, SeenCue
from firmware_host.bystander.view import SeenBeat, Told
from firmware_host.cues import Cue, Usual
from firmware_host.game.game import Game
from firmware_host.game.session import Duty, Session, Telling
from firmware_host.journal.records import Status
from firmware_host.table.people import People
from firmware_host.table.seat import Seat
from rules.names import short_names

LONGEST_WAIT_SECONDS = 20

"""Cues by name, each lot with the beat that it belongs to, if any."""


class _Held(Struct, frozen=True):
    """Cues whose beat may still lie behind other news on the players' panels."""

    telling: Telling
    beat: SeenBeat | None
    cues: tuple[Cue, ...]
    since: float


class Cues:
    """Nothing here is stored, so no restart or merge can bring a cue again.

    `listeners` hear at once of the cues of every scene, at the table or not.
    """

    def __init__(self, game: Game, people: People, clock: Callable[[], float]) -> None:
        self.listeners: list[Callable[[Told], None]] = []
        self._game, self._people, self._clock = game, people, clock
        self._named = game.journal.event.sounds.cues_of_things
        self._due: list[Cue] = []
        self._held: dict[str, list[_Held]] = {}
        self._onlookers: dict[str, Onlooker] = {}
        self._asked: dict[str, set[Hashable]] = {}
        self._paused: set[str] = set()

    def give(self, name: str, seat: Seat | None = None) -> None:
        """For what belongs to no scene's story, and is safely stored."""
        self._due.append(Cue(name, frozenset(_panels([seat])) if seat else None))
        self._tell([(None, [name])])

    def show(self, thing: str) -> None:
        """Someone has used the thing of that name for all to see."""
        if thing in self._named:
            self.give(self._named[thing])

    def hear(self, tellings: Sequence[Telling], here: Sequence[Telling]) -> None:
        """Things have their cues wherever they are used. All others keep to the table."""
        told: list[tuple[SeenBeat | None, Sequence[str]]] = []
        for telling in tellings:
            lots = self._lots(telling)
            if not telling.is_first_hand:
                if telling.story:  # It may undo what they were about.
                    self._held.pop(telling.scene_id, None)
                continue
            told += ((beat, [each.name for each in lot]) for beat, lot in lots)
            for beat, lot in lots:
                given = (e for e in lot if telling in here or not isinstance(e.name, Usual))
                self._hold(telling, beat, (self._at_seats(each, telling) for each in given))
        for scene_id, telling in {each.scene_id: each for each in tellings}.items():
            if (seats := self._newly_asked(scene_id)) is not None and telling.is_first_hand:
                self._hold(telling, None, [Cue(Usual.TURN, seats)])
                told.append((None, [Usual.TURN]))
        self._tell(told)

    def take(self) -> list[Cue]:
        """Those that are due, each once. Call it after the panels have been refreshed."""
        due, self._due = self._due, []
        for scene_id, held in list(self._held.items()):
            while held and not self._is_early(held[0]):
                due += held.pop(0).cues
            if not held:
                del self._held[scene_id]
        return due

    def lit(self) -> frozenset[int]:
        """The seats whose turn it is."""
        scenes = (s for s in self._people.table.scenes(self._game) if s.id not in self._held)
        return self._seats_of(player for each in scenes for player in _turns(each).values())

    def _lots(self, telling: Telling) -> list[tuple[SeenBeat | None, list[SeenCue]]]:
        onlooker = self._onlookers.setdefault(telling.scene_id, Onlooker(self._named))
        lots: list[tuple[SeenBeat | None, list[SeenCue]]] = []
        given: set[SeenCue] = set()
        for beat in telling.seen:
            lot = [each for each in onlooker.cues(beat, telling.mark.minor) if each not in given]
            # A fall, or a thing, can be named twice in the story of one step.
            given.update(e for e in lot if e.name not in (Usual.REVEAL, Usual.HIT, Usual.MISS))
            lots.append((beat, lot))
        if telling.mark.status is not Status.PAUSED:
            self._paused.discard(telling.scene_id)
        elif telling.scene_id not in self._paused:
            self._paused.add(telling.scene_id)
            lots += [(beat, [SeenCue(Usual.GM)]) for beat in telling.seen[-1:]]
        return lots

    def _hold(self, telling: Telling, beat: SeenBeat | None, cues: Iterable[Cue]) -> None:
        if lot := tuple(cues):
            held = _Held(telling, beat, lot, self._clock())
            self._held.setdefault(telling.scene_id, []).append(held)

    def _is_early(self, held: _Held) -> bool:
        """Until one of its players' panels has come to it."""
        seats = [seat for seat in self._people.seats if seat.holder in held.telling.audience]
        is_overdue = self._clock() - held.since >= LONGEST_WAIT_SECONDS
        return bool(seats) and not is_overdue and all(_is_behind(s, held.beat) for s in seats)

    def _newly_asked(self, scene_id: str) -> frozenset[int] | None:
        """The panels of those at the table who have a new turn, or None if nobody has."""
        if not (session := self._game.sessions.get(scene_id)):
            self._asked.pop(scene_id, None)
            self._onlookers.pop(scene_id, None)
            return None
        turns, earlier = _turns(session), self._asked.setdefault(scene_id, set())
        here = self._people.table.visitors
        players = [who for topic, who in turns.items() if topic not in earlier and who in here]
        earlier.update(turns)  # One who takes a bid back has had their cue.
        return self._seats_of(players) if players else None

    def _at_seats(self, cue: SeenCue, telling: Telling) -> Cue:
        if not cue.about:
            return Cue(cue.name)
        names = short_names(filter(None, map(self._game.cast.get, telling.players)))
        words = set(cue.about.split())
        players = (
            each.player
            for each in telling.mark.members
            if words <= {*each.name.split(), *names.get(each.id, "").split()}
        )
        return Cue(cue.name, self._seats_of(players))

    def _seats_of(self, players: Iterable[str]) -> frozenset[int]:
        return frozenset(_panels(map(self._people.seat_of, players)))

    def _tell(self, told: Told) -> None:
        for listener in self.listeners:
            listener(told)


def _panels(seats: Iterable[Seat | None]) -> list[int]:
    return [seat.number for seat in seats if seat and not seat.is_phone]


def _is_behind(seat: Seat, beat: SeenBeat | None) -> bool:
    """A verdict, like a question, shows once all the news is read."""
    titles = [each.beat.title for each in seat.unread.news]
    if beat is None or beat.verdict:
        return bool(titles)
    return beat.title in titles and beat.title != titles[0]


def _turns(session: Session) -> dict[Hashable, str]:
    """The player of each open turn. Where it is secret who is asked, each stage is everyone's."""
    if session.scene.is_minor or not (session.seen and session.prompts):
        return {}
    if not session.scene.asks_in_the_open:
        return {(session.seen.heading, each): each for each in session.players.values()}
    duties = (Duty(session, prompt) for prompt in session.prompts)
    return {d.topic: session.players[d.prompt.who] for d in duties if not d.is_a_count}
