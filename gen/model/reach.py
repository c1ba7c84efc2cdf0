"""Where a party can get to without picking a lock."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from gen.model.dungeon import Area, Door
from gen.model.index import Index


def reach(index: Index, *, thorough: bool) -> list[str]:
    """The ids of the areas entered and the locks whose keys are had, in an order that works.

    A thorough party also finds secret doors and digs through collapses.
    """
    gained: dict[str, None] = {}
    waiting: defaultdict[str, list[str]] = defaultdict(list)
    queue = [index.dungeon.entrance]

    def offer(prizes: list[str], lock: str | None) -> None:
        (waiting[lock] if lock and lock not in gained else queue).extend(prizes)

    for place in queue:
        if place in gained or (place in index.collapse_in and not thorough):
            continue
        gained[place] = None
        queue += waiting.pop(place, [])
        for key in index.keys_in.get(place, []):
            offer(key.opens, key.inside)
        for door, other in index.exits.get(place, []):
            hidden = door.kind == "secret" and not thorough
            barred = door.state == "barred" and door.barred_from != place
            if not hidden and not barred:
                lock = index.door_lock.get(door.id)
                offer([other.id], lock.id if lock else None)
    return list(gained)


def in_plain_sight(index: Index) -> set[str]:
    """The areas reached from any way in without finding a secret door, by force if need be."""
    dungeon = index.dungeon
    ways_in = [stairs.area for stairs in dungeon.stairs if stairs.kind != "down"]
    return spread(index, [dungeon.entrance, *ways_in], lambda door, _: door.kind != "secret")


def spread(index: Index, starts: Iterable[str], passes: Callable[[Door, Area], bool]) -> set[str]:
    """The starts, and all that can be walked to. `passes` gets a door and the area beyond it."""
    seen = set(starts)
    todo = list(seen)
    while todo:
        for door, other in index.exits[todo.pop()]:
            if other.id not in seen and passes(door, other):
                seen.add(other.id)
                todo.append(other.id)
    return seen
