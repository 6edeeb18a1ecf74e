"""How well skills suit a job, with no model call and no network."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from botsmith.base.text import printable
from botsmith.claude.limits import DESCRIPTION_CHARACTERS
from botsmith.skills.find.embeddings import Vectors, embed, unit

_FILLER = """
    a about after all also an and any are as at be been before but by can could do does each for
    from get had has have help how i if in into is it its just keep like make me mentions more my no
    not of on one or our out re s should skill so some t tell than that the their them then there
    these they this to up us use used user users using want wants was we what when whenever where
    whether which who why will with would you your
"""
_FILLER_WORDS = frozenset(_FILLER.split())
_MAX_JOB = 2000
# The usual constants of BM25.
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
# Chosen with tests/bench/matching.py.
_WHOLE_TEXT_WEIGHT = 0.4
_FITS = 0.5  # Low, since an unwanted suggestion costs the user only an Enter.
_RELATED = 0.2


class Score(NamedTuple):
    place: int  # In the list that was given.
    fits: bool  # Good enough to suggest unasked.


def rank(job: str, skills: Sequence[tuple[str, str]]) -> list[Score]:
    """Rank `(name, description)` pairs, best first, leaving out those that are far off."""
    job = printable(job[:_MAX_JOB])
    wanted = list(dict.fromkeys(_words(job)))
    texts = [_text(name, description) for name, description in skills]
    if not wanted or not texts:
        return []
    by_words = _by_words(wanted, [_words(text) for text in texts])
    as_a_whole = unit(embed(texts)) @ unit(embed([job]))[0]
    order = np.argsort(-(by_words + _WHOLE_TEXT_WEIGHT * as_a_whole), kind="stable")
    # Words put skills in the better order, but the whole text tells better whether any fits.
    strength = by_words + as_a_whole
    return [Score(int(n), bool(strength[n] >= _FITS)) for n in order if strength[n] >= _RELATED]


def _text(name: str, description: str) -> str:
    title = re.sub("[-_]", " ", name.rpartition(":")[2])
    return printable(f"{title} {title} {description[:DESCRIPTION_CHARACTERS]}")


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _FILLER_WORDS]


def _by_words(wanted: list[str], documents: list[list[str]]) -> Vectors:
    """BM25 from 0 to 1, in which a word of like meaning counts as part of an occurrence."""
    places: dict[str, int] = {word: place for place, word in enumerate(wanted)}
    rows = [[places.setdefault(word, len(places)) for word in words] for words in documents]
    vectors = embed(list(places))
    likeness = np.maximum(unit(vectors) @ unit(vectors[: len(wanted)]).T, 0) ** 2
    occurrences = np.array([likeness[row].sum(axis=0) for row in rows])
    lengths = np.array([[len(row) + 1] for row in rows])
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / lengths.mean())
    holders = np.minimum(occurrences, 1).sum(axis=0)
    rarity = np.log((len(rows) + 1) / (holders + 0.5))
    weights = rarity * np.sqrt(np.linalg.norm(vectors[: len(wanted)], axis=1))
    scores: Vectors = occurrences / (occurrences + damping) @ weights / weights.sum()
    return scores
