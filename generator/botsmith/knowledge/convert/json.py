"""JSON, made readable without parsing it, so that no number is rounded and no key is lost."""

import json
import re

from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.text import text_of

_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9a-fA-F]{4})+")
# An open string runs to the end of its line, so that the scan stays linear.
_STRING_OR_RECORD_END = re.compile(r'"(?:\\.|[^"\\\n])*+"?|([}\]],) ?(?=["{\[])')


def convert(material: Material) -> Converted:
    text = _ESCAPES.sub(_letters, text_of(material))
    # A line for each record, so that a long file can be split and searched.
    return Converted(_STRING_OR_RECORD_END.sub(lambda m: f"{m[1]}\n" if m[1] else m[0], text))


def _letters(escapes: re.Match[str]) -> str:
    return escapes[0] if escapes[0] == "\\\\" else str(json.loads(f'"{escapes[0]}"'))
