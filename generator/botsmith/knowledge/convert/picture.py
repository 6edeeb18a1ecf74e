"""The text in a scan or a photo."""

import re
from collections.abc import Iterator
from io import BytesIO

from PIL import Image, ImageOps, ImageSequence

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import ocr, pulse
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.pdf import hyphens
from botsmith.knowledge.convert.writing import blocks, notices

_SMALLEST = 100  # Pixels along the longer side. Anything smaller is an icon.
_FEWEST_LETTERS = 20  # A logo or a sign in a photo has fewer.
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP")


def convert(material: Material) -> Converted:
    texts = []
    try:
        for page in _pages(material.data):
            texts.append(ocr.read(page) if max(page.size) >= _SMALLEST else "")
            pulse.beat()
    except BotsmithError as error:
        return Converted("", problem=str(error))
    if (
        sum(each.isalnum() for text in texts for each in re.sub(r"\[.*?\]", "", text))
        < _FEWEST_LETTERS
    ):
        return Converted("", problem=notices.NO_TEXT_IN_PICTURE)
    if len(texts) > 1:
        texts = [blocks.page(number, [text]) for number, text in enumerate(texts, 1) if text]
    text = "\n\n".join([blocks.OCR_MARK, *texts])
    return Converted(hyphens.mender(text)(text), notices=(notices.READ_BY_OCR,))


def _pages(data: bytes) -> Iterator[Image.Image]:
    """Upright and on white. Only a TIFF's frames are pages."""
    try:
        picture = Image.open(BytesIO(data), formats=_FORMATS)
        for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
            upright = ImageOps.exif_transpose(frame).convert("RGBA")
            upright.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
            paper = Image.new("RGBA", upright.size, "white")
            yield Image.alpha_composite(paper, upright).convert("RGB")
    except Image.DecompressionBombError as error:
        raise BotsmithError(
            "The picture is too large. Save a smaller copy, and add that."
        ) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BotsmithError(DAMAGED) from error
