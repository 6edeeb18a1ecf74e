"""The text of a shape in a PPT file, as the paragraphs that a PPTX would have."""

import io
import struct
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from botsmith.knowledge.convert.office import looks, old_slide_paint
from botsmith.knowledge.convert.office.old_slide_records import MISSING, SlideRecord, signed, wide
from botsmith.knowledge.convert.office.parts import escaped

HEADER, NUMBERING = 0xF9F, 0xFAC
_WIDE_TEXT, _STYLES, _TEXT, _LINK, _LINK_RANGE = 0xFA0, 0xFA1, 0xFA8, 0xFF2, 0xFDF
_FIELDS = (0xFD8, 0xFF7, 0xFF8, 0xFF9, 0xFFA, 0x1015)  # Each stands for a star in the text.
_BODIES = (1, 7, 8)  # The kinds of text that have bullets unless they say otherwise.
_LEVEL, _PRESENT, _BULLETED, _BULLET, _BULLET_FONT, _TABS = -1, -2, 0xF, 0x80, 0x10, 0x100000
_FLAGS, _FONT, _SYMBOL_FONT, _INK, _HEIGHT = 0xFFFF, 0x10000, 0x800000, 0x40000, 0x80000
_SIZE, _IS_NUMBERED, _SCHEME = 0x20000, 0x2000000, 0x1000000
# The size of each setting, by the bits that announce it, in the order in which they are stored.
_OF_PARAGRAPHS = {_BULLETED: 2, _BULLET: 2, _BULLET_FONT: 2, 0x40: 2, 0x20: 4}
_OF_PARAGRAPHS |= dict.fromkeys(
    (0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000, _TABS, 0x10000, 0xE0000, 0x200000), 2
)
_OF_RUNS = dict.fromkeys((_FLAGS, _FONT, 0x200000, 0x400000, _SYMBOL_FONT, _SIZE), 2)
_OF_RUNS |= {_INK: 4, _HEIGHT: 2}
_OF_NUMBERING = (
    {0x800000: 2, _IS_NUMBERED: 2, _SCHEME: 4},
    {0x100000: 4},
    {0x1: 2, 0x2: 2, 0x4: 2, 0x40: 2, 0x20: 4},
)
_SCHEMES = (
    "alphaLcPeriod alphaUcPeriod arabicParenR arabicPeriod romanLcParenBoth romanLcParenR "
    "romanLcPeriod romanUcPeriod alphaLcParenBoth alphaLcParenR alphaUcParenBoth alphaUcParenR "
    "arabicParenBoth arabicPlain romanUcParenBoth romanUcParenR"
)
_SPACINGS = {0x1000: "lnSpc", 0x2000: "spcBef", 0x4000: "spcAft"}
_FROM_ONE = 0x10003  # The scheme "1.", and above it the first number.
_SHADOWED = 0x210  # Among the flags of a run. Also embossed.
_WRAPPING, _FLOW, _UNWRAPPED = 0x85, 0x88, 2  # Two settings of a shape, and a value.
_INSETS = {0x81: "lIns", 0x82: "tIns", 0x83: "rIns", 0x84: "bIns"}
_BREAK = "</a:t></a:r><a:br/><a:r>{}<a:t>"
_Settings = dict[int, int]


class DeckLists(NamedTuple):
    """What texts refer to by number."""

    fonts: dict[int, str]
    links: dict[int, str]


def plain(words: str) -> str:
    return f"<a:p><a:pPr><a:buNone/></a:pPr>{_run(words, '')}</a:p>"


def body(settings: _Settings) -> str:
    """How a shape with these settings holds its text."""
    margins = "".join(f' {name}="{signed(settings.get(x, 0), 32)}"' for x, name in _INSETS.items())
    wraps = "none" if settings.get(_WRAPPING) == _UNWRAPPED else "square"
    return f'<a:bodyPr wrap="{wraps}" vert="{"vert" if settings.get(_FLOW) else "horz"}"{margins}/>'


def paragraphs(records: list[SlideRecord], lists: DeckLists) -> str:
    found = {each.kind: each for each in records}
    narrow = str(found.get(_TEXT, MISSING).body, "latin-1").encode("utf-16-le")
    text = bytes(found.get(_WIDE_TEXT, MISSING).body) or narrow
    letters = [text[at : at + 2] for at in range(0, len(text) - 1, 2)]  # An emoji counts twice.
    styles = io.BytesIO(found.get(_STYLES, MISSING).body)
    of_paragraphs = _by_letter(len(letters), styles, _OF_PARAGRAPHS)
    of_runs = _by_letter(len(letters), styles, _OF_RUNS)
    fields = {each.numbers("I")[0] for each in records if each.kind in _FIELDS}
    addresses = dict(_addresses(records, lists, len(letters)))
    numbering = dict(enumerate(_numbering(found.get(NUMBERING, MISSING))))
    is_body = found.get(HEADER, MISSING).numbers("I")[0] in _BODIES
    ends = [at for at, each in enumerate(letters) if each == b"\r\0"]
    written, look_at = [], of_runs.__getitem__
    for before, end in pairwise([-1, *ends, len(letters)]):
        places = [at for at in range(before + 1, end) if at not in fields]
        if not places:
            continue
        counted = numbering.get(of_runs[places[0]].get(_FLAGS, 0) >> 10 & 0xF, {})
        written.append(f"<a:p>{_marker(of_paragraphs[places[0]], counted, lists, is_body)}")
        for address, linked in groupby(places, addresses.get):
            for settings, run in [({}, linked)] if address else groupby(linked, look_at):
                words = looks.link(wide(b"".join(letters[at] for at in run)), address or "")
                written.append(_run(words, _look(settings, lists)))
        written.append("</a:p>")
    return "".join(written)


def _run(words: str, look: str) -> str:
    lines = _BREAK.format(look).join(map(escaped, words.split("\v")))
    return f"<a:r>{look}<a:t>{lines}</a:t></a:r>"


def _font(tag: str, number: int | None, lists: DeckLists) -> str:
    name = "" if number is None else lists.fonts.get(number, "")
    return f'<a:{tag} typeface="{escaped(" ".join(name.split()))}"/>'


def _look(settings: _Settings, lists: DeckLists) -> str:
    flags = settings.get(_FLAGS, 0) & settings.get(_PRESENT, 0)
    height = signed(settings.get(_HEIGHT, 0), 16)
    size = 100 * settings.get(_SIZE, 0)
    return (
        f'<a:rPr b="{flags & 1}" i="{flags >> 1 & 1}" baseline="{height * 1000}" sz="{size}">'
        + (old_slide_paint.ink(settings[_INK]) if _INK in settings else "")
        + old_slide_paint.SHADOW * bool(flags & _SHADOWED)
        + _font("latin", settings.get(_FONT), lists)
        + _font("sym", settings.get(_SYMBOL_FONT, settings.get(_FONT)), lists)
        + "</a:rPr>"
    )


def _marker(settings: _Settings, counted: _Settings, lists: DeckLists, is_body: bool) -> str:
    if not (settings[_BULLETED] & 1 if settings.get(_PRESENT, 0) & 1 else is_body):
        marker = "<a:buNone/>"
    elif counted.get(_IS_NUMBERED):
        first, scheme = divmod(counted.get(_SCHEME, _FROM_ONE), 0x10000)
        name = dict(enumerate(_SCHEMES.split())).get(scheme, "arabicPeriod")
        marker = f'<a:buAutoNum type="{name}" startAt="{first}"/>'
    else:
        bullet = escaped(wide(struct.pack("<H", settings.get(_BULLET, 0))).strip() or "•")
        marker = f'{_font("buFont", settings.get(_BULLET_FONT), lists)}<a:buChar char="{bullet}"/>'
    spacing = "".join(_spacing(x, settings[bit]) for bit, x in _SPACINGS.items() if bit in settings)
    return f'<a:pPr lvl="{min(settings.get(_LEVEL, 0), 8)}">{spacing}{marker}</a:pPr>'


def _spacing(kind: str, stored: int) -> str:
    """A percentage of a line or, if it is negative, eighths of a point."""
    value = signed(stored, 16)
    unit, amount = ("spcPts", -100 * value // 8) if value < 0 else ("spcPct", 1000 * value)
    return f'<a:{kind}><a:{unit} val="{amount}"/></a:{kind}>'


def _addresses(
    records: list[SlideRecord], lists: DeckLists, count: int
) -> Iterator[tuple[int, str]]:
    for link, span in pairwise(records):
        if (link.kind, span.kind) == (_LINK, _LINK_RANGE):
            address = lists.links.get(link.numbers("12xI")[0], "")
            yield from ((at, address) for at in range(count)[slice(*span.numbers("II"))])


def _by_letter(count: int, styles: io.BytesIO, sizes: dict[int, int]) -> list[_Settings]:
    """Styles also cover the end of the last paragraph, and may end early."""
    found: list[_Settings] = []
    while len(found) <= count and (length := _number(styles, 4)):
        level = _number(styles, 2 * (sizes is _OF_PARAGRAPHS))
        found += [_settings(styles, sizes) | {_LEVEL: level}] * min(length, count + 1)
    return found + [{}] * (count - len(found))


def _numbering(record: SlideRecord) -> Iterator[_Settings]:
    styles = io.BytesIO(record.body)
    while styles.tell() < len(record.body):
        of_paragraph, _, _ = (_settings(styles, sizes) for sizes in _OF_NUMBERING)
        yield of_paragraph


def _settings(styles: io.BytesIO, sizes: dict[int, int]) -> _Settings:
    settings = {_PRESENT: _number(styles, 4)}
    for bits, size in sizes.items():
        if settings[_PRESENT] & bits:
            settings[bits] = _number(styles, size)
            styles.read(4 * settings[bits] * (sizes is _OF_PARAGRAPHS and bits == _TABS))
    return settings


def _number(styles: io.BytesIO, size: int) -> int:
    return int.from_bytes(styles.read(size), "little")
