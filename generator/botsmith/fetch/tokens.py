"""Which parts of an address let their holder in, and taking their copies out of a text."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, unquote_plus, urlsplit

HIDDEN = "…"  # Stands where a token stood in a path.
SESSION_IN_PATH = re.compile(r";[^/]*|/\((?:[A-Z]\([\w-]+\))+\)")  # Java's, and ASP.NET's.

_SHAPED = re.compile(
    r"eyJ[\w.-]{20,}|[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}"
    r"|(?<![a-zA-Z\d])(?!\d+\b)[\da-f]{20,}\b"
)
_LABELLED = re.compile(
    r"(?i)(/(?:token|key|secret|session|sid|auth|private|shared?|s)/)"
    r"(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{8,}(?=/|$)"
)
_WORD = re.compile(r"(?<!%)(?<!%[\dA-Fa-f])[\w-]{15,}", re.ASCII)
_SWITCH = re.compile(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])")
_TOKEN_NAME = re.compile(r"(?i).*(?:token|secret|key|passw\w*|pwd|sig|signature|auth|session|jwt)")
_SESSION_NAME = re.compile(r"(?i)(?:\w*sess(?:ion)?_?id|aspsessionid\w*|cfid|cftoken)")
# Narrower than a token's name, since an `articlekey` says which page it is.
_PASS_NAME = re.compile(
    r"(?i)token|session|signature|expires|secret|passw|pwd|auth(?!or\b)|^x-(?:amz|goog)-"
    r"|^(?:api[-_]?key|key|sig|sid|jwt|se|st)$"
)
_HARMLESS_NAME = re.compile(r"(?i)lang(?:uage)?|locale|hl|page|tab|usp|version")
_ADDRESS = re.compile(r"(?:https?://|(?<=\]\())[^\s<>\"'()\[\]|`]+")
_PAIR = re.compile(r"([?&;#])([\w.%-]+)=([^&;#/?]*)")
# The long names there are commits and branches.
_OPEN_HOSTS = ("github.com", "www.github.com", "raw.githubusercontent.com")


def in_path(url: str) -> list[str]:
    """The parts of the path that look like a token."""
    parts = urlsplit(url)
    if parts.hostname in _OPEN_HOSTS:
        return []
    path = SESSION_IN_PATH.sub("", parts.path)
    found = [each[0].removeprefix(each[1]) for each in _LABELLED.finditer(path)]
    found += _SHAPED.findall(path)
    found += filter(_is_random, _WORD.findall(_SHAPED.sub("/", path)))
    return sorted(set(found), key=path.index)


def hide(text: str, tokens: Iterable[str]) -> str:
    for token in sorted(tokens, key=len, reverse=True):
        text = text.replace(token, HIDDEN)
    return text


def is_session(name: str, value: str) -> bool:
    """Whether a parameter tells the visitor, not the page. `sid` may also number a story."""
    return bool(_SESSION_NAME.fullmatch(name) or (name.lower() == "sid" and _is_random(value)))


def lets_in(name: str, value: str) -> bool:
    """Whether a parameter only lets its holder in, and does not say which page it is."""
    return bool(_PASS_NAME.search(name)) or is_session(name, value)


class SourceTokens:
    """What is private in the address of one source, and in the one that it redirected to."""

    def __init__(self, named: str, landed: str) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._logins: set[str] = set()
        # A value such as an article number may also be a fact of the page, so it stays in prose.
        self._in_links, self._anywhere = set[str](), set(in_path(named))
        for parts in map(urlsplit, (named, landed)):
            self._logins |= {parts.netloc.rpartition("@")[0]} - {""}
            sessions = "".join(SESSION_IN_PATH.findall(parts.path))
            self._in_links |= {each for each in SESSION_IN_PATH.findall(parts.path) if "(" in each}
            self._learn("password", parts.password or parts.username or "")
            for pair in re.split("[&;]", parts.query + sessions):
                name, _, value = pair.partition("=") if "=" in pair.rstrip("=") else ("", "", pair)
                if not _HARMLESS_NAME.fullmatch(name):
                    self._pairs.add((name, unquote_plus(value)))
                    self._learn(name, value)

    def is_token(self, name: str, value: str) -> bool:
        """Whether a parameter is the source's token, and so does not tell one page from another."""
        return (name, value) in self._pairs and bool(_TOKEN_NAME.fullmatch(name))

    def remove(self, text: str) -> str:
        return hide(_ADDRESS.sub(self._from_address, text), self._anywhere)

    def _learn(self, name: str, value: str) -> None:
        spellings = {value, unquote(value), quote(unquote(value), safe="")}
        is_named = _TOKEN_NAME.fullmatch(name) or _SESSION_NAME.fullmatch(name)
        if _is_random(value) or (is_named and len(value) >= 6 and _is_mixed(value)):
            self._anywhere |= spellings
        elif len(value) >= 6 and (is_named or not name):
            self._in_links |= spellings

    def _from_address(self, found: re.Match[str]) -> str:
        def blank(pair: re.Match[str]) -> str:
            sign, name, value = pair.groups()
            if not (is_session(name, value) or (name, unquote_plus(value)) in self._pairs):
                return pair[0]
            return "" if sign == ";" else f"{sign}{name}="

        url = found[0].rstrip(".,:!")
        ending = found[0][len(url) :]
        for login in self._logins:
            url = url.replace(f"//{login}@", "//")
        return hide(_PAIR.sub(blank, url), self._in_links) + ending


def _is_mixed(value: str) -> bool:
    return bool(re.search(r"\d", value) and re.search(r"\D", value))


def _is_random(word: str) -> bool:
    """Chance switches between small letters, capitals and digits far more often than a name."""
    if len(word) < 15 or not re.search(r"[a-zA-Z\d]{10}", word) or re.search(r"[ /:]|%2[0F]", word):
        return False
    is_name = re.fullmatch(r"[a-z]*(?:[-_]?[A-Z][a-z]{2,}|[-_]?[A-Z]?\d{1,4}|[-_][a-z]+)++", word)
    return not is_name and len(_SWITCH.findall(word)) * 5 >= len(word)
