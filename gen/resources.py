"""Where the built-in tables and templates are, installed or in a checkout."""

from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TABLES = _ROOT / "tables"
TEMPLATES = _ROOT / "templates"


@cache
def wording(name: str) -> dict[str, Any]:
    """The phrases in templates/NAME.toml."""
    import tomllib

    return tomllib.loads((TEMPLATES / f"{name}.toml").read_text(encoding="utf-8"))
