"""Gates for a map drawn elsewhere, whose locks and named keys are where its maker put them."""

import random
from collections.abc import Mapping, Sequence

from gen.barriers.zones import Gate, NamedKey
from gen.content.dealing import prefer
from gen.model.dungeon import Collapse, Door
from gen.model.floor_plan import Locking
from gen.model.grid import way_out
from gen.model.index import PlanIndex
from gen.model.map_notes import Note
from gen.model.passage import ANY_MEANS, Need, NeedKind, Passage

_DOORS_PER_KEY = 3
_SHARES_A_KEY = 0.7
# What is tried first when the walk is stopped. Keys come early, so that none lies past a secret.
_ORDER: dict[NeedKind, float] = {"force": 0, "key": 1, "search": 2, "dig": 2, "bar": 3}
_FOR_WANT_OF_KEYS = 2.5  # a door whose named keys may yet be found


def imported_gates(
    rng: random.Random,
    index: PlanIndex,
    collapses: list[Collapse],
    notes: Mapping[str, Sequence[Note]],
    locking: Locking,
) -> list[Gate]:
    """Walks the map, and whenever it is stopped, opens a way with keys from the rooms seen.

    A barred door that would seal off part of the map is barred from the near side instead.
    """
    named = [
        NamedKey(name, area, bool(note.fixture and note.fixture.locked))
        for area, said in notes.items()
        for note in said
        for name in note.keys
    ]
    keyholes = _lock_doors(index, notes, locking, has_keys=bool(named))
    passage = Passage(index.plan, collapses=collapses)
    seen: dict[str, None] = {}
    waiting: list[tuple[list[Need], Door, str]] = []
    gates: list[Gate] = []
    ours: list[Gate] = []

    def walk(start: str) -> None:
        queue = [start]
        for here in queue:
            if here not in seen:
                seen[here] = None
                for door, other in index.exits[here]:
                    if lacking := passage.lacking(here, door, frozenset()):
                        waiting.append((lacking, door, other.id))
                    else:
                        queue.append(other.id)

    def found() -> list[NamedKey]:
        return [key for key in named if key.area in seen]

    def order(lacking: list[Need], door: Door) -> float:
        lacks_keys = len(found()) < min(len(named), keyholes.get(door.id, 0))
        return max(_FOR_WANT_OF_KEYS if lacks_keys else 0, *(_ORDER[n.kind] for n in lacking))

    walk(index.plan.entrance)
    keyed: set[str] = set()
    while waiting:
        waiting.sort(key=lambda way: order(way[0], way[1]))
        lacking, door, beyond = waiting.pop(0)
        kinds = {need.kind for need in lacking}
        if "bar" in kinds and beyond not in seen:
            door.barred_from = next(side for side in door.between if side != beyond)
        if "key" in kinds and door.id not in keyed:
            keyed.add(door.id)
            rooms = [area for area in seen if index.areas[area].kind == "room"]
            rooms = list(prefer(rooms, lambda room: all(key.area != room for key in named)))
            if door.id in keyholes:
                gates.append(Gate([door], rooms, found()[: keyholes[door.id]], keyholes[door.id]))
                for key in gates[-1].named_keys:
                    named.remove(key)
            elif ours and len(ours[-1].doors) < _DOORS_PER_KEY and rng.random() < _SHARES_A_KEY:
                ours[-1].doors.append(door)
            else:
                ours.append(Gate([door], rooms))
        walk(beyond)
    return [*gates, *ours]


def _lock_doors(
    index: PlanIndex, notes: Mapping[str, Sequence[Note]], locking: Locking, *, has_keys: bool
) -> dict[str, int]:
    """Locks some door, unless for beasts, and says how many of the map's keys each one takes."""
    keyholes = {}
    for area, said in notes.items():
        for holes in (note.keyholes for note in said if note.keyholes):
            if door := _door_meant(index, area, holes.direction):
                door.state, door.barred_from, keyholes[door.id] = "locked", "", holes.count
    locked = [door for door in index.plan.doors if door.state == "locked"]
    for door in (door for door in locked if door.id in keyholes or len(locked) == 1):
        _bar_the_ways_round(index, door)
    if not locked and (has_keys or locking != "fewest"):
        _lock_the_goal(index)
    if has_keys and not keyholes:  # Then a key is for whichever door is locked.
        return {door.id: 1 for door in index.plan.doors if door.state == "locked"}
    return keyholes


def _door_meant(index: PlanIndex, area: str, direction: str | None) -> Door | None:
    """The door that a note of keyholes is about: one of its area's, or else the only locked one."""
    floor = set(index.areas[area].cells)
    doors = [door for door, _ in index.exits[area] if door.kind in ("door", "portcullis")]
    facing = [door for door in doors if way_out(floor, door.cells) == direction]
    locked = [door for door in index.plan.doors if door.state == "locked"]
    meant = [d for d in facing if d in locked] or [d for d in doors if d in locked] or facing
    return next(iter(meant or locked[:1] or doors), None)


def _bar_the_ways_round(index: PlanIndex, gate: Door) -> None:
    """A portcullis on a loop round the map's great door is a short cut, lifted from beyond."""
    grilles = [door for door in index.plan.doors if door.kind == "portcullis" and door is not gate]
    shut = [gate.id, *(door.id for door in grilles)]
    near = Passage(index.plan).explore(ANY_MEANS - {"bar"}, avoid=shut).areas
    beyond = [side for side in gate.between if side not in near]
    if len(beyond) != 1:
        return
    far = Passage(index.plan).explore(ANY_MEANS, starts=beyond, avoid=[*shut, *near]).areas
    for door in (door for door in grilles if door.state == "free"):
        inner = [side for side in door.between if side in far]
        if inner and any(side in near for side in door.between):
            door.state, door.barred_from = "barred", inner[0]


def _lock_the_goal(index: PlanIndex) -> None:
    """Lock the last real door on the way, if it is the only way."""
    here, behind = index.plan.goal, None
    while here != index.plan.entrance:
        ways = [way for way in index.exits[here] if way[0] is not behind]
        if len(ways) != 1:
            return
        behind, onward = ways[0]
        if behind.kind in ("door", "portcullis") and behind.state != "barred":
            behind.state = "locked"
            return
        here = onward.id
