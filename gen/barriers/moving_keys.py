"""Moves keys out of the scenes, which have enough to tell without them."""

from collections.abc import Collection

from gen.content.dealing import prefer
from gen.model.floor_plan import GatedPlan
from gen.model.index import PlanIndex
from gen.model.passage import Passage


def move_keys_out_of(scenes: Collection[str], plan: GatedPlan) -> None:
    """Each goes to an ordinary room with no barrier between, so that no reach changes."""
    index = PlanIndex(plan)
    fallen = [collapse.area for collapse in plan.collapses]
    barred = [door.id for door in plan.doors if door.state == "barred"]
    bare = Passage(plan, collapses=plan.collapses)
    for key in (key for key in plan.keys if key.area in scenes and not key.inside):
        beside = bare.explore(starts=[key.area], avoid=[*fallen, *barred]).areas
        rooms = [id for id in beside if index.areas[id].kind == "room" and id not in scenes]
        doors = [index.doors.get(lock.on) for lock in plan.locks if lock.id in key.opens]
        sides = (index.areas[side] for door in doors if door for side in door.between)
        at_its_lock = {room.id for side in sides for room in index.rooms_at(side)}
        taken = {other.area for other in plan.keys} | {lock.on for lock in plan.locks}
        if rooms := [id for id in rooms if id not in at_its_lock]:
            free = [id for id in rooms if id not in taken] or rooms
            key.area = prefer(free, lambda id: len(index.exits[id]) == 1)[0]
