"""Draws a screen."""

import unicodedata

from msgspec import Struct
from PIL import Image

from firmware_host.ui.panel.alerts import top_of_alert
from firmware_host.ui.panel.canvas import Canvas, Font
from firmware_host.ui.panel.pattern import draw_pattern
from firmware_host.ui.panel.screen import (
    BESIDE_QR,
    CUT_OFF_MARK,
    FOOTER_TOP,
    HEIGHT,
    HINT_GAP,
    KEY_CAP,
    OWNER_HEIGHT,
    ROW_HEIGHT,
    WIDTH,
    Banner,
    DiceRow,
    Field,
    Hint,
    Item,
    Line,
    Row,
    Screen,
    body_bottom,
    body_top,
    owner_height,
    placed,
)
from firmware_host.ui.scripts import is_tall
from rules.scene import Die

_LABEL_LEFT = 10
_SELECTION_WIDTH = WIDTH - 3
_KEY_CAPS = {
    "#": "....... ..x.x.. ..x.x.. xxxxxxx ..x.x.. xxxxxxx ..x.x.. ..x.x..",
    "*": "....... ...x... x..x..x .x.x.x. ..xxx.. .x.x.x. x..x..x ...x...",
    "↵": "....... ......x ......x ..x...x .xx...x xxxxxxx .xx.... ..x....",
    "⌫": "....... ....... ..x.... .xx.... xxxxxxx .xx.... ..x.... .......",
}
# The font's own arrows run into each other, and into the next word.
_ARROWS = {
    "↑↓": "....x.. ...xxx. ..xxxxx ....... ....... ..xxxxx ...xxx. ....x..",
    "←": "... ..x .xx xxx .xx ..x ... ...",
}


class Frame(Struct, frozen=True):
    picture: Image.Image
    text: str


def draw(screen: Screen) -> Frame:
    canvas = Canvas()
    draw_on(canvas, screen)
    return Frame(canvas.picture, canvas.words)


def draw_on(canvas: Canvas, screen: Screen) -> None:
    if screen.pattern:
        draw_pattern(canvas, screen.heading[0], screen.pattern)
    elif screen.qr:
        _qr(canvas, screen)
    else:
        _heading(canvas, screen)
        _body(canvas, screen)
        _footer(canvas, screen, 0)


def _heading(canvas: Canvas, screen: Screen) -> None:
    # An alert may need these rows too.
    clear = screen.heading[: max(0, top_of_alert(screen) // ROW_HEIGHT)]
    if screen.asking:
        for number, line in enumerate(clear[: screen.news_rows]):
            _row(canvas, Line(line), ROW_HEIGHT * number)
        title = clear[screen.news_rows :]
        if title:
            _bar(canvas, title, ROW_HEIGHT * screen.news_rows, ROW_HEIGHT * len(title))
        return
    if clear != screen.heading:
        return
    for number, line in enumerate(screen.heading):
        canvas.write(0, ROW_HEIGHT * number, line, Font.PLAIN)
        canvas.say(line)
    # Tall letters fill the rule's own row of pixels, so it starts after them.
    last = "".join(screen.heading[-1:])
    left = min(WIDTH - 1, Font.PLAIN.width(last) + 2) if is_tall(last) else 0
    canvas.underline(ROW_HEIGHT * len(screen.heading) - 1, left)


def _bar(canvas: Canvas, lines: tuple[str, ...], top: int, height: int) -> None:
    canvas.fill(0, top, WIDTH, height)
    for number, line in enumerate(lines):
        canvas.write(1, top + ROW_HEIGHT * number, line, Font.PLAIN, lit=False)
        canvas.say(line)


def _body(canvas: Canvas, screen: Screen) -> None:
    first, bottom = body_top(screen.heading), body_bottom(screen.owner_above)
    alert_top = top_of_alert(screen)
    alert_bottom = alert_top + ROW_HEIGHT * len(screen.alert)
    for above, (row, top) in zip((None, *screen.rows), placed(screen), strict=False):
        end = top + (row.height or ROW_HEIGHT)
        if end <= alert_top or (top >= alert_bottom and end <= bottom):
            # The rows of one label share a bar.
            if _is_selected(above) and _is_selected(row):
                canvas.fill(0, top - 1, _SELECTION_WIDTH, 1)
            _row(canvas, row, top)
    if screen.alert:
        _bar(canvas, screen.alert, alert_top, alert_bottom - alert_top - 1)
    first, bottom = (first, alert_top) if alert_bottom == bottom else (alert_bottom, bottom)
    place, pages = screen.scroll
    if pages > 1 and bottom - first >= ROW_HEIGHT:
        length = max(3, (bottom - 1 - first) // pages)
        start = first + (bottom - 1 - first - length) * place // (pages - 1)
        canvas.pen.point([(WIDTH - 1, y) for y in range(first, bottom - 1, 3)], 255)
        canvas.fill(WIDTH - 1, start, 1, length)


def _is_selected(row: Row | None) -> bool:
    return isinstance(row, Item) and row.selected


def _row(canvas: Canvas, row: Row, top: int) -> None:
    match row:
        case Line(text):
            canvas.write(0, top, text, Font.PLAIN)
            canvas.say(text.strip())
        case Banner(text):
            canvas.write((WIDTH - Font.LARGE.width(text)) // 2, top, text, Font.LARGE)
            canvas.say(text)
        case DiceRow(dice):
            left = (WIDTH - 12 * len(dice)) // 2
            canvas.say("".join(_die(canvas, d, left + 12 * n, top + 1) for n, d in enumerate(dice)))
        case Item():
            _item(canvas, row, top)
        case Field():
            _field(canvas, row, top)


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


def _item(canvas: Canvas, item: Item, top: int) -> None:
    start = Font.PLAIN.width("0" * item.column)
    if item.key:
        canvas.fill(start, top, Font.PLAIN.width(key := item.key.strip()) + 1, ROW_HEIGHT - 2)
        canvas.write(start + 1, top, key, Font.PLAIN, lit=False)
    if item.selected:
        canvas.fill(0, top, _SELECTION_WIDTH, ROW_HEIGHT - 1)
    if not (item.key or item.continued):
        if item.selected:
            canvas.pen.polygon([(2, top + 2), (5, top + 5), (2, top + 8)], fill=0)
        else:
            canvas.fill(3, top + 4, 2, 2)
    left = start + _LABEL_LEFT + Font.PLAIN.width(item.key[1:])
    canvas.write(left, top, item.label, Font.PLAIN, lit=not item.selected)
    mark = "" if item.continued else ">" if item.selected else item.key.strip() or "-"
    canvas.say(f"{mark} {item.label}".strip())


def _field(canvas: Canvas, field: Field, top: int) -> None:
    canvas.write(0, top, field.label, Font.PLAIN)
    left = Font.PLAIN.width(field.label) + 8 * bool(field.label)
    canvas.write(left, top - 1, field.typed + field.wheel, Font.LARGE)
    left += Font.LARGE.width(field.typed + field.wheel) + 1
    if field.wheel:
        canvas.pen.polygon([(left + 1, top + 3), (left + 4, top), (left + 7, top + 3)], fill=255)
        canvas.pen.polygon(
            [(left + 1, top + 6), (left + 4, top + 9), (left + 7, top + 6)], fill=255
        )
    else:
        canvas.fill(left, top + 8, 7, 2)
    canvas.say(field.label, f"{field.typed}<{field.wheel}>" if field.wheel else f"{field.typed}_")


def _footer(canvas: Canvas, screen: Screen, left: int) -> None:
    right = WIDTH
    if screen.cut_off:
        right -= CUT_OFF_MARK
        for bar in range(3):
            canvas.fill(WIDTH - 5 + 2 * bar, HEIGHT - 2 - 2 * bar, 1, 2 + 2 * bar)
        canvas.pen.line((WIDTH - 8, FOOTER_TOP, WIDTH - 5, FOOTER_TOP + 3), fill=255)
        canvas.pen.line((WIDTH - 8, FOOTER_TOP + 3, WIDTH - 5, FOOTER_TOP), fill=255)
    for hint in reversed(screen.hints):
        _hint(canvas, hint, right - hint.width)
        right -= hint.width + HINT_GAP
    owner = unicodedata.normalize("NFC", screen.owner)
    for number, line in enumerate(screen.owner_above or filter(None, [owner])):
        height = owner_height(screen.owner_above)
        _owner(canvas, line, left, body_bottom(screen.owner_above) + height * number, height)
    hints = " ".join(hint.text for hint in screen.hints)
    canvas.say(owner and f"[{owner}]", hints, "(cut off)" if screen.cut_off else "")


def _owner(canvas: Canvas, line: str, left: int, top: int, height: int) -> None:
    """On a lit tag. Letters that would fill the tag stand between its two ends instead."""
    if height == OWNER_HEIGHT:
        canvas.fill(left, top, Font.SMALL.width(line) + 1, height - 1)
        canvas.write(left + 1, top, line, Font.SMALL, lit=False)
        return
    canvas.write(left + 5, top, line, Font.PLAIN)
    for end in (left, left + 7 + Font.PLAIN.width(line)):
        canvas.fill(end, top, 3, height)


def _hint(canvas: Canvas, hint: Hint, left: int) -> None:
    if not (picture := _KEY_CAPS.get(hint.key) or _ARROWS.get(hint.key)):
        canvas.write(left, FOOTER_TOP, hint.text, Font.SMALL)
        return
    rows = enumerate(picture.split(), FOOTER_TOP)
    dots = [(left + x, y) for y, row in rows for x, dot in enumerate(row) if dot == "x"]
    canvas.pen.point(dots, fill=255)
    left += KEY_CAP if hint.is_cap else Font.SMALL.width(hint.key)
    canvas.write(left, FOOTER_TOP, hint.word, Font.SMALL)


def _qr(canvas: Canvas, screen: Screen) -> None:
    """Dark on light, as phones expect, with the screen's lines beside it."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=0)
    code.add_data(screen.qr)
    modules = code.get_matrix()
    scale = (HEIGHT - 4) // len(modules)
    margin = (HEIGHT - scale * len(modules)) // 2
    canvas.fill(0, 0, HEIGHT + 2, HEIGHT)
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            canvas.fill(1 + margin + x * scale, margin + y * scale, scale, scale, lit=not dark)
    lines = [*screen.heading, *(row.text for row in screen.rows if isinstance(row, Line))]
    for number, line in enumerate(lines):
        canvas.write(BESIDE_QR, 9 * number + 2 * bool(number), line, Font.SMALL)
        canvas.say(line)
    _footer(canvas, screen, BESIDE_QR)
