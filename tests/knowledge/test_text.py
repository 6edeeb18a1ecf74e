"""Text, JSON and tables, as people really save them."""

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import Material
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.document import prepare

PRICES = "| Item | Price |\n| --- | --- |\n| Tea, green | 4,50 |\n| Coffee | 5 |"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Käse für 4 €\n", "utf-8-sig"),
        ("Käse für 4 €\n", "utf-16"),
        ('{"name": "Fuso 👨\u200d🎨 ✅"}', "utf-8"),
        ("We don’t refund “sale” items – sorry. £5 fee.", "cp1252"),
        ("Saddle,£25\nHelmet,£40.50", "cp1252"),
        ("Price (£),Item\n5,Tea", "cp1252"),
        ("Bolt,½ inch,¥500", "cp1252"),
        ("Ł. Nowak;Łódź;5 zł", "cp1250"),
        ("Não há devolução após 30 dias, só crédito.", "cp1252"),
        ("Zwrot towaru w ciągu 30 dni, złożyć reklamację.", "cp1250"),
        ("Возврат товара в течение 30 дней.", "cp1251"),
        ("返品は三十日以内に受け付けます。", "cp932"),
    ],
)
def test_any_encoding_gives_the_same_text(convert, text, encoding):
    assert convert("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "saved", ["Café au\r\nlait", "Cafe\u0301\xa0au  \rlait\0", "\x1b[32mCafé\x1b[0m au\nlait\n\n"]
)
def test_what_looks_alike_is_stored_alike(convert, saved):
    def parts(text):
        return prepare(convert("a.md", text), "a.md", "2027-01-02", mine=False).parts

    assert parts(saved) == parts("Café au\nlait")


@pytest.mark.parametrize(
    "saved",
    [
        'Item,Price\n"Tea, green","4,50"\nCoffee,5\n',
        "Item;Price\r\nTea, green;4,50\r\nCoffee;5",
        "Item\tPrice\rTea, green\t4,50\rCoffee\t5\r",
        "\ufeffsep=;\nItem;Price\nTea, green;4,50\nCoffee;5\n",
        '\n;Item; Price;\n;;;\n;"Tea,\ngreen";4,50;\n;Coffee;5;\n;;;\n',
    ],
)
def test_any_dialect_gives_the_same_table(convert, saved):
    assert convert("PRICES.CSV", saved).text == PRICES


def test_a_title_above_the_header_is_not_taken_for_it(convert):
    saved = "Prices, 2027\n\nItem;Price\nTea, green;4,50\nCoffee;5\n"
    assert convert("a.csv", saved).text == f"Prices, 2027\n\n{PRICES}"


def test_no_cell_is_lost_to_a_bar_or_a_short_header(convert):
    table = convert("a.csv", "A,B\n1|2,3,4\n5,6\n").text
    assert table == "| A | B |  |\n| --- | --- | --- |\n| 1\\|2 | 3 | 4 |\n| 5 | 6 |"


def test_json_gets_its_letters_back_and_a_line_for_each_record(convert):
    saved = r'[{"n":"Caf\u00e9 \ud83d\ude00},{","p":1.10},{"n":"\\u00e9\u0022"}]'
    lines = ['[{"n":"Café 😀},{","p":1.10},', r'{"n":"\\u00e9\u0022"}]']
    assert convert("a.json", saved).text.split("\n") == lines


@pytest.mark.parametrize(
    ("text", "encoding", "header", "meta"),
    [
        ("£25 “net”", "cp1252", "ISO-8859-1", "utf-8"),
        ("20 €", "iso8859-15", "iso-8859-15", ""),
        ("Łódź", "iso8859-2", "", "latin2"),
        ("£25", "cp1252", "", "us-ascii"),
        ("£25", "utf-16", "iso-8859-2", "iso-8859-2"),
        ("£25", "utf-8", "", "utf-16"),
        ("£25", "utf-8", "", "iso-8859-1"),
        ("£25", "utf-8", "no-such", ""),
        ("①返品", "cp932", "shift_jis", ""),
    ],
)
def test_a_declared_charset_outranks_a_guess(text, encoding, header, meta):
    page = f'<!-- <meta charset="koi8-r"> --><meta content="text/html; charset={meta}"><p>{text}'
    assert text_of(Material(page.encode(encoding), "html", charset=header)) == page


def test_a_short_text_with_colour_codes_is_text(convert):
    saved = "\x1b[32mOpen\x1b[0m from nine to five.\n"
    assert convert("log.txt", saved).text == "Open from nine to five.\n"


@pytest.mark.parametrize("name", ["prices.csv", "manual.pdf"])
def test_a_git_lfs_pointer_is_not_taken_for_its_file(convert, name):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"
    with pytest.raises(BotsmithError, match="git lfs pull"):
        convert(name, pointer)
    assert convert("a.md", f"{pointer}is what a pointer looks like.").text


def test_a_binary_file_is_refused(convert):
    with pytest.raises(BotsmithError, match="cannot read this kind of file"):
        convert("a.txt", bytes(range(256)) + b"\0\0\0\1" * 200)
