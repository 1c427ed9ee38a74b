"""What the public page shows: the open scenes, and their latest results."""

from collections import deque
from collections.abc import Callable
from itertools import count

from msgspec import Struct

from firmware_host.game.game import Game, Telling
from firmware_host.game.session import Session
from firmware_host.table import signs
from firmware_host.table.news import is_result
from firmware_host.ui.web.television.bystander import Bystander
from rules.scene import Beat

_LATEST = 12


class Card(Struct, frozen=True):
    title: str
    heading: str
    lines: tuple[str, ...]
    status: str


class Moment(Struct, frozen=True):
    """Numbers rise."""

    number: int
    scene: str
    beat: Beat
    is_verdict: bool


class Showing(Struct, frozen=True):
    scenes: tuple[Card, ...]
    moments: tuple[Moment, ...]


class Programme:
    """For the table's thread. Watchers hear only of a change that they can see."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._watchers: list[Callable[[Showing], None]] = []
        self._moments: deque[Moment] = deque(maxlen=_LATEST)
        self._numbers = count(1)
        self._cards: dict[str, tuple[Session, Card]] = {}
        self._shown: Showing | None = None

    def watch(self, watcher: Callable[[Showing], None]) -> None:
        self._watchers.append(watcher)
        self._shown = self._showing()
        watcher(self._shown)

    def unwatch(self, watcher: Callable[[Showing], None]) -> None:
        if watcher in self._watchers:
            self._watchers.remove(watcher)

    def hear(self, tellings: list[Telling]) -> None:
        if not self._watchers:
            self._cards.clear()
            return
        for telling in (each for each in tellings if not each.is_repeat):
            self._note(telling)
        if (showing := self._showing()) != self._shown:
            self._shown = showing
            for watcher in self._watchers:
                watcher(showing)

    def _note(self, telling: Telling) -> None:
        """A scene that never had a card, such as a check, is the players' own business."""
        if (results := list(filter(is_result, telling.story))) and telling.scene_id in self._cards:
            title = self._cards[telling.scene_id][1].title
            eyes = Bystander(filter(None, map(self._game.cast.get, telling.players)))
            self._moments.extend(
                Moment(next(self._numbers), title, eyes.beat(b), b.verdict) for b in results
            )

    def _showing(self) -> Showing:
        cards = {}
        for session in self._game.sessions.values():
            if not session.scene.is_minor:
                known = self._cards.get(session.id)
                cards[session.id] = (
                    known if known and known[0] is session else (session, _card(session))
                )
        self._cards = cards
        return Showing(tuple(card for _, card in cards.values()), tuple(self._moments))


def _card(session: Session) -> Card:
    eyes, board = Bystander(session.characters.values()), session.board
    title, status = eyes.text(session.scene.title), eyes.text(signs.status(session))
    return Card(title, eyes.text(board.title), eyes.lines(board.lines), status)
