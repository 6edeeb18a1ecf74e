"""Writes the extension's protocol.ts from the server's own types.

Run `python -m tests.support.protocol_types` after a change to a shape, a method or an action.
"""

import inspect
import json
from typing import get_type_hints

import msgspec.inspect as types

from botsmith_lsp.builder import features, shapes
from botsmith_lsp.builder.actions import ACTIONS
from tests.support.sandbox import REPOSITORY

FILE = REPOSITORY / "lsp/vscode/src/protocol.ts"
_HEAD = """\
// Generated from lsp/botsmith_lsp/builder by `python -m tests.support.protocol_types`. Do not edit.
// docs/protocol.md says what it means. Every string is plain text."""
_PLAIN = {
    types.StrType: "string",
    types.BoolType: "boolean",
    types.IntType: "number",
    types.FloatType: "number",
    types.NoneType: "null",
    types.AnyType: "unknown",
}


def text():
    structs = {}

    def name(annotation):
        return _name(types.type_info(annotation), structs)

    hints = {key: get_type_hints(features.load(*place)) for key, place in features.METHODS.items()}
    methods = {key: (each["params"], each["return"]) for key, each in hints.items()}
    requests = [
        f'"{method}": {{ params: Partial<{name(params)}>; result: {name(result)} }};'
        for method, (params, result) in (methods | shapes.ABOUT_DOCUMENTS).items()
    ]
    from_server = [f'"{method}": {name(shape)};' for method, shape in shapes.FROM_SERVER.items()]
    actions = [f"{key}: {json.dumps(action.needs)}," for key, action in ACTIONS.items()]
    blocks = [
        _block("export interface ToServer", requests),
        _block("export interface FromServer", from_server),
        _block(
            "/** What each action needs. */\nexport const ACTIONS: Record<string, string[]> =",
            actions,
        )
        + ";",
    ]
    return "\n\n".join([_HEAD, *structs.values(), *blocks]) + "\n"


def _name(kind, structs):
    """The type in TypeScript. Each Struct that it meets is declared in `structs`."""
    match kind:
        case types.StructType(cls=cls):
            if cls not in structs:
                structs[cls] = ""  # A row holds rows.
                structs[cls] = _declaration(kind, structs)
            return cls.__name__
        case types.ListType():
            return f"{_name(kind.item_type, structs)}[]"
        case types.UnionType():
            return " | ".join(_name(each, structs) for each in kind.types)
        case types.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
    return _PLAIN[type(kind)]


def _declaration(struct, structs):
    name = struct.cls.__name__
    if not struct.fields:
        return f"export type {name} = Record<string, never>;"
    fields = [f'{struct.tag_field}: "{struct.tag}";'] if struct.tag else []
    fields += [f"{field.encode_name}: {_name(field.type, structs)};" for field in struct.fields]
    comment = f"/** {inspect.cleandoc(struct.cls.__doc__)} */\n" if struct.cls.__doc__ else ""
    return _block(f"{comment}export interface {name}", fields)


def _block(head, lines):
    return "\n".join([f"{head} {{", *(f"  {line}" for line in lines), "}"])


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8", newline="\n")
