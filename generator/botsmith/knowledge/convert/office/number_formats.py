"""Numbers as Excel shows them: as dates, money or percentages, rounded by their formats.

anydoc knows Excel's formats, but holds a sheet whole and drops its notes and strikes. So it gets
only the numbers, a batch at a time, in a workbook made for it.
"""

import io
import math
import re
import zipfile
from html import escape

from botsmith.knowledge.convert.office import dates, library, looks
from botsmith.knowledge.convert.office.parts import RELATIONS, SCHEMAS, relations_part

_BATCH = 50_000
_SPACE = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
# So that empty results at either end keep their places.
_EDGE = '<row><c t="b"><v>1</v></c></row>'
_SECTION = re.compile(r'((?:"[^"]*"|\\.|[^;])*+)(?:;|$)')
_IN_TEXT_FORMAT = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|(.)')
_COLOUR = re.compile(r"\[(?:red|blue|green|magenta|color ?\d+)\]", re.IGNORECASE)
_SAYS_BELOW_ZERO = re.compile(r"[-\u2212\u2013(<▲▼△▽↓]|[CD][Rr]\b|[^\W\d]{4}")
_SIGNED_ZERO = re.compile(r"-\D?0[0.,]*\s?%?")  # A tiny rest, which Excel shows without its sign.
_PLAIN = looks.Look()


class NumberFormats:
    def __init__(self, codes: dict[int, str], *, from_1904: bool) -> None:
        """`codes` are the workbook's own formats, by their numbers."""
        self._codes = codes
        self._from_1904 = from_1904
        self._for_text = {
            code: found
            for code, each in codes.items()
            if (found := _text_section(each)) is not None
        }
        self._coloured = {code for code, each in codes.items() if _COLOUR.search(each)}
        self._hid_words = False
        self._waiting: list[tuple[dict[int, str], int, tuple[str, int], looks.Look]] = []

    def put(
        self, row: dict[int, str], column: int, value: str, code: int, look: looks.Look
    ) -> None:
        """`row` has the number by the time that `finish` returns."""
        if not code and look == _PLAIN and len(value) < 12 and value.isdigit():
            row[column] = value
            return
        self._waiting.append((row, column, (value, code), look))
        if len(self._waiting) >= _BATCH:
            self._write_waiting()

    def text(self, words: str, code: int) -> str:
        """A format can put a prefix before a text, or hide it."""
        if not words or (section := self._for_text.get(code)) is None:
            return words
        self._hid_words |= "@" not in section and looks.has_words(words)
        return _IN_TEXT_FORMAT.sub(
            lambda found: words if found[3] == "@" else "".join(found.groups("")), section
        )

    def finish(self) -> bool:
        """Ends a sheet. Whether a format hid any of its values."""
        self._write_waiting()
        hid_words, self._hid_words = self._hid_words, False
        return hid_words

    def _write_waiting(self) -> None:
        shown, wanted = {}, []
        for key in {each[2] for each in self._waiting}:
            if (text := self._simple(*key)) is None:
                wanted.append(key)
            else:
                shown[key] = text
        if wanted:
            shown.update(zip(wanted, self._formatted(wanted), strict=True))
        for row, column, key, look in self._waiting:
            if text := shown[key]:
                text = signed(text) if key[1] in self._coloured and key[0][0] == "-" else text
                text = text.removeprefix("-") if _SIGNED_ZERO.fullmatch(text) else text
                row[column] = text if look == _PLAIN else looks.seen([(text, look)])
            else:
                self._hid_words |= key[0] != "0"
        self._waiting = []

    def _simple(self, value: str, code: int) -> str | None:
        """None if it takes anydoc."""
        if not is_number(value):
            return value
        if not code:
            return None if "e" in (shown := f"{float(value):.15g}") else shown
        pattern = self._codes.get(code) or dates.BUILT_IN.get(code, "")
        return dates.partial(float(value), pattern, from_1904=self._from_1904)

    def _formatted(self, wanted: list[tuple[str, int]]) -> list[str]:
        styles = {code: at for at, code in enumerate({0: 0} | {code: 0 for _, code in wanted})}
        formats = "".join(
            f'<numFmt numFmtId="{code}" formatCode="{escape(self._codes[code])}"/>'
            for code in styles.keys() & self._codes.keys()
        )
        listed = "".join(f'<xf numFmtId="{code}"/>' for code in styles)
        rows = "".join(f'<row><c s="{styles[code]}"><v>{v}</v></c></row>' for v, code in wanted)
        parts = {
            "_rels/.rels": _relations(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": _relations(worksheet="sheet.xml", styles="styles.xml"),
            "xl/workbook.xml": f'<workbook {_SPACE} xmlns:r="{RELATIONS}">'
            f'<workbookPr date1904="{self._from_1904:d}"/>'
            '<sheets><sheet name="S" sheetId="1" r:id="worksheet"/></sheets></workbook>',
            "xl/styles.xml": f"<styleSheet {_SPACE}><numFmts>{formats}</numFmts>"
            f"<cellXfs>{listed}</cellXfs></styleSheet>",
            "xl/sheet.xml": f"<worksheet {_SPACE}><sheetData>{_EDGE}{rows}{_EDGE}</sheetData>"
            "</worksheet>",
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as workbook:
            for name, text in parts.items():
                workbook.writestr(name, text)
        table = library.read(buffer.getvalue(), "xlsx").blocks[-1].table
        assert table
        cells = (row[0].cell.blocks if row[0].cell else [] for row in table.grid[1:-1])
        return [
            "".join(each.text or "" for block in cell for each in block.content or [])
            for cell in cells
        ]


def signed(shown: str) -> str:
    """A number below zero, with a sign where only its red colour says so."""
    if _SAYS_BELOW_ZERO.search(shown) or not re.search("[1-9]", shown):
        return shown
    return re.sub("^~*", r"\g<0>-", shown)  # Within the marks of a strike.


def _text_section(code: str) -> str | None:
    sections = _SECTION.findall(code + ";")[:-1]
    return sections[-1] if sections and (len(sections) == 4 or "@" in sections[-1]) else None


def is_number(value: str) -> bool:
    try:
        return math.isfinite(float(value))
    except ValueError:
        return False


def _relations(**targets: str) -> str:
    return relations_part({kind: (kind, target) for kind, target in targets.items()})
