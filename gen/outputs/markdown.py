"""Fills a Jinja template of Markdown. Every value is escaped, so no text can turn into markup."""

import re
from functools import cache
from typing import Any

import jinja2

from gen.model.words import printable
from gen.resources import TEMPLATES
from gen.systems.text import Span

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]")
# What would start a list, a rule or an underlined heading at the start of a line.
_OPENER = re.compile(r"^(\s*\d+(?=[.)](?:\s|$))|\s*(?=[-+=]))")
_MARKS = {"": "", "bold": "**", "italic": "*"}


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _written(value: object) -> str:
    if not isinstance(value, tuple):
        return _OPENER.sub(r"\1\\", _escaped(str(value)))
    runs: list[Span] = []
    for span in value:
        joins = runs and runs[-1].style == span.style
        runs.append(Span(runs.pop().text + span.text, span.style) if joins else span)
    return _OPENER.sub(r"\1\\", "".join(map(_styled, runs)))


def _styled(span: Span) -> str:
    """Emphasis must hug its words."""
    mark = _MARKS[span.style]
    return re.sub(r"\S(.*\S)?", lambda words: mark + words[0] + mark, _escaped(span.text))


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        finalize=_written,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def markdown(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
