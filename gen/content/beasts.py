"""Tells what sort foes are: whether they talk, and whether they can play a plot's part."""

from gen.content.rows import BeastRow, CreatureRow
from gen.content.scripts import Trait
from gen.content.tables import Tables
from gen.model.brief import Foe

_MINDLESS = ("beast", "ooze")
_UNLIVING = ("undead", "construct", "elemental", "fiend")
_SOCIABLE = (None, "person", "fey", "fiend", "giant")


def traits_of(row: CreatureRow) -> set[Trait]:
    """The dead that fly are ghosts."""
    has: dict[Trait, bool] = {
        "living": row.kind not in _UNLIVING,
        "bodily": not (row.kind == "undead" and "flies" in row.qualities),
        "sociable": row.kind in _SOCIABLE,
    }
    return {trait for trait in has if has[trait]}


def are_beasts(foe: Foe | None, tables: Tables, theme: str) -> bool:
    """A faction is judged by the weakest of its family."""
    if foe is None or foe.kind in ("beast", "new"):
        return bool(foe and foe.kind == "beast")
    rows = tables.in_both_tones().rows("creatures", CreatureRow, theme)
    if foe.family:
        kin = [row for row in rows if row.family == foe.family]
        return bool(kin) and min(kin, key=lambda row: row.hit_dice).kind in _MINDLESS
    nouns = {word for row in tables.rows("premise-beasts", BeastRow) for word in row.words}
    return any(
        row.kind in (*_MINDLESS, "plant") or row.name.split()[-1] in nouns
        for row in rows
        if row.name == foe.name
    )
