"""Numbers and ticks, written into generated Word and Excel tables, stay beside their labels."""

import random

import pytest

from tests.support.documents import docx, run, sheet_data, word_cell, word_table, xlsx

RAISED = '<{}vertAlign {}val="superscript"/>'
# What is stored for a text, and the run's properties in Word and in Excel.
LOOKS = {
    "plain": (str, "", ""),
    "struck": ("~~{}~~".format, "<w:strike/>", "<strike/>"),
    "raised": (
        lambda text: text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")),
        RAISED.format("w:", "w:"),
        RAISED.format("", ""),
    ),
    "tick": (
        {"þ": "[x]", "¨": "[ ]", "ü": "✓ Yes", "û": "✗ No"}.get,
        '<w:rFonts w:ascii="Wingdings"/>',
        '<rFont val="Wingdings"/>',
    ),
}


def a_value(chance):
    """Its runs, as `(text, look)`."""
    amount = chance.choice(["{}", "-{}", "${}.50", "{},000", "0{}", "{} %", "1-{}", "{}*2_a"])
    amount = amount.format(chance.randrange(1000))
    return chance.choice(
        [
            [(amount, "plain")],
            [(amount[:1], "plain"), (amount[1:], "plain")],
            [(amount, "plain"), (str(chance.randrange(100)), "raised")],
            [(amount, "struck"), (f" {chance.randrange(100)}", "plain")],
            [(chance.choice("þ¨üû"), "tick")],
            [],
        ]
    )


def a_table(chance):
    """Rows of values under a row of labels. None is a cell that is merged with the one above."""
    width = chance.randint(1, 5)
    rows = [[[(f"Plan {letter}", "plain")] for letter in "_ABCDE"[: width + 1]]]
    for at in range(chance.randint(1, 8)):
        cells = (None if at and chance.random() < 0.2 else a_value(chance) for _ in range(width))
        rows.append([[(f"Item {at}", "plain")], *cells])
    return rows


def as_docx(rows):
    def cell(runs):
        merge = "<w:vMerge/>" if runs is None else '<w:vMerge w:val="restart"/>'
        return word_cell(*(run(x, LOOKS[look][1]) for x, look in runs or []), properties=merge)

    return docx(word_table(*([cell(each) for each in row] for row in rows)))


def as_xlsx(rows):
    def cell(runs):
        inside = (f"<r><rPr>{LOOKS[look][2]}</rPr><t>{x}</t></r>" for x, look in runs or [])
        return f'<c t="inlineStr"><is>{"".join(inside)}</is></c>'

    merges = {}
    for letter, column in zip("ABCDEF", zip(*rows, strict=True), strict=False):
        for at, runs in enumerate(column, 1):
            if runs is None:
                top = max(x for x in range(1, at) if column[x - 1] is not None)
                merges[letter, top] = f'<mergeCell ref="{letter}{top}:{letter}{at}"/>'
    data = sheet_data([map(cell, row) for row in rows])
    return xlsx({"S": f"{data}<mergeCells>{''.join(merges.values())}</mergeCells>"})


@pytest.mark.parametrize("write", [as_docx, as_xlsx])
def test_each_value_is_unchanged_in_its_row_and_column(convert, write):
    for seed in range(150):
        rows, expected = a_table(random.Random(seed)), []
        for row in rows:
            expected.append(
                [
                    expected[-1][at] if x is None else "".join(LOOKS[y][0](text) for text, y in x)
                    for at, x in enumerate(row)
                ]
            )
        header, _, *lines = convert("a.docx", write(rows)).text.splitlines()
        found = [[each.strip() for each in line.split("|")[1:-1]] for line in (header, *lines)]
        assert found == expected, seed
