"""One module for each rule system. Each names its subclass of `System` as `SYSTEM`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gen.systems.base import System

DEFAULT = "errant"


def names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def find(name: str) -> "type[System]":
    """The system of that name, which must be one of `names()`."""
    system: type[System] = importlib.import_module(f"{__name__}.{name}").SYSTEM
    return system
