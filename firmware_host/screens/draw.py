"""Draws a view."""

import re
from typing import NamedTuple

from PIL import Image

from firmware_host.screens.canvas import HEIGHT, WIDTH, Canvas, Font
from firmware_host.screens.pattern import draw_pattern
from firmware_host.views.view import Banner, Choice, Choices, DiceRow, Field, Line, Row, View
from rules.scene import Die

_MENU_TOP = 11  # Five rows of choices need all the room that there is.
# These start on the controller's 8-pixel pages, so that a change sends few bytes.
_BODY_TOP = 16
_FIELD_TOP = 40
_FOOTER_TOP = 56
_KEY_CAPS = {
    "#": "....... ..x.x.. ..x.x.. xxxxxxx ..x.x.. xxxxxxx ..x.x.. ..x.x..",
    "*": "....... ...x... x..x..x .x.x.x. ..xxx.. .x.x.x. x..x..x ...x...",
}


class Frame(NamedTuple):
    picture: Image.Image
    text: str


def draw(view: View) -> Frame:
    canvas = Canvas()
    if view.pattern:
        draw_pattern(canvas, view.title, view.pattern)
    elif view.qr:
        _qr(canvas, view)
    else:
        _title(canvas, view)
        top = _MENU_TOP if any(isinstance(row, Choices) for row in view.rows) else _BODY_TOP
        for row in view.rows:
            _row(canvas, row, top)
            top += row.height
        _footer(canvas, view)
    return Frame(canvas.picture, canvas.words)


def _title(canvas: Canvas, view: View) -> None:
    font = Font.PLAIN if Font.PLAIN.width(view.title) < WIDTH else Font.SMALL
    title = font.fitted(view.title, WIDTH - 1)
    canvas.fill(0, 0 if view.asking else 9, WIDTH, 10 if view.asking else 1)
    top = (font is Font.SMALL) - (not view.asking and font is Font.SMALL)
    canvas.write(1, top, title, font, lit=not view.asking)
    canvas.say(title)


def _row(canvas: Canvas, row: Row, top: int) -> None:
    match row:
        case Line(text, small):
            canvas.write(0, top, text, Font.SMALL if small else Font.PLAIN)
            canvas.say(text.strip())
        case Banner(text):
            canvas.write((WIDTH - Font.LARGE.width(text)) // 2, top, text, Font.LARGE)
            canvas.say(text)
        case DiceRow(dice):
            left = (WIDTH - 12 * len(dice)) // 2
            canvas.say("".join(_die(canvas, d, left + 12 * n, top + 1) for n, d in enumerate(dice)))
        case Choices(cells):
            width = WIDTH // len(cells)
            canvas.say(*(_choice(canvas, c, n * width, top, width) for n, c in enumerate(cells)))
        case Field(typed, wheel, shuffled):
            if shuffled:
                canvas.write(63, _FIELD_TOP + 3, "random start", Font.SMALL)
            _field(canvas, typed, wheel)


def _die(canvas: Canvas, die: Die, left: int, top: int) -> str:
    """A kept die is solid, and a dropped one is dotted."""
    if die.kept:
        canvas.pen.rounded_rectangle((left, top, left + 10, top + 10), radius=2, fill=255)
    else:
        edge = [(n, side) for n in range(0, 11, 2) for side in (0, 10)]
        canvas.pen.point([(left + x, top + y) for a, b in edge for x, y in ((a, b), (b, a))], 255)
    if die.face:
        canvas.fill(left + 2, top + 5, 7, 1, lit=not die.kept)
    if die.face > 0:
        canvas.fill(left + 5, top + 2, 1, 7, lit=not die.kept)
    return str(die)


def _choice(canvas: Canvas, choice: Choice, left: int, top: int, width: int) -> str:
    height = min(9, _FOOTER_TOP - 1 - top)  # The last row keeps clear of the footer.
    if choice.key:
        canvas.fill(left, top, 7, height)
        canvas.write(left + 1, top, choice.key, Font.PLAIN, lit=False)
    if choice.selected:
        canvas.fill(left, top, width, height)
    if choice.selected and not choice.continued:
        canvas.pen.polygon([(left + 2, top + 1), (left + 5, top + 4), (left + 2, top + 7)], fill=0)
    font = Font.SMALL if choice.small else Font.PLAIN
    label = font.fitted(choice.label, width - 9)
    canvas.write(left + 9, top + choice.small, label, font, lit=not choice.selected)
    if choice.continued:
        return label
    return f"{'>' if choice.selected else choice.key or '-'} {label}"


def _field(canvas: Canvas, typed: str, wheel: str) -> None:
    left = 40
    canvas.write(left, _FIELD_TOP, typed, Font.LARGE)
    left += Font.LARGE.width(typed)
    if wheel:
        canvas.fill(left, _FIELD_TOP, Font.LARGE.width(wheel) + 2, 13)
        canvas.write(left + 1, _FIELD_TOP, wheel, Font.LARGE, lit=False)
    else:
        canvas.fill(left, _FIELD_TOP + 11, 7, 2)
    canvas.say(f"{typed}<{wheel}>" if wheel else f"{typed}_")


def _footer(canvas: Canvas, view: View) -> None:
    if view.alert:
        canvas.fill(0, _FOOTER_TOP, WIDTH, HEIGHT - _FOOTER_TOP)
        alert = Font.SMALL.fitted(view.alert, WIDTH - 1)
        canvas.write(1, _FOOTER_TOP, alert, Font.SMALL, lit=False)
        canvas.say(alert)
        return
    right = WIDTH
    if view.cut_off:
        right -= 9
        for bar in range(3):
            canvas.fill(WIDTH - 5 + 2 * bar, HEIGHT - 2 - 2 * bar, 1, 2 + 2 * bar)
        canvas.pen.line((WIDTH - 8, _FOOTER_TOP, WIDTH - 5, _FOOTER_TOP + 3), fill=255)
        canvas.pen.line((WIDTH - 8, _FOOTER_TOP + 3, WIDTH - 5, _FOOTER_TOP), fill=255)
    right = _hint(canvas, view.hint, right)
    name = Font.SMALL.fitted(view.name, right - 4) if view.name else ""
    if name:
        canvas.fill(0, _FOOTER_TOP, Font.SMALL.width(name) + 1, 8)
        canvas.write(1, _FOOTER_TOP, name, Font.SMALL, lit=False)
    canvas.say(name and f"[{name}]", view.hint, "(cut off)" if view.cut_off else "")


def _hint(canvas: Canvas, hint: str, right: int) -> int:
    """Draws leftwards from `right`, and gives the left edge. The font's # and * are blurs."""
    for part in reversed(re.split("([#*])", hint)):
        right -= 9 if part in _KEY_CAPS else Font.SMALL.width(part)
        if part in _KEY_CAPS:
            rows = enumerate(_KEY_CAPS[part].split(), _FOOTER_TOP)
            dots = [(right + x, y) for y, row in rows for x, dot in enumerate(row) if dot == "x"]
            canvas.pen.point(dots, fill=255)
        else:
            canvas.write(right, _FOOTER_TOP, part, Font.SMALL)
    return right


def _qr(canvas: Canvas, view: View) -> None:
    """Dark on light, as phones expect, with the view's lines beside it."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=0)
    code.add_data(view.qr)
    modules = code.get_matrix()
    scale = (HEIGHT - 4) // len(modules)
    margin = (HEIGHT - scale * len(modules)) // 2
    canvas.fill(0, 0, HEIGHT + 2, HEIGHT)
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            canvas.fill(1 + margin + x * scale, margin + y * scale, scale, scale, lit=not dark)
    lines = [view.title, *(row.text for row in view.rows if isinstance(row, Line))]
    for top, line in zip(range(0, _FOOTER_TOP, 9), lines, strict=False):
        canvas.write(HEIGHT + 4, top, line, Font.SMALL)
        canvas.say(line)
    _hint(canvas, view.hint, WIDTH)
    canvas.say(view.hint)
