"""Checks a scanned or typed badge, and says whose it is."""

import math

from firmware_host.event.badge_codes import BadBadge, BadgeCodes, has_shifted_digits, is_gm
from firmware_host.journal.cast import Cast
from rules.character import Role
from rules.text import say

FREE_TRIES = 3
LONGEST_WAIT_SECONDS = 60
_REMEMBERED_SECONDS = 300


class BadgeCheck:
    """Both ways in raise BadBadge with the answer for the screen."""

    def __init__(self, codes: BadgeCodes, cast: Cast) -> None:
        self._codes = codes
        self._cast = cast
        self._shifts_digits = False
        self._wrong: dict[tuple[int, str], tuple[int, float]] = {}

    def scanned(self, text: str) -> str:
        badge = self._codes.read(text, self._shifts_digits)
        if (shifted := has_shifted_digits(text)) is not None:
            self._shifts_digits = shifted
        if not self._is_known(badge.id):
            raise BadBadge(say("Not in the cast"))
        if badge.edition < self._cast.edition(badge.id):
            raise BadBadge(say("Badge was replaced"))
        return badge.id

    def typed(self, seat: int, badge_id: str, code: str, now: float) -> str:
        """Wrong tries slow only that badge at that seat, so that nobody is held up by another."""
        self._wrong = {
            key: each for key, each in self._wrong.items() if now - each[1] < _REMEMBERED_SECONDS
        }
        tries, last_at = self._wrong.get((seat, badge_id), (0, now))
        if (wait := min(LONGEST_WAIT_SECONDS, 5 * (tries - FREE_TRIES + 1)) - (now - last_at)) > 0:
            raise BadBadge(say("Try again in {seconds} s", seconds=math.ceil(wait)))
        edition = self._cast.edition(badge_id)
        if not (self._is_known(badge_id) and self._codes.check_typed(badge_id, code, edition)):
            self._wrong[seat, badge_id] = tries + 1, now
            raise BadBadge(say("Wrong number or code"))
        return badge_id

    def _is_known(self, badge_id: str) -> bool:
        character = self._cast.get(badge_id)
        return is_gm(badge_id) or (character is not None and character.role is not Role.EXTRA)
