"""The table that `dungeon-gen locks` shows in the terminal."""

from itertools import islice

from rich import box
from rich.console import Console
from rich.table import Column, Table

from gen.limits import MAX_CARD_NAME_CHARS, MAX_CARD_TEXT_CHARS
from gen.locks.sets import LockSets
from gen.locks.wording import full_type
from gen.model.words import printable, shorten

_SHOWN = 20
_WIDE = 110  # columns of text, below which a description squeezes everything else


def show_locks(rolled: LockSets) -> None:
    """Prints the first locks. In a narrow terminal their descriptions are left to the files."""
    console = Console(markup=False, emoji=False, highlight=False)
    shown = {"Set": len(rolled.sets) > 1, "Description": console.width >= _WIDE}
    heads = ("Set", "Id", "Type", "Pattern", "Modifier", "Key", "Description")
    columns = [head for head in heads if shown.get(head, True)]
    table = Table(
        *(Column(head, overflow="fold") for head in columns), box=box.SIMPLE_HEAD, show_edge=False
    )
    for number, lock in islice(rolled.numbered(), _SHOWN):
        cells = (
            str(number),
            lock.id,
            shorten(full_type(lock), MAX_CARD_NAME_CHARS),
            ", ".join(lock.pattern),
            lock.modifier,
            shorten(lock.key, MAX_CARD_NAME_CHARS),
            shorten(lock.description, MAX_CARD_TEXT_CHARS),
        )
        row = dict(zip(heads, cells, strict=True))
        table.add_row(*(printable(row[head]) for head in columns))
    console.print(table)
    if rolled.total > _SHOWN:
        console.print(f"... and {rolled.total - _SHOWN:,} more in the files.")
