"""A QR code as a picture for a page."""

import qrcode
from qrcode.image.svg import SvgPathFillImage


def qr_svg(text: str) -> str:
    # Trying all eight masks would take several times as long.
    picture = qrcode.make(text, image_factory=SvgPathFillImage, border=3, mask_pattern=2)
    svg: str = picture.to_string(encoding="unicode")
    return svg
