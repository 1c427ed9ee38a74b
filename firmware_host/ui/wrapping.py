"""Breaks text in any script into lines, for whatever can measure them."""

import re
from collections.abc import Callable

from firmware_host.ui.scripts import UNSPACED, has, has_right_to_left

# Chinese and Japanese have no spaces. A run as short as a name is still kept whole.
_LONGEST_NAME = 8
_NEVER_FIRST = "、。，．：；！？）」』】〉》〕・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;!?)"
_NEVER_LAST = "（「『【〈《〔("


def words(paragraph: str) -> list[str]:
    """Each with its trailing space. A line can end after a hyphen, but not start with a dot.

    French punctuation stays with its word, across the space between them.
    """
    spaced = re.split(r"(?<= )(?<!« )(?![·?!:»])|(?<=-)(?! )|(?<=・)", " ".join(paragraph.split()))
    return [piece for word in spaced for piece in _pieces(word)]


def _pieces(word: str) -> list[str]:
    if len(word.rstrip()) <= _LONGEST_NAME or not has(UNSPACED, word):
        return [word]
    beside = f"(?:(?<=[{UNSPACED}])|(?=[{UNSPACED}]))"
    return re.split(f"(?<=[^{_NEVER_LAST}]){beside}(?=[^ {_NEVER_FIRST}])", word)


def wrapped(
    text: str, measure: Callable[[str], float], width: float, indent: str = ""
) -> list[str]:
    """`indent` starts each line of a paragraph but its first."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        own = _wrapped_paragraph(paragraph, measure, width, indent)
        if len(own) > 1 and has_right_to_left(paragraph):
            from firmware_host.ui.right_to_left import directed

            own = directed(own, paragraph)
        lines += own
    return lines


def _wrapped_paragraph(
    paragraph: str, measure: Callable[[str], float], width: float, indent: str
) -> list[str]:
    lines, line = [], ""
    for word in words(paragraph):
        if line.strip() and measure((line + word).rstrip()) > width:
            lines.append(line.rstrip())
            line = indent
        if line.strip() or measure((line + word).rstrip()) <= width:
            line += word
            continue
        for letter in word:
            if letter != " " and line.strip() and measure(line + letter) > width:
                lines.append(line)
                line = indent
            line += letter
    return [*lines, line.rstrip()]
