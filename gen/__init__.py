"""Dungeons to print and run. The names in `__all__` are public; everything else is private."""

import importlib
from typing import TYPE_CHECKING, Any

from gen.errors import DungeonError, DungeonWarning

if TYPE_CHECKING:
    from gen.api import generate, load, render, roll_locks
    from gen.model.dungeon import Dungeon

__all__ = ["Dungeon", "DungeonError", "DungeonWarning", "generate", "load", "render", "roll_locks"]


def __getattr__(name: str) -> Any:
    """The library loads on first use, so that `dungeon-gen --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'gen' has no attribute {name!r}")
    return getattr(importlib.import_module("gen.api"), name)
