import gzip
import os
import ssl
import time
from contextlib import closing

import pytest
import trustme

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import limits, network, web
from tests.support.web import Reply, Website, redirect, silence, stand_in_resolver


class Waits(Progress):
    """Records each wait, and skips it."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def sleep(self, seconds):
        self.seconds += [seconds] if seconds else []


@pytest.fixture(autouse=True)
def names(monkeypatch):
    return stand_in_resolver(monkeypatch)


@pytest.fixture
def authority(home):
    """A certificate authority in ca.pem, and a server's certificate from it."""
    issuer, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    issuer.cert_pem.write_to_path(home / "ca.pem")
    issuer.issue_cert("intranet.test").configure_cert(context)
    return context


def get(url, progress=None):
    with closing(web.Client(progress or Progress())) as client:
        return client.get(url, private=True).data


def test_ten_redirects_are_followed_and_no_more():
    with Website({f"/{n}": redirect(f"/{n - 1}") for n in range(1, 12)} | {"/0": "End"}) as site:
        assert get(f"{site.url}/10") == b"End"
        with pytest.raises(BotsmithError, match="more than 10 times"):
            get(f"{site.url}/11")


def test_a_path_may_hold_spaces_and_accents():
    moved = redirect("/é".encode().decode("latin-1"))
    with Website({"/a%20b/%C3%BC?q=%C3%A4": moved, "/%C3%A9": "End"}) as site:
        assert get(f"{site.url}/a b/ü?q=ä") == b"End"


def test_a_password_and_cookies_go_to_their_own_origin_only():
    with Website({"/": "End"}) as other, Website({"/next": redirect(other.url)}) as site:
        site.routes["/"] = Reply(
            status=302, headers=[("Location", "/next"), ("Set-Cookie", "a=1; x")]
        )
        get(site.url.replace("//", "//me:p%40ss@") + "/")
    own, foreign = site.requests[1][1], other.requests[0][1]
    assert (own["Authorization"], own["Cookie"]) == ("Basic bWU6cEBzcw==", "a=1")
    assert (foreign["Authorization"], foreign["Cookie"]) == (None, None)


def test_a_busy_site_is_asked_again_when_it_says():
    busy = [Reply(status=429, headers=[("Retry-After", "7")]), Reply(status=503), "End"]
    with Website({"/": busy}) as site:
        assert get(f"{site.url}/", waits := Waits()) == b"End"
    assert waits.seconds == [7, 2]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=404), r"not found \(404\)"),
        (Reply(status=401), r"sign-in \(401\)"),
        (Reply(status=403), r"refuses access \(403\)"),
        (Reply(status=503), r"busy or broken \(503\)"),
        (Reply(status=429, headers=[("Retry-After", "3600")]), "a wait of 3600 s"),
        (Reply(headers=[("Content-Length", "100000001")]), "limit of 100 MB"),
        (Reply("Half", headers=[("Content-Length", "8")]), "connection broke"),
        (redirect("/users/sign_in?next=/"), "asks for a sign-in"),
        (redirect("file:///notes.md"), "another scheme"),
        (redirect("ftp://127.0.0.1/"), "another scheme"),
    ],
)
def test_a_failure_names_its_cause(reply, cause):
    with (
        Website({"/?key=hunter2": reply}) as site,
        pytest.raises(BotsmithError, match=cause) as error,
    ):
        get(f"{site.url}/?key=hunter2", Waits())
    assert "hunter2" not in str(error.value)


def test_the_size_limit_counts_unpacked_bytes(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    routes = {
        f"/{size}": Reply(gzip.compress(b"a" * size), headers=[("Content-Encoding", "gzip")])
        for size in (3, 2_000_000)
    }
    with Website(routes) as site:
        assert get(f"{site.url}/3") == b"aaa"
        with pytest.raises(BotsmithError, match="limit of 1 MB"):
            get(f"{site.url}/2000000")


def test_a_silent_server_times_out(monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 0.05)
    with Website({"/": silence}) as site, pytest.raises(BotsmithError, match="timed out"):
        get(f"{site.url}/")


@pytest.mark.parametrize(
    "opening",
    [
        b"HTTP/1.0 200 OK\r\n\r\n",
        b"HTTP/1.0 200 OK\r\nContent-Length: 9000000\r\n\r\n" + b"a" * 1_000_000,
        b"HTTP/1.0 200 OK\r\nX-Header: ",
    ],
    ids=["stream", "after a good start", "headers"],
)
def test_a_download_that_drips_has_a_deadline(monkeypatch, opening):
    def drip(handler):
        handler.wfile.write(opening)
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b".")

    monkeypatch.setattr(limits, "PATIENCE", 0.3)
    with Website({"/": drip}) as site, pytest.raises(web.NoAnswer, match="too slowly"):
        get(f"{site.url}/")


@pytest.mark.parametrize("length", [b"Content-Length: 150000\r\n", b""])
def test_a_steady_download_may_take_long_if_it_says_its_size(monkeypatch, length):
    def steady(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n" + length + b"\r\n")
        for _ in range(30):
            handler.wfile.write(b"a" * 5000)
            time.sleep(0.1)

    monkeypatch.setattr(limits, "PATIENCE", 2)
    monkeypatch.setattr(limits, "LONGEST", 0.5)
    with Website({"/": steady}) as site:
        if length:
            assert len(get(f"{site.url}/")) == 150_000
        else:
            with pytest.raises(web.NoAnswer, match="has no end"):
                get(f"{site.url}/")


@pytest.mark.parametrize(
    ("markup", "followed"),
    [
        ('<meta http-equiv="refresh" content="0; url=/end">', True),
        ("<META content=\"3;URL='end'\" HTTP-EQUIV=Refresh>", True),
        ('<meta http-equiv="refresh" content="0,/end">', True),
        ('<meta http-equiv="refresh" content="900; url=/end">', False),
        ('<meta http-equiv="refresh" content="5">', False),
        ('<meta http-equiv="refresh" content="5; url=/#top">', False),
        ('<meta http-equiv="refresh" content="0; url=app://open">', False),
        ('<noscript><meta http-equiv="refresh" content="0; url=/end"></noscript>', False),
        ('<!-- <meta http-equiv="refresh" content="0; url=/end"> -->', False),
    ],
)
def test_a_page_that_sends_its_reader_on_is_a_redirect(markup, followed):
    with Website({"/": markup, "/end": "End"}) as site:
        assert get(f"{site.url}/") == (b"End" if followed else markup.encode())


def test_the_virus_warning_of_google_drive_leads_on_to_the_file():
    fields = {"id": "abc", "export": "download", "confirm": "t", "uuid": "1"}
    inputs = "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in fields.items())
    warning = f'<form id="download-form" action="/download"><input type="submit">{inputs}</form>'
    routes = {"/uc": warning, "/download?id=abc&export=download&confirm=t&uuid=1": "End"}
    with Website(routes) as site:
        assert get(f"{site.url}/uc") == b"End"


@pytest.mark.parametrize("path", ["/help/login-problems?from=/old", "/help/sso?lang=en"])
def test_an_article_about_signing_in_is_no_sign_in(path):
    with Website({"/": redirect(path), path: "End"}) as site:
        assert get(f"{site.url}/") == b"End"


def test_an_unknown_host_is_named(names):
    names["typo.test"] = "unknown"
    with pytest.raises(BotsmithError, match=r"no host called typo\.test"):
        get("http://typo.test/")


@pytest.mark.parametrize(
    ("hosts", "allowed"),
    [
        (["intranet.test", "wiki.test"], True),
        (["intranet.test", "public.test"], True),
        (["public.test", "www.public.test"], True),
        (["public.test", "intranet.test"], False),
        (["public.test", "127.0.0.1"], False),
        (["intranet.test", "public.test", "intranet.test"], False),
    ],
)
def test_a_public_host_cannot_redirect_to_a_private_one(hosts, allowed):
    with Website() as site:
        urls = [f"http://{host}:{site.server_port}/{n}" for n, host in enumerate(hosts)]
        site.routes = {f"/{n}": reply for n, reply in enumerate([*map(redirect, urls[1:]), "End"])}
        if allowed:
            assert get(urls[0]) == b"End"
        else:
            with pytest.raises(BotsmithError, match="private address"):
                get(urls[0])
    assert len(site.paths) == len(hosts) - (not allowed)


@pytest.mark.parametrize("ip", ["::1", "::ffff:127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::"])
def test_loopback_is_private_in_any_disguise(ip):
    assert not network.is_public(ip)


def test_the_proxy_is_used_except_for_no_proxy(names):
    names["far.test"] = "unknown"
    with Website({"http://far.test/a": "Proxied"}) as proxy, Website({"/": "Direct"}) as site:
        os.environ |= {"HTTP_PROXY": proxy.url.replace("//", "//u:p@"), "NO_PROXY": "127.0.0.1"}
        proxy.routes["http://far.test/b"] = redirect(site.url)
        assert (get("http://far.test/a"), get(f"{site.url}/")) == (b"Proxied", b"Direct")
        with pytest.raises(BotsmithError, match="private address"):
            get("http://far.test/b")
    assert proxy.requests[0][1]["Proxy-Authorization"] == "Basic dTpw"


def test_a_secure_page_is_tunnelled_through_the_proxy(authority):
    with Website({"/": "End"}, authority) as site, Website() as proxy:
        os.environ |= {"HTTPS_PROXY": proxy.url, "SSL_CERT_FILE": "ca.pem"}
        assert get(f"https://intranet.test:{site.server_port}/") == b"End"
    assert proxy.paths == [f"intranet.test:{site.server_port}"]


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_certificates_are_checked_against_the_named_bundle(authority, variable):
    with Website({"/": "End"}, authority) as site:
        url = f"https://intranet.test:{site.server_port}/"
        with pytest.raises(BotsmithError, match="certificate is not trusted"):
            get(url)
        os.environ[variable] = "ca.pem"
        assert get(url) == b"End"
        with pytest.raises(BotsmithError, match="certificate is not trusted"):
            get(url.replace("intranet", "impostor"))


def test_a_secure_page_cannot_redirect_to_a_plain_one(authority):
    os.environ["SSL_CERT_FILE"] = "ca.pem"
    with (
        Website() as plain,
        Website({"/": redirect(plain.url)}, authority) as site,
        pytest.raises(BotsmithError, match="another scheme than https"),
    ):
        get(f"https://intranet.test:{site.server_port}/")
    assert plain.paths == []
