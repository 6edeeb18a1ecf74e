"""PDF files."""

from tests.support.documents import pdf


def test_a_pdf_has_page_numbers_to_cite_and_its_bookmarks_as_headings(convert):
    converted = convert(
        "a.PDF", pdf("Refund rules\nCafé", "", "# 3", title="x.doc", bookmark="End")
    )
    assert converted.title == "Refund rules"
    assert converted.text == "[Page 1]\n\nRefund rules\nCafé\n\n[Page 3]\n\n## End\n\n\\# 3"


def test_a_thousand_pages_and_more_come_whole(convert):
    converted = convert("a.pdf", pdf(*(f"Rule {n}" for n in range(1, 1003)), title="Rules"))
    assert converted.title == "Rules"
    assert converted.text == "\n\n".join(f"[Page {n}]\n\nRule {n}" for n in range(1, 1003))
