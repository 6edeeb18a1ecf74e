"""What a forum's software puts into and around the posts of a thread."""

import re
from collections.abc import Iterator

from botsmith.knowledge.convert.html import passages, tree
from botsmith.knowledge.convert.html.passages import PARAGRAPH, Boxes, PagePassage, letters

_QUOTATION = tree.naming("quote|quotebox|blockquote")
_REPLIES = re.compile(r"reply|/answer/", re.IGNORECASE)
_NOTICE = tree.naming("notices?|announcements?|banner")
_RE = re.compile(r"(?:\d+\. )?Re: ", re.IGNORECASE)
_LEAST_QUOTED = 40  # Letters. A shorter quotation is cheap, and shows what "Yes" answers.
_WHO_SAID = 50  # Letters of a quotation's own, such as "Originally posted by".
_SMALL_PRINT = re.compile(
    r"reactions:.*|(?:registered|joined|join date|posts):.{0,5}\d.*|last edited(?::| by).*|#\d+"
    r"|[\d,.]+k? (?:posts|helpful votes|likes?|views)|(?:\w )?\d+ repl(?:y|ies) last reply.*"
    r"|pages: \d+|board footer|powered by .*|see similar questions with these tags\.|sorted by:"
    r"|offline|upvote \d+ downvote|thread starter .*|top bottom|you are not logged in\."
    r"|you must (?:be logged|log) in\b.* to (?:reply|answer|post|comment)\b.*"
    r"|(?:(?:facebook|twitter|x|reddit|linkedin|bluesky) ){3}.*",
    re.IGNORECASE,
)


def furniture(own: list[PagePassage]) -> set[PagePassage]:
    boxes = passages.by_box(own)
    return {
        *_notices(own, boxes),
        *_title_again(own),
        *_quoted_again(own, boxes),
        *filter(_is_small_print, own),
        *_reply_form(own, boxes),
    }


def _notices(own: list[PagePassage], boxes: Boxes) -> Iterator[PagePassage]:
    """The forum's own, which stand over the title of every thread."""
    title = next((at for at, each in enumerate(own) if each.block.tag == "h1"), 0)
    above = set(own[:title])
    for box, held in boxes.items() if above else ():
        if above.issuperset(held) and _NOTICE.search(tree.names(box, "id")):
            yield from held


def _title_again(own: list[PagePassage]) -> Iterator[PagePassage]:
    said = set()
    for each in own:
        reply = _RE.match(each.text)
        if reply and each.text[reply.end() :] in said:
            yield each
        said.add(each.text[reply.end() :] if reply else each.text)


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
    is_initial = passage.is_link and passage.size == 1  # In place of a writer's picture.
    if is_initial or passage.text.startswith("Jump to ("):  # A menu of all the boards.
        return True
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
