"""Binds each scene to a room: where the plan was grown for it, or else where it fits best."""

import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from gen.content.outline import BoundPart, Outline, Part
from gen.content.scripts import PlotScript, Scene
from gen.model.dungeon import Area
from gen.model.floor_plan import GatedPlan, ImportedMap
from gen.model.index import PlanIndex
from gen.model.passage import PLAIN, THOROUGH, Passage
from gen.model.plot import PLOT
from gen.model.request import Request
from gen.plots.siting import Siting
from gen.plots.traffic import Traffic

_CELLS = {"small": range(15, 34), "medium": range(26, 64), "large": range(64, 10**6)}
# How far into the level each kind of place is, from 0 to 1, and how much a miss counts against it.
_DEPTH = {"near": (0.15, 12), "deep": (0.85, 6), "locked": (0.7, 2), "end": (0.6, 1)}
_ANY_DEPTH = (0.45, 2)
# What else counts against a room, beside up to 1 of chance.
_TOO_SMALL, _EACH_CELL_SHORT, _TOO_BIG, _WRONG_PLACE, _OUT_OF_ORDER = 3, 0.4, 3, 3, 6
_HOLDS_A_BOX, _HAS_NOTES, _EACH_ROOM_AWAY, _OFF_THE_WAY = 6, 8, 0.8, 2
_CUT_OFF, _BARRED, _LOCKED_IN, _BESIDE_FOES, _PARTED = 7, 12, 14, 5, 8
_BESET = 14  # a wild group on the only way to the plot's people
_EACH_ROOM_TOO_FAR, _EACH_ROOM_TOO_NEAR, _EARSHOT = 5, 5, 3  # the last is in rooms
_REPLACED, _LEFT_OUT = 60, 500  # a set piece that no rooms of the plan suit
_NEAR = 2  # rooms from one of a set piece's scenes to the next
_ANCHORS_TRIED, _DISTRICT = 10, 8  # for a set piece; and how many rooms away its scenes may lie
_FIRST_ROOMS = 3  # those that may stand in for an imported map's first, if it is taken
_PLOT_SPREAD = 40  # on a bigger level, the plot's loose scenes keep near the way to the goal


class Binding(NamedTuple):
    parts: list[BoundPart]
    cost: float  # how badly the scenes suit their rooms


def bind_scenes(
    request: Request,
    outline: Outline,
    plan: GatedPlan,
    source: ImportedMap | None = None,
    attempt: int = 0,
    spares: Callable[[Part], list[Part]] = lambda _: [],
) -> Binding | None:
    """None if the plan lacks the rooms. An imported map cannot be redrawn, and so goes without.

    A set piece that no rooms suit gives way to the first of its `spares` that some do.
    """
    binder = _Binder(request.stream("scenes", attempt), plan, imported=request.brief.imported)
    if source:
        binder.leave_to_the_map(source)
    fixed = [binder.fixed(part) for part in outline.parts]
    bound: list[BoundPart] = []
    for part, rooms in zip(outline.parts, fixed, strict=True):
        found = binder.loose(part, rooms)
        if found is None and part.owner != PLOT and not part.script.way:
            used = {each.part.row for each in bound}
            unused = (spare for spare in spares(part) if spare.row not in used)
            if stand_in := binder.first_to_fit(unused):
                bound.append(stand_in)
            continue
        if found is not None and part.owner == PLOT:
            binder.note_plot(part, found)
        if found is not None:
            ways = {scene.way for scene in part.scenes if scene.at in ("beyond", "goal")} - {""}
            doors = {way: plan.annexes[part.annex_name(way)].door for way in sorted(ways)}
            bound.append(BoundPart(part, found, doors))
        elif not request.brief.imported:
            return None
    return Binding(bound, binder.total)


class _Binder:
    def __init__(self, rng: random.Random, plan: GatedPlan, *, imported: bool) -> None:
        self.rng, self.plan, self.index, self.imported = rng, plan, PlanIndex(plan), imported
        passage = Passage(plan, locks=plan.locks, keys=plan.keys, collapses=plan.collapses)
        self.passage = passage
        self.traffic: Traffic | None = None  # once the plot's scenes have their rooms
        self.total = 0.0  # the cost of all that has been bound
        reached = passage.explore(THOROUGH if imported else PLAIN).areas
        rooms = [area for area in reached if self.index.areas[area].kind == "room"]
        self.depth = {room: place / len(rooms) for place, room in enumerate(rooms)}
        self.free = [room for room in rooms if room not in (plan.entrance, plan.goal)]
        self.bare = Passage(plan, collapses=plan.collapses)
        self.unlocked = self.bare.explore().areas
        self.siting = Siting(self.index, self.bare, self.unlocked)
        self.scenes: set[str] = set()  # the plot's
        self._near: dict[str, set[str]] = {}
        self._open: dict[str, set[str]] = {}
        self._cut_off: dict[str, set[str]] = {}
        self.boxed = {lock.on for lock in plan.locks}
        self.first, self.best = plan.entrance, set(rooms)
        self.detour = dict.fromkeys(rooms, 0)
        self.district = cache(partial(self.index.rooms_apart, most=_DISTRICT))
        self.from_entrance = there = self.index.rooms_apart(plan.entrance)
        if len(rooms) > _PLOT_SPREAD:
            back = self.index.rooms_apart(plan.goal)
            self.detour = {room: there[room] + back[room] - there[plan.goal] for room in rooms}

    def leave_to_the_map(self, source: ImportedMap) -> None:
        """No scene goes where a map has somebody or a trap, if any other room is free.

        At best, one goes where the map has nothing at all, and behind no secret door.
        """
        full = source.full_rooms
        self.free = [room for room in self.free if room not in full]
        plan = self.plan
        passage = Passage(plan, locks=plan.locks, keys=plan.keys, collapses=plan.collapses)
        self.best = passage.explore().areas.keys() & set(source.blank_rooms)
        if self.first in full and self.free:
            near = sorted(self.free, key=self.from_entrance.__getitem__)[:_FIRST_ROOMS]
            self.first = next((room for room in near if room in self.best), near[0])

    def note_plot(self, plot: Part, rooms: dict[str, str]) -> None:
        """Set pieces keep off the roads to those rooms, and are not parted by them."""
        self.scenes = set(rooms.values())
        self.traffic = Traffic(self.plan, self.passage, plot, rooms)
        self.siting.traffic = self.traffic
        self.total += self.traffic.locked_out(self.unlocked)
        self._near.clear()

    def fixed(self, part: Part) -> dict[str, str]:
        """The scenes whose rooms the plan has settled."""
        rooms = {}
        for scene in part.scenes:
            grown = self.plan.annexes.get(part.annex_name(scene.way))
            if scene.at == "first":
                rooms[scene.id] = self.first
            elif scene.at == "goal":
                rooms[scene.id] = self.plan.goal
            elif grown and scene.at == "before":
                rooms[scene.id] = grown.before
            elif grown and scene.at == "beyond":
                rooms[scene.id] = grown.rooms[part.rooms_beyond(scene.way).index(scene)]
        self._take(rooms)
        return rooms

    def loose(self, part: Part, fixed: dict[str, str]) -> dict[str, str] | None:
        """All the part's rooms. A set piece keeps together, in the order of its scenes."""
        if part.owner == PLOT:
            found = self._spread(part, fixed)
        else:
            anchors = list(fixed.values())[:1]
            anchors = anchors or self.rng.sample(self.free, len(self.free))
            every = (tried for anchor in anchors for tried in self._together(part, fixed, anchor))
            tries = list(islice(every, _ANCHORS_TRIED))
            cost, found = min(tries, key=lambda tried: tried[0]) if tries else (0, None)
            self.total += cost
        if found:
            self._take(found)
            self.siting.note(part, found)
        return found

    def first_to_fit(self, spares: Iterator[Part]) -> BoundPart | None:
        for spare in spares:
            if found := self.loose(spare, {}):
                self.total += _REPLACED
                return BoundPart(spare, found, {})
        self.total += _LEFT_OUT
        return None

    def _take(self, rooms: dict[str, str]) -> None:
        self.free = [room for room in self.free if room not in rooms.values()]

    def _spread(self, part: Part, fixed: dict[str, str]) -> dict[str, str] | None:
        rooms = dict(fixed)
        for scene in (scene for scene in part.scenes if scene.id not in fixed):
            free = [room for room in self.free if room not in rooms.values()]
            if not free and not self.imported:
                return None
            costs = {r: self._cost(scene, r) + _EACH_ROOM_AWAY * self.detour[r] for r in free}
            is_public = _is_public(part, scene)
            for room in free:
                costs[room] += self._unneighbourly(part, scene, room, rooms)
                costs[room] += _LOCKED_IN if is_public and room not in self.unlocked else 0
                costs[room] += self._misplaced(part, scene, room, rooms)
                costs[room] += _BESET * self._besets(part, scene, room, rooms)
                if _holder(part, scene):
                    costs[room] += _PARTED * self._parted(part, rooms | {scene.id: room})
            rooms[scene.id] = min(costs, key=costs.__getitem__, default=self.first)
            self.total += costs.get(rooms[scene.id], 0)
        return rooms

    def _unneighbourly(self, part: Part, scene: Scene, room: str, bound: dict[str, str]) -> float:
        """At best, foes are not next door."""
        ours = scene.group.faction if scene.group else ""
        theirs = [
            bound[other.id]
            for other in part.scenes
            if ours and other.id in bound and other.group and other.group.faction not in ("", ours)
        ]
        is_beside_foes = any(self.district(other).get(room) == 1 for other in theirs)
        return _BESIDE_FOES if is_beside_foes else 0

    def _besets(self, part: Part, scene: Scene, room: str, bound: dict[str, str]) -> bool:
        """Whether a wild group would then be on the only way to some of the plot's people."""
        if len(self.depth) > _PLOT_SPREAD:
            return False
        others = [(other, bound[other.id]) for other in part.scenes if other.id in bound]
        if _is_wild(part, scene):
            return any(part.is_lived_in(s) and at in self._beyond(room) for s, at in others)
        dens = (at for other, at in others if _is_wild(part, other))
        return part.is_lived_in(scene) and any(room in self._beyond(den) for den in dens)

    def _beyond(self, room: str) -> set[str]:
        """The rooms to which it is the only way."""
        if room not in self._cut_off:
            self._cut_off[room] = self.depth.keys() - self.passage.explore(avoid=[room]).areas
        return self._cut_off[room]

    def _parted(self, part: Part, rooms: dict[str, str]) -> int:
        """How many rooms of a faction it can reach from its first only through its rivals'."""
        held: dict[str, list[str]] = {}
        for scene in part.scenes:
            if scene.id in rooms and (faction := _holder(part, scene)):
                held.setdefault(faction, []).append(rooms[scene.id])
        if len(held) < 2 or len(self.depth) > _PLOT_SPREAD:
            return 0
        parted = 0
        for faction, own in held.items():
            theirs = {room for other in held if other != faction for room in held[other]}
            reached = self.bare.explore(starts=own[:1], avoid=theirs).areas
            parted += sum(room not in reached for room in own)
        return parted

    def _misplaced(self, part: Part, scene: Scene, room: str, bound: dict[str, str]) -> float:
        """How far the room is from keeping to the `near` and `far` of the scenes bound so far."""
        cost = 0
        for other in (other for other in part.scenes if other.id in bound):
            apart = self.district(bound[other.id]).get(room, _DISTRICT)
            if other.id in scene.near or scene.id in other.near:
                is_cut_off = room not in self._plainly_near(bound[other.id])
                cost += _EACH_ROOM_TOO_FAR * (apart - 1) + (_CUT_OFF if is_cut_off else 0)
            if other.id in scene.far or scene.id in other.far:
                cost += _EACH_ROOM_TOO_NEAR * max(0, _EARSHOT - apart)
        return cost

    def _together(
        self, part: Part, fixed: dict[str, str], anchor: str
    ) -> Iterator[tuple[float, dict[str, str]]]:
        """The set piece's rooms round an anchor, and how badly they fit; nothing if they cannot.

        Unless the plan has settled one of its rooms, it starts in the anchor.
        """
        apart = self.district(anchor)
        pool = [room for room in self.free if room in apart]
        pool = pool if len(pool) >= len(part.scenes) else self.free
        rooms, total, last = dict(fixed), 0.0, ""
        for number, scene in enumerate(part.scenes):
            if scene.id not in rooms:
                later = (fixed[s.id] for s in part.scenes[number:] if s.id in fixed)
                limit = min((self.depth.get(room, 1) for room in later), default=1)
                locked_in = _LOCKED_IN if _is_public(part, scene) else 0
                among, free = pool if rooms else [anchor], {*self.free} - {*rooms.values()}
                costs = {
                    room: self._cost(scene, room)
                    + (0 if room in self.unlocked else locked_in)
                    + _EACH_ROOM_AWAY * apart.get(room, _DISTRICT)
                    + self._misplaced(part, scene, room, rooms)
                    + (self.traffic.cost(part, scene, room) if self.traffic else 0)
                    + (0 if self.depth[room] <= limit else _OUT_OF_ORDER)
                    + (self._disorder(last, room) if last else 0)
                    for room in self.siting.rooms_for(part, number, last, among, free)
                }
                if not costs:
                    return
                rooms[scene.id] = min(costs, key=costs.__getitem__)
                total += costs[rooms[scene.id]]
            last = rooms[scene.id] if rooms[scene.id] in self.depth else last
        yield total, rooms

    def _disorder(self, first: str, second: str) -> float:
        """At best the first is passed on the way to the second, and comes before it in the key."""
        areas, apart = self.index.areas, self.district(first)
        on_the_way = self.from_entrance[first] + apart.get(second, 0) == self.from_entrance[second]
        faults = [
            (self.depth[second] < self.depth[first], _OUT_OF_ORDER),
            (areas[second].number < areas[first].number, _OUT_OF_ORDER),
            (not on_the_way, _OFF_THE_WAY),
            (second not in self._plainly_near(first), _CUT_OFF),
            (second not in self._open_from(first), _BARRED),
        ]
        return sum(cost for is_so, cost in faults if is_so)

    def _open_from(self, room: str) -> set[str]:
        """The areas with no lock, rubble or secret door between, however far."""
        if room not in self._open:
            areas = set(self.bare.explore(starts=[room]).areas)
            self._open |= dict.fromkeys(areas & self.depth.keys() - self._open.keys(), areas)
        return self._open[room]

    def _plainly_near(self, room: str) -> set[str]:
        """The areas a short way off, with no lock, rubble or scene of the plot between."""
        if room not in self._near:
            rim = {area for area, apart in self.district(room).items() if apart == _NEAR + 1}
            bare = self.bare.explore(starts=[room], avoid=rim | (self.scenes - {room}))
            self._near[room] = set(bare.areas)
        return self._near[room]

    def _cost(self, scene: Scene, id: str) -> float:
        room = self.index.areas[id]
        depth, weight = _DEPTH.get(scene.at, _ANY_DEPTH)
        cost = weight * abs(self.depth[id] - depth) + _size_cost(scene, room) + self.rng.random()
        through, open_to_all = len(self.index.exits[id]) > 1, id in self.unlocked
        if (scene.at == "end" and through) or (scene.at == "locked" and open_to_all):
            cost += _WRONG_PLACE
        if id in self.boxed:  # A strongbox that its script knows nothing of.
            cost += _HOLDS_A_BOX
        return cost if id in self.best else cost + _HAS_NOTES


def _size_cost(scene: Scene, room: Area) -> float:
    wanted, cells = _CELLS[scene.size], len(room.cells)
    if cells < wanted.start:
        return _TOO_SMALL + _EACH_CELL_SHORT * min(wanted.start - cells, 12)
    return _TOO_BIG * cells / wanted.stop if cells >= wanted.stop else 0


def _is_public(part: Part, scene: Scene) -> bool:
    """Whether people come and go there, so that it is best on the near side of every lock."""
    if scene.at == "locked":
        return False
    if isinstance(plot := part.script, PlotScript):
        return plot.open_road or plot.beasts or part.is_lived_in(scene)
    return any(map(part.is_lived_in, part.scenes))  # They walked through all of their set piece.


def _is_wild(part: Part, scene: Scene) -> bool:
    """Whether its group answers to nobody, and has nobody with it."""
    return bool(scene.group and not scene.group.faction and not part.people_in(scene))


def _holder(part: Part, scene: Scene) -> str:
    """The faction whose group or leader is in the scene."""
    led = (role.leads for role in part.people_in(scene))
    return (scene.group.faction if scene.group else "") or next(filter(None, led), "")
