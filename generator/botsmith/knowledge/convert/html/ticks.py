"""Whether a small picture is a tick or a cross, by its label, its names or its strokes."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import strokes, tree
from botsmith.knowledge.convert.html.styles import Styles, is_in_font_awesome
from botsmith.knowledge.convert.writing import inline

_TICKS, _CROSSES = "✓✔✅☑🗸\uf00c\uf058\uf05d\uf14a", "✗✘✕✖❌❎\xd7\uf00d\uf057\uf05c\uf05e"
_SAYS_YES = re.compile(r"yes|ja|oui|s[ií]|true|(?:is )?(?:included|available|supported)(?: in .*)?")
_SAYS_NO = re.compile(
    r"no|nein|non|false|excluded|un(?:available|supported)"
    r"|not (?:included|available|supported)(?: in .*)?"
)
_NAMED_YES = re.compile(r"(?<![a-z])(?:check(?:mark|ed)?|tick|yes|done|included)(?![a-z]|-?out)")
_NAMED_NO = re.compile(
    r"(?<![a-z])(?:times|x-?mark|cross(?:ed|mark)?|close|cancel|ban|not-included|excluded"
    r"|unavailable|(?:icon|bi|fa|feather|lucide|ti|ph|bx|tabler)-(?:circle-)?(?:x|no|remove|clear))"
    r"(?![a-z])|(?:^|\s)(?:(?:no|x)(?:\s|$|-icon|-circle)|clear-(?:icon|circle))"
)
# Names of other pictures, of boxes, and of styles for some state.
_OF_SOMETHING_ELSE = re.compile(
    r"(?:shield|calendar|user|clipboard|file|list|spell|money|visibility|form)-(?:check|times)"
    r"|check-?(?:box|in|list)\b|x-twitter|(?<!\S)[^\s:]+:\S+"
)
# Norway's flag is "no", Japan's page is "ja", and the Blue Cross is an insurer.
_EMBLEM = tree.naming(r"flags?|logos?|favicon|avatar|lang(?:uage)?s?|locale|country|fi-[a-z]{2}")
_PROPER_NAME = re.compile(r"(?!.*(?:Icon|Mark|Sign|Not|Included))[A-Z]\w+(?: [A-Z]\w+)+")
_LACKING = re.compile(
    # "No" is also short for "number", as in `phone-no`.
    r"(?:(?:^|[\s-])(?:not-included|excluded|unavailable)"
    r"|(?:^|\s|--|\b(?:is|icon|feature|list|item)-)(?:cross|no))(?:\s|$)"
)
# A list may draw a tick before every item, and grey out what is not included.
_GREYED = tree.naming(r"disabled?|inactive|deactive|not-available|missing|off|na")
ICON_LETTER = re.compile("[\ue000-\uf8ff]")  # What it shows depends on its font.


def label_of(picture: HtmlElement) -> str:
    labels = (
        *map(picture.get, ("alt", "aria-label", "title")),
        picture.findtext("title"),
        *picture.xpath("parent::*[not(*[2])]/@aria-label | parent::*[not(*[2])]/@title"),
    )
    return inline.one_line(tree.writable(next(filter(None, labels), "")))


def of_words(label: str) -> bool | None:
    words = label.lower().rstrip(".:")
    if _SAYS_NO.fullmatch(words):
        return False
    lists_more = re.search(",| and ", words)  # As in "Available in black and silver".
    return True if _SAYS_YES.fullmatch(words) and not lists_more else None


def of_a_picture(picture: HtmlElement, styles: Styles) -> bool | None:
    if picture.xpath("ancestor::*[@role='option'][not(@aria-selected='true')]"):
        return None  # Each choice of a menu holds a tick, which shows once it is chosen.
    label = label_of(picture).lower()
    files = (picture.get("data-src") or picture.get("src", ""), *picture.xpath("use/@*"))
    is_emblem = _is_an_emblem(picture, files[0])
    if (said := of_words(label)) is not None and not is_emblem:
        return said
    drawn = _drawn_before(picture, styles)
    if ICON_LETTER.fullmatch(drawn) and not is_in_font_awesome(styles.of[picture]):
        drawn = ""
    drawn = drawn or tree.text(picture)
    for sign in drawn, label:
        if (said := _of_a_sign(sign)) is not None:
            return said
    stems = [re.split("[/#]", each.partition("?")[0])[-1].partition(".")[0] for each in files]
    # A long name is that of a photograph, which may be of anything.
    short = [each for each in (label, drawn, *stems) if len(re.findall("[a-zA-Z]{3,}", each)) < 4]
    named = tree.names(picture, "data-icon", "data-lucide", "data-feather", "data-testid", "name")
    named = _OF_SOMETHING_ELSE.sub("", f"{named} {' '.join(short).lower().replace('_', '-')}")
    if picture.tag == "img" and (
        re.match(r"\d{3}", picture.get("width", "")) or re.search(r"(?i)\.jpe?g", files[0])
    ):
        return None
    if _NAMED_NO.search(named) or drawn == "clear":
        return None if is_emblem or _PROPER_NAME.fullmatch(label_of(picture)) else False
    if _NAMED_YES.search(named):
        return True
    return strokes.tick(picture) if picture.tag == "svg" else None


def of_an_item(item: HtmlElement, styles: Styles) -> bool | None:
    """Its tick or cross is no element, but a style of its own."""
    named, sign = tree.names(item), _drawn_before(item, styles)
    if item.tag == "li" and _LACKING.search(named) and not _EMBLEM.search(named):
        return False
    if sign == "\xd7" and re.fullmatch(r"[\d.,]+", tree.text(item)):
        return None  # A quantity.
    said = _of_a_sign(sign)
    return None if said and _GREYED.search(named) else said


def _drawn_before(element: HtmlElement, styles: Styles) -> str:
    return styles.of.get(element, {}).get("::before", "").strip("\"' ")


def _of_a_sign(text: str) -> bool | None:
    sign = text.rstrip("\ufe0f")
    return sign in _TICKS if len(sign) == 1 and sign in _TICKS + _CROSSES else None


def _is_an_emblem(picture: HtmlElement, address: str) -> bool:
    place = "" if address.startswith("data:") else " ".join(address.lower().split("/")[-3:])
    return bool(_EMBLEM.search(f"{tree.names(picture)} {place}"))
