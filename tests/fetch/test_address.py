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
            "https://github.com/acme/app/raw/main/docs/a%20b.md",
        ),
        (
            "https://raw.githubusercontent.com/acme/app/refs/heads/main/a.pdf",
            "https://github.com/acme/app/raw/refs/heads/main/a.pdf",
        ),
        *(
            (
                f"https://drive.google.com/{path}",
                "https://drive.google.com/uc?export=download&id=abc",
            )
            for path in ("open?id=abc", "a/acme.com/file/d/abc/view", "u/0/uc?id=abc")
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
        "https://raw.githubusercontent.com/acme/app/main/a.md?token=abc",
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
        ("http://a.test/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "http://a.test/a.aspx"),
        ("http://a.test/share/SECRET123/a", "http://a.test/share/…/a"),
        ("http://a.test/d/1BxiMVs0XRA5nFMd-KvBdBZjgm_Uqptlbs74/edit", "http://a.test/d/…/edit"),
        ("http://a.test/Prices-0f3a9c1e5b7d4e2f8a6c0b1d3e5f7a9c", "http://a.test/Prices-…"),
        ("http://a.test/123e4567-e89b-12d3-a456-426614174000.pdf", "http://a.test/….pdf"),
        ("http://a.test/x/k3j9d8s7a6f5g4h2/a.pdf", "http://a.test/x/…/a.pdf"),
    ],
)
def test_the_shared_form_holds_no_password_or_value(typed, shared):
    assert address.shareable(address.normal(typed)) == shared


@pytest.mark.parametrize(
    "url",
    [
        "https://a.test/hc/en-us/articles/360001234567-How-to-get-a-refund",
        "https://a.test/AmazonS3/latest/API/API_ListObjectsV2.html",
        "https://a.test/shop/iphone-15-pro-256gb/AnnualReport2026Q3.pdf",
        "https://a.test/wiki/%D0%92%D0%BE%D0%B7%D0%B2%D1%80%D0%B0%D1%82%20MyPrices2026",
        "https://a.test/s/article/key/features",
        f"https://github.com/acme/app/blob/{'f4e7913a' * 5}/README.md",
    ],
)
def test_an_ordinary_path_is_shared_whole(url):
    assert address.shareable(url) == url
