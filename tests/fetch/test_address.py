import pytest

from botsmith.fetch import address

DOCS = "https://docs.google.com"


@pytest.mark.parametrize(
    ("link", "download"),
    [
        (
            f"{DOCS}/document/d/1a-B_c/edit?usp=sharing",
            f"{DOCS}/document/d/1a-B_c/export?format=docx",
        ),
        (f"{DOCS}/document/u/1/d/abc", f"{DOCS}/document/d/abc/export?format=docx"),
        (f"{DOCS}/spreadsheets/d/abc/edit?gid=0", f"{DOCS}/spreadsheets/d/abc/export?format=xlsx"),
        (
            f"{DOCS}/presentation/d/abc/view?resourcekey=0-k",
            f"{DOCS}/presentation/d/abc/export?format=pptx&resourcekey=0-k",
        ),
        (f"{DOCS}/spreadsheets/d/e/2PA/pubhtml", f"{DOCS}/spreadsheets/d/e/2PA/pub?output=xlsx"),
        (
            "https://drive.google.com/file/d/abc/view",
            "https://drive.google.com/uc?export=download&id=abc",
        ),
        (
            "https://github.com/acme/app/blob/main/docs/a%20b.md?plain=1",
            "https://raw.githubusercontent.com/acme/app/main/docs/a%20b.md",
        ),
    ],
)
def test_a_viewer_link_leads_to_the_document(link, download):
    assert address.download_address(link) == download


@pytest.mark.parametrize(
    "link",
    [
        f"{DOCS}/document/d/e/2PA/pub",
        f"{DOCS}/spreadsheets/d/abc/export?format=csv&gid=7",
        f"{DOCS}.example.com/document/d/abc/edit",
        "https://github.com/acme/app/issues/1",
    ],
)
def test_any_other_link_is_fetched_as_it_is(link):
    assert address.download_address(link) == link


@pytest.mark.parametrize(
    ("typed", "shared"),
    [
        ("HTTPS://me:p@ss@Example.COM:443#key", "https://example.com/"),
        (
            "http://example.com:8/a;jsessionid=1/b?k=v&k=w&token&dG9rZQ==",
            "http://example.com:8/a/b?k=",
        ),
        ("https://bücher.example/ä", "https://xn--bcher-kva.example/ä"),
        ("http://[::1]:80/", "http://[::1]/"),
    ],
)
def test_the_shared_form_holds_no_password_or_value(typed, shared):
    assert address.shareable(address.normal(typed)) == shared
