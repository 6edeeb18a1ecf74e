"""PDF files."""

from tests.support.documents import SCAN, pdf


def test_a_pdf_has_page_numbers_to_cite_and_its_bookmarks_as_headings(convert):
    converted = convert(
        "a.PDF", pdf("Refund rules\nCafé", "", "# 3", title="x.doc", bookmark="End")
    )
    assert converted.title == "Refund rules"
    assert converted.text == "[Page 1]\n\nRefund rules\nCafé\n\n[Page 3]\n\n## End\n\n\\# 3"


def test_scanned_pages_among_others_are_named(convert):
    converted = convert("a.pdf", pdf("Text", SCAN, title="Annual report"))
    assert converted.title == "Annual report"
    assert "only pictures were left out (2)" in converted.notices[0]
