"""The formulas of conditional formatting, as far as they compare cells and look for words."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

CellValue = float | str | bool | None
Place = tuple[int, int]  # Row and column, from 0.
_Term = Callable[[Place], CellValue]

_TOKEN = re.compile(r'"(?:[^"]|"")*"|[\w$.]+\(?|<>|<=|>=|\S')
_REFERENCE = re.compile(r"(\$?)([A-Z]{1,3})(\$?)(\d+)")
_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")
_COMPARISONS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, ">": operator.gt}
_COMPARISONS |= {"<=": operator.le, ">=": operator.ge}
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LOOSEST_FIRST = (tuple(_COMPARISONS), ("+", "-"), ("*", "/"))
_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
_MOST_TOKENS = 200


class UnknownFormula(Exception):
    """It takes more than is worked out here, such as today's date or another sheet."""


def condition(
    formula: str, origin: Place, values: Mapping[Place, CellValue]
) -> Callable[[Place], bool]:
    """Whether a formula holds at a place. Its references are written as seen from `origin`."""
    term = _Parser(formula, origin, values).whole()

    def holds(place: Place) -> bool:
        with suppress(ArithmeticError):  # An error, such as #VALUE!, formats nothing.
            return _truth(term(place))
        return False

    return holds


def column_number(letters: str) -> int:
    values = (ord(each) - ord("A") + 1 for each in reversed(letters.strip("$").upper()[:3]))
    return sum(value * 26**place for place, value in enumerate(values)) - 1 if letters else 0


class _Parser:
    def __init__(self, formula: str, origin: Place, values: Mapping[Place, CellValue]) -> None:
        self._tokens: list[str] = ["", *reversed(_TOKEN.findall(formula))]
        self._origin, self._values = origin, values

    def whole(self) -> _Term:
        if len(self._tokens) > _MOST_TOKENS:
            raise UnknownFormula
        return self._ending(self._joined(), "")

    def _ending(self, term: _Term, end: str) -> _Term:
        if self._tokens.pop() != end:
            raise UnknownFormula
        return term

    def _joined(self, level: int = 0) -> _Term:
        if level == len(_LOOSEST_FIRST):
            return self._single()
        term = self._joined(level + 1)
        while self._tokens[-1] in _LOOSEST_FIRST[level]:
            term = _operation(self._tokens.pop(), term, self._joined(level + 1))
        return term

    def _single(self) -> _Term:
        token = self._tokens.pop()
        if token == "-":
            return _operation(token, lambda _: 0.0, self._single())
        if token == "(":
            return self._ending(self._joined(), ")")
        if token.endswith("("):
            return self._call(token[:-1].upper())
        if found := _REFERENCE.fullmatch(token):
            row, column = int(found[4]) - 1, column_number(found[2])
            top, left = self._origin
            return lambda at: self._value(
                (row + (at[0] - top) * (not found[3]), column + (at[1] - left) * (not found[1]))
            )
        value = _constant(token)
        return lambda _: value

    def _value(self, place: Place) -> CellValue:
        if (value := self._values.get(place)) in _ERRORS:
            raise ArithmeticError
        return value

    def _call(self, name: str) -> _Term:
        terms = [] if self._tokens[-1] == ")" else [self._joined()]
        while self._tokens[-1] in (",", ";"):
            self._tokens.pop()
            terms.append(self._joined())
        if name in _TESTS and len(terms) == 1:
            return self._ending(lambda at: _test(name, terms[0], at), ")")
        function, count = _FUNCTIONS.get(name, (None, -1))
        if function is None or count not in (len(terms), None):
            raise UnknownFormula
        return self._ending(lambda at: function(*(each(at) for each in terms)), ")")


def _constant(token: str) -> CellValue:
    if len(token) > 1 and token[0] == '"':
        return token[1:-1].replace('""', '"')
    if token.upper() in ("TRUE", "FALSE"):
        return token.upper() == "TRUE"
    if _NUMBER.fullmatch(token):
        return float(token)
    raise UnknownFormula


def _operation(sign: str, left: _Term, right: _Term) -> _Term:
    if sign in _SUMS:
        return lambda at: _SUMS[sign](_number(left(at)), _number(right(at)))

    def compare(at: Place) -> CellValue:
        one, other = left(at), right(at)
        return bool(_COMPARISONS[sign](_rank(one, other), _rank(other, one)))

    return compare


def _rank(value: CellValue, beside: CellValue) -> tuple[int, float | str]:
    """Numbers come before texts, and those before TRUE. An empty cell is a 0, "" or FALSE."""
    if value is None:
        value = 0.0 if beside is None else type(beside)()
    if isinstance(value, str):
        return 1, value.lower()
    return 2 * isinstance(value, bool), float(f"{value:.15g}")


def _number(value: CellValue) -> float:
    if isinstance(value, str):  # Which texts count as numbers depends on the reader's country.
        raise UnknownFormula if any(map(str.isdigit, value)) else ArithmeticError
    return float(value or 0)


def _truth(value: CellValue) -> bool:
    return bool(_number(value))


def _text(value: CellValue) -> str:
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)


def _search(sought: CellValue, text: CellValue) -> float:
    if set(_text(sought)) & set("*?~"):
        raise UnknownFormula
    if (at := _text(text).lower().find(_text(sought).lower())) < 0:
        raise ArithmeticError
    return at + 1.0


def _test(name: str, term: _Term, at: Place) -> bool:
    try:
        return type(term(at)) is _TESTS[name]
    except ArithmeticError:
        return name == "ISERROR"


_TESTS = {"ISBLANK": type(None), "ISNUMBER": float, "ISTEXT": str, "ISERROR": ArithmeticError}
# Each with the number of its arguments.
_FUNCTIONS: dict[str, tuple[Callable[..., CellValue], int | None]] = {
    "TRUE": (lambda: True, 0),
    "FALSE": (lambda: False, 0),
    "AND": (lambda *values: all(map(_truth, values)), None),
    "OR": (lambda *values: any(map(_truth, values)), None),
    "NOT": (lambda value: not _truth(value), 1),
    "LEN": (lambda text: float(len(_text(text))), 1),
    "TRIM": (lambda text: " ".join(_text(text).split()), 1),
    "UPPER": (lambda text: _text(text).upper(), 1),
    "LOWER": (lambda text: _text(text).lower(), 1),
    "LEFT": (lambda text, count: _text(text)[: int(_number(count))], 2),
    "RIGHT": (lambda text, count: _text(text)[::-1][: int(_number(count))][::-1], 2),
    "SEARCH": (_search, 2),
}
