"""What a forum's software puts into and around the posts of a thread."""

import re
from collections.abc import Iterator

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.passages import PARAGRAPH, Boxes, PagePassage, letters

_QUOTATION = tree.naming("quote|quotebox|blockquote")
_REPLIES = re.compile(r"reply|/answer/", re.IGNORECASE)
_LEAST_QUOTED = 40  # Letters. A shorter quotation is cheap, and shows what "Yes" answers.
_WHO_SAID = 50  # Letters of a quotation's own, such as "Originally posted by".
_SMALL_PRINT = re.compile(
    r"reactions:.*|(?:registered|joined|join date|posts):.{0,5}\d.*|last edited(?::| by).*|#\d+"
    r"|offline|upvote \d+ downvote|thread starter .*|top bottom|you are not logged in\."
    r"|you must (?:be logged|log) in\b.* to (?:reply|answer|post|comment)\b.*"
    r"|(?:(?:facebook|twitter|x|reddit|linkedin|bluesky) ){3}.*",
    re.IGNORECASE,
)


def furniture(own: list[PagePassage], boxes: Boxes) -> set[PagePassage]:
    return {*_quoted_again(own, boxes), *filter(_is_small_print, own), *_reply_form(own, boxes)}


def _quoted_again(own: list[PagePassage], boxes: Boxes) -> Iterator[PagePassage]:
    """Quotations of a post that stands further up."""
    said, starts, length = "".join(letters(each.text) for each in own), {}, 0
    for each in own:
        starts[each], length = length, length + each.size
    for box, held in boxes.items():
        if box.tag == "blockquote" or _QUOTATION.search(tree.names(box)):
            new = [each for each in held if said.find(letters(each.text), 0, starts[held[0]]) < 0]
            quoted = sum(each.size for each in held) - sum(each.size for each in new)
            if quoted >= _LEAST_QUOTED and all(e is held[0] and e.size < _WHO_SAID for e in new):
                yield from held


def _is_small_print(passage: PagePassage) -> bool:
    if passage.size >= PARAGRAPH or passage.block.tag in ("pre", "td", "th"):
        return False
    return bool(_SMALL_PRINT.fullmatch(passage.text))


def _reply_form(own: list[PagePassage], boxes: Boxes) -> Iterator[PagePassage]:
    """Some forums put the whole thread in a form."""
    for box, held in boxes.items():
        if (
            box.tag == "form"
            and len(held) * 2 < len(own)
            and _REPLIES.search(box.get("action", ""))
        ):
            yield from held
