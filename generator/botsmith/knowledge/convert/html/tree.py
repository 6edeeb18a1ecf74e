"""A page as a tree of elements, and the edits that several steps make to it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from lxml import etree
from lxml.html import HtmlComment, HtmlElement, HTMLParser, document_fromstring

from botsmith.base.errors import BotsmithError
from botsmith.fetch.address import SAVE_IT

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_OTHER_BLOCKS = """
    address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main menu nav ol p pre section summary
    table tbody td tfoot th thead tr ul
"""
BLOCKS = frozenset((*HEADINGS, *_OTHER_BLOCKS.split()))
SPELLED = "data-spelled"  # Set on each element whose text is our spelling of a picture or a box.
LONGEST_LABEL = 40  # A picture's label is unseen text, so it gets no room for an instruction.

TextSlot = tuple[HtmlElement, str]  # Where a text stands: the "text" or the "tail" of an element.
Labels = dict[str | None, HtmlElement]  # By the id of the field that each is for.

# lxml parses these, and then refuses to edit the text around them.
_NOT_XML = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A browser shows what comes after the first two, and lxml would drop it. Without a `body` tag, lxml
# leaves any element that is newer than HTML 4 in the head.
_ENDS = re.compile("(?i)</(?:body|html) *>")
_OF_THE_HEAD = ("title", "meta", "link", "base", "style", "script", "noscript", "template")
# lxml.html picks a class for each element in Python, each time that the element is touched.
_CLASSES = etree.ElementDefaultClassLookup(element=HtmlElement, comment=HtmlComment)
_PLACES = ("td", "th", "li", "dt", "dd")  # As a span, each would leave its row or its list.
_CLOSE_BY = 60  # Starts and ends of elements.
_FEW = 8
# Page builders make up names such as `element-9ad41f0`, in which "ad" means nothing.
_HASH = re.compile(
    r"(?i)(?<![a-z\d])(?:(?=[a-f]*\d)[a-f\d]{6,}|[a-z]*\d+[a-z]+\d[a-z\d]*)(?![a-z\d])"
)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


def parse(text: str) -> HtmlElement:
    """The `html` element, with all that a browser would show in its one `body`."""
    # As UTF-8, since lxml refuses text that names an encoding.
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    parser.set_element_class_lookup(_CLASSES)
    try:
        page = document_fromstring(_ENDS.sub("", text).encode(errors="replace"), parser)
    except etree.ParserError:  # It holds no element at all.
        page = document_fromstring("<body>")
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise BotsmithError(f"Its markup is nested too deeply to read. You can {SAVE_IT}")
    for element in page.iter():
        if element.text and _NOT_XML.search(element.text):
            element.text = _NOT_XML.sub(" ", element.text)
        if element.tail and _NOT_XML.search(element.tail):
            element.tail = _NOT_XML.sub(" ", element.tail)
    if (body := page.find("body")) is None:
        page.append(body := page.makeelement("body"))
    if strays := [each for each in page.xpath("head/*") if each.tag not in _OF_THE_HEAD]:
        strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
        body[:0] = strays
    return page


def text(element: HtmlElement) -> str:
    """All its text, on one line."""
    return " ".join(element.text_content().split())


def is_crowded(element: HtmlElement) -> bool:
    """Whether it has more than a few children. `len` counts them all, each time."""
    return next(islice(element, _FEW, None), None) is not None


def names(element: HtmlElement, *attributes: str) -> str:
    """Its class and the other `attributes`, in lower case, with `-` between a name's words."""
    return _as_names(" ".join([element.get(each, "") for each in ("class", *attributes)])[:500])


@lru_cache(maxsize=4096)
def _as_names(given: str) -> str:
    return _HUMP.sub("-", _HASH.sub("", given)).lower().replace("_", "-")


def naming(words: str) -> re.Pattern[str]:
    """A pattern that finds any of `words` whole, in what `names` gives."""
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")


def writable(words: str) -> str:
    """An attribute's value as a text that lxml takes."""
    return _NOT_XML.sub(" ", words)


def spell(element: HtmlElement, words: str) -> None:
    """Put `words` in the place of what it holds."""
    del element[:]
    element.tag = element.tag if element.tag in _PLACES else "span"
    element.text = writable(words)
    element.set(SPELLED, "")


def spelled(words: str, beside: HtmlElement) -> HtmlElement:
    """A new element with `words`, for the page of `beside`."""
    spell(mark := beside.makeelement("span"), words)
    return mark


def labels(page: HtmlElement) -> Labels:
    return {each.get("for"): each for each in page.xpath("//label[@for]")}


def label_for(field: HtmlElement, known: Labels) -> HtmlElement | None:
    """The one that names its id, or else the one around it."""
    return known.get(field.get("id"), next(field.iterancestors("label"), None))


def wrap_contents(element: HtmlElement, tag: str) -> None:
    inner = element.makeelement(tag)
    inner.text, element.text = element.text, None
    inner.extend(list(element))
    element.append(inner)


def prepend(element: HtmlElement, first: HtmlElement) -> None:
    first.tail, element.text = element.text, None
    element.insert(0, first)


def set_apart(element: HtmlElement) -> None:
    """Keep its text from joining that of its neighbours."""
    element.tail = f" {element.tail or ''}"
    if (before := element.getprevious()) is not None:
        before.tail = f"{before.tail or ''} "
    elif (parent := element.getparent()) is not None:
        parent.text = f"{parent.text or ''} "


def beside(element: HtmlElement, *, after: bool) -> TextSlot | None:
    """The nearest text on one side of it that is not blank, if there is any close by."""
    slots = islice(_slots_after(element) if after else _slots_before(element), _CLOSE_BY)
    return next((each for each in slots if (getattr(*each) or "").strip()), None)


def _slots_after(element: HtmlElement) -> Iterator[TextSlot]:
    for around in chain([element], element.iterancestors()):
        yield around, "tail"
        for sibling in around.itersiblings():
            for event, each in etree.iterwalk(sibling, events=("start", "end")):
                yield each, "text" if event == "start" else "tail"


def _slots_before(element: HtmlElement) -> Iterator[TextSlot]:
    while (parent := element.getparent()) is not None:
        if (before := element.getprevious()) is None:
            yield parent, "text"
            element = parent
            continue
        yield before, "tail"
        while (last := next(before.iterchildren(reversed=True), None)) is not None:
            yield last, "tail"
            before = last
        yield before, "text"
        element = before
