"""What shows that a piece of a web page holds a fact, wherever on the page it stands."""

import re

# The heading over the facts from a page's header, footer and sides, which follow its main text.
MARGIN = "## Around this page"

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|Rs\\.?|kr|zł|Kč"
PRICE = re.compile(
    rf"(?:[$€£¥₹₩₽₺₪]|\b(?:{_CODES}))\s?\d"
    rf"|\d\s?(?:[$€£¥₹₩₽₺₪円元]|(?:{_CODES}|[Ee]uros?|dollars?|pounds?)\b)"
)
_TIME = r"\d{1,2}(?:[:.]\d\d)? ?(?:[ap]\.?m\b\.?|h\b|Uhr)?"
_HOURS = (
    rf"\b\d{{1,2}}(?::\d\d| ?[ap]\.?m\b\.?| ?h\b)[^\d]{{1,9}}{_TIME}"
    r"|\d ?[-\u2013] ?\d+ ?(?:[ap]m|Uhr|h\b)"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun|week)(?:days?)?\b"
    rf".{{0,25}}?(?:closed|{_TIME} ?(?:[-\u2013]|to|until) ?\d)|opening (?:hours|times)"
    r"|\b(?:daily|täglich|closed(?: from| on| until)?)\W{1,3}\d"
    r"|\b(?:mo|di|mi|do|fr|sa|so|lun|ven|sam|vie|vr|za)\b\W{1,3}\d\d? ?[-\u2013] ?\d"
)
_PHONE = (
    r"(?<![\w/.-])(?:\+\d|\(\d{2,5}\)|(?<!\d{5} )0\d|\d{3}(?=[-. ]\d{3}[-. ])|1-8)"
    r"(?:[-. /()]{0,3}\d){6,12}|\b(?:tel|phone|call)\W{1,3}\d{3}[-. ]?\d{3}"
)
_STREET = (
    r"\b\d{1,6}\w?,? (?:[\w.]{1,30} ){1,3}"
    r"(?:street|st|road|rd|avenue|ave|lane|drive|blvd|boulevard|way)\b"
    r"|(?:street|road|lane|stra(?:ss|ß)e|str\.|weg|platz|straat|gatan?|vej) \d|\d,? (?:rue|via) \w"
)
HOURS = re.compile(_HOURS, re.IGNORECASE)
_AMOUNT = re.compile(
    r"\d ?%|(?:\d|\b(?:two|three|four|five|six|seven|ten))(?: working| business)?[ -]"
    r"(?:days?|weeks?|months?)\b(?! ago)",
    re.IGNORECASE,
)
FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|zip)\b", re.IGNORECASE)  # In the address of a link.
# When, where and how to reach whoever runs the site.
CONTACT = re.compile(rf"{_HOURS}|{_PHONE}|{_STREET}|\w@[\w-]{{1,63}}\.\w", re.IGNORECASE)


def is_term(text: str) -> bool:
    """A fact, or a period or a share, as in "30 days to return" and "20% off"."""
    return is_fact(text) or bool(_AMOUNT.search(text))


def is_fact(text: str) -> bool:
    return bool(PRICE.search(text) or CONTACT.search(text))
