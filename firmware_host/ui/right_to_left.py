"""Turns Hebrew and Arabic, as typed, into letters to draw one by one from the left."""

import re
from functools import lru_cache

from arabic_reshaper import ArabicReshaper
from bidi import get_base_level, get_display
from bidi.mirror import MIRRORED

from firmware_host.ui.scripts import ARABIC, LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT, RIGHT_TO_LEFT_MARK

_RESHAPER = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})
_UNSEEN = dict.fromkeys(range(0x200B, 0x2010))
# A mark that shows nothing, and takes the direction of the sign before it.
_TAG = "\u034f"
# The station's words are in small letters or capitals, unlike a name.
_ENGLISH = re.compile(r"\b(?:[a-z]+|[A-Z]{2,})\b")
_WORDS_TO_OUTWEIGH_ENGLISH = 6
# In "NAME: 4 chips", the number would else be drawn to the left of the name.
_BEFORE_A_FIGURE = re.compile(f"(?<=[{RIGHT_TO_LEFT}])(?= ?[,:;.(·+−-]\\W*[0-9])")


def reads_right_to_left(paragraph: str) -> bool:
    """By its first letter, unless it is an English sentence that starts with a name."""
    if paragraph.startswith((LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK)):
        return paragraph.startswith(RIGHT_TO_LEFT_MARK)
    own = len(re.findall(f"[{RIGHT_TO_LEFT}]+", paragraph))
    english = len(_ENGLISH.findall(paragraph))
    return own > _WORDS_TO_OUTWEIGH_ENGLISH * english and get_base_level(paragraph) == 1


def directed(lines: list[str], paragraph: str) -> list[str]:
    """Marks each line that, taken alone, would not read the way that its paragraph does."""
    direction = reads_right_to_left(paragraph)
    mark = RIGHT_TO_LEFT_MARK if direction else LEFT_TO_RIGHT_MARK
    return [line if reads_right_to_left(line) == direction else mark + line for line in lines]


@lru_cache(maxsize=4096)
def _joined_word(word: str) -> str:
    return str(_RESHAPER.reshape(word))


def joined(text: str) -> str:
    """Each Arabic letter in the form that its neighbours call for. The order is as typed."""
    words = re.sub(f"[{ARABIC}\u200d]+", lambda word: _joined_word(word[0]), text)
    return words.translate(_UNSEEN)


@lru_cache(maxsize=512)
def as_drawn(line: str) -> str:
    is_reversed = reads_right_to_left(line)
    text = joined(line.replace(_TAG, ""))
    if not is_reversed:
        text = _BEFORE_A_FIGURE.sub(LEFT_TO_RIGHT_MARK, text)
    # The library orders brackets but does not turn them. A tag shows which ones it reversed.
    tagged = "".join(sign + _TAG if sign in MIRRORED else sign for sign in text)
    ordered = str(get_display(tagged, base_dir="R" if is_reversed else "L"))
    signs = "".join(map(re.escape, MIRRORED.keys() & set(text)))
    if signs:
        pair = f"{_TAG}([{signs}])|([{signs}]){_TAG}"
        ordered = re.sub(pair, lambda found: found[2] or MIRRORED[found[1]], ordered)
    return ordered.translate(_UNSEEN)
