"""Checks a scanned or typed badge, and says whose it is."""

from firmware_host.event.badge_codes import BadBadge, BadgeCodes, has_shifted_digits, is_gm
from firmware_host.journal.cast import Cast
from rules.character import Role

FREE_TRIES = 3
LONGEST_WAIT_SECONDS = 60


class Door:
    """Both ways in raise BadBadge with the answer for the screen."""

    def __init__(self, codes: BadgeCodes, cast: Cast) -> None:
        self._codes = codes
        self._cast = cast
        self._shifts_digits = False
        self._wrong_tries = 0
        self._last_wrong_at = float("-inf")

    def scanned(self, text: str) -> str:
        badge = self._codes.read(text, self._shifts_digits)
        if (shifted := has_shifted_digits(text)) is not None:
            self._shifts_digits = shifted
        if not self._is_known(badge.id):
            raise BadBadge("Not in the cast")
        if badge.edition < self._cast.edition(badge.id):
            raise BadBadge("Badge was replaced")
        return badge.id

    def typed(self, badge_id: str, code: str, now: float) -> str:
        """A right code does not clear the count, or a player's own would hide their guesses."""
        quiet = now - self._last_wrong_at
        if quiet > 5 * LONGEST_WAIT_SECONDS:
            self._wrong_tries = 0
        if self._wrong_tries >= FREE_TRIES:
            wait = min(LONGEST_WAIT_SECONDS, 5 * (self._wrong_tries - FREE_TRIES + 1)) - quiet
            if wait > 0:
                raise BadBadge(f"Try again in {int(wait) + 1} s")
        edition = self._cast.edition(badge_id)
        if not (self._is_known(badge_id) and self._codes.check_typed(badge_id, code, edition)):
            self._wrong_tries += 1
            self._last_wrong_at = now
            raise BadBadge("Wrong number or code")
        return badge_id

    def _is_known(self, badge_id: str) -> bool:
        character = self._cast.get(badge_id)
        return is_gm(badge_id) or (character is not None and character.role is not Role.EXTRA)
