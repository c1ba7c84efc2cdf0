"""Sets traps that suit the level and what is really in the room."""

import random

from gen.content.dealing import Dealer, prefer
from gen.content.rows import TrapRow
from gen.model.dungeon import NOT_GIVEN, Area, Trap
from gen.model.grid import FEET, way_out
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.fixtures import FixturePlacer

_OLD = 0.3
_SET_IN_A_FIXTURE, _NEW_AT_THIS_DEPTH = 5, 3  # how much likelier each makes a trap
_SHORT_TRAP, _WORDY = 36, 0.1  # words; and how likely a longer one is in a room that holds more


def trap_mounts(stocking: Stocking, area: Area) -> dict[str, str]:
    """The id of each thing that a trap could be set in, by the name that the table's `on` uses."""
    if area.kind == "corridor":
        return {"corridor": ""}
    index, mounts = stocking.index, {"floor": ""}
    trapped = {trap.on for trap in index.dungeon.traps}
    ways = [(door, way_out(set(area.cells), door.cells)) for door, _ in index.exits[area.id]]
    for door, direction in ways:
        alone = sum(other == direction for _, other in ways) == 1
        if door.kind == "door" and door.state != "sealed" and alone and door.id not in trapped:
            mounts["door"] = door.id
    for feature in area.features:
        if feature.role == "container":
            mounts["container"] = feature.id
        elif feature.role != "special" and not feature.course:
            mounts[feature.prop] = mounts[stocking.prop(feature.prop).kind] = feature.id
    return mounts


def set_trap(rng: random.Random, stocking: Stocking, area: Area) -> None:
    """Adds a trap to the dungeon, in a room or a corridor."""
    index, dealer = stocking.index, stocking.dealer
    level, traps = index.dungeon.level, index.dungeon.traps
    mounts = trap_mounts(stocking, area)
    hurting = sum(trap.damage is not None for trap in traps)
    is_laden = index.keys_in[area.id] or index.items_in[area.id] or index.locks_on[area.id]

    def fits(row: TrapRow) -> list[str]:
        return [name for name in row.on or ["floor"] if name in mounts]

    def favour(row: TrapRow) -> float:
        own: float = 1 if set(fits(row)) <= {"floor", "corridor", "door"} else _SET_IN_A_FIXTURE
        own *= _WORDY if is_laden and _length(row) > _SHORT_TRAP else 1
        return own * (_NEW_AT_THIS_DEPTH if row.levels[0] > level / 2 else 1)

    # The plot's people set theirs where they themselves go, and not in a forgotten cache.
    ours_to_set = stocking.story_rows.traps if area.id in stocking.reach_order else []
    own = [row for row in ours_to_set if not dealer.used[row.name]]
    rows = prefer(
        [*own, *dealer.rows("traps", TrapRow)],
        lambda row: _has_space(stocking, area, row),
        fits,
        lambda row: row.levels[0] <= level <= row.levels[1],
        dealer.suits,
        lambda row: row.walls in ("any", "rough" if area.rough else "built"),
        lambda row: any(row is ours for ours in own),
        # At least a third do something other than damage, and at least a third do damage.
        lambda row: not row.damage or not traps or hurting + 1 <= (len(traps) + 1) * 2 / 3,
        lambda row: row.damage or hurting >= len(traps) / 2,
    )
    row = dealer.deal(rng, rows, favour)
    add_trap(rng, stocking, area, row, mounts[rng.choice(fits(row) or list(mounts)[:1])], dealer)


def _has_space(stocking: Stocking, area: Area, row: TrapRow) -> bool:
    if row.through and len(stocking.index.exits[area.id]) < 2:
        return False
    spans = (max(along) - min(along) + 1 for along in zip(*area.cells, strict=True))
    return not row.length_ft or max(spans) * FEET >= row.length_ft


def _length(row: TrapRow) -> int:
    return len(f"{row.tell} {row.trigger} {row.effect} {row.harm} {row.bypass}".split())


def add_trap(
    rng: random.Random,
    stocking: Stocking,
    area: Area,
    row: TrapRow,
    mount: str,
    dealer: Dealer,
    id: str | None = None,
) -> None:
    """`mount` is the id of the feature or door that it is set in, if it is not in the floor."""
    words, features = wording("stocking"), {feature.id: feature for feature in area.features}
    thing = words["floor"]
    if door := stocking.index.doors.get(mount):
        thing = words["door"].format(direction=way_out(set(area.cells), door.cells))
    elif mount in features:
        thing = words["slots"]["fixture"].format(name=features[mount].name)

    def fill(text: str) -> str:
        return dealer.fill(rng, text, thing=thing)

    is_lately_set = area.scene or row in stocking.story_rows.traps
    trap = Trap(
        id=id or stocking.ids.numbered("T"),
        area=area.id,
        level=stocking.request.level,
        name=fill(row.name),
        scale="treasure" if mount else "room",
        nature=row.nature,
        tell=fill(row.tell) or NOT_GIVEN,
        trigger=fill(row.trigger) or NOT_GIVEN,
        effect=fill(row.effect),
        bypass=fill(row.bypass) or NOT_GIVEN,
        damage=stocking.budget.damage if row.damage else None,
        harm=fill(row.harm),
        save=row.save,
        old=row.nature == "mechanical" and rng.random() < _OLD and not is_lately_set,
        meets=row.meets,
        on=mount,
    )
    if area.kind == "corridor":
        trap.cell = area.cells[len(area.cells) // 2]
    elif not trap.on:
        trap.cell = FixturePlacer(rng, stocking, area).floor.open_cell(rng)
    stocking.dungeon.traps.append(trap)
