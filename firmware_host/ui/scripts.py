"""Tells which script text is in. Latin text needs nothing beyond this module."""

import re

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"

# Each is the inside of a regular expression's [class].
HEBREW = "\u0590-\u05ff\ufb1d-\ufb4f"
ARABIC = "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff9f\uffe0-\uffe6\U00020000-\U0003ffff"
WIDE = f"{UNSPACED}\uac00-\ud7a3"
RIGHT_TO_LEFT = HEBREW + ARABIC


def has(script: str, text: str) -> bool:
    return not text.isascii() and max(text) >= "\u0590" and bool(re.search(f"[{script}]", text))


def has_right_to_left(text: str) -> bool:
    return has(RIGHT_TO_LEFT + RIGHT_TO_LEFT_MARK + LEFT_TO_RIGHT_MARK, text)


def is_tall(text: str) -> bool:
    """Whether it takes the whole height of a panel's row, and cannot be set any smaller."""
    return has(ARABIC + WIDE, text)


def is_other_script(text: str) -> bool:
    return is_tall(text) or has_right_to_left(text)
