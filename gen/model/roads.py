"""The ways that those who live on a level go about it."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from gen.model.passage import Passage

_OFF_ROAD = frozenset({"search", "dig", "bar"})


def road_to(passage: Passage, places: Iterable[str]) -> set[str]:
    """The areas on the shortest ways from the entrance to those places.

    A road passes locks, but no secret door, collapse or bar.
    """
    start = passage.plan.entrance
    return {start}.union(*_steps(_plain_ways(passage), start, places))


def roads_avoiding(passage: Passage, avoid: Collection[str]) -> set[str]:
    """The areas that a road leads to from the entrance, without entering any of `avoid`."""
    return set(_came_from(_plain_ways(passage), passage.plan.entrance, avoid))


def steps_between(passage: Passage, places: list[str]) -> set[frozenset[str]]:
    """Each pair of areas that follow one another on the road between any two of those places."""
    ways = _plain_ways(passage)
    return {
        frozenset(step)
        for number, start in enumerate(places, 1)
        for step in _steps(ways, start, places[number:])
    }


def _plain_ways(passage: Passage) -> dict[str, list[str]]:
    return {
        here: [
            there
            for there, doors in ways.items()
            if any(_OFF_ROAD.isdisjoint(n.kind for n in door["needs"]) for door in doors.values())
        ]
        for here, ways in passage.graph.adjacency()
    }


def _came_from(
    ways: Mapping[str, list[str]], start: str, avoid: Collection[str] = ()
) -> dict[str, str]:
    """For each area that is reached, the one before it on the shortest way."""
    came_from, queue = {start: start}, [start]
    for here in queue:
        for there in ways[here]:
            if there not in came_from and there not in avoid:
                came_from[there] = here
                queue.append(there)
    return came_from


def _steps(
    ways: Mapping[str, list[str]], start: str, places: Iterable[str]
) -> Iterator[tuple[str, str]]:
    came_from = _came_from(ways, start)
    del came_from[start]
    for place in places:
        while before := came_from.pop(place, None):
            yield before, place
            place = before
