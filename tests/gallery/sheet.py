"""Lays screens out as a captioned contact sheet."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SCALE = 2
CELL = (128 * SCALE + 24, 64 * SCALE + 46)


def save_screens(path, screens, columns=3):
    """`screens` holds (caption, picture) pairs."""
    rows = -(-len(screens) // columns)
    sheet = Image.new("RGB", (CELL[0] * columns, CELL[1] * rows), "#26211d")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for place, (caption, picture) in enumerate(screens):
        x, y = place % columns * CELL[0] + 12, place // columns * CELL[1] + 12
        glass = picture.convert("L").resize((128 * SCALE, 64 * SCALE), Image.Resampling.NEAREST)
        pen.rounded_rectangle((x - 5, y - 5, x + glass.width + 4, y + glass.height + 4), 4, "black")
        sheet.paste(ImageOps.colorize(glass, "black", "#cfeaff"), (x, y))
        pen.text((x, y + glass.height + 9), caption, "#e8d9bf", font)
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.quantize(32).save(path, optimize=True)
