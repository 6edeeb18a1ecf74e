"""Web addresses: checking them, their form that is safe to share, and where their text is."""

import re
from urllib.parse import parse_qs, urlsplit, urlunsplit

from botsmith.base.errors import BotsmithError

DEFAULT_PORTS = {"http": 80, "https": 443}
SAVE_IT = "open it in your browser, save or print it as a file, and add that."
SIGN_IN = f"It asks for a sign-in. Share it with anyone who has the link, or {SAVE_IT}"

_GOOGLE = re.compile(
    r"(?:/a/[^/]+)?/(document|spreadsheets|presentation)(?:/u/\d+)?/d/([\w-]{2,})(?:/(\w*))?"
)
_GOOGLE_FORMATS = {"document": "docx", "spreadsheets": "xlsx", "presentation": "pptx"}
_PUBLISHED_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/e/([\w-]+)/pubhtml")
_DRIVE_FILE = re.compile(r"/file(?:/u/\d+)?/d/([\w-]+)")
_GITHUB_FILE = re.compile(r"/([^/]+/[^/]+)/(?:blob|raw)/(.+)")
_LOGIN = re.compile(r"(?<=://)[^/\s]*@")
_PARAMETER = re.compile(r"([?&;][\w.%\[\]-]*=|\?(?![\w.%\[\]-]*=))[^&\s]*")


def normal(url: str) -> str:
    """The one spelling of an address. Refused unless it is http or https."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
        host = (parts.hostname or "").encode("idna").decode()
        url.encode()
    except ValueError:
        host = ""
    if not host or parts.scheme not in DEFAULT_PORTS or re.search(r"[^\w.:%-]", host):
        raise BotsmithError("This is not a web address. Give one that begins with https://.")
    user, at, _ = parts.netloc.rpartition("@")
    place = f"[{host}]" if ":" in host else host
    if port not in (None, DEFAULT_PORTS[parts.scheme]):
        place += f":{port}"
    return urlunsplit((parts.scheme, user + at + place, parts.path or "/", parts.query, ""))


def shareable(url: str) -> str:
    """`url` without its password, session or query values."""
    parts = urlsplit(url)
    names = [pair.partition("=")[0] for pair in parts.query.split("&") if "=" in pair.rstrip("=")]
    query = "&".join(f"{name}=" for name in dict.fromkeys(names))
    return origin(url) + re.sub(";[^/]*", "", parts.path) + (f"?{query}" if query else "")


def without_secrets(text: str) -> str:
    """Any text, such as a program's errors, without the logins and query values of addresses."""
    return _PARAMETER.sub(r"\1", _LOGIN.sub("", text))


def origin(url: str) -> str:
    """The scheme, host and port."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def is_list_of_pages(url: str) -> bool:
    return urlsplit(url).path.endswith(("/llms.txt", ".xml"))


def download_address(url: str) -> str:
    """Where the document itself is, if `url` is a viewer of Google's or GitHub's."""
    parts = urlsplit(url)
    key = parse_qs(parts.query).get("resourcekey", [""])[0]
    # Older shared files need this key beside their id.
    extra = f"&resourcekey={key}" if re.fullmatch(r"[\w-]+", key) else ""
    if parts.hostname == "docs.google.com":
        if found := _PUBLISHED_SHEET.match(parts.path):
            return f"https://docs.google.com/spreadsheets/d/e/{found[1]}/pub?output=xlsx"
        if (found := _GOOGLE.match(parts.path)) and found[3] not in ("export", "gviz"):
            export = f"export?format={_GOOGLE_FORMATS[found[1]]}{extra}"
            return f"https://docs.google.com/{found[1]}/d/{found[2]}/{export}"
    if parts.hostname == "drive.google.com" and (found := _DRIVE_FILE.match(parts.path)):
        return f"https://drive.google.com/uc?export=download&id={found[1]}{extra}"
    if parts.hostname in ("github.com", "www.github.com") and (
        found := _GITHUB_FILE.match(parts.path)
    ):
        return f"https://raw.githubusercontent.com/{found[1]}/{found[2]}"
    return url
