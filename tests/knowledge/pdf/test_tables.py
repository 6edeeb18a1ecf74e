"""Tables in a PDF, and what only looks like one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.knowledge.convert import formats
from tests.support.pdfs import bar, document, flow, frame, line, lines, piece, table, text

PLANS = [
    ["Feature", "Basic", "Plus", "Max"],
    ["Phone help", "", "", "Yes"],
    ["Free returns", "", "Yes", "Yes"],
    ["Setup fee", "25", "", ""],
    ["Gift wrap", "", "4", ""],
]
# For a page that is shown turned by so many degrees, what draws its content upright.
TURNED = {
    0: "",
    90: "0 1 -1 0 792 0 cm ",
    180: "-1 0 0 -1 612 792 cm ",
    270: "0 -1 1 0 -180 792 cm ",
}


def markdown(rows):
    return "\n".join(
        f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])
    )


@pytest.mark.parametrize("rules", ["grid", "across", "none"])
@pytest.mark.parametrize("right_aligned", [False, True])
def test_a_table_stands_once_in_its_place_with_its_blank_cells(shown, rules, right_aligned):
    drawn = table(PLANS, rules=rules, right_aligned=right_aligned)
    found = shown(text(60, 720, "Our plans"), text(60, 570, "Prices may change."), drawn)
    assert found == f"Our plans\n\n{markdown(PLANS)}\n\nPrices may change."


@pytest.mark.parametrize("drawn", TURNED)
@pytest.mark.parametrize("rotate", [0, 90])
def test_a_turned_page(shown, drawn, rotate):
    page = TURNED[drawn], text(60, 720, "Our plans"), table(PLANS)
    assert shown(*page, rotate=rotate) == f"Our plans\n\n{markdown(PLANS)}"


def test_merged_cells_and_stacked_headers(shown):
    cells = [  # Column, row, columns, rows.
        *((0, 0, 1, 2, "Item"), (1, 0, 2, 1, "North"), (1, 1, 1, 1, "Net"), (2, 1, 1, 1, "Gross")),
        *((0, 2, 1, 1, "Bike"), (1, 2, 1, 2, "10"), (2, 2, 1, 1, "12")),
        *((0, 3, 1, 1, "Lock"), (2, 3, 1, 1, "13"), (0, 4, 1, 1, "Map"), (1, 4, 2, 1, "Free")),
    ]
    page = ""
    for column, row, columns, rows, words in cells:
        x, y = 60 + 80 * column, 700 - 20 * (row + rows)
        page += frame(x, y, 80 * columns, 20 * rows) + text(x + 5, y + 10 * rows - 3, words)
    assert shown(page) == markdown(
        [
            ["Item", "North Net", "North Gross"],
            ["Bike", "10", "12"],
            ["Lock", "10", "13"],
            ["Map", "Free", "Free"],
        ]
    )


def test_a_stacked_header_without_rules(shown):
    rows = [["Item", "Net", "Gross", "Net", "Gross"], ["Bike", *"1234"], ["Lock", *"5678"]]
    page = text(195, 702, "North"), text(375, 702, "South"), table(rows, rules="none")
    header = ["Item", "North Net", "North Gross", "South Net", "South Gross"]
    assert shown(*page) == markdown([header, *rows[1:]])


def test_rows_that_only_the_header_is_ruled_off_from(shown):
    rows = [["Item", "Net"], ["Bike", "10"], ["Lock", "20"], ["Map", "30"]]
    rules = frame(60, 628, 180, 72), line((60, 682), (240, 682)), line((150, 628), (150, 700))
    assert shown(table(rows, rules="none"), *rules) == markdown(rows)


def test_wrapped_cells_leaders_and_stripes(shown):
    page = [bar(55, 672, 400, 24, "0.9 g"), text(60, 700, "Item"), text(300, 700, "2024")]
    page += [text(400, 700, "2025"), lines(60, 686, ["Repairs at home and", "on the road"])]
    page += [text(300, 674, "1,200"), text(400, 674, "(30)")]
    page += [text(60, 660, "Parts" + "." * 70), text(300, 660, "7.5"), text(400, 660, "8")]
    rows = [["Repairs at home and on the road", "1,200", "(30)"], ["Parts", "7.5", "8"]]
    assert shown(*page) == markdown([["Item", "2024", "2025"], *rows])


@pytest.mark.parametrize(
    "columns",
    [
        {60: ["1.", "2.", "3."], 90: ["Unpack it", "Charge it", "Ride it"]},
        {60: ["•"] * 3, 90: ["Helmets", "Locks", "Lights"]},
        {60: ["North Shop", "Main Street", "Leeds"], 300: ["South Shop", "High Road", "Bath"]},
        {60: [f"{each} {'.' * 60}" for each in ("Start", "Fees", "Index")], 300: ["1", "4", "9"]},
    ],
    ids=["steps", "bullets", "addresses", "contents"],
)
def test_what_is_no_table(shown, columns):
    found = shown(frame(50, 660, 400, 60), *(lines(x, 700, rows) for x, rows in columns.items()))
    assert "|" not in found
    assert all(each in found for rows in columns.values() for each in rows)


def test_a_table_beside_a_column_of_prose(shown):
    prose = [f"and this column goes on in line {n} of the page" for n in range(14)]
    rows = [["Item", "Net"], ["Bike", "10"], ["Lock", "20"]]
    page = (
        lines(60, 700, prose),
        lines(280, 700, prose[:5]),
        table(rows, top=630, left=280, rules="none"),
    )
    assert shown(*page) == "\n".join([*prose, *prose[:5], "", markdown(rows)])


_NUMBERS = st.from_regex(r"[-$]?[1-9][0-9]{0,2}(,[0-9]{3})?(\.[0-9]{2})?%?", fullmatch=True)
_TICKS = {"4": "✓ Yes", "8": "✗ No"}
_ROW = st.tuples(_NUMBERS, st.just("") | _NUMBERS, st.just("") | _NUMBERS)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    values=st.lists(_ROW.flatmap(st.permutations), min_size=3, max_size=7),
    facts=st.lists(st.tuples(_NUMBERS, st.sampled_from(sorted(_TICKS))), min_size=1, max_size=4),
    rules=st.sampled_from(["grid", "across", "none"]),
    right_aligned=st.booleans(),
    turn=st.sampled_from(sorted(TURNED)),
)
def test_numbers_and_ticks_stay_beside_their_labels(values, facts, rules, right_aligned, turn):
    rows = [["Item", "Basic", "Plus", "Max"]]
    rows += [[f"Part {'ABCDEFG'[at]}", *row] for at, row in enumerate(values)]
    page = TURNED[turn] + table(rows, rules=rules, right_aligned=right_aligned)
    for at, (number, tick) in enumerate(facts):
        pieces = piece(f"Fee: {number}"), piece("2", size=6, rise=4), piece(" Paid: ")
        page += flow(60, 480 - 14 * at, *pieces, piece(tick, font="ZapfDingbats"))
    found = formats.convert(formats.Material(document(page, rotate=turn), "pdf")).text
    told = "\n".join(f"Fee: {number}² Paid: {_TICKS[tick]}" for number, tick in facts)
    assert found == f"[Page 1]\n\n{markdown(rows)}\n\n{told}"


def test_a_printed_sheet_has_names_at_the_left_of_columns_and_figures_at_the_right(shown):
    page = text(60, 700, "Item") + text(120, 700, "Net") + text(180, 700, "Gross")
    rows = [["Bell", "10", "12"], ["Lamp", "20", "24"]]
    for y, row in zip((686, 672), rows, strict=True):
        page += "".join(text(x, y, cell) for x, cell in zip((60, 166, 226), row, strict=True))
    assert shown(page) == markdown([["Item", "Net", "Gross"], *rows])


@pytest.mark.parametrize("ruled", [True, False])
def test_a_label_in_the_middle_of_a_tall_row_keeps_all_of_its_text(shown, ruled):
    rule = ["Ask your manager a week before,", "And wait for the answer", "in writing."]
    page = text(60, 700, "Leave") + text(160, 700, "Rule")
    for top, label in (678, "Holiday"), (630, "Study"), (582, "Unpaid"):
        page += text(60, top - 12, label) + lines(160, top, rule)
        page += line((55, top + 14), (400, top + 14)) if ruled else ""
    rows = [[label, " ".join(rule)] for label in ("Holiday", "Study", "Unpaid")]
    assert shown(page) == markdown([["Leave", "Rule"], *rows])


def test_the_axes_of_a_chart_are_no_table(shown):
    axis = ["400", "300", "200", "100", "0"]
    assert "|" not in shown(lines(60, 700, axis), lines(400, 700, axis))


def placed(*columns):
    """Each column is `{row: text}`, where a row may be a half."""
    return "".join(
        text(60 + 110 * at, 700 - 18 * row, words)
        for at, column in enumerate(columns)
        for row, words in column.items()
    )


def test_a_cell_that_is_centred_on_several_rows_stands_in_each(shown):
    labels = {0: "Service", 2: "Standard", 4.5: "Express"}
    days = dict(enumerate(["Days", "3", "5", "7", "1", "2"]))
    fees = {0: "Fee", 1: "4", 2: "6", 3: "8", 4.5: "12"}
    assert shown(placed(labels, days, fees)).splitlines()[2:] == [
        "| Standard | 3 | 4 |",
        "| Standard | 5 | 6 |",
        "| Standard | 7 | 8 |",
        "| Express | 1 | 12 |",
        "| Express | 2 | 12 |",
    ]


def test_wrapped_text_of_the_first_row_is_no_part_of_the_header(shown):
    terms = {0: "Terms", 1: "One rider and", 1.66: "one bike", 2.66: "Five", 3.66: "All"}
    labels, fees = (
        dict(zip((0, 1.33, 2.66, 3.66), each.split(), strict=True))
        for each in ("Plan Basic Plus Max", "Fee 10 30 50")
    )
    header, _, first, *_ = shown(placed(labels, terms, fees)).splitlines()
    assert (header, first) == ("| Plan | Terms | Fee |", "| Basic | One rider and one bike | 10 |")


# Each has a comma between its cells and a semicolon between its rows.
SHEETS = {
    "text begins where a number ends": "Code,Price,Unit,Stock;A-1,349.5,each,12;A-22,29,pair,140;"
    "B-3,9.99,set of four,1000;C-5,on request,trip,",
    "numbered rows": "No,Item,Price,Note;1,bolts,2.5,per box of ten;2,nuts,1,;"
    "3,washers,,ask us;4,hinges,12,brass",
    "words among the prices": "Service,Price;Haircut,25;Colour,80;Beard,12.5;Wedding,by quote;"
    "Children,15;Perm,from 60;Wash,free",
    "words in several columns": "Room,Low,High,Bed;Single,60,80,none;Double,90,120,20;"
    "Suite,ask,ask,included;Family,130,170,15;Dorm,closed,25,none",
    "small letters and headings": "Item,Net,Gross,When;Drinks,,,;coffee,2.1,2.5,all day;"
    "tea,1.7,2,all day;juice,ask,ask,mornings;Food,,,;soup,4.2,5,noon;cake,,,sold out;"
    "bread,1,1.2,all day",
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_printed_sheet_has_text_left_and_numbers_right(shown, name):
    rows = [row.split(",") for row in SHEETS[name].split(";")]
    page = ""
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            indent = 118 - 6 * len(cell) if cell[:1].isdigit() else 2
            x, y = 60 + 120 * column + indent, 700 - 14 * number
            page += text(x, y, cell, font="Courier") if cell else ""
    assert shown(page) == markdown(rows)


def test_a_crossed_out_word_stays_apart_from_the_number_before_it(shown):
    rows = [["Item", "Price", "State"], ["Tea", "100", "Sold out"], ["Rum", "200", "Open now"]]
    rows += [["Gin", "300", "Sold out"], ["Ale", "400", "Gone"]]
    page = line((302, 647), (326, 647))
    for number, row in enumerate(rows):
        places = zip((62, 280 if number else 182, 302), row, strict=True)
        page += "".join(text(x, 700 - 14 * number, cell, font="Courier") for x, cell in places)
    assert shown(page) == markdown(rows).replace("Gone", "~~Gone~~")


def test_upright_lines_give_each_group_of_a_header_its_columns(shown):
    rows = [["Item", *["All", "Young", "Old"] * 2], ["Bike", *"123456"], ["Lock", *"789012"]]
    page = [text(215, 706, "Men"), text(425, 706, "Women"), line((130, 701), (550, 701))]
    page += [line((x, 646), (x, 718)) for x in (130, 340)]
    page.append(table(rows, width=70, rules="none", right_aligned=True))
    header = [f"{group} {name}" for group in ("Men", "Women") for name in rows[0][1:4]]
    assert shown(*page) == markdown([["Item", *header], *rows[1:]])


def test_the_last_dot_of_a_leader_is_no_column(shown):
    rows = [
        ["Item", "Net", "Gross"],
        ["Bike", "1", "2"],
        ["Saddle bag", "3", "9"],
        ["Map", "5", "6"],
    ]
    dots = text(100, 669, "." * 18), text(146, 651, "."), text(100, 633, "." * 18)
    assert shown(table(rows, width=110, rules="none"), *dots) == markdown(rows)


def test_a_text_that_runs_under_the_next_cell_does_not_join_it(shown):
    rows = [["Item", "Price", "Stock"], ["Bike", "10", "1"], ["Saddle bag Model", "25", "2"]]
    assert shown(table([*rows, ["Map", "5", "3"]], rules="none")).count(
        "| Saddle bag Model | 25 | 2 |"
    )


def test_a_row_that_is_merged_like_the_header_is_no_part_of_it(shown):
    rows = [["Item", "Colour", ""], ["Bike", "Any", ""], ["Lock", "Red", "Blue"], ["Map", "A", "B"]]
    page = [table(rows[2:], top=664), table(rows[:2], rules="none")]
    page += [frame(x, y, width, 18) for y in (664, 682) for x, width in [(60, 90), (150, 180)]]
    merged = [["Item", "Colour", "Colour"], ["Bike", "Any", "Any"]]
    assert shown(*page) == markdown(merged + rows[2:])


PRICES = [["Item", "Net", "Unit"], ["Bell", "10", "each"], ["Lamp", "20", "set of four"]]
PRICES += [["Map", "", "each"], ["Lock", "30", "pair"]]


def word_by_word(x, y, cell):
    """As a browser draws it, with no blanks. The widths are Helvetica's."""
    offsets = (0, 16.1, 27.2)
    return "".join(text(x + by, y, each) for by, each in zip(offsets, cell.split(), strict=False))


@pytest.mark.parametrize(("gap", "is_tagged"), [(4.5, False), (3.3, True)])
def test_text_that_begins_just_after_a_column_of_numbers(shown, gap, is_tagged):
    page = ""
    for number, row in enumerate(PRICES):
        places = 60, 200 - (11.12 if number else 15.56), 200 + gap
        for column, (x, cell) in enumerate(zip(places, row, strict=True)):
            drawn = word_by_word(x, 700 - 14 * number, cell)
            page += f"/TD <</MCID {3 * number + column}>> BDC {drawn} EMC " if is_tagged else drawn
    assert shown(page) == markdown(PRICES)


NOTES = [["Item", "Net", "Note"], ["Bell", "10", "Only on weekdays\nand if you book it\nin time"]]
NOTES += [["Lamp", "20", "Sold in packs"], ["Map", "", "Ask at the desk\nfor other towns"]]
NOTES += [["Lock", "30", "Two years of\nwarranty"], ["Pump", "40", "New"]]


@pytest.mark.parametrize("padding", [2, 10, 24])
@pytest.mark.parametrize(
    ("lowered", "wrapped_last"),
    [(0, False), (0.5, False), (1, False), (0, True), (1, True)],
    ids=["top", "middle", "bottom", "top of a sheet", "bottom of a sheet"],
)
def test_wrapped_text_stays_in_its_row(shown, lowered, wrapped_last, padding):
    y, page, last = 700, "", ""
    for label, price, note in NOTES:
        more = 12 * note.count("\n")
        page += text(60, y - lowered * more, label) + text(180, y - lowered * more, price)
        drawn = lines(210, y, note.splitlines())
        page, last = (page, last + drawn) if more and wrapped_last else (page + drawn, last)
        y -= 12 + more + padding
    assert shown(page, last) == markdown([[e.replace("\n", " ") for e in row] for row in NOTES])


def test_a_number_stays_apart_from_the_wrapped_cell_that_a_sheet_draws_last(shown):
    rows = [
        ["Item", "Net", "Note"],
        ["Bell", "10", "New"],
        ["Lamp", "20", ""],
        ["Map", "30", "Old"],
    ]
    page = ""
    for number, row in enumerate(rows):
        places = zip((60, 186.5 if number else 150, 200), row, strict=True)
        page += "".join(text(x, 700 - 24 * number, cell) for x, cell in places)
    rows[2][2] = "Ask at the desk for more"
    assert shown(page, lines(200, 652, ["Ask at the desk", "for more"])) == markdown(rows)


def test_justified_text_in_a_cell_is_one_column(shown):
    rows = [
        ["Item", "Note"],
        ["Bell", "Ask at the desk"],
        ["Lamp", "Sold in packs"],
        ["Map", "New"],
    ]
    page = ""
    for number, (label, note) in enumerate(rows):
        page += text(60, 700 - 14 * number, label) + text(
            200, 700 - 14 * number, note, style="3 Tw"
        )
    assert shown(page) == markdown(rows)


def test_a_sentence_with_a_narrow_blank_is_no_row(shown):
    rows = [["Item", "Net", "Gross"], ["Bike", "10", "12"], ["Lock", "20", "24"]]
    rest = "123 456 if you have a question about these prices"
    page = table(rows, left=46, width=70, rules="none") + text(45, 633, "Please call 0800")
    found = shown(page, text(121, 633, rest))
    assert found == f"{markdown(rows)}\n\nPlease call 0800 {rest}"
