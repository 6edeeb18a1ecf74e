"""How tables and symbol fonts are written."""

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import symbols
from botsmith.knowledge.convert.writing.tables import TableCell as Cell
from botsmith.knowledge.convert.writing.tables import merged_table


def test_a_merged_value_stands_wherever_it_reaches():
    rows = [
        [Cell("Item", rows=2), Cell("North", columns=2)],
        [Cell("Net"), Cell("Gross")],
        [Cell("Tea"), Cell("free", rows=2, columns=2)],
        [Cell("Milk")],
        [Cell("Rum")],
    ]
    assert merged_table(rows, header_rows=2).splitlines() == [
        "| Item | North Net | North Gross |",
        "| --- | --- | --- |",
        "| Tea | free | free |",
        "| Milk | free | free |",
        "| Rum |  |  |",
    ]


def test_a_span_ends_with_its_table():
    rows = [[Cell("a", rows=10**9, columns=10**9), Cell("b", columns=0)], [Cell("c")]]
    assert merged_table(rows) == "| a | b |\n| --- | --- |\n| a | c |"
    assert merged_table([]) == merged_table([[]]) == ""


def test_spans_that_multiply_a_small_file_are_refused():
    rows = [[Cell("long " * 2000, rows=5000)], *([[Cell("a")]] * 5000)]
    with pytest.raises(BotsmithError, match="merged cells"):
        merged_table(rows)


@pytest.mark.parametrize(
    ("text", "font", "seen"),
    [
        ("m\uf0a3\uf02d\xb3W\xb7\xde", "Symbol", "µ≤-≥Ω•⇒"),
        ("\uf06d", "ABCDEF+SymbolMT", "µ"),
        ("\uf0fe\uf0a8 \xfc J\uf0e0\uf0f0", "Wingdings-Regular", "[x][ ] ✓ Yes ☺→⇨"),
        ("RO", "Wingdings 2", "[x]✗ No"),
        ("4", "ZapfDingbats", "✓ Yes"),
        ("\uf0c1", "Webdings", "[Not read: a symbol]"),
        ("≤ m", "Segoe UI Symbol", "≤ m"),
        ("≤", "Symbol", "≤"),
    ],
)
def test_a_symbol_font_shows_symbols(text, font, seen):
    assert symbols.shown(text, font) == seen
