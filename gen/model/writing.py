"""JSON that a GM can read and edit: one field a line, and each list of cells on one line."""

import json

import msgspec

_one_line = json.JSONEncoder(ensure_ascii=False).encode


def to_json(record: object) -> str:
    return _lay_out(msgspec.to_builtins(record), "") + "\n"


def _lay_out(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{_one_line(key)}: {_lay_out(v, inner)}" for key, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and _takes_a_line(value[0]):
        return "[\n" + ",\n".join(inner + _lay_out(v, inner) for v in value) + f"\n{indent}]"
    return _one_line(value)


def _takes_a_line(item: object) -> bool:
    return isinstance(item, dict) or (isinstance(item, str) and " " in item)
