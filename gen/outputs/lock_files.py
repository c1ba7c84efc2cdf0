"""The files that `dungeon-gen locks` writes."""

import csv
import io
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from gen.content.lock_rows import MODIFIERS
from gen.errors import warn
from gen.limits import MAX_CARD_TEXT_CHARS, MAX_PDF_LOCKS
from gen.locks.odds import odds
from gen.locks.sets import KeyedLock, LockSets
from gen.locks.wording import chance_of_opening, effect_of, full_type
from gen.model.words import shorten
from gen.outputs.lock_cards import key_card, lock_card

LOCK_FORMATS = ("pdf", "csv", "md")


def lock_files(rolled: LockSets, formats: Collection[str], paper: str) -> dict[str, bytes]:
    """Each file by name. The two JSON files are always among them."""
    files = {"locks.json": rolled.to_json().encode(), "lock-book.json": rolled.book_json().encode()}
    if "csv" in formats:
        files["locks.csv"] = locks_csv(rolled)
    if "md" in formats:
        files["locks.md"] = locks_markdown(rolled).encode()
    if "pdf" in formats and rolled.total > MAX_PDF_LOCKS:
        warn(
            f"locks.pdf is skipped: it holds at most {MAX_PDF_LOCKS} locks, and there are "
            f"{rolled.total:,}. The same seed with fewer locks prints the first of them."
        )
    elif "pdf" in formats:
        files["locks.pdf"] = locks_pdf(rolled, paper)
    return files


def locks_csv(rolled: LockSets) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    out = io.StringIO()
    table = csv.writer(out)
    fields = ("id", "type", "pattern", "modifier", "opens", "nature", "description", "key")
    table.writerow(("set", *fields, "key_look"))
    for number, lock in rolled.numbered():
        facts = (", ".join(lock.pattern), lock.modifier, chance_of_opening(lock.modifier))
        words = map(_inert, (lock.nature, lock.description, lock.key, lock.key_look))
        table.writerow((number, lock.id, _inert(lock.type), *facts, *words))
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """A cell that no spreadsheet runs as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def locks_markdown(rolled: LockSets) -> str:
    from gen.outputs.markdown import markdown

    return markdown("locks.md", **_lists(rolled, str))


def locks_pdf(rolled: LockSets, paper: str) -> bytes:
    from gen.outputs.typeset import typeset

    locks = [lock for _, lock in rolled.numbered()]
    return typeset(
        "locks.typ",
        paper=paper,
        lock_cards=[lock_card(lock, lock.description) for lock in locks],
        key_cards=[key_card(lock.key, lock.key_look) for lock in locks],
        **_lists(rolled, partial(shorten, limit=MAX_CARD_TEXT_CHARS)),
    )


def _lists(rolled: LockSets, cut: Callable[[str], str]) -> dict[str, Any]:
    """What the GM's pages say, in Markdown and in the PDF alike. `cut` fits text to a row."""
    chances = {
        name: {"opens": chance_of_opening(name), "wrong": str(odds(name).wrong)}
        for name in MODIFIERS
    }
    return {
        "seed": rolled.seed,
        "book": [(name, ", ".join(pattern)) for name, pattern in rolled.lock_book.items()],
        "modifiers": [{"name": n, "effect": effect_of(n)} | chances[n] for n in MODIFIERS],
        "sets": [
            [_row(lock, cut) | chances[lock.modifier] for lock in each.locks]
            for each in rolled.sets
        ],
    }


def _row(lock: KeyedLock, cut: Callable[[str], str]) -> dict[str, str]:
    return {
        "id": lock.id,
        "type": cut(full_type(lock)),
        "pattern": ", ".join(lock.pattern),
        "modifier": lock.modifier,
        "description": cut(lock.description),
        "key": cut(lock.key),
    }
