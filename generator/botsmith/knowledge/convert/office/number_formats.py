"""Numbers as Excel shows them: as dates, money or percentages, rounded by their formats.

anydoc knows Excel's formats, but holds a sheet whole and drops its notes and strikes. So it gets
only the numbers, a batch at a time, in a workbook made for it.
"""

import io
import math
import zipfile
from html import escape

from botsmith.knowledge.convert.office import library, looks

_BATCH = 50_000
_SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_EDGE = "<row><c><v>0</v></c></row>"  # So that empty results at either end keep their places.
_PLAIN = looks.Look()


class NumberFormats:
    def __init__(self, codes: dict[int, str], *, from_1904: bool) -> None:
        """`codes` are the workbook's own formats, by their numbers."""
        self._codes = codes
        self._from_1904 = from_1904
        self._waiting: list[tuple[dict[int, str], int, tuple[str, int], looks.Look]] = []

    def put(
        self, row: dict[int, str], column: int, value: str, code: int, look: looks.Look
    ) -> None:
        """`row` has the number by the time that `finish` returns."""
        if not code and look == _PLAIN and value.isdigit() and len(value) < 12:
            row[column] = value
            return
        self._waiting.append((row, column, (value, code), look))
        if len(self._waiting) >= _BATCH:
            self.finish()

    def finish(self) -> None:
        wanted = [each for each in {each[2] for each in self._waiting} if _is_number(each[0])]
        shown = dict(zip(wanted, self._formatted(wanted), strict=True)) if wanted else {}
        for row, column, key, look in self._waiting:
            if text := shown.get(key, key[0]):
                row[column] = text if look == _PLAIN else looks.seen([(text, look)])
        self._waiting = []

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
            "xl/workbook.xml": f'<workbook {_SPACE} xmlns:r="{_RELATION}">'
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


def _is_number(value: str) -> bool:
    try:
        return math.isfinite(float(value))
    except ValueError:
        return False


def _relations(**targets: str) -> str:
    lines = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{lines}</Relationships>'
