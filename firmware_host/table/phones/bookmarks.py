"""Whom each phone is with, and which story it is reading, so that a restart loses neither."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from firmware_host.game.game import Game
from firmware_host.game.session import Telling
from firmware_host.journal.records import StorageError
from firmware_host.table.people import People, Spot
from firmware_host.table.phones.meeting import Meetings
from firmware_host.table.phones.seat import PhoneSeat
from firmware_host.table.spreading import tell


class _Bookmark(msgspec.Struct, frozen=True):
    """A scene is noted from its first step, so one whose last step was never shown is found too."""

    spot: str = ""
    scene: str = ""


class Bookmarks:
    """Each is a note of its own, so that keeping one costs the same in a cast of any size."""

    def __init__(self, game: Game, people: People, players: Iterable[str]) -> None:
        self._game = game
        self._people = people
        self._at_the_start = {
            player: msgspec.json.decode(game.journal.recall(_key(player)) or "{}", type=_Bookmark)
            for player in players
        }
        self._kept = dict(self._at_the_start)

    def keep(self, seat: PhoneSeat, is_in_company: bool, is_playing: bool) -> None:
        player, visitor = seat.player, self._people.visitors[seat.player]
        scene = visitor.last_scene if is_playing or seat.unread or visitor.verdict else None
        bookmark = _Bookmark(
            self._people.spot_of(player).id if is_in_company else "", scene.id if scene else ""
        )
        if bookmark != self._kept.setdefault(player, _Bookmark()):
            with suppress(StorageError):  # The next change tries again.
                self._game.journal.remember(_key(player), msgspec.json.encode(bookmark).decode())
                self._kept[player] = bookmark

    def bring_company_together(self, meetings: Meetings, now: float) -> None:
        spots = {self._people.table.id: self._people.table}
        for player, bookmark in self._at_the_start.items():
            if bookmark.spot and self._people.phone_of(player):
                meetings.bring(player, spots.setdefault(bookmark.spot, Spot(bookmark.spot)), now)

    def retell_stories(self) -> None:
        """Step by step, as they were first told."""
        for player, bookmark in self._at_the_start.items():
            if not (bookmark.scene and (seat := self._people.phone_of(player))):
                continue
            seat.unread.clear()
            for record in self._game.journal.scene_records(bookmark.scene):
                mark = record.entry.scene
                if mark and any(each.player == player for each in mark.members):
                    tell(player, Telling(mark, record.entry.story, frozenset()), self._people)
            self._people.stir(player)


def _key(player: str) -> str:
    return f"phone {player}"
