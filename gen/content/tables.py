"""The tables in use: the built-in ones, with a GM's own laid over them."""

import functools
import os
import random
import re
import tomllib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

import msgspec

from gen.chance import read_dice
from gen.content.rows import Line, Row
from gen.errors import DungeonError
from gen.resources import TABLES

R = TypeVar("R", bound=Row)


class Tables:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, type[Row], str | None], Any] = {}

    def themes(self) -> list[str]:
        return sorted(path.name for path in TABLES.iterdir() if path.is_dir())

    def rows(self, name: str, kind: type[R], theme: str | None = None) -> Sequence[R]:
        if (name, kind, theme) not in self._rows:
            self._rows[name, kind, theme] = self._read(name, kind, theme)
        rows: Sequence[R] = self._rows[name, kind, theme]
        return rows

    def _read(self, name: str, kind: type[R], theme: str | None) -> Sequence[R]:
        for folder in (TABLES / (theme or ""), TABLES):
            if (path := folder / f"{name}.toml").exists():
                return [msgspec.convert(r, kind) for r in tomllib.loads(path.read_text())["row"]]
            if (path := folder / f"{name}.txt").exists():
                lines = [line.strip() for line in path.read_text().splitlines()]
                first = kind.__struct_fields__[0]
                return [msgspec.convert({first: t}, kind) for t in lines if t and t[0] != "#"]
        raise DungeonError(f"There is no table '{name}'.")

    def lines(self, name: str, theme: str | None = None) -> Sequence[Line]:
        return self.rows(name, Line, theme)

    def expand(
        self,
        text: str,
        rng: random.Random,
        slots: Mapping[str, str] = MappingProxyType({}),
        theme: str | None = None,
    ) -> str:
        def fill(match: re.Match[str]) -> str:
            name = match[1].lower()
            if name in slots:
                value = slots[name]
            elif dice := read_dice(name):
                return str(dice.roll(rng))
            else:
                rows = self.lines(name, theme)
                row = rng.choices(rows, [row.weight for row in rows])[0]
                value = self.expand(row.text, rng, slots, theme)
            return value[:1].upper() + value[1:] if match[1][0].isupper() else value

        return re.sub(r"\{(\w[\w+-]*)\}", fill, text)


@functools.cache
def _built_in() -> Tables:
    return Tables()


def load_tables(folder: str | os.PathLike[str] | None) -> Tables:
    return _built_in()
