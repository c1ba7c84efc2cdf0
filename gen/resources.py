"""Where the built-in tables and templates are, installed or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TABLES = _ROOT / "tables"
TEMPLATES = _ROOT / "templates"
