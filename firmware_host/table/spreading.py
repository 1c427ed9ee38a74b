"""Brings what the game has stored to those who should read it."""

import logging

from firmware_host.game.game import Telling
from firmware_host.journal.cast import Cast
from firmware_host.table.news import Unread, is_result
from firmware_host.table.people import People

log = logging.getLogger(__name__)


def spread(tellings: list[Telling], people: People, public: Unread, cast: Cast, now: float) -> bool:
    """Says whether there was a result among those at the table."""
    here = [t for t in tellings if any(people.spot_of(p) is people.table for p in t.audience)]
    # The table screen has no key to skip with, so it drops old news of scenes that move on.
    for scene_id in {telling.scene_id for telling in here if telling.story}:
        public.catch_up(scene_id)
    for telling in tellings:
        for beat in () if telling.is_repeat else telling.story:
            log.info("%s", " | ".join(beat.as_text().split("\n  ")))
        news = [beat for beat in telling.story if not beat.quiet]
        if telling in here:
            # The public's board already says what each player chose.
            public.add((beat for beat in news if beat.verdict or not beat.by), telling.scene_id)
        verdict = next((beat for beat in news if beat.verdict), None)
        for player in sorted(telling.audience):
            people.stir(player)
            if seat := people.phone_of(player) or people.seat_of(player):
                others = (b for b in news if telling.players.get(b.by) != player)
                seat.unread.add((beat for beat in others if not beat.verdict), telling.scene_id)
                people.visitors[player].verdict = verdict
        for who, player in telling.players.items() if telling.story else ():
            spot = people.spot_of(player)
            is_witnessed = any(people.spot_of(each) is spot for each in telling.audience)
            if is_witnessed and (character := cast.get(who)) and not character.is_up:
                spot.note_body(who, now)
    return any(is_result(beat) for telling in here for beat in telling.story)
