"""An event's own picture, stored once in a PDF however many badges show it."""

from pathlib import Path

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from firmware_host.errors import UserError
from firmware_host.ui.print.paper import Box

# Over 400 dots to the inch on the largest badge.
_MOST_DOTS = 900
_FORM = "picture"


class Picture:
    def __init__(self, canvas: Canvas, path: Path) -> None:
        dots = _on_white(path)
        self._canvas, self._size = canvas, dots.size
        canvas.beginForm(_FORM, 0, 0, *dots.size)
        canvas.drawImage(ImageReader(dots), 0, 0, *dots.size)
        canvas.endForm()

    def draw(self, box: Box) -> None:
        """Whole and unstretched, in the middle of the box."""
        canvas, (width, height) = self._canvas, self._size
        scale = min(box.width / width, box.height / height)
        canvas.saveState()
        canvas.translate(
            box.centre - scale * width / 2, box.bottom + (box.height - scale * height) / 2
        )
        canvas.scale(scale, scale)
        canvas.doForm(_FORM)
        canvas.restoreState()


def _on_white(path: Path) -> Image.Image:
    try:
        with Image.open(path, "r", ("PNG", "JPEG")) as opened:
            opened.draft(None, (_MOST_DOTS, _MOST_DOTS))
            upright = ImageOps.exif_transpose(opened)
            if upright.mode.startswith("I"):  # Sixteen bits of grey would be cut off, not scaled.
                upright = upright.point(lambda shade: shade / 256)
            picture = upright.convert("RGBA")
    except (OSError, SyntaxError, ValueError):
        raise UserError(f"{path}: missing or damaged. Save it again as PNG or JPEG.") from None
    picture.thumbnail((_MOST_DOTS, _MOST_DOTS))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper
