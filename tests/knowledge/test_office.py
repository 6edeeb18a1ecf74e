"""Office files and EPUB books."""

from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.support import documents
from tests.support.documents import docx, paragraph, run

PRICES = "| Item | Price |\n| --- | --- |\n| Tea | 4 |"
VANISH = "<w:vanish/>"


def test_word_keeps_headings_tables_and_comments(convert):
    table = documents.word_table(["Item", "Price"], ["Tea", "4"])
    converted = convert("a.docx", docx(paragraph(run("Menu"), style="H"), table, comment="Check"))
    assert converted.text == f"# Menu\n\n{PRICES}\n\n[Comment by Legal: Check]"
    assert converted.notices == ()


def test_hidden_runs_are_dropped_however_they_are_hidden(convert):
    styles = (
        f'<w:style w:styleId="Ghost"><w:rPr>{VANISH}</w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Ghost"/></w:style>'
    )
    data = docx(
        paragraph(run("One"), run("SECRET", VANISH), run("SECRET", '<w:rStyle w:val="Heir"/>')),
        paragraph(run("SECRET"), run("Two", '<w:vanish w:val="0"/>'), style="Ghost"),
        styles=styles,
    )
    converted = convert("a.docx", data)
    assert (converted.text.split(), converted.notices) == (["One", "Two"], (HIDDEN_TEXT,))


def test_slides_keep_their_titles(convert):
    text = convert("a.pptx", documents.pptx({"Goals": "Grow", "Risks": "Rain"})).text
    assert text.strip() == "## Goals\n\nGrow\n\n## Risks\n\nRain"


def test_a_sheet_finds_its_header_under_a_title(convert):
    rows = [["Price list"], [], ["Item", "Price"], ["Tea", "4"]]
    for name, data in {"a.xlsx": documents.xlsx({"S": rows}), "a.XLS": documents.xls(rows)}.items():
        assert convert(name, data).text.strip() == f"Price list\n\n{PRICES}"


def test_sheets_are_named_and_hidden_ones_pointed_out(convert):
    sheets = {"Tea": [["a|b"]], "Coffee": [["c"]], "Margins": [["SECRET"]]}
    converted = convert("a.xlsx", documents.xlsx(sheets, hidden=["Margins"]))
    assert converted.text.strip() == "## Tea\n\n| a\\|b |\n| --- |\n\n## Coffee\n\n| c |\n| --- |"
    assert "Hidden sheets" in converted.notices[0]


def test_a_book_keeps_its_description_and_drops_hidden_text(convert):
    chapter = '<h1>One</h1><p>Seen</p><p hidden="">SECRET</p>'
    converted = convert("a.epub", documents.epub("Tales", "Short ones", chapter))
    assert converted.text == (
        "# Tales\n\n# One\n\nSeen\n\n## About this book\n\n- Description: Short ones"
    )
    assert converted.notices == (HIDDEN_TEXT,)
