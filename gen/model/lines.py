"""Finds every line of text in a dungeon, each with an address that outlasts an edit."""

from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from gen.model.dungeon import Area, Dungeon
from gen.model.records import Record

# The fields that hold prose, in any record. The others hold ids, choices and figures.
_PROSE_FIELDS = """
    active after aim alarmed beat beaten before builders bypass calamity complications condition
    country deep description doing effect effects feud harm haven hide hint hook inert landmark look
    manner medium name noisy notes offer posts power preface premise price prize reason roaming rule
    shut_in sign site situation special standing steps tactics tell tells text title trigger truth
    wanderers want wants weakness when where who will without_a_fight work worth
"""
_PROSE = frozenset(_PROSE_FIELDS.split())
_NO_TEXT = frozenset({"brief", "cells", "course", "dressing", "mentions", "outline", "spots"})


class Line(NamedTuple):
    """A field of prose, or one item of a list of prose."""

    owner: str  # the id of the nearest record that has one, or else a top field such as "story"
    area: str  # the id of the area that it lies in, if any
    record: Record
    field: str
    item: int | None

    @property
    def address(self) -> str:
        return f"{self.owner}.{self.field}" if self.owner else self.field

    @property
    def text(self) -> str:
        value = getattr(self.record, self.field)
        if self.item is not None:
            return str(value[self.item])
        return "" if value is None else str(value)

    def rewrite(self, text: str) -> None:
        if self.item is None:
            setattr(self.record, self.field, text)
        else:
            getattr(self.record, self.field)[self.item] = text


def lines_of(dungeon: Dungeon) -> Iterator[Line]:
    return (line for line in _lines(dungeon, "", "", _PROSE) if line.text)


def places_for(dungeon: Dungeon, fields: Container[str]) -> Iterator[Line]:
    """Wherever a record has one of those fields, even if it is empty or holds a number."""
    return _lines(dungeon, "", "", fields)


def _lines(record: Record, owner: str, area: str, fields: Container[str]) -> Iterator[Line]:
    owner = getattr(record, "id", "") or owner
    area = record.id if isinstance(record, Area) else getattr(record, "area", area)
    for field in _fields(type(record)):
        value = getattr(record, field)
        if value is None or isinstance(value, str | int):
            if field in fields:
                yield Line(owner, area, record, field, None)
        elif isinstance(value, Record):
            yield from _lines(value, owner or field, area, fields)
        elif isinstance(value, list):
            for number, item in enumerate(value):
                if isinstance(item, Record):
                    yield from _lines(item, owner or field, area, fields)
                elif field in fields and isinstance(item, str):
                    yield Line(owner, area, record, field, number)


@cache
def _fields(kind: type[Record]) -> list[str]:
    return [field for field in kind.__struct_fields__ if field not in _NO_TEXT]
