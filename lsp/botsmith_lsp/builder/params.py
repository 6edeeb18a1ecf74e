"""The JSON that a client sends with a method, read with a clear refusal for the wrong shape."""

from collections.abc import Collection
from typing import Any, TypeVar

from botsmith.base.errors import UsageError

_Value = TypeVar("_Value", str, bool, list[Any], dict[str, Any])
_KINDS = {str: "a string", bool: "true or false", list: "a list", dict: "an object"}


class Params:
    def __init__(self, sent: object) -> None:
        # Lua cannot tell an empty object from an empty list.
        if not isinstance(values := sent or {}, dict):
            raise UsageError('Send one object, such as {"job": "Answer refund requests"}.')
        self.values: dict[str, Any] = values

    def get(self, key: str, default: _Value) -> _Value:
        """The value, which must be of the default's type."""
        if (value := self.values.get(key)) in (None, []):
            return default
        if not isinstance(value, type(default)):
            raise UsageError(f"Send {key} as {_KINDS[type(default)]}.")
        return value

    def strings(self, key: str) -> tuple[str, ...]:
        items = self.get(key, [])
        if not all(isinstance(item, str) for item in items):
            raise UsageError(f"Send {key} as a list of strings.")
        return tuple(items)

    def allow_only(self, keys: Collection[str]) -> None:
        if unknown := sorted(self.values.keys() - set(keys)):
            raise UsageError(f"There is no option {unknown[0]!r}. Use {', '.join(keys)}.")
