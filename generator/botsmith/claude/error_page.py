"""Whether a skill's text is what a failed download leaves behind, and no instructions."""

import re
from http import HTTPStatus

from botsmith.markdown import frontmatter

_LONGEST = 300  # Characters. Anything longer may well be advice about such errors.
_TITLE = re.compile(r"(?is)<title>([^<]*)</title>")
_STATUS = re.compile(r"(?i)(?:http(?:/[\d.]+)?|error|status|message|code|page|[\W_])*([45]\d\d)\b")
_PHRASES = frozenset(
    re.sub(r"\W", "", each.phrase.lower()) for each in HTTPStatus if each.value >= 400
) | {"pagenotfound", "filenotfound", "accessdenied", "invalidrequest"}
_FILLER = re.compile(r"(?i)\b(?:http(?:/[\d.]+)?|error|status|message|detail|code)\b|[\W\d_]")


def said_by(text: str) -> str:
    """The error's own words, or nothing if the text under the front matter is not one."""
    body = text[frontmatter.body_start(text) :].lstrip("\ufeff").strip()
    if body[:15].lower().startswith(("<!doctype html", "<html")) and (title := _TITLE.search(body)):
        body = re.split(r" [-|·] ", title[1])[0]
    if len(body) > _LONGEST:
        return ""
    lines = [line for line in body.splitlines() if line.strip()]
    is_error = bool(lines) and (_is_error(body) or (_is_error(lines[0]) and _is_stock(lines[1:])))
    return " ".join(lines[0].lstrip("# ").split()) if is_error else ""


def _is_error(line: str) -> bool:
    words = _FILLER.sub("", re.sub(r'"documentation_url": *"[^"]*"', "", line)).lower()
    return words in _PHRASES or (not words and bool(_STATUS.match(line)))


def _is_stock(lines: list[str]) -> bool:
    """Such as a server's name, or one sentence of regret."""
    return len(lines) == 1 and bool(re.search(r"(?i)request|server|nginx|apache|page", lines[0]))
