"""Close columns, wrapped cells and wide blanks, as browsers and sheets draw them."""

import pytest

from tests.knowledge.pdf.test_tables import markdown, word_by_word
from tests.support.pdfs import lines, text

PLACES = 60, 180, 260
TITLE = word_by_word(60, 760, "set of four")  # Its blanks are jumps, so those tell no cells apart.


def row(y, *cells, places=PLACES):
    """The lines of each cell run down from `y`."""
    return "".join(lines(x, y, cell.splitlines()) for x, cell in zip(places, cells, strict=False))


def spelled(rows):
    return markdown([[cell.replace("\n", " ") for cell in each] for each in rows])


def test_a_name_that_all_but_touches_the_next(shown):
    rows = [["Item", "Price", "Notes"], ["Bell", "5", "New"], ["Map", "8", "Old"]]
    page = "".join(row(700 - 14 * at, *e, places=(60, 180, 206.5)) for at, e in enumerate(rows))
    assert shown(TITLE, page) == f"set of four\n\n{markdown(rows)}"


def test_a_long_number_that_all_but_touches_the_one_before(shown):
    rows = [["Item", "Qty", "Total"], ["Oak", "2", "1,240.00"], ["Chair", "12", "960.00"]]
    rows += [["Lamp", "1", "85.50"]]
    starts = (184, 220), (194.44, 203.7), (188.88, 212.04), (194.44, 217.6)
    page = "".join(row(700 - 14 * at, *e, places=(60, *starts[at])) for at, e in enumerate(rows))
    # A browser draws a word in pieces.
    page = page.replace(
        text(203.7, 686, "1,240.00"), text(203.7, 686, "1") + text(209.26, 686, ",240.00")
    )
    assert shown(TITLE, page) == f"set of four\n\n{markdown(rows)}"


SHEET = [
    ["Drug", "Dose", "Note"],
    ["Aspirin", "500", "Before you use it, ask a\nDoctor or a nurse"],
]
SHEET += [["Zinc", "10", "None"], ["Iron", "14", "Take it with your\nBreakfast or lunch"]]
SHEET += [["Folate", "free", "Keep it dry and below\n25 degrees"]]


@pytest.mark.parametrize("padding", [4, 14, 26])
@pytest.mark.parametrize("is_lowered", [False, True])
def test_a_sheet_s_wrapped_cell_may_go_on_with_a_capital_or_a_digit(shown, is_lowered, padding):
    y, page, last = 700, "", ""
    for label, dose, note in SHEET:
        more = 12 * note.count("\n")
        page += row(y - more * is_lowered, label, dose, "" if more else note)
        last += row(y, "", "", note) * bool(more)
        y -= 12 + more + padding
    assert shown(page, last) == spelled(SHEET)


def test_a_sheet_of_two_columns_keeps_each_text_with_its_term(shown):
    rows = [["Term", "Meaning"], ["Deposit", "What you pay\nwhen you book"], ["Season", "Summer"]]
    rows += [["Guest", "Anyone who\nstays the night"], ["Fee", "See the list"]]
    tops = list(zip((700, 686, 660, 646, 620), rows, strict=True))
    page = "".join(row(y, term, "" if "\n" in says else says) for y, (term, says) in tops)
    last = "".join(row(y, "", says) for y, (_, says) in tops if "\n" in says)
    assert shown(page, last) == spelled(rows)


@pytest.mark.parametrize(
    "wrapped",
    [
        ["Bike", "1\n200,00 EUR", "Only within\nGermany"],
        ["Bike\nXL", "25", "Store below\n30 degrees"],
    ],
    ids=["amount", "label"],
)
def test_what_wraps_beside_wrapped_text_is_one_cell(shown, wrapped):
    rows = [["Item", "Price", "Note"], wrapped, ["Lamp", "20,50", "New"], ["Map", "3,00", "Old"]]
    page = "".join(row(y, *each) for y, each in zip((700, 686, 660, 646), rows, strict=True))
    assert shown(page) == spelled(rows)


def test_a_long_label_ends_beside_its_figures(shown):
    rows = [["Leave", "Years", "Days"], ["Annual", "3", "25"]]
    rows += [["Care of a child or a\nPartner", "1", "10"], ["Sick", "2", "30"]]
    page = row(700, *rows[0]) + row(682, *rows[1]) + row(664, rows[2][0])
    assert shown(page, row(652, "", "1", "10"), row(634, *rows[3])) == spelled(rows)


def test_the_last_label_stands_in_the_middle_of_its_text(shown):
    rows = [["Error", "Step"], ["E1", "Empty it"], ["E2", "Close it"]]
    rows += [["Blinking", "Clean the filter\nand let it dry"]]
    page = "".join(row(700 - 16 * at, *each) for at, each in enumerate(rows[:3]))
    assert shown(page, row(646, "Blinking"), row(652, "", rows[3][1])) == spelled(rows)


@pytest.mark.parametrize(
    "second", ["what server hosts 14 of the sources you", "what server has 14 of 20 sources you"]
)
def test_a_justified_typewriter_s_text_is_no_table(shown, second):
    said = ["the object code saying 2026 to find the", second]
    said += ["under version 3 of the 1,200 terms into"]
    page = ""
    for number, each in enumerate(said):
        words = each.split()
        x, blank = 60, (290 - 6 * len("".join(words))) / (len(words) - 1)
        for word in words:
            page += text(x, 700 - 14 * number, word, font="Courier")
            x += 6 * len(word) + blank
    assert shown(page) == "\n".join(said)


def test_dated_headings_above_their_texts_are_no_table(shown):
    says = "Led a team of five and kept the books of the shop"
    jobs = [("Acme", "2019"), ("Bolt", "2021"), ("Cog", "2024")]
    page = "".join(
        row(700 - 40 * at, *job, places=(60, 480)) + text(60, 680 - 40 * at, says)
        for at, job in enumerate(jobs)
    )
    assert shown(page) == "\n".join(f"{name} {year}\n{says}" for name, year in jobs)
