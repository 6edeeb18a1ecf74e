"""What a line of a PDF says, and the order of its lines."""

import re

import pytest

from botsmith.knowledge.convert.writing import notices
from tests.support.pdfs import annotation, bar, flow, frame, line, lines, picture, piece, text

LEFT = [f"and the left column goes on in line {n} of it" for n in range(6)]
RIGHT = [f"while the right column has its line {n} too" for n in range(6)]


@pytest.mark.parametrize(
    ("before", "small", "rise", "after", "expected"),
    [
        ("It costs $25", "1", 4, " each.", "It costs $25¹ each."),
        ("Rated for 10", "-6", 4, " m", "Rated for 10⁻⁶ m"),
        ("Only $19", "99", 3, "", "Only $19⁹⁹"),
        ("Pure H", "2", -2, "O", "Pure H₂O"),
        ("Pay 40", "a", 4, " now", "Pay 40^(a) now"),
        ("", "1", 4, "Islands cost more.", "¹Islands cost more."),
        ("On May 1", "st", 4, ".", "On May 1st."),
        ("S", "MALL", 0, " capitals", "SMALL capitals"),
    ],
)
def test_raised_and_lowered_text(shown, before, small, rise, after, expected):
    pieces = piece(before), piece(small, size=6, rise=rise), piece(after)
    assert shown(flow(60, 700, *pieces)) == expected


@pytest.mark.parametrize(
    ("font", "code", "expected"),
    [
        ("Symbol", "m", "[µμ]"),
        ("Symbol", "£", "≤"),
        ("Symbol", "´", "×"),
        ("Wingdings", "ü", "✓ Yes"),
        ("Wingdings", "û", "✗ No"),
        ("Wingdings", "þ", r"\[x\]"),
        ("Wingdings", "¨", r"\[ \]"),
        ("ZapfDingbats", "4", "✓ Yes"),
        ("ZapfDingbats", "8", "✗ No"),
        ("ZapfDingbats", "o", r"\[ \]"),
    ],
)
def test_symbol_fonts(shown, font, code, expected):
    found = shown(flow(60, 700, piece("Dose 50 "), piece(code, font=font), piece(" daily")))
    assert re.fullmatch(f"Dose 50 {expected} daily", found)


@pytest.mark.parametrize(
    ("drawn", "marks", "expected"),
    [
        (line((84, 703), (96, 703)), [], "For ~~60~~30 days"),
        (bar(84, 702.5, 12, 0.6), [], "For ~~60~~30 days"),
        (line((60, 703), (138, 703)), [], "~~For 6030 days~~"),
        ("", [annotation("StrikeOut", (84, 698, 96, 709))], "For ~~60~~30 days"),
        (line((84, 698.5), (96, 698.5)), [], "For 6030 days"),  # An underline.
        (line((20, 703), (500, 703)), [], "For 6030 days"),  # A chart's line.
    ],
)
def test_strikes(shown, drawn, marks, expected):
    assert (
        shown(text(60, 700, "For 6030 days", font="Courier"), drawn, annotations=marks) == expected
    )


def test_notes_stand_at_their_place_or_name_it(shown):
    marks = [
        annotation("FreeText", (60, 670, 300, 685), "/Contents (From May it is 9 EUR.)"),
        annotation("Text", (400, 695, 420, 715), "/Contents (Ask Legal)"),
        annotation("Text", (400, 595, 420, 615), "/Contents (Withdrawn) /F 2"),
    ]
    assert shown(text(60, 700, "Fee: 5 EUR"), text(60, 640, "The end"), annotations=marks) == (
        'Fee: 5 EUR\nFrom May it is 9 EUR.\nThe end\n\n[Comment on "Fee: 5 EUR": Ask Legal]'
    )


@pytest.mark.parametrize(
    ("head", "tail", "expected"),
    [
        ("AB", "1200", "AB-1200"),
        ("XK", "PRO", "XK-PRO"),
        ("10", "15", "10-15"),
        ("help@north", "shop.example", "help@north-shop.example"),
        ("re", "sign", "re-sign"),
        ("non", "refundable", "non-refundable"),
        ("pre", "paid", "pre-paid"),  # As the page spells it elsewhere.
        ("docu", "ment", "document"),
        ("re", "turned.", "returned."),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(shown, head, tail, expected):
    page = lines(60, 700, [f"See the {head}-", f"{tail} today", "It is pre-paid."])
    assert shown(page) == f"See the {expected}\ntoday\nIt is pre-paid."


@pytest.mark.parametrize("listed_fields", [True, False])
def test_a_filled_form(shown, listed_fields):
    def field(name, y, more, x=200, width=100):
        return annotation("Widget", (x, y - 3, x + width, y + 11), f"/T ({name}) {more}")

    fields = [
        field("a", 700, "/FT /Tx /V (480 EUR)"),
        field("b", 670, "/FT /Btn /V /Yes /AS /Yes", width=14),
        field("c", 640, "/FT /Btn /V /Off /AS /Off", width=14),
        field("d", 610, "/FT /Ch /Ff 131072 /Opt [[(1) (Basic)] [(2) (Plus)]] /V (2)"),
        field("e", 580, "/FT /Tx /Ff 8192 /V (hunter2)"),
        field("f", 550, "/FT /Tx /F 2 /V (internal)"),
        field("g", 520, "/FT /Btn /V /Off /AS /Off", x=60, width=12),
        field("h", 520, "/FT /Btn /V /On /AS /On", x=120, width=12),
    ]
    labels = ["Fee:", "Renews:", "Weekends:", "Plan:", "Password:", "Office use:"]
    page = [text(60, 700 - 30 * at, label) for at, label in enumerate(labels)]
    page += [text(76, 520, "Cash"), text(136, 520, "Card")]
    assert shown(*page, annotations=fields, listed_fields=listed_fields).splitlines() == [
        *("Fee: 480 EUR", "Renews: [x]", "Weekends: [ ]", "Plan: Plus", "Password:"),
        *("Office use:", "[ ] Cash [x] Card"),
    ]


def test_boxes_and_ticks_that_are_drawn(shown):
    page = [frame(60, y - 1, 10, 10) for y in (700, 680, 660)]
    page += [text(75, 700, "Helmet"), text(75, 680, "Lock"), text(75, 660, "Lights")]
    page += [line((61, 700), (69, 708)), line((61, 708), (69, 700)), text(62, 660, "X", size=9)]
    page += [text(75, 640, "Insured"), line((120, 644), (123, 640), (129, 649))]
    assert shown(*page) == "[x] Helmet\n[ ] Lock\n[x] Lights\nInsured ✓ Yes"


def test_values_that_are_drawn_after_all_labels_stand_beside_theirs(shown):
    page = lines(60, 700, ["Fee:", "Term:", "Notice:"]), lines(150, 700, ["480", "2 years", "30"])
    assert shown(*page) == "Fee: 480\nTerm: 2 years\nNotice: 30"


def test_what_is_drawn_from_the_bottom_up_is_read_from_the_top_down(shown):
    page = text(60, 40, "Footer"), text(60, 600, "Body"), text(60, 700, "Title")
    assert shown(*page) == "Title\nBody\nFooter"


@pytest.mark.parametrize("line_by_line", [False, True])
def test_two_columns_are_read_one_after_the_other(shown, line_by_line):
    pieces = [
        (x, 700 - 12 * at, row)
        for x, rows in ((60, LEFT), (270, RIGHT))
        for at, row in enumerate(rows)
    ]
    if line_by_line:
        pieces.sort(key=lambda each: -each[1])
    assert shown(*(text(*each) for each in pieces)).splitlines() == LEFT + RIGHT


def test_what_is_typed_into_a_blank_later_stands_in_its_sentence(shown):
    page = text(60, 700, "Pay      EUR by May", font="Courier"), text(60, 680, "Signed")
    assert shown(*page, text(85, 700, "480")) == "Pay 480 EUR by May\nSigned"


def test_a_large_picture_is_marked_at_its_place_and_a_logo_is_not(read):
    page = lines(70, 700, LEFT), text(70, 280, "Source: us"), picture(60, 300, 400, 300)
    found, told = read(*page, picture(500, 720, 60, 40))
    assert found.splitlines() == [*LEFT, "[Not read: a picture]", "Source: us"]
    assert told == (notices.NOT_ALL_READ,)


@pytest.mark.parametrize("rise", [10, 28])
@pytest.mark.parametrize("pieces", [["99"], ["9", "9"]])
def test_cents_that_are_set_high_or_drawn_last_stay_with_their_price(shown, rise, pieces):
    price = text(60, 700, "$19", size=40, font="Courier") + text(60, 600, "a month")
    cents = flow(132, 700 + rise, *(piece(each, size=16) for each in pieces))
    assert shown(price, cents) == "$19⁹⁹\na month"


def test_a_document_that_never_breaks_a_word_keeps_its_hyphens(shown):
    assert shown(lines(60, 700, ["A money-", "back plan"])) == "A money-back\nplan"


def test_boxes_on_one_line_are_read_from_the_left(shown):
    assert shown(text(300, 600, "30 EUR"), text(60, 700, "Plans"), text(60, 600, "10 EUR")) == (
        "Plans\n10 EUR\n30 EUR"
    )


def test_greek_that_libreoffice_names_by_latin_letters(shown):
    dose = flow(60, 700, piece("Take 5 "), piece("m", font="OpenSymbol"), piece("g"))
    assert shown(dose) == "Take 5 µg"


def test_a_narrow_blank_parts_words_but_spaced_letters_stay_one_word(shown):
    squeezed = text(60, 700, "two", font="Courier"), text(79.3, 700, "days", font="Courier")
    assert shown(*squeezed) == "two days"
    assert shown(flow(60, 700, piece("PRI"), piece("CES"), style="1.2 Tc")) == "PRICES"


@pytest.mark.parametrize(
    ("rows", "stored"),
    [
        (["See https:", "//a.test/", "help/fees"], "See https://a.test/help/fees"),
        (["See https://", "www.a.test/fees now"], "See https://www.a.test/fees now"),
        (["See https://a.test/help/", "fees.html"], "See https://a.test/help/fees.html"),
        (["See https://a.test/help.", "Fees are low"], None),
        (["https://a.test/", "https://b.test/", "www.c.test/a"], None),
    ],
)
def test_a_web_address_that_is_broken_at_the_end_of_a_line(shown, rows, stored):
    assert shown(lines(60, 700, rows)) == (stored or "\n".join(rows))
