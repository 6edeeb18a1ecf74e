"""Reading untrusted blocks: pairing their markers, and seeing whether each fence holds."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from botsmith.markdown import fences, lines, parser
from botsmith.markdown.chunks import Leaf

NAME = "untrusted-reference"

# "touching": no blank line parts the fence from the marker, so Markdown sees no fence.
# "partial": some text stands outside it. "defeated": an earlier fence is still open.
Fence = Literal["sound", "missing", "touching", "unclosed", "partial", "defeated"]
MarkerFault = Literal["unclosed", "stray", "nested"]

_TAG = re.compile(rf"<(/?){NAME}(?![\w-])((?:\"[^\"<\r\n]*\"|[^<>\r\n])*+)(>?)")
_COMMENT = re.compile(rf"<!--[ \t]*+<?(/?|end[ :]*+){NAME}(?![\w-])([^<\r\n]*?)(?:>?[ \t]*-->|$)")
_ATTRIBUTE = re.compile(r"""\b(id|source|fetched)=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_LINE_PREFIX = re.compile(r"\ufeff?[ \t>]*+")
_BLANK_LINE = re.compile(r"\n[ \t]*+\r?\n|\r[ \t]*+\r")
_MORE_THAN_A_NOTICE = re.compile(f"{_BLANK_LINE.pattern}|(?<![A-Za-z0-9])@")
_FENCE_MARK = re.compile("```|~~~")
_RAW_HTML = re.compile(" {0,3}<(?:!--|pre|script|style|textarea)")
_MAY_STAY_OPEN = re.compile("```|~~~|<(?:!--|pre|script|style|textarea)")
_NAME = NAME.encode()
_USUAL_START = re.compile(
    rb'<%b id="(\w+)" source="[^"<\s]*" fetched="[\d-]*">(\r?\n)\2[\w .,;]{1,200}\2\2(`{3,})\w*\2'
    % _NAME
)
# Between the opening marker and the fence there is room for the notice, and no more.
_MAX_NOTICE = 500


class Marker(NamedTuple):
    start: int
    end: int
    closes: bool
    id: str = ""
    source: str = ""
    fetched: str = ""
    commented: bool = False  # Written as an HTML comment, which Claude Code strips.

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class Block(NamedTuple):
    """A pair of markers. Their ids differ if the block is damaged."""

    opening: Marker
    closing: Marker
    fence: Fence
    body: tuple[int, int]  # The text inside the fence, or without one between the markers.

    @property
    def is_sound(self) -> bool:
        commented = self.opening.commented or self.closing.commented
        return self.fence == "sound" and self.opening.id == self.closing.id and not commented

    @property
    def start(self) -> int:
        return self.opening.start

    @property
    def end(self) -> int:
        return self.closing.end

    @property
    def id(self) -> str:
        return self.opening.id

    @property
    def source(self) -> str:
        return self.opening.source

    @property
    def fetched(self) -> str:
        return self.opening.fetched


class Scan(NamedTuple):
    blocks: list[Block]
    faults: list[tuple[MarkerFault, Marker]]

    def block_at(self, position: int) -> Block | None:
        number = bisect_right(self.blocks, position, key=lambda block: block.start)
        block = self.blocks[number - 1] if number else None
        return block if block and position < block.end else None

    def at_fault(self, kind: MarkerFault) -> list[Marker]:
        return [marker for fault, marker in self.faults if fault == kind]

    def markers(self) -> list[Marker]:
        paired = [marker for block in self.blocks for marker in block[:2]]
        return sorted(paired + [marker for _, marker in self.faults])


def blocks(text: str) -> list[Block]:
    return scan(text).blocks


def first_block(text: str) -> Block | None:
    return next(iter(blocks(text)), None)


def unwrapped(text: str) -> str:
    """A stored document's own text: what its block holds, if it has one."""
    return text[slice(*block.body)] if (block := first_block(text)) else text


def closing_tag(block_id: str) -> str:
    return f'</{NAME} id="{block_id}">' if block_id else f"</{NAME}>"


def scan(text: str, parsed: Callable[[], parser.ParsedText] | None = None) -> Scan:
    """Markers shown as an example, in code, don't count. `parsed` saves parsing again."""
    markers = list(_markers(text))
    found = _pair(text, markers)
    if not markers or _is_regular(text, found):
        return found
    leaves = (parsed() if parsed else parser.parse(text)).leaves(
        "fence", "open fence", "code", "html"
    )
    code = [leaf for leaf in leaves if leaf.kind != "html" or _RAW_HTML.match(text, leaf.start)]
    starts = [leaf.start for leaf in code]

    def code_around(marker: Marker) -> Leaf | None:
        number = bisect_right(starts, marker.start)
        leaf = code[number - 1] if number else None
        is_own_comment = leaf and marker.commented and marker.start - leaf.start < 4
        return leaf if leaf and marker.start < leaf.end and not is_own_comment else None

    def is_example(first: Marker, last: Marker) -> bool:
        around = code_around(first)
        return around is not None and around.kind != "open fence" and around == code_around(last)

    kept = [
        block._replace(fence="defeated") if code_around(block.opening) else block
        for block in found.blocks
        if not is_example(block.opening, block.closing)
    ]
    real = Scan(kept, [])
    faults = [(f, m) for f, m in found.faults if real.block_at(m.start) or not is_example(m, m)]
    return Scan(kept, faults)


def is_one_sound_block(data: bytes) -> bool:
    """A quick look that clears a file as Botsmith writes it. If it does not, `scan` must decide."""
    if not (start := _USUAL_START.match(data)):
        return False
    block_id, newline, ticks = start.groups()
    ending = b'\n%b%b%b</%b id="%b">%b' % (ticks, newline, newline, _NAME, block_id, newline)
    body = start.end(), len(data) - len(ending)
    # A pattern finds backticks in half the time that `in` takes.
    if not data.endswith(ending) or re.compile(ticks).search(data, *body):
        return False
    return data.find(b"<", *body) < 0 or data.find(_NAME, *body) < 0


def _is_regular(text: str, found: Scan) -> bool:
    """Whether no code outside the blocks could hold a marker, so that parsing is needless."""
    position = 0
    for block in found.blocks:
        at_margin = text[block.start - 1 : block.start] in "\ufeff\r\n"
        if not at_margin or _MAY_STAY_OPEN.search(text, position, block.start):
            return False
        position = block.end
    return not found.faults


def _markers(text: str) -> Iterator[Marker]:
    position = 0
    while (bracket := text.find("<", position)) >= 0 and (name := text.find(NAME, bracket)) >= 0:
        start, position = lines.start(text, name), lines.end(text, name)
        yield from _on_line(text, start, position)


def _on_line(text: str, start: int, end: int) -> Iterator[Marker]:
    """A marker begins its line; a closing one may end it instead. Any other is only mentioned."""
    prefix = _LINE_PREFIX.match(text, start, end)
    first, last = prefix.end() if prefix else start, start + len(text[start:end].rstrip())
    if comment := _COMMENT.match(text, first, min(last, first + 1000)):
        yield _marker(comment, commented=True)
        return
    tag = _TAG.match(text, first, last)
    if tag and (tag.end() == last or "id=" in tag[2]):
        yield _marker(tag)
    closing = text.rfind(f"</{NAME}", first + 1, last)
    if closing >= 0 and (tag := _TAG.fullmatch(text, closing, last)) and tag[3]:
        yield _marker(tag)


def _marker(tag: re.Match[str], *, commented: bool = False) -> Marker:
    values = {name: a or b or c for name, a, b, c in _ATTRIBUTE.findall(tag[2])}
    return Marker(*tag.span(), bool(tag[1]), commented=commented, **values)


def _pair(text: str, markers: list[Marker]) -> Scan:
    found = Scan([], [])
    last_closing = {marker.id: marker.start for marker in markers if marker.closes}
    opening, inner = None, []
    for marker, following in zip_longest(markers, markers[1:]):
        if opening is None:
            if marker.closes:
                found.faults.append(("stray", marker))
            else:
                opening = marker
        elif marker.id != opening.id and last_closing.get(opening.id, 0) > marker.start:
            # The block's own end is still to come, so this marker stands inside it.
            if not marker.closes:
                inner.append(marker.id)
                found.faults.append(("nested", marker))
            elif not inner or inner.pop() != marker.id:
                found.faults.append(("stray", marker))
        elif marker.closes and following and following.closes and following.id == marker.id:
            # Of two ends, the first is an imitation. Taking it would let the rest of the text out.
            found.faults.append(("stray", marker))
        elif marker.closes:
            found.blocks.append(Block(opening, marker, *_fence(text, opening.end, marker.start)))
            opening, inner = None, []
        else:
            found.faults.append(("unclosed", opening))
            opening, inner = marker, []
    if opening:
        found.faults.append(("unclosed", opening))
    return found


def opening_fence(text: str, start: int, stop: int) -> re.Match[str] | None:
    """The fence that follows an opening marker which ends at `start`, and its notice."""
    mark = _FENCE_MARK.search(text, start, min(stop, start + _MAX_NOTICE))
    if not mark or _MORE_THAN_A_NOTICE.search(text[start : mark.start()].strip()):
        return None
    return fences.OPENING.match(text, lines.start(text, mark.start()), stop)


def _fence(text: str, start: int, stop: int) -> tuple[Fence, tuple[int, int]]:
    if not (opening := opening_fence(text, start, stop)):
        return "missing", (start, stop)
    body = lines.following(text, opening.end())
    if not (closing := fences.closing(text, opening[1], opening.end(), stop)):
        return "unclosed", (body, stop)
    if text[closing[1] : stop].strip():
        return "partial", (start, stop)
    parted = _BLANK_LINE.search(text, start, opening.start())
    return "sound" if parted else "touching", (body, closing[0])
