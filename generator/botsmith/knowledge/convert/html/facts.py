"""What shows that a piece of a web page holds a fact, wherever on the page it stands."""

import re

# The heading over the facts from a page's header, footer and sides, which follow its main text.
MARGIN = "## Around this page"

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|Rs\\.?|kr|zł|Kč"
PRICE = re.compile(
    rf"(?:[$€£¥₹₩₽₺₪]|\b(?:{_CODES}))\s?\d"
    rf"|\d\s?(?:[$€£¥₹₩₽₺₪円元]|(?:{_CODES}|[Ee]uros?|dollars?|pounds?)\b)"
)
