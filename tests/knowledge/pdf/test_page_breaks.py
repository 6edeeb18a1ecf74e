"""The rows of a table keep their columns' names on the next page."""

import pytest

from tests.support.pdfs import document, table, text

HEADER = ["Item", "Code", "Net", "Gross"]
PRICES = [[f"Bolt {at}", f"A-{at}", f"{at}.50", f"{at}.90"] for at in range(1, 9)]
DUTIES = [[f"Case {at}", "Desk", "Report", "Daily"] for at in "ABCDEFGH"]
MARGINS = text(60, 720, "Price list") + text(60, 40, "Acme Ltd") + text(245, 40, "Page")
RULES = pytest.mark.parametrize("rules", ["grid", "across", "none"])


@pytest.fixture
def last_page(convert):
    """The rows that are stored for it."""

    def run(*pages):
        stored = convert("a.pdf", document(*(MARGINS + each for each in pages))).text
        lines = stored.partition(f"[Page {len(pages)}]")[2].splitlines()
        return [each[2:-2].split(" | ") for each in lines if each[:1] == "|" and "---" not in each]

    return run


def at_the_foot(rows, rules):
    return table(rows, top=80 + 18 * len(rows), rules=rules)


@RULES
@pytest.mark.parametrize("body", [PRICES, DUTIES], ids=["figures", "words"])
@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("repeated", [[], [HEADER]], ids=["once", "repeated"])
def test_the_header_stands_once_over_the_rest(last_page, rules, body, count, repeated):
    rest = body[4 : 4 + count]
    pages = at_the_foot([HEADER, *body[:4]], rules), table(repeated + rest, rules=rules)
    assert last_page(*pages) == [HEADER, *rest]


@RULES
def test_a_third_page_with_a_blank_column(last_page, rules):
    rest = [[name, "", net, gross] for name, _, net, gross in PRICES]
    pages = at_the_foot([HEADER, *PRICES], rules), table(PRICES * 4, rules=rules)
    assert last_page(*pages, table(rest, rules=rules)) == [HEADER, *rest]


@RULES
def test_facing_pages(last_page, rules):
    pages = at_the_foot([HEADER, *PRICES], rules), table(PRICES, left=110, rules=rules)
    assert last_page(*pages) == [HEADER, *PRICES]


@RULES
def test_another_table_keeps_its_own_header(last_page, rules):
    full, other = at_the_foot([HEADER, *PRICES], rules), [["Part", "Kind", "2026", "2027"], *PRICES]
    assert last_page(full, table(other, rules=rules)) == other
    titled = text(60, 690, "Spare parts") + table(PRICES, top=660, rules=rules)
    assert last_page(full, titled) == PRICES
    ended = table([HEADER, *PRICES], top=400, rules=rules) + text(60, 180, "All without delivery.")
    assert last_page(ended, table(PRICES, rules=rules)) == PRICES


@pytest.mark.parametrize("rows", [PRICES, [[f"Term {at}", "Means so."] for at in "ABCD"]])
def test_a_first_row_that_is_no_header_is_not_repeated(last_page, rows):
    assert last_page(at_the_foot(rows, "grid"), table(rows[1:])) == rows[1:]
