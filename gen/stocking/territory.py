"""The ground that each faction holds: rooms that it can walk to, and has no reason to search."""

from collections import deque
from collections.abc import Callable, Collection, Iterator

from gen.model.dungeon import Area, Dungeon, Faction
from gen.model.index import Index
from gen.model.passage import ANY_MEANS, PLAIN, Need
from gen.model.roads import road_to

FEWEST_POSTS = 2
_TERRITORY, _MOST_TERRITORY = 1 / 4, 24  # a faction's share of the ordinary rooms


def mark_territory(index: Index, rooms: list[Area], lairs: Collection[str]) -> set[str]:
    """Each faction that keeps posts spreads over the nearest of the rooms, in turn.

    Returns the areas that they walk through to get there, which no rival or lair may take.
    """
    size = min(_MOST_TERRITORY, max(FEWEST_POSTS + 1, round(len(rooms) * _TERRITORY)))
    free = {room.id for room in rooms}
    walker: dict[str, str] = {}  # the faction that passes through each area
    spreading = [
        (faction, free - _ways_to_its_wants(index, faction))
        for faction in index.story.factions
        if (faction.posts or faction.row) and faction.leader.person in index.people
    ]
    for held in range(size):
        for faction, open_to_it in spreading:
            way = _next_claim(index, faction, open_to_it, walker, lairs, held)
            if way:
                index.areas[way[0]].faction = faction.id
                walker |= {
                    id: faction.id if walker.get(id) in (None, faction.id) else "" for id in way
                }
    return set(walker)


def _next_claim(
    index: Index,
    faction: Faction,
    free: set[str],
    walker: dict[str, str],
    lairs: Collection[str],
    held: int,
) -> list[str]:
    """The way back from the room that it takes next, which is not next to a rival's.

    For its first few it will live next to one. One with no room at all will pass the locks to
    its own seat, or live where an item is hidden.
    """

    def is_free(way: list[str]) -> bool:
        is_theirs = walker.get(way[0], faction.id) == faction.id
        return way[0] in free and is_theirs and not index.areas[way[0]].faction

    def hides_nothing(id: str) -> bool:
        return not index.items_in[id]

    def is_quiet(id: str) -> bool:
        holders = {index.areas[near].faction for near in index.rooms_apart(id, 1)}
        return hides_nothing(id) and holders <= {"", faction.id}

    def first(test: Callable[[str], bool], *, has_keys: bool = False) -> list[str]:
        ways = filter(is_free, _walks(index, faction, lairs, has_keys=has_keys))
        return next((way for way in ways if test(way[0])), [])

    way = first(is_quiet)
    if not way and held < FEWEST_POSTS:
        way = first(hides_nothing)
    if not way and not any(room.faction == faction.id for room in index.rooms):
        way = first(hides_nothing, has_keys=True) or first(bool, has_keys=True)
    return way


def _walks(
    index: Index, faction: Faction, lairs: Collection[str], *, has_keys: bool
) -> Iterator[list[str]]:
    """The way back from each area to its seat or a scene of its own, the shortest first."""
    seat = index.people[faction.leader.person].area
    homes = [seat, *(room.id for room in index.rooms if room.scene and room.faction == faction.id)]
    road = road_to(index.passage, [seat]) if has_keys else set()
    own = (lock for on, lock in index.door_lock.items() if road.issuperset(index.doors[on].between))
    keys = frozenset(Need("key", lock.id) for lock in own)
    ways = {home: [home] for home in homes}
    queue = deque(ways)
    while queue:
        here = queue.popleft()
        yield ways[here]
        for door, area in index.exits[here]:
            is_hostile = area.id in lairs or area.faction not in ("", faction.id)
            is_shut = index.passage.lacking(here, door, keys, PLAIN) or door.state == "barred"
            if not (area.id in ways or is_hostile or is_shut):
                ways[area.id] = [area.id, *ways[here]]
                queue.append(area.id)


def _ways_to_its_wants(index: Index, faction: Faction) -> set[str]:
    """The rooms that are the only way to something unguarded that it wants, and has not taken."""
    leader, dungeon = index.people[faction.leader.person], index.dungeon
    wants = f"{faction.want} {leader.wants}".casefold()
    things = [(item.name, item.area) for item in dungeon.items]
    things += [(person.name, person.area) for person in dungeon.people]
    places = {area for name, area in things if name.casefold() in wants and area != leader.area}
    places = {area for area in places if not index.areas[area].encounter}
    return {
        id
        for id in road_to(index.passage, places)
        if not places.issubset(
            index.passage.explore(ANY_MEANS - {"search", "dig"}, avoid=[id]).areas
        )
    }


def release_bare_ground(dungeon: Dungeon) -> None:
    """A room is said to be a faction's only if it has someone or something of theirs."""
    peopled = {person.area for person in dungeon.people}
    for room in dungeon.rooms:
        is_shown = any(s.kind == "trace" and s.of == room.faction for s in room.sentences)
        if not (room.scene or room.encounter or room.id in peopled or is_shown):
            room.faction = ""
