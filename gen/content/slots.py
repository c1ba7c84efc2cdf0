"""The slots that each field of a row may use."""

from collections.abc import Iterator

from gen.content.lock_rows import LOCK_TABLES
from gen.content.rows import ClueRow, FactionRow, Fixture, Row, TrapRow
from gen.model.clues import SLOTS as CLUE_SLOTS

# What `tables roll` puts in each slot, having no dungeon to take it from.
EXAMPLES = {
    "action": "tap",
    "bearer": "the largest ghoul",
    "bypass": "step over the wire",
    "coins": "60 coins",
    "count": "three",
    "creatures": "the ghouls",
    "damage": "2d6",
    "direction": "north",
    "faction": "the Tallow Court",
    "first": "the Tallow Court",
    "haven": "Brackwater",
    "key": "the heron key",
    "leader": "Mother Wick",
    "prize": "the Bell of Saint Orm",
    "reward": "300 coins",
    "rival": "the Rust Company",
    "room": "the Guard Room",
    "second": "the Rust Company",
    "thing": "the chest",
    "trap": "the dart trap",
    "treasure": "a silver cup",
    "trigger": "a wire at ankle height",
    "type": "Iron",
    "weakness": "cannot refuse a wager",
    "where": "by the north wall",
}

_EVERYWHERE = ("coins", "damage")
_BY_TABLE = {
    "feuds": ("first", "second"),
    "hooks": ("faction", "haven", "leader", "prize", "reward"),
    "key-bearers": ("bearer",),
}
# Locks and their keys are also rolled on their own, with no level to give coins or damage.
_WITHOUT_LEVEL = ("keys", *LOCK_TABLES)
# These are matched, not printed, so nothing in them is filled.
KEYWORDS = ("attacks", "family", "modifier", "on", "pattern", "prop", "themes", "type", "wing")


def slots_for(table: str, row: Row, field: str) -> frozenset[str]:
    if table in _WITHOUT_LEVEL:
        return frozenset()
    own: tuple[str, ...] = _BY_TABLE.get(table, ())
    match row:
        case Fixture() if field == "sights":
            own = ("count", "where")
        case FactionRow() if field in ("offers", "wants"):
            own = ("prize", "rival")
        case TrapRow() if field != "name":
            own = ("thing",)
        case ClueRow():
            own = CLUE_SLOTS[row.kind]
    return frozenset(_EVERYWHERE + own)


def texts_of(row: Row) -> Iterator[tuple[Row, str, str]]:
    """Each text in a row and in the rows inside it, after the row and field that hold it."""
    for field in row.__struct_fields__:
        value = getattr(row, field)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str):
                yield row, field, item
            elif isinstance(item, Row):
                yield from texts_of(item)
