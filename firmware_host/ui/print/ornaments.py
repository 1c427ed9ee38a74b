"""The lines and borders that badges, cards and envelopes share."""

import math

from reportlab.pdfgen.canvas import Canvas

from firmware_host.ui.print.lettering import BLACK
from firmware_host.ui.print.paper import MM, Box

_GUIDE = 0.6


def draw_border(canvas: Canvas, box: Box) -> None:
    """A thick line and a thin one, with the scooped corners of an old ticket."""
    canvas.setStrokeGray(BLACK)
    for inset, weight in ((0.0, 1.3), (0.9 * MM, 0.4)):
        radius = 2.6 * MM + inset
        start = round(math.degrees(math.asin(inset / radius)))
        path = canvas.beginPath()
        corners = (
            (box.left, box.bottom),
            (box.left, box.top),
            (box.right, box.top),
            (box.right, box.bottom),
        )
        for turn, (x, y) in enumerate(corners):
            arc = path.arcTo if turn else path.arc
            arc(x - radius, y - radius, x + radius, y + radius, start - 90 * turn, 90 - 2 * start)
        path.close()
        canvas.setLineWidth(weight)
        canvas.drawPath(path)


def draw_divider(canvas: Canvas, centre: float, y: float, width: float) -> None:
    """A diamond between two tapering rules."""
    canvas.setFillGray(BLACK)
    for offset, half_width, half_height in (
        (0.0, 3.0, 2.2),
        (-width / 4 - 3, width / 4 - 2, 0.55),
        (width / 4 + 3, width / 4 - 2, 0.55),
    ):
        x = centre + offset
        path = canvas.beginPath()
        path.moveTo(x - half_width, y)
        path.lineTo(x, y + half_height)
        path.lineTo(x + half_width, y)
        path.lineTo(x, y - half_height)
        canvas.drawPath(path, stroke=0, fill=1)


def draw_cut_line(canvas: Canvas, box: Box) -> None:
    canvas.setStrokeGray(_GUIDE)
    canvas.setLineWidth(0.3)
    canvas.rect(box.left, box.bottom, box.width, box.height)


def draw_fold_line(canvas: Canvas, start: tuple[float, float], end: tuple[float, float]) -> None:
    canvas.setStrokeGray(_GUIDE)
    canvas.setLineWidth(0.3)
    canvas.setDash(3, 3)
    canvas.line(*start, *end)
    canvas.setDash()
