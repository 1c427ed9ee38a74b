"""QR codes, drawn as vectors."""

from itertools import groupby

from qrcode import QRCode
from qrcode.constants import ERROR_CORRECT_M
from reportlab.pdfgen.canvas import Canvas

from firmware_host.ui.print.lettering import BLACK
from firmware_host.ui.print.paper import Box

_QUIET_MODULES = 4


def draw_qr(canvas: Canvas, square: Box, text: str) -> None:
    code = QRCode(error_correction=ERROR_CORRECT_M, border=_QUIET_MODULES)
    code.add_data(text)
    matrix = code.get_matrix()
    module = square.width / len(matrix)
    # One path, since separate squares can print with hairlines between them.
    path = canvas.beginPath()
    for row, modules in enumerate(matrix, 1):
        left = square.left
        for dark, run in groupby(modules):
            width = module * len(list(run))
            if dark:
                path.rect(left, square.top - row * module, width, module)
            left += width
    canvas.setFillGray(BLACK)
    canvas.drawPath(path, stroke=0, fill=1)
