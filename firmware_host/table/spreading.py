"""Brings what the game has stored to those who should read it."""

import logging

from firmware_host.game.session import Telling
from firmware_host.journal.cast import Cast
from firmware_host.table.news import Unread
from firmware_host.table.people import People

log = logging.getLogger(__name__)


def tell(player: str, telling: Telling, people: People) -> None:
    """They need no news of what they did themselves."""
    if seat := people.phone_of(player) or people.seat_of(player):
        story = telling.story if people.is_told_all(seat) else telling.seen
        own = {who for who, each in telling.players.items() if each == player}
        news = (b for b in story if not (b.quiet or b.verdict or b.by in own))
        seat.unread.add_at_a_glance(news, telling.scene_id, own, is_a_log=seat.is_phone)
        visitor = people.visitors[player]
        visitor.verdict = next((b for b in telling.story if b.verdict and not b.quiet), None)
        visitor.last_scene = telling.mark


def spread(
    tellings: list[Telling], people: People, public: Unread, cast: Cast, now: float
) -> list[Telling]:
    """Gives those that concern someone at the table."""
    here = [t for t in tellings if people.table in map(people.spot_of, _present(t, people))]
    # The table screen has no key to skip with, so it drops old news of scenes that move on.
    for scene_id in {telling.scene_id for telling in here if telling.seen}:
        public.catch_up(scene_id)
    for telling in tellings:
        for beat in () if telling.is_repeat else telling.seen:
            log.info("%s", " | ".join(beat.as_text().split("\n  ")))
        if telling in here:
            public.add((beat for beat in telling.seen if not beat.quiet), telling.scene_id)
        for player in sorted(telling.audience):
            people.stir(player)
            tell(player, telling, people)
        present, away = _present(telling, people), _away(telling, people)
        for who, player in telling.players.items() if telling.story else ():
            spot = people.spot_of(player)
            is_witnessed = spot in map(people.spot_of, present) and player not in away
            if is_witnessed and (character := cast.get(who)) and not character.is_up:
                spot.note_body(who, now)
    return here


def _away(telling: Telling, people: People) -> set[str]:
    """Those who were aimed at by name, and are at no spot."""
    return {each.player for each in telling.mark.members if each.named} - people.visitors.keys()


def _present(telling: Telling, people: People) -> frozenset[str]:
    return telling.audience - _away(telling, people)
