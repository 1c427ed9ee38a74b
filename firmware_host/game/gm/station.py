"""This station, as a GM's change is handed it."""

import os
from collections.abc import Sequence
from itertools import count
from random import Random

from firmware_host.event.identities.badge_codes import LAST_EDITION
from firmware_host.event.roster.cells import BADGE_DIGITS
from firmware_host.game import needs
from firmware_host.game.game import Game
from firmware_host.game.gm import clock_changes, settling, steps, undoing
from firmware_host.journal import gm_history
from rules.cards import Item
from rules.character import Character
from rules.corrections import Made, Station, World
from rules.engine.gm_facts import NoteWritten
from rules.facts import GmNeeded
from rules.scene import Refused, Scene


def world_of(game: Game) -> World:
    places = game.journal.event.places.items()
    containers = tuple((place, sign.name) for place, sign in places if sign.container)
    return World(game.rules.rulebook, game.cast, game.clock.now, os.urandom(8).hex(), containers)


class ThisStation(Station):
    """Made anew for each change."""

    def __init__(self, game: Game, chance: Random, author: str = "") -> None:
        self.author = author
        self.world = world_of(game)
        self.scenes = self._game = game
        self.usual_character = game.journal.event.usual
        self.clock_is_running = game.clock.is_running
        self._chance = chance

    def free_badge(self) -> str:
        """It ends in 0, as dealt numbers never do. An undone walk-in's badge may be printed."""
        journal = self._game.journal
        taken = {
            *journal.event.cast,
            *journal.event.numbers,
            *journal.event.editions,
            *journal.walk_ins(),
        }
        choices = (
            [number for number in range(10, 10**digits, 10) if str(number) not in taken]
            for digits in count(BADGE_DIGITS)
        )
        return f"{self._chance.choice(next(filter(None, choices))):0{BADGE_DIGITS}}"

    def next_edition(self, character: Character) -> int:
        if (edition := self._game.cast.edition(character.id)) >= LAST_EDITION:
            raise Refused(f"{character.name}'s badge was replaced {LAST_EDITION} times, the most.")
        return edition + 1

    def left_behind(self, item_id: str) -> tuple[Item, str, str] | None:
        left = (each for each in self._game.cast.left_behind() if each.item.id == item_id)
        return next(((each.item, each.holder, each.holder_name) for each in left), None)

    def needs(self) -> dict[str, GmNeeded]:
        game = self._game
        waiting = (*game.journal.needs(), *needs.open_needs(game.journal, game.cast))
        return dict(waiting)

    def notes(self) -> list[NoteWritten]:
        return gm_history.notes(self._game.journal)

    def open_scene(self, scene_id: str) -> Scene | None:
        return session.scene if (session := self._game.sessions.get(scene_id)) else None

    def ways_to_settle(self, need_ids: Sequence[str]) -> list[Made]:
        self._game.journal.forget_what_is_kept()  # A way may hang on more than its own subject.
        return settling.ways_to_settle(self._game, need_ids)

    def title(self, scene_id: str) -> str:
        return self._game.mark(scene_id).title

    def moving_the_clock(self, what: str, seconds: int | None, running: bool) -> Made:
        return clock_changes.moving(self._game, what, seconds, running)

    def undoing(self, record_id: str) -> Made:
        return undoing.undoing(self._game, record_id)

    def undoing_a_step(self, scene_id: str) -> Made:
        return steps.undoing_a_step(self._game, scene_id)

    def overruling(self, scene_id: str, verdict_id: str) -> Made:
        return steps.overruling(self._game, scene_id, verdict_id)
