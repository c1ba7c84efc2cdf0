"""Small turns of English that every stage needs."""

import re
from collections.abc import Sequence

_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " for c in text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """The text with a full stop, unless it has its own."""
    text = text.rstrip()
    return text if not text or re.search(r"[.!?…][\"'”’)]?$", text) else f"{text}."


def sentence(text: str) -> str:
    return stopped(capital(text))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) (?=[A-Z])", text)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def roman(number: int) -> str:
    text = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        text += letters * times
    return text
