"""Finding a character by whatever a GM remembers of them."""

import unicodedata
from functools import lru_cache

from firmware_host.event.badge_codes import id_of
from rules.rulebook import plain

_LONGEST_QUERY = 100
# Unicode does not count these marks as accents.
_STROKES = str.maketrans("łøđħı", "lodhi")


class Search:
    """Every word has to be found somewhere. Case, accents and punctuation do not count."""

    def __init__(self, query: str) -> None:
        self._words = [_folded(word) for word in query[:_LONGEST_QUERY].split()]

    def finds(self, badge_id: str, *texts: str) -> bool:
        if not self._words:
            return True
        known = " ".join(map(_folded, (badge_id, *texts)))
        return all(word in known or id_of(word) == badge_id for word in self._words)


@lru_cache(maxsize=8192)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_STROKES))
    return plain("".join(each for each in letters if not unicodedata.combining(each)))
