"""A website on loopback, and a stand-in resolver that makes some of loopback count as public."""

import select
import socket
from contextlib import suppress
from typing import NamedTuple

from tests.support.loopback import LoopbackServer, QuietHandler, take_next


class Reply(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: tuple = ()
    type: str = "text/html"


def redirect(location):
    return Reply(status=302, headers=(("Location", location),))


def page(title, *body, links=(), head=""):
    menu = "".join(f'<a href="{link}">Go</a>' for link in links)
    text = "".join(body) or f"<p>All about {title}.</p>"
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head>"
        f"<body><nav>{menu}</nav><main><h1>{title}</h1>{text}</main></body></html>"
    )


class Website(LoopbackServer):
    """Serves `routes` inside a `with` block, and records each request.

    A route is HTML, a `Reply`, a list of those (the last one repeats), or a function of the
    handler, which returns one or answers by itself. Any other path is not found.
    """

    def __init__(self, routes=(), certificate=None):
        super().__init__(Handler, certificate)
        self.routes = dict(routes)

    @property
    def paths(self):
        return [path for path, _ in self.requests]


class Handler(QuietHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        reply = self.server.routes.get(self.path, Reply(status=404))
        if isinstance(reply, list):
            reply = take_next(reply)
        with suppress(ConnectionError):
            if (reply := reply(self) if callable(reply) else reply) is not None:
                self.answer(reply if isinstance(reply, Reply) else Reply(reply))

    def do_CONNECT(self):
        """As a proxy: a tunnel to that port of loopback, whatever the host."""
        self.server.requests.append((self.path, self.headers))
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far:
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            other = {far: self.connection, self.connection: far}
            with suppress(ConnectionError):
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[ready].sendall(data)

    def answer(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        usual = {"Content-Type": reply.type, "Content-Length": str(len(body))}
        for name, value in (usual | dict(reply.headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def silence(handler):
    """A route that never answers."""
    handler.server.closing.wait()


def stand_in_resolver(monkeypatch):
    """Every name leads to this machine, and no real look-up is made.

    A name under `public.test` gets an address that counts as public, and that the socket layer
    takes to loopback too. The result maps further names to an address, or to a list of answers.
    """
    from botsmith.fetch import network

    public, names = "127.0.0.2", {}
    look_up, is_public = socket.getaddrinfo, network.is_public

    def resolve(host):
        answer = names.get(host, "public" if host.endswith("public.test") else "private")
        if isinstance(answer, list):
            answer = take_next(answer)
        return {"public": [public], "private": ["127.0.0.1"], "unknown": []}[answer]

    def to_loopback(host, *rest, **options):
        assert host in (public, "127.0.0.1"), host
        return look_up("127.0.0.1", *rest, **options)

    monkeypatch.setattr(network, "resolve", resolve)
    monkeypatch.setattr(network, "is_public", lambda ip: ip == public or is_public(ip))
    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    return names
