import gzip
from contextlib import closing

import pytest

from botsmith.base.progress import Progress
from botsmith.fetch import site, sitemap, web
from tests.support.web import Reply, Website

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


def urlset(*entries):
    return f'<urlset xmlns="{NAMESPACE}">{"".join(f"<url>{e}</url>" for e in entries)}</urlset>'


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        (urlset("<loc>\n /a?b=1&amp;c=&#50; </loc>"), ["/a?b=1&c=2"]),
        (urlset("<loc>/a?b=1&copy=2</loc>", "<loc>/b</loc>"), ["/a?b=1&copy=2", "/b"]),
        (urlset("<loc> <![CDATA[/a?b[]=1&c=2]]> </loc>"), ["/a?b[]=1&c=2"]),
        (urlset("<!-- <loc>/old</loc> --><loc><!-- new -->/a</loc>", "<loc/>"), ["/a"]),
        (urlset('<loc>/a</loc><image xmlns="urn:image"><loc>/a.png</loc></image>'), ["/a"]),
        (f'<s:urlset xmlns:s="{NAMESPACE}"><s:url><s:loc>/a</s:loc></s:url></s:urlset>', ["/a"]),
        ('\ufeff\n<?xml version="1.0"?>' + urlset("<loc>/sitemapindex</loc>"), ["/sitemapindex"]),
        (urlset("<loc>/a</loc>", "<loc>/b</loc>")[:-15], ["/a", "/b"]),
        ("", []),
        ("- [Guide](/guide.md)", []),
    ],
)
def test_a_sitemap_gives_its_pages(text, pages):
    assert sitemap.read(text) == (pages, [])


def test_an_index_gives_further_sitemaps():
    text = f"<!--{' ' * 3000}--><sitemapindex><sitemap><loc>/1.xml</loc></sitemap></sitemapindex>"
    assert sitemap.read(text) == ([], ["/1.xml"])


def test_no_entity_is_read_or_fetched(home):
    (home / "secret").write_text("secret")
    with Website() as server:
        entities = f'<!ENTITY a SYSTEM "{(home / "secret").as_uri()}"><!ENTITY b "b">'
        head = f'<!DOCTYPE urlset SYSTEM "{server.url}/dtd" [{entities}]>'
        found = sitemap.read(head + urlset("<loc>/&a;</loc>", "<loc>/&b;</loc>", "<loc>/c</loc>"))
    assert found.pages == ["/c"]
    assert server.paths == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_sitemap_is_read_however_it_is_served(encoding, pack):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + urlset("<loc>/café</loc>")
    routes = {"/": "Home", "/sitemap.xml": Reply(pack(text.encode(encoding)), type="text/html")}
    with Website(routes) as server, closing(web.Client(Progress())) as client:
        start = f"{server.url}/"
        assert list(site.Site(client, start, start, private=True).listed()) == ["/café"]
