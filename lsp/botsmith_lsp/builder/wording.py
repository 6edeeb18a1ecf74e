"""The Bots view's words for what a terminal calls "always on", and for advice that needs one.

Only whole phrases of Botsmith's own are matched, so that a user's "always on time" stays.
"""

import re

from botsmith.base import next_steps
from botsmith.knowledge.convert.writing.notices import GET_OCR

_PHRASES = {
    "Which should move between always on and reference?": (
        "Which should move between Knowledge and Reference?"
    ),
    "Always-on text is in every conversation.": "Knowledge is read in every conversation.",
    "Which documents are always on": "Which documents it reads at the start",
    "Move a document to always on, or to reference": "Move a document to Knowledge or Reference",
    "Always-on knowledge is now over": "What it reads at the start is now over",
    "It is now always on.": "It is now read at the start.",
}
_AT_THE_START = "read at the start"
# As in "38 added (3 always on)" and "always on, 47 characters".
_IN_OUTCOME = re.compile(r"(?<=\d )always on(?=\))|always on(?=, [\d,]+ character)")
# As in "now always on and reference" and "Prices, always on".
_IN_CHOICE = re.compile(r"(?<=^now )always on(?=$| and reference$)|(?<=, )always on$")
_IN_REVIEW = re.compile(r"(?<=, )always on(?=: (outside material|the sender's own, .*)$)")


def plain(text: str) -> str:
    """Never a subclass of str, which JSON does not take."""
    for phrase, words in _PHRASES.items():
        text = text.replace(phrase, words)
    text = text.replace(GET_OCR, next_steps.READ_SCAN(advice=GET_OCR))
    return "".join(_IN_OUTCOME.sub(_AT_THE_START, text))


def detail(text: str) -> str:
    """Of a choice, which may be a document."""
    return _IN_CHOICE.sub(_AT_THE_START, text)


def reviewed(line: str) -> str:
    """A line of a review, which may be about a bot's documents."""
    return _IN_REVIEW.sub(_AT_THE_START, line)
