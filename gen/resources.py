"""Where the built-in tables and templates are, installed or in a checkout."""

from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TABLES = _ROOT / "tables"
TEMPLATES = _ROOT / "templates"


def read_toml(text: str) -> dict[str, Any]:
    """For the product's own files. tomli is compiled, and three times as quick as tomllib."""
    import tomli

    return tomli.loads(text)


@cache
def wording(name: str) -> dict[str, Any]:
    """The phrases in templates/NAME.toml."""
    return read_toml((TEMPLATES / f"{name}.toml").read_text(encoding="utf-8"))
