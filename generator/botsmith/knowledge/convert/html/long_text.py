"""A page that is one long text, such as a guide or a policy, and that has no date."""

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import prose, trimmings
from botsmith.knowledge.convert.html.facts import is_fact
from botsmith.knowledge.convert.html.passages import PagePassage

_FEWEST_PARAGRAPHS, _MOSTLY = 5, 0.6


def surroundings(
    found: list[PagePassage], remarks: set[HtmlElement], *, is_article: bool
) -> set[PagePassage]:
    """Its comments, the boxes of links after it, and an article's trimmings."""
    own = [each for each in found if each.block not in remarks]
    paragraphs = [each for each in own if each.is_paragraph]
    if len(paragraphs) < _FEWEST_PARAGRAPHS:
        return set()
    core = prose.core(paragraphs)
    inside, structure = set(core.iter()), prose.structure(core)
    is_article = is_article and not trimmings.lists_stories(own, core)
    added = trimmings.among(own, core, credits=False) if is_article else set()
    own = [
        each for each in own if each not in added or each.block in structure or is_fact(each.text)
    ]
    held = sum(each.weight for each in paragraphs if each.block in inside)
    if held < _MOSTLY * sum(each.weight for each in own):
        return set()
    inside |= structure
    last = max((at for at, each in enumerate(own) if each.block in inside), default=len(own))
    after = filter(prose.is_menu, prose.boxes_beside(core, own[last + 1 :]))
    return (set(found) - set(own)).union(*after)
