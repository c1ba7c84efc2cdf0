"""How the product tells users that their input is wrong."""

import warnings
from collections.abc import Iterable


class DungeonError(Exception):
    """Bad input. The message is one line that names the cause and the mend."""


class DungeonWarning(UserWarning):
    """Input that was usable, but not quite as written."""


def warn(message: str) -> None:
    warnings.warn(message, DungeonWarning, stacklevel=2)


def suggest(word: str, choices: Iterable[str]) -> str:
    """The mend for a word that is not among the choices, as a sentence."""
    import difflib

    known = {choice.casefold(): choice for choice in choices}
    if close := difflib.get_close_matches(word.casefold()[:100], known, n=1):
        return f"Did you mean '{known[close[0]]}'?"
    names = list(known.values())
    return f"Use one of: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
