"""Which language an answer is in, so that no English is joined into its sentences."""

import re
from functools import cache

from botsmith.template import engine

_SAMPLE = 2000
_WORDS_THAT_WOULD_SHOW = 20


def of(text: str, otherwise: str = "en") -> str:
    """The language with the most signs in `text`. A test holds languages.jinja to this."""
    sample = text[:_SAMPLE].lower()
    words, counts = re.findall(r"\w+", sample), {}
    for code, signs in _signs().items():
        counts[code] = sum(map(signs.get("words", "").split().__contains__, words))
        if "letters" in signs and not sample.isascii():
            counts[code] += len(re.findall(signs["letters"], sample))
    best = max(counts, key=counts.__getitem__)
    if not counts[best] and len(words) > _WORDS_THAT_WOULD_SHOW:
        return "other"
    return otherwise if counts[otherwise] == counts[best] else best


def of_persona(persona: str) -> str:
    """By its opening alone, since Botsmith's own sections are always English."""
    return of(persona.partition("\n## ")[0])


@cache
def _signs() -> dict[str, dict[str, str]]:
    return dict(engine.load_yaml(engine.source("languages/_signs.yml")))
