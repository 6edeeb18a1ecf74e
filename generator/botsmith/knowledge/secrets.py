"""Telling a folder's password exports, tokens and keys from documents that talk about them."""

import re
from pathlib import PurePosixPath

_DATA = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_TELLING_NAME = re.compile(
    r"(?<![a-z])(?:passwords|passw(?:ö|oe)rter|contraseñas|mots.de.passe|wachtwoorden|senhas"
    r"|credentials|secrets|(?:api|access).?keys|(?:recovery|backup).codes)"
    r"(?:[\W_]+(?:\d+|copy|export|backup|old|new|prod\w*|dev|staging|local))*\W*$"
)
_SECRET_FOLDERS = frozenset({"secrets", "credentials", "passwords"})

# Cloud consoles hand these out as JSON files with harmless names.
_PRIVATE_KEY = re.compile(
    r"PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]|[\w-]+: [^\n]{1,80}\n){1,12}[A-Za-z0-9+/]{60}"
)
# A manual may show a made-up key, so in a long text it must begin as DER, OpenSSH or PGP does.
_REAL_KEY = re.compile(r"-----(?:\s|\\[rn])+(?:M[C-I]|b3Bl|[lx]|Proc-Type|Version|Comment)")
_KEY_FILE = 4_000
# Each begins with fixed letters, which makes the search quick.
_TOKENS = tuple(
    map(
        re.compile,
        (
            r"AKIA[A-Z2-7]{16}\b(?s:.){1,100}?[\s\"'=:|,][A-Za-z0-9+/]{40}(?![\w+/])",
            r"gh[pousr]_[A-Za-z0-9]{36}",
            r"github_pat_\w{60,}",
            r"glpat-[\w-]{20,}",
            r"xox[abprs]-\d{6,}-[\w-]{20,}",
            r"sk_live_[A-Za-z0-9]{24,}",
            r"sk-(?:ant|proj)-[\w-]{40,}",
            r"AIza[\w-]{35}(?![\w-])",
            r"npm_[A-Za-z0-9]{36}",
            r"SG\.[\w-]{22}\.[\w-]{43}",
            r"ya29\.[\w-]{50,}",
        ),
    )
)
_LABEL = (
    r"(?:pass(?:word|wort|wd|phrase)|kennwort|contraseña|mot de passe|wachtwoord|senha|hasło|пароль"
    r"|密码|パスワード|비밀번호|secret|(?:secret|secret.?access|api|private).?key"
    r"|(?:access|refresh|auth|api|bot).?token|token)"
)
_COLUMN = re.compile(rf"(?:\w+[ _.])?{_LABEL}")
# It begins its line. With `^` in front, a search would take many times as long.
_TABLE = re.compile(r"\|(?<![^\n]\|)(.*)\|\n\|[-:| ]+\|\n((?:\|.*\n?){1,50})")
_ACCOUNT_COLUMN = re.compile(r"user|login|account|e-?mail|url|web|benutzer|usuario|identifiant")
_SETTING = re.compile(
    rf"{_LABEL}[\"'*]*\s?[:=\uff1a][ *\"']*([^\s\"',]+)[\"',;]*(?:\s*$|(?<=[\"',]))"
)
# The password in a database's address, and in a line as .netrc has them.
_IN_A_LOGIN = re.compile(r"(?:://[^\s:/@]*:|\blogin \S+ password )([^\s@/]+)(?:@|\s*$)")
_JSON_PASSWORD = re.compile(r'"password"\s*:\s*"([^"]{6,})"')
_JSON_ACCOUNT = re.compile(r'"login"\s*:\s*\{|"ur[il]"\s*:\s*"https?:')
STAND_IN = re.compile(
    r"example|sample|your|xxxx|\*\*\*|\.\.\.|changeme|placeholder|redacted|^[<\[{$%]|^https?:",
    re.IGNORECASE,
)


def by_name(path: str) -> bool:
    """Whether it is a file of data whose name says enough. `path` is from the added folder."""
    return PurePosixPath(path).suffix.lower() in _DATA and _has_telling_name(path)


def held(path: str, text: str) -> str:
    """What `text`, as converted, holds that no bot should. Empty if nothing."""
    if any(len(text) < _KEY_FILE or _REAL_KEY.search(key) for key in _PRIVATE_KEY.findall(text)):
        return "a private key"
    if any(_is_random(token) for pattern in _TOKENS for token in pattern.findall(text)):
        return "an access token"
    lower = text.lower()
    is_data = PurePosixPath(path).suffix.lower() in _DATA
    if _has_password_column(lower, is_data=is_data) or _is_settings_with_secrets(path, lower):
        return "passwords or keys"
    return "passwords or keys" if _has_telling_name(path) and not _is_prose(text) else ""


def _has_telling_name(path: str) -> bool:
    file = PurePosixPath(path.lower())
    return bool(_TELLING_NAME.search(file.stem)) or file.parent.name in _SECRET_FOLDERS


def _is_random(token: str) -> bool:
    return len(set(token)) > 10 and not STAND_IN.search(token)


def _is_value(word: str) -> bool:
    """Whether it could be a password, and is not a word, a number or a stand-in for one."""
    if len(word) < 6 or " " in word or STAND_IN.search(word) or not word.isascii():
        return False
    return any(map(str.isalpha, word)) and (len(word) >= 24 or bool(re.search(r"[\d!@#$%&]", word)))


def _could_be_a_password(text: str) -> bool:
    """Where a password belongs, any words are one, but for a label or a stand-in."""
    is_label = re.search(rf"{_LABEL}|^(?:string|required|optional)$", text)
    return len(text) >= 6 and not (is_label or STAND_IN.search(text))


def _has_password_column(text: str, *, is_data: bool) -> bool:
    for table in _TABLE.finditer(text):
        header = [cell.strip(" *") for cell in table[1].split("|")]
        rows = [row.split("|")[1:] for row in table[2].splitlines()]
        of_accounts = any(map(_ACCOUNT_COLUMN.search, header))
        for column in (n for n, name in enumerate(header) if _COLUMN.fullmatch(name)):
            cells = [cell for row in rows if row[column:] and (cell := row[column].strip(" `"))]
            # Beside user names, even plain words are passwords, if they differ from row to row.
            words = {cell for cell in cells if len(cell) >= 6 and " " not in cell}
            is_export = is_data and "url" in header  # A browser's may have a single row.
            if (
                sum(map(_is_value, cells)) * 2 > len(cells)
                or (of_accounts and len(words) > max(2, len(cells) * 0.8))
                or (is_export and any(map(_could_be_a_password, cells)))
            ):
                return True
    return False


def _is_settings_with_secrets(path: str, text: str) -> bool:
    """A manual's examples look the same, but are a few lines among many."""
    is_json = path.lower().endswith((".json", ".jsonl"))
    if (len(text) > 20_000 and not is_json) or re.search(r'"(?:openapi|swagger)"', text[:2000]):
        return False
    if (
        is_json
        and _JSON_ACCOUNT.search(text)
        and any(map(_could_be_a_password, _JSON_PASSWORD.findall(text)))
    ):
        return True
    lines = list(filter(str.strip, text.splitlines()))
    pairs = [e for e in lines if ":" in e or "=" in e or "\uff1a" in e or " password " in e]
    if not is_json and len(pairs) * 5 < len(lines):
        return False
    found = sum(
        any(map(_is_value, _SETTING.findall(line) + _IN_A_LOGIN.findall(line))) for line in pairs
    )
    return found > 0 and (is_json or found * 5 >= len(lines))


def _is_prose(text: str) -> bool:
    lines = [line.strip() for line in text.splitlines() if not line.startswith("#")]
    sentences = [line for line in lines if len(line.split()) >= 5 or line.endswith((".", "。"))]
    return sum(map(len, sentences)) * 2 > sum(map(len, lines))
