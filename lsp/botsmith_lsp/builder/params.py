"""What a client sends with a method, checked against the shape that its handler takes."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

import msgspec

from botsmith.base.errors import UsageError
from botsmith_lsp.builder.shapes import Shape, as_sent
from botsmith_lsp.server import Server

Handler = Callable[[Server, Any], Awaitable[object]]
_Params = TypeVar("_Params", bound=Shape)
_WORDS: dict[object, str] = {
    str: "a string",
    bool: "true or false",
    int: "a whole number",
    list[str]: "a list of strings",
    str | list[str]: "a string or a list of strings",
    dict[str, Any]: "an object",
}


async def call(handler: Handler, server: Server, sent: object) -> Any:
    """The handler's result as JSON. The annotation of its `params` says what may be sent."""
    params = read(get_type_hints(handler)["params"], sent)
    return as_sent(await handler(server, params))


def read(shape: type[_Params], sent: object) -> _Params:
    # Lua cannot tell an empty object from an empty list, so either counts as left out.
    if not isinstance(values := sent or {}, dict):
        raise UsageError('Send one object, such as {"job": "Answer refund requests"}.')
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    if shape.__struct_config__.forbid_unknown_fields and (unknown := values.keys() - fields):
        raise UsageError(f"There is no option {min(unknown)!r}. Use {', '.join(fields)}.")
    given = {}
    for key, field in fields.items():  # One by one, so that a refusal can name the field.
        if (value := values.get(key)) not in (None, []):
            try:
                given[field.name] = msgspec.convert(value, field.type)
            except msgspec.ValidationError:
                raise UsageError(f"Send {key} as {_WORDS[field.type]}.") from None
    return shape(**given)
