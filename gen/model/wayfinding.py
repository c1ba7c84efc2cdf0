"""Points from one area to another by what players can perceive: an exit, or a thing in a room."""

import re
from typing import Any

from gen.model.dungeon import Area, Door, Feature
from gen.model.grid import STEP, centre, way_out
from gen.model.index import Index
from gen.model.passage import PLAIN
from gen.model.words import singular
from gen.resources import wording

_LONGEST_TRAIL = 3  # rooms
_HIDDEN_WAY = 1000  # steps that a trail would rather take than pass a secret door or rubble
_MOST_ROOMS = 30  # Past these, hardly any fixture is the only one of its name.
_RUBBLE = 12  # the same, for a pipe or a sound


def exit_toward(index: Index, start: Area, end: Area, *, direct: bool = False) -> Door | None:
    """The first door of the shortest plain way; None if there is no way, or no need of one.

    A `direct` way is that of a pipe, a wire or a sound, which neither bars nor rubble stop.
    """
    import networkx as nx

    obstacles = ("search",) if direct else ("search", "dig", "bar")

    def cost(doors: dict[str, dict[str, Any]], door: str) -> int:
        kinds = {need.kind for need in doors[door]["needs"]}
        return _HIDDEN_WAY if kinds.intersection(obstacles) else _RUBBLE if "dig" in kinds else 1

    def least(_: str, __: str, doors: dict[str, dict[str, Any]]) -> int:
        return min(cost(doors, door) for door in doors)

    graph = index.passage.graph
    try:
        _, path = nx.bidirectional_dijkstra(graph, start.id, end.id, weight=least)
    except nx.NetworkXNoPath:
        return None
    if len(path) < 2:
        return None
    doors = {str(id): dict(edge) for id, edge in graph[start.id][path[1]].items()}
    return index.doors[min(doors, key=lambda door: cost(doors, door))]


def points_true(index: Index, start: Area, end: Area) -> bool:
    """Whether a trail from one area to another would be short, and set off toward it."""
    is_near = end.id in index.rooms_apart(start.id, _LONGEST_TRAIL)
    if not is_near or not (door := exit_toward(index, start, end)):
        return False
    (dx, dy), here = STEP[way_out(set(start.cells), door.cells)], centre(start.cells)
    there = centre(end.cells)
    is_plain = not index.passage.lacking(start.id, door, frozenset(), PLAIN | {"key"})
    return is_plain and (there[0] - here[0]) * dx + (there[1] - here[1]) * dy > 0


def way_words(index: Index, start: Area, end: Area, *, direct: bool = False) -> str:
    """As "the north door", for the exit that leads from one area toward another."""
    words, door = wording("stocking")["way"], exit_toward(index, start, end, direct=direct)
    if door is None:
        return str(words["here"])
    floor = set(start.cells)
    side = way_out(floor, door.cells)
    along = 1 if STEP[side][0] else 0
    fellows = sorted(
        (
            d
            for d, _ in index.exits[start.id]
            if way_out(floor, d.cells) == side and d.kind != "secret"
        ),
        key=lambda other: centre(other.cells)[along],
    )
    noun = words["nouns"][door.kind]
    if len(fellows) < 2 or door not in fellows:
        return str(words["only"].format(side=side, noun=noun))
    first, last = words["ends"][along]
    place = first if door is fellows[0] else last if door is fellows[-1] else words["middle"]
    return str(words["one_of"].format(place=place, side=side, noun=noun))


def place_words(index: Index, area: Area, said: str = "", start: Area | None = None) -> str:
    """As "the room with the tally board": the feature that the fewest other rooms have.

    A stream or a chasm runs through several, and so tells none.
    If another has its like, or the text `said` names it already, the room is told by its direction
    from the `start`, or else by its name.
    """
    words, rooms = wording("stocking")["place"], index.rooms_at(area)
    if not rooms:
        return str(words["passage"])
    named = words["named"].format(name=re.sub(r"^(?i:the) ", "", rooms[0].name))
    if features := [feature for feature in rooms[0].features if not feature.course]:
        others = " ".join(f.name for r in index.rooms if r is not rooms[0] for f in r.features)

        def faults(feature: Feature) -> tuple[bool, int]:
            return _names(said, feature.name), others.count(feature.name)

        best = min(features, key=faults)
        is_said, likes = faults(best)
        if not is_said and (not likes or len(index.rooms) > _MOST_ROOMS):
            named = words["room"].format(name=best.name)
        elif start:
            (x, y), (to_x, to_y) = centre(start.cells), centre(rooms[0].cells)
            side = max(STEP, key=lambda s: STEP[s][0] * (to_x - x) + STEP[s][1] * (to_y - y))
            named = words["toward"].format(side=side)
    return str(named if area.kind == "room" else words["off"].format(room=named))


def _names(text: str, name: str) -> bool:
    """In full or in part, as "under the bench" names the surgeon's bench."""
    ours, theirs = (set(map(singular, re.findall(r"\w{3,}", t.lower()))) for t in (name, text))
    return bool(ours & theirs - {"the"})
