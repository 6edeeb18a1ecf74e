"""Web addresses: checking them, their form that is safe to share, and where their text is."""

import re
from urllib.parse import parse_qs, urlsplit, urlunsplit

from botsmith.base.errors import BotsmithError
from botsmith.fetch import tokens

DEFAULT_PORTS = {"http": 80, "https": 443}
SAVE_IT = "open it in your browser, save or print it as a file, and add that."
SIGN_IN = f"It asks for a sign-in. Share it with anyone who has the link, or {SAVE_IT}"

_GOOGLE = re.compile(
    r"(?:/a/[^/]+)?/(document|spreadsheets|presentation)(?:/u/\d+)?/d/([\w-]{2,})(?:/(\w*))?"
)
_GOOGLE_FORMATS = {"document": "docx", "spreadsheets": "xlsx", "presentation": "pptx"}
_PUBLISHED_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/e/([\w-]+)/pubhtml")
_DRIVE_FILE = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/file(?:/u/\d+)?/d/([\w-]+)")
_DRIVE_ID = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/(?:open|uc)/?")
_DRIVE_FOLDER = re.compile(r"/(?:folders/|(?:embedded)?folderview)")
_DRIVE_HOSTS = ("drive.google.com", "docs.google.com")
_RAW_FILE = re.compile(r"/([^/]+/[^/]+)/(.+)")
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
    """`url` without its password, session, query values or what looks like a token in its path."""
    path, query = shareable_parts(url)
    return origin(url) + tokens.hide(path, tokens.in_path(url)) + query


def shareable_parts(url: str) -> tuple[str, str]:
    """The path without a session, and the query without values. The path may hold a token."""
    parts = urlsplit(url)
    names = [pair.partition("=")[0] for pair in parts.query.split("&") if "=" in pair.rstrip("=")]
    query = "&".join(f"{name}=" for name in dict.fromkeys(names))
    return tokens.SESSION_IN_PATH.sub("", parts.path), f"?{query}" if query else ""


def without_secrets(text: str) -> str:
    """Any text, such as a program's errors, without the logins and query values of addresses."""
    return _PARAMETER.sub(r"\1", _LOGIN.sub("", text))


def origin(url: str) -> str:
    """The scheme, host and port."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def same_host(one: str, other: str) -> bool:
    """With or without https and www."""
    first, second = (origin(url).partition("://")[2].removeprefix("www.") for url in (one, other))
    return first == second


def refuse_folder(url: str) -> None:
    parts = urlsplit(url)
    if parts.hostname in _DRIVE_HOSTS and _DRIVE_FOLDER.search(parts.path):
        raise BotsmithError(
            "It is a Google Drive folder, which only a browser can list. "
            "Download it there and add that, or add the link of each file."
        )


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
    if parts.hostname in _DRIVE_HOSTS:
        named = parse_qs(parts.query).get("id", [""])[0] if _DRIVE_ID.fullmatch(parts.path) else ""
        file = found[1] if (found := _DRIVE_FILE.match(parts.path)) else named
        if re.fullmatch(r"[\w-]+", file):
            return f"https://drive.google.com/uc?export=download&id={file}{extra}"
    # The raw host gives a Git LFS pointer where this address leads on to the file.
    if parts.hostname in ("github.com", "www.github.com") and (
        found := _GITHUB_FILE.match(parts.path)
    ):
        return f"https://github.com/{found[1]}/raw/{found[2]}"
    is_open = parts.netloc == "raw.githubusercontent.com" and not parts.query  # It has no token.
    if is_open and (found := _RAW_FILE.match(parts.path)):
        return f"https://github.com/{found[1]}/raw/{found[2]}"
    return url
