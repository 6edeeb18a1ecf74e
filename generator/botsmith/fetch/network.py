"""Connections: proxies, certificates, and keeping public pages away from private addresses."""

import ipaddress
import os
import socket
import ssl
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.fetch import address, limits

AT_A_TIME = 4  # Requests.

_BUNDLE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Route(NamedTuple):
    url: str
    addresses: list[str]  # Looked up once, so that what was checked is what is connected to.
    proxy: str

    @property
    def public(self) -> bool:
        if self.addresses:
            return all(map(is_public, self.addresses))
        # Only the proxy can look it up, so we go by its name.
        host = (urlsplit(self.url).hostname or "").rstrip(".")
        return "." in host and not host.endswith(_LOCAL_ENDINGS)


def resolve(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        logger.debug("Looking up %r: %s", host, error)
        return []
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def is_public(text: str) -> bool:
    ip = ipaddress.ip_address(text.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not ip.is_multicast


def route(url: str) -> Route:
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all", "")
    if proxy and proxy_bypass(parts.netloc.rpartition("@")[2]):
        proxy = ""
    addresses = resolve(parts.hostname or "")
    if not (addresses or proxy):
        raise BotsmithError(
            f"There is no host called {parts.hostname}. Check the address and your connection."
        )
    return Route(url, addresses, proxy if "://" in proxy or not proxy else f"http://{proxy}")


def credentials(url: str) -> str | None:
    parts = urlsplit(url)
    return unquote(f"{parts.username}:{parts.password or ''}") if parts.username else None


class Connections:
    """Kept open between the pages of a site. Safe to use from many threads."""

    def __init__(self) -> None:
        self._managers: dict[str, urllib3.PoolManager] = {}

    def close(self) -> None:
        for manager in list(self._managers.values()):
            manager.clear()

    def open(self, route: Route, headers: dict[str, str]) -> urllib3.BaseHTTPResponse:
        """Send one GET. The body is left unread."""
        parts, origin = urlsplit(route.url), address.origin(route.url)
        target = parts.path + (f"?{parts.query}" if parts.query else "")
        secure = {"ssl_context": self._certificates} if parts.scheme == "https" else {}
        options: dict[str, Any] = {
            "headers": {**headers, "Host": origin.partition("://")[2]},
            "redirect": False,
            "retries": False,
            "preload_content": False,
            "timeout": limits.PATIENCE,
            "assert_same_host": False,
        }
        manager = self._manager(route.proxy)
        if route.proxy:
            pool = manager.connection_from_url(origin, secure)
            return pool.urlopen("GET", target if secure else origin + target, **options)
        port = parts.port or address.DEFAULT_PORTS[parts.scheme]
        pinned = {**secure, "server_hostname": parts.hostname} if secure else {}
        for ip in route.addresses:
            pool = manager.connection_from_host(ip, port, parts.scheme, pinned)
            try:
                return pool.urlopen("GET", target, **options)
            except urllib3.exceptions.NewConnectionError:
                if ip == route.addresses[-1]:
                    raise
        raise AssertionError("a route has an address or a proxy")

    def _manager(self, proxy: str) -> urllib3.PoolManager:
        if proxy not in self._managers:
            login = urllib3.make_headers(proxy_basic_auth=credentials(proxy))
            self._managers[proxy] = (
                urllib3.ProxyManager(proxy, proxy_headers=login, maxsize=AT_A_TIME)
                if proxy
                else urllib3.PoolManager(maxsize=AT_A_TIME)
            )
        return self._managers[proxy]

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        """The bundle that the environment names, else the system's own store."""
        bundle = next(filter(None, map(os.environ.get, _BUNDLE_VARIABLES)), None)
        folder = os.environ.get("SSL_CERT_DIR") or None
        if not (bundle or folder):
            import truststore

            return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            return ssl.create_default_context(cafile=bundle, capath=folder)
        except OSError as error:
            raise BotsmithError(
                f"The certificates in {bundle or folder} cannot be read. Check SSL_CERT_FILE."
            ) from error
