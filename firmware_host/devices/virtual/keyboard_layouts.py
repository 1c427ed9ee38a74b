"""The keys that a scanner presses for a character, in each way that it can be set to type."""

from enum import Enum, auto

_CONTROL, _SHIFT, _ALT, _ALT_GR = 29, 42, 56, 100
_KEYPAD = dict(zip("0123456789", (82, 79, 80, 81, 75, 76, 77, 71, 72, 73), strict=True))
_FIRST_KEYS = (2, 16, 30, 43)  # Linux's codes for the start of each row.


class Typing(Enum):
    US = auto()
    GERMAN = auto()
    FRENCH = auto()
    ALT_CODES = auto()


def _layout(plain: str, shifted: str, alt_gr: dict[str, int]) -> dict[str, tuple[int, ...]]:
    keys: dict[str, tuple[int, ...]] = {"\t": (15,), "\r": (28,), " ": (57,)}
    for modifiers, rows in (((), plain), ((_SHIFT,), shifted)):
        for first, row in zip(_FIRST_KEYS, rows.split(), strict=True):
            keys |= {character: (*modifiers, key) for key, character in enumerate(row, first)}
    return keys | {character: (_ALT_GR, key) for character, key in alt_gr.items()}


_LAYOUTS = {
    Typing.US: _layout(
        "1234567890-= qwertyuiop[] asdfghjkl;'` \\zxcvbnm,./",
        '!@#$%^&*()_+ QWERTYUIOP{} ASDFGHJKL:"~ |ZXCVBNM<>?',
        {},
    ),
    Typing.GERMAN: _layout(
        "1234567890ß´ qwertzuiopü+ asdfghjklöä^ #yxcvbnm,.-",
        "!\"§$%&/()=?` QWERTZUIOPÜ* ASDFGHJKLÖÄ° 'YXCVBNM;:_",
        {"]": 10, "\\": 12},
    ),
    Typing.FRENCH: _layout(
        "&é\"'(-è_çà)= azertyuiop^$ qsdfghjklmù² *wxcvbn,;:!",
        "1234567890°+ AZERTYUIOP¨£ QSDFGHJKLM%~ µWXCVBN?./§",
        {"]": 12, "\\": 9},
    ),
}


def strokes(character: str, typing: Typing) -> list[tuple[int, int]]:
    """Key codes, each with 1 for down or 0 for up."""
    if typing is Typing.ALT_CODES:
        taps = [(_KEYPAD[digit], down) for digit in f"{ord(character):04}" for down in (1, 0)]
        return [(_ALT, 1), *taps, (_ALT, 0)]
    layout = _LAYOUTS[typing]
    if character < " " and character not in layout:
        keys = (_CONTROL, *layout.get(chr(ord(character) | 0x40).lower(), layout["?"]))
    else:
        keys = layout.get(character, layout["?"])
    return [(key, 1) for key in keys] + [(key, 0) for key in reversed(keys)]
