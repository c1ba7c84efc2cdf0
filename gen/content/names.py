"""How the names of tables, themes, columns and references are compared."""

import re


def slug(name: str) -> str:
    """A name as it is compared: letter case, spaces and punctuation make no difference."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))
