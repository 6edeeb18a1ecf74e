"""An RTF file, rewritten so that anydoc reads what Word shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.office import looks, paper
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.package import TOO_LARGE
from botsmith.knowledge.convert.writing import blocks, inline, symbols

SIGNS = {"endash": "\u2013", "emdash": "—", "lquote": "'", "rquote": "'", "bullet": "•"}
SIGNS |= {"ldblquote": '"', "rdblquote": '"', "~": " ", "_": "-", "-": ""}
_TOKEN = re.compile(
    r"(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}~_-]|\\u-?\d{1,6} ?"
    r"|\\(?:e[nm]dash|[lr](?:dbl)?quote|bullet)(?![a-z]) ?)++)"
    r"|\\(?P<word>[a-zA-Z]+|\*)(?P<number>-?\d{1,10})? ?|\\?.",
    re.DOTALL,
)
_PIECE = re.compile(r"\\'(..)|\\u(-?\d{1,6}) ?|\\([a-z]+) ?|\\(.)|([^\r\n])")
# Groups whose text is not the document's, besides those that begin with `\*`.
_DATA = {"*", "stylesheet", "info", "pict", "objdata", "sn", "listtable", "nonshppict"}
_COLLECTED = {"colortbl", "fonttbl", "fldinst", "ffl", "atnauthor", "listtext", "pntext"}
_SHOWN = {"shptxt", "dptxbxtext", "footnote", "fldrslt", "result", "ud", "nesttableprops"}
_MARGINS = {f"{name}{pages}" for name in ("header", "footer") for pages in ("", "l", "r", "f")}
_SHIFTS = {"super": looks.RAISED, "up": looks.RAISED, "sub": looks.LOWERED, "dn": looks.LOWERED}
_BREAKS = {"par": "\n", "row": "\n", "line": " ", "tab": " ", "cell": " "}
CODE_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_BACKDROP = re.compile(rb"\\(?:shp|do|background|pos[xy])(?![a-z])")
_DEEPEST = 1000


class _State(NamedTuple):
    group: str = ""  # What its text is for. Empty for the document's own.
    aside: str = ""  # The comment, header or footer that it is in.
    font: int = 0
    shift: str = ""
    hidden: bool = False
    deleted: bool = False
    tiny: bool = False
    ink: int = 0  # This and the next are places in the table of colours.
    marker: int = 0
    run_shaded: bool = False
    block_shaded: bool = False  # Or in a table, which may be.
    fallback: int = 1  # How many characters follow each `\u`, for older readers.


@dataclass
class _Field:
    depth: int
    starts: tuple[int, int]  # In the output, and in the aside.
    instruction: str = ""
    entries: list[str] = field(default_factory=list)
    form: dict[str, int] = field(default_factory=dict)


def corrected(data: bytes) -> tuple[bytes, bool]:
    """The file, and whether it hid words."""
    rewriter = _Rewriter(has_backdrop=bool(_BACKDROP.search(data)))
    for token in _tokens(data.decode("latin-1")):
        rewriter.take(token)
    return "".join(rewriter.output).encode("latin-1"), rewriter.hid_words


def _tokens(source: str) -> Iterator[re.Match[str]]:
    at = 0
    while token := _TOKEN.match(source, at):
        at = token.end()
        if token["word"] == "bin":  # The bytes of a picture.
            at += max(int(token["number"] or 0), 0)
        else:
            yield token


class _Rewriter:
    def __init__(self, *, has_backdrop: bool) -> None:
        self._has_backdrop = has_backdrop
        self.output: list[str] = []
        self.hid_words = False
        self._state = _State()
        self._outer: list[_State] = []
        self._fields: list[_Field] = []
        self._fonts: dict[int, str] = {}
        self._code_pages: dict[int, int] = {}
        self._code_page = 1252
        self._aside: list[str] = []
        self._brightness = [0]  # Of each colour.
        self._author = self._bullet = ""
        self._has_title_page = False

    def take(self, token: re.Match[str]) -> None:
        if token["text"]:
            self._text(token["text"])
            return
        before = self._state
        if token[0] == "{":
            self._outer.append(before)
            if len(self._outer) > _DEEPEST:
                raise BotsmithError(TOO_LARGE)
        elif token["word"]:
            self._control(token["word"], int(token["number"] or 1))
        self.output.append(token[0])
        if token[0] == "}" and self._outer:
            self._state = self._outer.pop()
            self._close(before)

    def _control(self, word: str, value: int) -> None:
        state = self._state
        if word in _DATA or word in _COLLECTED:
            state = state._replace(group=word)
        elif word in _SHOWN and state.group != "fldinst":
            state = state._replace(group="")
        elif word in _MARGINS or word == "annotation":
            state = state._replace(group="", aside=word)
            self.output.append(r"\*\aside ")  # anydoc skips it, and gets its words at its end.
        elif word == "plain":
            state = _State(
                state.group, state.aside, block_shaded=state.block_shaded, fallback=state.fallback
            )
        elif word in _SHIFTS or word == "nosupersub":
            is_slight = word in ("up", "dn") and value in (0, 2, 3, 4)
            state = state._replace(shift="" if is_slight else _SHIFTS.get(word, ""))
        elif word == "f":
            state = state._replace(font=value)
        elif word == "uc":
            state = state._replace(fallback=value)
        elif word == "v":
            state = state._replace(hidden=bool(value))
        elif word == "fs":
            state = state._replace(tiny=looks.is_tiny(value / 2))
        elif word == "cf":
            state = state._replace(ink=value)
        elif word == "highlight":
            state = state._replace(marker=value)
        elif word == "deleted":
            state = state._replace(deleted=bool(value))
        else:
            self._note(word, value)
            state = _shaded(state, word, value)
        self._state = state

    def _note(self, word: str, value: int) -> None:
        state = self._state
        if word == "field":
            self._fields.append(_Field(len(self._outer), (len(self.output) - 1, len(self._aside))))
        elif word in ("fftype", "ffres", "ffdefres") and self._fields:
            self._fields[-1].form[word] = value
        elif word == "ansicpg":
            self._code_page = value
        elif word == "fcharset" and value in CODE_PAGES:
            self._code_pages[state.font] = CODE_PAGES[value]
        elif word in ("red", "green", "blue"):
            self._brightness[-1] += value
        elif word == "titlepg":
            self._has_title_page = True
        elif word == "tab" and not (state.group or state.aside or state.hidden or state.deleted):
            self._write(looks.TAB)
        elif state.aside and (word in _BREAKS or word == "chpgn"):
            self._aside.append(_BREAKS.get(word, looks.PAGE_NUMBER))

    def _text(self, source: str) -> None:
        state = self._state
        font = self._fonts.get(state.font, "")
        if state.group or not source.strip("\r\n"):
            self.output.append(source)
            if state.group in _COLLECTED:
                self._collect(self._decoded(source), font)
        elif state.hidden or state.deleted or (self._is_faint() and source.strip()):
            self.hid_words |= not state.deleted and looks.has_words(self._decoded(source))
            self.output.append("{}")
        elif (
            (covered := self._is_covered())
            or state.aside
            or state.shift
            or symbols.is_symbol_font(font)
        ):
            look = Look(state.shift, font, covered=covered)
            self._write(looks.marked(self._decoded(source), look))
        else:
            if self._bullet:
                self._write("")
            self.output.append(source)

    def _is_faint(self) -> bool:
        state = self._state
        ink = paper.WHITE * (self._brightness[state.ink : state.ink + 1] == [3 * 255])
        may_be_painted = state.marker or state.run_shaded or state.block_shaded
        return state.tiny or paper.hides(ink, in_doubt=bool(may_be_painted) or self._has_backdrop)

    def _is_covered(self) -> bool:
        ink, marker = self._state.ink, self._state.marker
        return bool(marker) and all(self._brightness[at : at + 1] == [0] for at in (ink, marker))

    def _collect(self, words: str, font: str) -> None:
        match self._state.group:
            case "fonttbl":
                self._fonts.setdefault(self._state.font, words.partition(";")[0])
            case "colortbl":
                self._brightness += [0] * words.count(";")
            case "atnauthor":
                self._author = words
            case "listtext" | "pntext" if words.strip():
                self._bullet = looks.bullet(words.strip(), font)
            case "fldinst" if self._fields:
                self._fields[-1].instruction += words
            case "ffl" if self._fields:
                self._fields[-1].entries.append(words)

    def _close(self, ended: _State) -> None:
        if self._fields and self._fields[-1].depth > len(self._outer):
            found = self._fields.pop()
            shown = _choice(found) or looks.field(found.instruction, in_margin=bool(ended.aside))
            if shown is not None and not self._state.group:
                del self.output[found.starts[0] :], self._aside[found.starts[1] :]
                self._write("" if ended.hidden or ended.deleted else shown)
        if ended.aside and not self._state.aside:
            words, self._aside = "".join(self._aside), []
            if ended.aside == "annotation":
                self._write(f"{looks.ASIDE}{blocks.comment(self._author, words)}{looks.ASIDE}")
            elif self._has_title_page or not ended.aside.endswith("f"):
                self._write("".join(looks.MARGIN + x + looks.MARGIN for x in words.splitlines()))

    def _write(self, words: str) -> None:
        if self._state.aside:
            self._aside.append(words)
            return
        units = memoryview((self._bullet + words).encode("utf-16", "replace")).cast("h")[1:]
        self.output.append(r"{\uc0 " + "".join(rf"\u{each} " for each in units) + "}")
        self._bullet = ""

    def _decoded(self, source: str) -> str:
        pieces: list[str] = []
        held, skipped = bytearray(), 0
        for code, unit, sign, escaped, letter in _PIECE.findall(source):
            if skipped and not unit:
                skipped -= 1
            elif unit or (sign or escaped) in SIGNS:
                shown = chr(int(unit) % 0x10000) if unit else SIGNS[sign or escaped]
                pieces += [self._letters(held), shown]
                held, skipped = bytearray(), self._state.fallback * bool(unit)
            else:
                held.append(int(code, 16) if code else ord(escaped or letter))
        joined = "".join([*pieces, self._letters(held)])
        return joined.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _letters(self, data: bytearray) -> str:
        font = self._state.font
        if symbols.is_symbol_font(self._fonts.get(font, "")) and self._state.group != "fldinst":
            return data.decode("latin-1")
        try:
            return data.decode(f"cp{self._code_pages.get(font, self._code_page)}", "replace")
        except LookupError:
            return data.decode("cp1252", "replace")


def _shaded(state: _State, word: str, value: int) -> _State:
    if word == "pard":
        return state._replace(block_shaded=False)
    if value and word in ("cbpat", "cfpat", "shading", "intbl", "itap", "trowd"):
        return state._replace(block_shaded=True)
    if value and word in ("cb", "chcbpat", "chcfpat", "chshdng"):
        return state._replace(run_shaded=True)
    return state


def _choice(found: _Field) -> str:
    """The state of a form's checkbox or drop-down list."""
    result = found.form.get("ffres", looks.UNSET_CHOICE)
    result = found.form.get("ffdefres", 0) if result == looks.UNSET_CHOICE else result
    if "FORMCHECKBOX" in found.instruction:
        return looks.box(ticked=bool(result)) if found.form else inline.gap("a checkbox")
    return dict(enumerate(found.entries)).get(result, "")
