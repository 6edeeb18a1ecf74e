"""A password that a sentence gives away, as in "The Wi-Fi password is Sunflower22".

A handbook may rightly tell that to its own bot, so only an export looks for it.
"""

import re
from collections.abc import Iterator

from botsmith.knowledge.secrets import STAND_IN

_WORDS = (
    *("password", "passphrase", "passcode", "passwort", "kennwort", "contraseña", "mot de passe"),
    *("wachtwoord", "senha", "hasło", "пароль", "密码", "パスワード", "비밀번호"),
)
_IS = r"is|was|ist|lautet|est|es|é|to|auf|remains"
# After the word: "for the till is now", or a colon, or nothing; and then the value.
_STATEMENT = re.compile(
    rf"""[*_]*
    (?P<link>
        (?:\s+(?:for|of|to|on|at|in|für|zum|zur|vom|pour|de|du|del|para|voor|do|da|has|was)
           (?:\s+[\w'\u2019-]+){{0,5}}?)?
        (?:\s+(?:{_IS})(?:\s+(?:now|still|always|set\ to|jetzt))?(?::|(?=\s))
           | \s?[:\uff1a] | [是为は는])
    )?
    [\s*]* (?P<quote>["'`\u201c\u2018\u201e«「])?
    (?P<value>[!#-&*-~]{{6,64}}?) (?(quote)["'`\u201c\u201d\u2019»」]|\**(?=[.,;)]?(?:[^!-~]|\Z)))
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Technical terms, lengths, addresses and code, all of which follow the word in a manual.
_NO_PASSWORD = re.compile(
    r"^(?:sha|md|aes|base|utf|pbkdf|argon|rsa|oauth|pkcs|x|ipv|wpa)-?\d|^\d+[-+]\w+$|^[/.@-]"
    r"|[=<>\[\]{}|/:]|\w[_.]\w|^(?:pass|password|passwd|secret|test)\d*$",
    re.IGNORECASE,
)
_MADE_UP = re.compile(
    r"example|e\.g\.|such as|default|\bif\b|suppose|weak|beispiel|exemple|ejemplo"
)


def find(text: str) -> Iterator[str]:
    """Each value that is stated."""
    lower = text.lower()
    # Lower case is longer for a few letters, and then places in it are not those of the text.
    text = text if len(text) == len(lower) else lower
    for word in _WORDS:
        for found in re.finditer(word, lower):
            if (said := _STATEMENT.match(text, found.end(), found.end() + 200)) and _tells(said):
                before = lower[max(found.start() - 60, 0) : found.start()]
                if not _MADE_UP.search(re.split(r"[.!?]\s+(?=\w\w)|\n\n", before)[-1]):
                    yield said["value"]


def _tells(said: re.Match[str]) -> bool:
    """A plain word counts only in quotation marks, since "The password is required" has one."""
    value, link = said["value"], said["link"] or ""
    if _NO_PASSWORD.search(value) or STAND_IN.search(value) or said.start("value") == said.start():
        return False
    has_letters = any(map(str.isalpha, value))
    if has_letters and re.search(r"\d|[@#$%&!]\w", value):
        return True
    is_said_in_words = any(map(str.isalpha, link))
    return is_said_in_words and (
        value.isdigit()
        or (has_letters and said["quote"] not in (None, "`"))
        or bool(re.fullmatch(r"(?:[A-Z][a-z]{2,}){3,}!?", value))
    )
