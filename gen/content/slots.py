"""The slots that each field of a row may use."""

from collections.abc import Iterator

from gen.content.lock_rows import NatureRow
from gen.content.registry import CAMPAIGN_WIDE
from gen.content.rows import (
    ChangeRow,
    ClueRow,
    CreatureRow,
    FactionRow,
    Fixture,
    Goal,
    Row,
    Successor,
    ThreadRow,
    ThreadStep,
    TrapRow,
)
from gen.model.clues import SLOTS as CLUE_SLOTS

# What `tables roll` puts in each slot, having no dungeon to take it from.
EXAMPLES = {
    "action": "tap",
    "bearer": "the largest ghoul",
    "beasts": "cave bears",
    "folk": "the Sack Men",
    "bypass": "step over the wire",
    "coins": "60 coins",
    "count": "three",
    "creatures": "the ghouls",
    "damage": "2d6",
    "device": "the ore hoist",
    "direction": "north",
    "faction": "the Tallow Court",
    "first": "the Tallow Court",
    "haven": "Brackwater",
    "key": "the heron key",
    "leader": "Mother Wick",
    "pattern": "tap, turn, twist",
    "place": "the room with the well",
    "prize": "the Bell of Saint Orm",
    "reward": "300 coins",
    "rival": "the Rust Company",
    "room": "the Guard Room",
    "second": "the Rust Company",
    "thing": "the chest",
    "trap": "the dart trap",
    "door": "the north door",
    "old": "Skrit",
    "to": "room 7",
    "treasure": "a silver cup",
    "trigger": "a wire at ankle height",
    "type": "Iron",
    "way": "the north door",
    "weakness": "cannot refuse a wager",
    "where": "by the north wall",
}

_EVERYWHERE = ("coins", "damage")
_BY_TABLE = {
    "feuds": ("first", "second"),
    "hooks": ("faction", "haven", "leader", "prize", "reward"),
    "premise-targets": ("haven", "target"),
    "key-bearers": ("bearer",),
    **dict.fromkeys(("lair-bounds", "lair-doors", "lair-ties"), ("folk", "beasts")),
    "repair-parts": ("device",),
    "stowed": ("thing",),
}
_BY_CHANGE = {
    "successor": ("faction", "leader", "old"),
    "broken": ("faction", "old"),
    "abandoned": ("faction", "old"),
    "rival": ("faction",),
    "newcomers": ("faction", "leader"),
    "barred": ("door", "faction"),
    "wedged": ("door", "faction"),
    "trap": ("faction", "trap"),
    "hoard": ("faction", "to"),
    "guard": ("faction",),
    "scavengers": ("creatures",),
}
# These are rolled for a whole campaign, or before a level is stocked.
_WITHOUT_LEVEL = CAMPAIGN_WIDE | {"doors", "secret-doors"}
_KEYWORDS = (
    "attacks",
    "family",
    "layout",
    "like",
    "modifier",
    "on",
    "pattern",
    "prop",
    "props",
    "themes",
    "type",
    "wing",
)


def is_literal(row: Row, field: str) -> bool:
    """Whether a field's text is looked up again later, so that nothing in it can be rolled."""
    return is_literal_field(type(row), field)


def is_literal_field(kind: type[Row], field: str) -> bool:
    if field == "name":
        return issubclass(kind, CreatureRow | FactionRow | Goal | NatureRow | ThreadRow)
    return field in (*_KEYWORDS, "plural", "prize")


def slots_for(table: str, row: Row, field: str) -> frozenset[str]:
    """The slots filled in a field, and in every row that it refers to."""
    if isinstance(row, ThreadStep) and field == "use":
        return frozenset({"secret", "lock-type", "lock-pattern", *_EVERYWHERE})
    if table in _WITHOUT_LEVEL:
        return frozenset()
    own: tuple[str, ...] = _BY_TABLE.get(table, ())
    match row:
        case Fixture() if field in ("details", "sights"):
            own = ("count", "where")
        case FactionRow() if field in ("offers", "wants", "alarmed", "beaten", "plans"):
            own = ("prize", "rival")
        case ChangeRow() if field in ("text", "sign"):
            own = _BY_CHANGE.get(row.change, ())
        case Successor() if field not in ("name", "sight"):
            own = _BY_CHANGE["successor"]
        case TrapRow():
            own = ("thing",)
    return frozenset(_EVERYWHERE + own)


def late_slots(row: Row) -> frozenset[str]:
    """A clue's slots are filled when it is printed, so the rows that it refers to lack them."""
    return frozenset(CLUE_SLOTS[row.kind] if isinstance(row, ClueRow) else ())


def texts_of(row: Row) -> Iterator[tuple[Row, str, str]]:
    """Each text in a row and in the rows inside it, after the row and field that hold it."""
    for field in row.__struct_fields__:
        value = getattr(row, field)
        value = list(value.values()) if isinstance(value, dict) else value
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str):
                yield row, field, item
            elif isinstance(item, Row):
                yield from texts_of(item)
