"""Styled text, and the wording files that make it.

Wording marks **bold** and *italic* and has {slots}. What fills a slot is never read as markup, so
users' text stays text.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from gen.model.words import capital

Style = Literal["", "bold", "italic"]


class Span(NamedTuple):
    text: str
    style: Style = ""
    link: str = ""  # the id of the area, lock, key, trap, collapse or creature that it names


Text = tuple[Span, ...]
_TOKEN = re.compile(r"(\*\*|\*|\{\w+\})")


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def mixed(number: Fraction) -> str:
    """As "2 1/3", or in decimals where a fraction would be hard to read."""
    if number.denominator > 12:
        return f"{float(number):.{2 if number >= Fraction(1, 10) else 3}f}"
    whole, part = divmod(number, 1)
    return " ".join(str(piece) for piece in (whole, part) if piece) or "0"


def link(text: str, target: str) -> Text:
    return (Span(text, "", target),)


def joined(parts: Iterable[Text], between: str = " ") -> Text:
    """The parts that are not empty, with something between them."""
    spans = [span for part in parts if part for span in (Span(between), *part)]
    return _merged(spans[1:])


def _merged(spans: Iterable[Span]) -> Text:
    merged: list[Span] = []
    for span in spans:
        if merged and merged[-1][1:] == span[1:]:
            merged[-1] = Span(merged[-1].text + span.text, span.style, span.link)
        elif span.text:
            merged.append(span)
    return tuple(merged)


@cache
def _tokens(template: str) -> list[tuple[str, Style, bool]]:
    """Each piece of a template, its style, and whether it is a slot's name."""
    tokens: list[tuple[str, Style, bool]] = []
    style: Style = ""
    for piece in filter(None, _TOKEN.split(template)):
        if piece in ("**", "*"):
            style = "" if style else "bold" if piece == "**" else "italic"
        else:
            slot = bool(_TOKEN.fullmatch(piece))
            tokens.append((piece[1:-1] if slot else piece, style, slot))
    return tokens


class Wording:
    """Phrases by dotted name, from the first of several files that has them."""

    def __init__(self, files: list[dict[str, Any]], localise: Callable[[str], str]) -> None:
        self._files, self._localise = files, localise
        self.always: dict[str, object] = {}  # slots that any phrase may use

    def raw(self, name: str) -> Any:
        for file in self._files:
            found: Any = file
            for part in name.split("."):
                found = found.get(part) if isinstance(found, Mapping) else None
            if found is not None:
                return found
        raise KeyError(name)

    def __call__(self, phrase: str, /, **slots: object) -> Text:
        return self.fill(self.raw(phrase), **slots)

    def string(self, phrase: str, /, **slots: object) -> str:
        return plain(self(phrase, **slots))

    def lines(self, phrase: str, /, **slots: object) -> list[Text]:
        return [self.fill(template, **slots) for template in self.raw(phrase)]

    def fill(self, template: str, /, **slots: object) -> Text:
        """A slot takes a string, a number or a Text. {Slot} is {slot} with a capital."""
        spans: list[Span] = []
        for piece, style, is_slot in _tokens(template):
            if not is_slot:
                spans.append(Span(piece, style))
                continue
            name = piece.lower()
            value = slots[name] if name in slots else self.always[name]
            if not isinstance(value, tuple):
                value = (Span(f"{value:,}" if isinstance(value, int) else str(value)),)
            filled = [Span(span.text, span.style or style, span.link) for span in value]
            if filled and piece[0].isupper():
                filled[0] = filled[0]._replace(text=capital(filled[0].text))
            spans += filled
        return tuple(Span(self._localise(s.text), s.style, s.link) for s in _merged(spans))
