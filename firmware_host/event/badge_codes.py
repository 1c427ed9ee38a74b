"""What a badge's QR code holds, and the code that its owner can type instead.

A QR text is S, the badge's id, E, its edition, and eight check letters: S299E0KXDTRHBC.
"""

import hmac
import re
from dataclasses import dataclass, field

from msgspec import Struct

LONGEST_NUMBER = 8
LAST_EDITION = 99

# A scanner that poses as a keyboard types these alike under QWERTY, QWERTZ and AZERTY.
_LETTERS = "BCDFGHJKLNPRSTVX"
_GM = "GM[1-9][0-9]?"
_NUMBER = f"[0-9]{{1,{LONGEST_NUMBER}}}"
_SIGNED = f"S({_NUMBER}|{_GM})E([0-9]{{1,2}})[A-Z]{{8}}"


class BadBadge(Exception):
    """The text is the answer for a panel."""


class Badge(Struct, frozen=True):
    id: str
    edition: int = 0


def is_gm(badge_id: str) -> bool:
    return re.fullmatch(_GM, badge_id) is not None


def id_of(badge: str) -> str:
    """0299 and 299 are one badge."""
    return badge.lstrip("0") or "0"


@dataclass(frozen=True)
class BadgeCodes:
    """With `plain`, a bare number is the first edition of that character's badge."""

    key: bytes = field(repr=False)
    plain: bool = False

    @property
    def event_id(self) -> str:
        return self._signature("event").hex()[:12]

    def text(self, badge_id: str, edition: int = 0) -> str:
        badge_id = id_of(badge_id)
        signature = self._signature("scanned", badge_id, edition)
        check = "".join(_LETTERS[byte % len(_LETTERS)] for byte in signature[:8])
        return f"S{badge_id}E{edition}{check}"

    def typed_code(self, badge_id: str, edition: int = 0) -> str:
        """Unrelated to the QR text, so that a photo of a badge does not give it away."""
        return f"{int.from_bytes(self._signature('typed', id_of(badge_id), edition)) % 10**6:06}"

    def read(self, text: str) -> Badge:
        text = text.strip().upper()
        if signed := re.fullmatch(_SIGNED, text):
            badge = Badge(signed[1], int(signed[2]))
            if not hmac.compare_digest(text, self.text(badge.id, badge.edition)):
                raise BadBadge("Not from this game")
            return badge
        if not re.fullmatch(_NUMBER, text):
            raise BadBadge("Not a badge")
        if not self.plain:
            raise BadBadge("Scan the badge's QR")
        return Badge(id_of(text))

    def check_typed(self, badge_id: str, code: str, edition: int) -> bool:
        return code.isascii() and hmac.compare_digest(code, self.typed_code(badge_id, edition))

    def draw(self, *lot: object) -> int:
        """A random number that is the same on every machine with this event's key."""
        return int.from_bytes(self._signature("draw", *lot))

    def _signature(self, *parts: object) -> bytes:
        return hmac.digest(self.key, "/".join(map(str, parts)).encode(), "sha256")
