"""Figures that the old-school games share."""

from gen.model.dungeon import Creature

_ARMOUR_SUM = 19  # of the ascending and the descending class


def old_school_slots(creature: Creature) -> dict[str, object]:
    """Average hit points on d8s, and the descending armour class."""
    descending = str(_ARMOUR_SUM - creature.armour_class).replace("-", "−")
    return {"hit_points": creature.hit_dice * 9 // 2, "descending": descending}
