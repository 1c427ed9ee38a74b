"""Item cards and signs at the shared scanner: each goes with the badge before it."""

from functools import partial

from firmware_host.event.badge_codes import BadBadge
from firmware_host.journal.records import StorageError
from firmware_host.table.nodes import notice
from firmware_host.table.visit import Services, Visit
from rules.scene import Refused
from rules.text import say

AFTER_A_BADGE_SECONDS = 20


class CardScans:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._badge: tuple[str, float] | None = None

    def note_badge(self, player: str | None) -> None:
        """None for one that was refused, whose holder must not fill the last player's pockets."""
        self._badge = (player, self._services.clock()) if player else None

    def take(self, code: str) -> None:
        """Raises BadBadge with words for all. Any other refusal shows at the player's own seat."""
        from firmware_host.table.menus.printed import take_code  # It loads every effect.

        services, now = self._services, self._services.clock()
        player, scanned_at = self._badge or ("", now)
        if not player or now - scanned_at > AFTER_A_BADGE_SECONDS:
            raise BadBadge(say("Scan your badge first"), say("Then the card or sign again."))
        if not (seat := services.people.seat_of(player)):
            raise BadBadge(say("Wait for a panel first"), say("Then the card or sign again."))
        visit = Visit(services, services.people.visitors[player], seat)
        self.note_badge(player)
        try:
            take_code(visit, code)
        except Refused as refusal:
            visit.show(partial(notice, say("Not possible"), refusal.text))
        except StorageError:
            raise BadBadge(say("Nothing can be saved. See a GM.")) from None
