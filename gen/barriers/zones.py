"""Cuts the plan into locked zones, and hides a few rooms and short cuts.

A zone is a branch of the tree. Its own door is locked, and its key lies in the zone before. Every
loop into it is locked with the same key, barred from within, or secret. So no locked door has a
plain way round, and no key lies behind its own lock.
"""

import random
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from gen.barriers.collapses import FULLY_BARRED_FROM
from gen.barriers.tree import Tree
from gen.limits import USUAL_ROOMS
from gen.model.dungeon import Door
from gen.model.floor_plan import Locking
from gen.model.index import PlanIndex

_FIRST_ZONE_SHARE = 0.5  # of the rooms, behind the first locked door
_USUAL_ZONE_SHARE = 0.35  # A usual level needs its near side for its people.
_SECOND_GATE_FROM, _ROOMS_TO_A_SURE_ONE, _SELDOM = 16, 10, 0.08
_LATER_ZONE_CUT = 0.15
_SEAL_ALONE = 0.5  # the chance that only side branches are locked, if the goal is sealed
_ROOMS_PER_ZONE, _ROOMS_PER_HIDDEN, _ROOMS_PER_VAULT = 60, 16, 22
_MISSED_SHARE, _LEAK = 7, 0.7  # what a zone's flaws weigh, beside up to 1 of chance
_ENOUGH_HIDING_PLACES = 4
# The chances for a loop: of a secret door within a zone, and of each way to shut one into a zone.
_SECRET_SHORT_CUT, _SECRET_WAY_IN, _SECRET_OR_LOCKED = 0.12, 0.25, 0.6


class NamedKey(NamedTuple):
    name: str
    area: str
    locked_away: bool


@dataclass
class Gate:
    """Locked doors that share a key, and the rooms in which that key may lie."""

    doors: list[Door]
    hiding_places: list[str]
    named_keys: list[NamedKey] = field(default_factory=list)  # those that an imported map places
    keyholes: int = 1


def cut_zones(
    rng: random.Random,
    index: PlanIndex,
    fallen: Collection[str],
    sealed_off: Collection[str],
    locking: Locking,
) -> list[Gate]:
    """Sets the state or kind of each door that it picks."""
    tree = Tree(index, fallen)
    ways_in = [s.area for s in index.plan.stairs if s.kind != "down"]
    public = {area for way in ways_in for area in tree.path_to(way)}
    to_goal = tree.path_to(index.plan.goal)
    way = [area for area in to_goal if area not in public and area not in sealed_off]
    # A sealed goal has its gate already, and a lock before that may shut the plot's people in.
    is_sealed = index.plan.goal in sealed_off and len(index.rooms) <= USUAL_ROOMS
    is_open = locking != "on the way" or (is_sealed and rng.random() < _SEAL_ALONE)
    heads = [] if is_open else _heads_on_the_way(rng, tree, way)
    needed = public.union(to_goal, *(tree.path_to(stairs.area) for stairs in index.plan.stairs))
    needed.update(area for sealed in sealed_off for area in tree.path_to(sealed))
    vaults, hidden = _side_branches(rng, index, tree, needed)
    if locking != "on the way":
        is_wanted = len(index.rooms) >= FULLY_BARRED_FROM
        if is_wanted and not vaults:
            vaults, hidden = _one_vault(rng, tree, needed, hidden)
        vaults = vaults[: int(is_wanted)] if locking == "fewest" else vaults
    heads = sorted({*heads, *vaults}, key=tree.order.index)

    zone = {tree.root: tree.root}
    for area, parent in tree.parent.items():
        zone[area] = area if area in heads or area in hidden else zone[parent]
    rooms_in = defaultdict(list)
    for room in index.rooms:
        if room.id not in sealed_off:
            rooms_in[zone.get(room.id)].append(room.id)

    gates = {}
    for head in heads:
        places: list[str] = []
        for earlier in dict.fromkeys(zone[area] for area in tree.path_to(tree.parent[head])):
            if len(places) < _ENOUGH_HIDING_PLACES:
                places += rooms_in[earlier]
        gates[head] = Gate([tree.door_into[head]], places)
        tree.door_into[head].state = "locked"
    for head in hidden:
        tree.door_into[head].kind = "secret"
    for door in tree.loops:
        _shut_loop(rng, index, tree, door, zone, gates)
    return list(gates.values())


def _heads_on_the_way(rng: random.Random, tree: Tree, way: list[str]) -> list[str]:
    """Areas on the way to the goal whose branches make zones of about the wanted shares."""
    rooms = tree.rooms_under[tree.root]
    if rooms < FULLY_BARRED_FROM and rng.random() > (rooms - 3) / 5:
        return []
    second = max(_SELDOM, (rooms - USUAL_ROOMS) / _ROOMS_TO_A_SURE_ONE)
    count = 2 if rng.random() < second and rooms >= _SECOND_GATE_FROM else 1
    first = _USUAL_ZONE_SHARE if rooms <= USUAL_ROOMS and count == 1 else _FIRST_ZONE_SHARE
    count += rooms // _ROOMS_PER_ZONE
    heads: list[str] = []
    for number in range(count):
        share = first * (count - number) / count - (_LATER_ZONE_CUT if number else 0)
        if way:
            head = _best_head(rng, tree, way, share)
            heads.append(head)
            way = [area for area in way if tree.rooms_under[area] < tree.rooms_under[head]]
    return heads


def _best_head(rng: random.Random, tree: Tree, way: list[str], share: float) -> str:
    """The area whose branch is nearest to a share of the rooms, and has few loops into it."""
    rooms = tree.rooms_under[tree.root]

    def flaws(area: str) -> float:
        miss = abs(tree.rooms_under[area] / rooms - share)
        return miss * _MISSED_SHARE + tree.leaks[area] * _LEAK * min(1, 20 / rooms) + rng.random()

    return min(way, key=flaws)


def _side_branches(
    rng: random.Random, index: PlanIndex, tree: Tree, needed: set[str]
) -> tuple[list[str], list[str]]:
    """The heads of optional branches to lock, and of those to hide."""
    rooms = len(index.rooms)
    ends = [
        area
        for area, parent in tree.parent.items()
        if area not in needed
        and 1 <= tree.rooms_under[area] <= 1 + rooms // 20
        and not tree.leaks[area]
        and (parent in needed or tree.leaks[parent] or tree.rooms_under[parent] > 1 + rooms // 20)
    ]
    ends = [a for a in ends if not set(tree.path_to(a)[1:]).intersection(ends)]
    rng.shuffle(ends)
    narrow = [area for area in ends if len(tree.door_into[area].cells) == 1]
    hidden = narrow[: int(rooms / _ROOMS_PER_HIDDEN + rng.random() * 0.9)]
    vaults = [area for area in ends if area not in hidden][
        : int(rooms / _ROOMS_PER_VAULT + rng.random() * 0.8)
    ]
    return vaults, hidden


def _one_vault(
    rng: random.Random, tree: Tree, needed: set[str], hidden: list[str]
) -> tuple[list[str], list[str]]:
    """A branch that was to be hidden is locked instead, or else the one that shuts off least."""
    if hidden:
        return hidden[:1], hidden[1:]
    aside = [area for area in tree.parent if area not in needed and tree.rooms_under[area]]
    aside.sort(key=lambda area: tree.leaks[area] + tree.rooms_under[area] + 2 * rng.random())
    return aside[:1], []


def _shut_loop(
    rng: random.Random,
    index: PlanIndex,
    tree: Tree,
    door: Door,
    zone: dict[str, str],
    gates: dict[str, Gate],
) -> None:
    outer, inner = sorted(door.between, key=lambda side: len(tree.path_to(zone[side])))
    roll = rng.random()
    if zone[outer] == zone[inner]:
        if roll < _SECRET_SHORT_CUT and len(door.cells) == 1:
            _hide(index, door)
    elif zone[outer] not in tree.path_to(zone[inner]) or (
        roll < _SECRET_WAY_IN and len(door.cells) == 1
    ):
        _hide(index, door)
    elif roll < _SECRET_OR_LOCKED and zone[tree.parent[zone[inner]]] == zone[outer]:
        door.state = "locked"
        gates[zone[inner]].doors.append(door)
    else:
        door.state, door.barred_from = "barred", inner


def _hide(index: PlanIndex, door: Door) -> None:
    """A passage that is secret at one end only would give itself away as a dead end."""
    door.kind = "secret"
    for side in door.between:
        if index.areas[side].kind == "corridor" and len(index.exits[side]) == 2:
            for other, _ in index.exits[side]:
                other.kind = "secret"
