"""Look-ups over a plan or a dungeon, built once and shared by everything that reads it."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from gen.errors import DungeonError
from gen.model.dungeon import Area, Creature, Door, Dungeon, Faction, Key, Lock, Story, Treasure
from gen.model.graph import Plan
from gen.model.mentions import Names, named_in_scripts
from gen.model.passage import Passage
from gen.model.play import Play
from gen.model.played import Lesson, played_in
from gen.model.plot import PLOT, Mechanism
from gen.model.words import letters

T = TypeVar("T")


def _grouped(things: Iterable[T], key: Callable[[T], str]) -> defaultdict[str, list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups


class PlanIndex:
    """Areas, doors and stairs. It is a snapshot: make a new one after adding or removing any."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rooms = sorted((a for a in plan.areas if a.kind == "room"), key=lambda a: a.number)
        self.areas = {area.id: area for area in plan.areas}
        self.doors = {door.id: door for door in plan.doors}
        self.stairs_in = _grouped(plan.stairs, lambda stairs: stairs.area)
        self.exits: defaultdict[str, list[tuple[Door, Area]]] = defaultdict(list)
        for door in plan.doors:
            a, b = door.between
            self.exits[a].append((door, self.areas[b]))
            self.exits[b].append((door, self.areas[a]))

    def room(self, number: int) -> Area:
        """The room that a user names."""
        for room in self.rooms:
            if room.number == number:
                return room
        first, last = self.rooms[0].number, self.rooms[-1].number
        raise DungeonError(f"There is no room {number}: the rooms run from {first} to {last}.")

    def rooms_at(self, area: Area, behind: Door | None = None) -> list[Area]:
        """The area if it is a room, or else the rooms its corridors lead to, not back by a door."""
        found: dict[str, Area] = {}
        seen, todo = {area.id}, [area]
        while todo:
            here = todo.pop()
            if here.kind == "room":
                found[here.id] = here
                continue
            for door, other in self.exits[here.id]:
                if door is not behind and other.id not in seen:
                    seen.add(other.id)
                    todo.append(other)
        return sorted(found.values(), key=lambda room: room.number)

    def rooms_apart(self, start: str, most: int = 10**6) -> dict[str, int]:
        """How many rooms one enters on the way to each area, through any door, up to `most`."""
        apart = {start: 0}
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for _, other in self.exits[here]:
                if other.id in apart:
                    continue
                if other.kind == "corridor":
                    apart[other.id] = apart[here]
                    queue.appendleft(other.id)
                elif apart[here] < most:
                    apart[other.id] = apart[here] + 1
                    queue.append(other.id)
        return apart


class Index(PlanIndex):
    """All else in a dungeon. It too is a snapshot."""

    def __init__(
        self, dungeon: Dungeon, play: Play | None = None, learned: Sequence[Lesson] = ()
    ) -> None:
        """With the `play`, the ways that the party has opened are open. `learned` is what it
        brings from the campaign's other levels."""
        super().__init__(dungeon)
        self.learned_elsewhere = learned
        self.dungeon, self.played = dungeon, played_in(dungeon, play)
        self.story = dungeon.story or Story()
        self.locks = {lock.id: lock for lock in dungeon.locks}
        self.keys = {key.id: key for key in dungeon.keys}
        self.traps = {trap.id: trap for trap in dungeon.traps}
        self.creatures = {creature.id: creature for creature in dungeon.creatures}
        self.factions = {faction.id: faction for faction in self.story.factions}
        self.people = {person.id: person for person in dungeon.people}
        self.items = {item.id: item for item in dungeon.items}
        self.mechanisms = {mechanism.id: mechanism for mechanism in dungeon.mechanisms}
        self.people_in = _grouped(dungeon.people, lambda person: person.area)
        self.items_in = _grouped(dungeon.items, lambda item: item.area)
        self.mechanisms_in = _grouped(dungeon.mechanisms, lambda mechanism: mechanism.area)
        self.changes_to = _grouped(
            (
                (mechanism, change)
                for mechanism in dungeon.mechanisms
                for change in mechanism.changes
            ),
            lambda pair: pair[1].target,
        )
        self.features = {f.id: f for area in dungeon.areas for f in area.features}
        self.door_lock = {lock.on: lock for lock in dungeon.locks if lock.on in self.doors}
        self.key_for = {lock: key for key in dungeon.keys for lock in key.opens}
        self.collapse_in = {collapse.area: collapse for collapse in dungeon.collapses}
        self.locks_on = _grouped(dungeon.locks, lambda lock: lock.on)
        self.keys_in = _grouped(dungeon.keys, lambda key: key.area)
        self.traps_in = _grouped(dungeon.traps, lambda trap: trap.area)
        self.clues_in = _grouped(dungeon.clues, lambda clue: clue.area)

    @cached_property
    def passage(self) -> Passage:
        d = self.dungeon
        return Passage(
            d,
            locks=d.locks,
            keys=d.keys,
            collapses=d.collapses,
            items=d.items,
            mechanisms=d.mechanisms,
            played=self.played,
        )

    @cached_property
    def open_ground(self) -> set[str]:
        """The areas from which a creature with no keys can get in or out of the level."""
        bare = Passage(self.dungeon, collapses=self.dungeon.collapses)
        return set(bare.explore(starts=[stairs.area for stairs in self.dungeon.stairs]).areas)

    @cached_property
    def free_ground(self) -> set[str]:
        """That part of the open ground whose way out has no stuck door or bar."""
        dungeon = self.dungeon
        shut = [door.id for door in dungeon.doors if door.state in ("stuck", "barred")]
        bare = Passage(dungeon, collapses=dungeon.collapses)
        return set(bare.explore(starts=[s.area for s in dungeon.stairs], avoid=shut).areas)

    @cached_property
    def homes(self) -> dict[str, Area]:
        """The area in which each thing is, by its id. A door's is the side nearer the entrance."""
        d, homes = self.dungeon, dict(self.areas)
        for area in d.areas:
            for things in (
                area.features,
                area.treasure,
                [area.encounter] if area.encounter else [],
            ):
                homes.update({thing.id: area for thing in things if thing.id})
        for door in d.doors:
            sides = (self.areas[side] for side in door.between)
            homes[door.id] = min(sides, key=lambda area: (area.kind != "room", area.number))
        for placed in (d.keys, d.traps, d.stairs, d.collapses, d.people, d.items, d.mechanisms):
            homes.update({thing.id: self.areas[thing.area] for thing in placed})
        return homes

    @cached_property
    def cast_names(self) -> Names[str]:
        """The ids of the rooms, and of all that a script names, by what text calls them."""
        names = {f"room {room.number}": room.id for room in self.rooms}
        named = named_in_scripts(self.dungeon) - self._namesakes()
        for fixed in (self.features, self.doors):
            names |= {f"the {thing.name}": id for id, thing in fixed.items() if id in named}
        for things in (self.dungeon.mechanisms, self.dungeon.items, self.dungeon.people):
            names |= {thing.name: thing.id for thing in things}
        return Names(names)

    def _namesakes(self) -> set[str]:
        """Set pieces' fixtures whose names the plot uses, and so for things of its own."""

        def scene(id: str) -> str:
            home = self.homes.get(id)
            return (PLOT if home.of_plot else home.scene) if home else id

        return {
            mention.of
            for mention in self.dungeon.mentions
            if mention.of in self.features
            and scene(mention.of) != PLOT
            and any(scene(line.partition(".")[0]) == PLOT for line in mention.lines)
        }

    def keys_to(self, lock: Lock) -> list[Key]:
        """The key that opens it, or one for each of its keyholes; none if any is lacking."""
        if lock.keyholes == 1:
            return [self.key_for[lock.id]] if lock.id in self.key_for else []
        keys = [key for key in self.dungeon.keys if lock.id in key.opens][: lock.keyholes]
        return keys if len(keys) == lock.keyholes else []

    def is_open(self, door: Door) -> bool:
        """Whether the party has got it open, or worked the mechanism that does."""
        workers = (mechanism.id for mechanism, _ in self.changes_to.get(door.id, []))
        unsealed = door.state == "sealed" and not self.played.worked.isdisjoint(workers)
        return unsealed or door.id in self.played.opened

    def changed_by(self, mechanism: Mechanism) -> list[Area]:
        """The areas that it changes or opens the way to, in the order of their numbers."""
        found: dict[str, Area] = {}
        for change in mechanism.changes:
            door = self.doors.get(change.target)
            beyond = self.rooms_at(self.areas[door.between[1]], door) if door else []
            found |= {area.id: area for area in beyond or [self.homes[change.target]]}
        return sorted(found.values(), key=lambda area: area.number)

    def weakness_of(self, faction: Faction) -> str:
        """Its leader's, whether or not they are among the people."""
        person = self.people.get(faction.leader.person)
        return person.weakness if person else faction.leader.weakness

    def fighters(self, area: Area) -> list[tuple[Creature, int]]:
        """Each kind that a fight in the area is with, and its number."""
        if not (encounter := area.encounter):
            return []
        kinds = [p.creature for p in self.people_in[area.id] if p.fights and p.creature]
        faction = self.factions.get(encounter.faction)
        if encounter.leader and faction and not faction.leader.person:
            kinds.append(faction.leader.creature)
        group = self.creatures[encounter.creature], encounter.count
        return [group, *((self.creatures[kind], 1) for kind in kinds)]

    @cached_property
    def prize(self) -> Treasure | None:
        """A file that does not give its id is taken to mean the treasure of that name."""
        story = self.story
        found = (item for area in self.dungeon.areas for item in area.treasure)
        if story.treasure:
            return next((item for item in found if item.id == story.treasure), None)
        return next((item for item in found if item.name == story.prize), None)

    @cached_property
    def labels(self) -> dict[str, str]:
        """What the map and the key call each area.

        A room has its number. A corridor has a letter, unless it merely links two rooms and so
        fits in their exit lines.
        """
        labels = {room.id: str(room.number) for room in self.rooms}
        free = letters("abcdefghjkmnpqruvwxyz")
        for area in self.dungeon.areas:
            if area.kind == "corridor" and not self._is_link(area):
                labels[area.id] = next(free)
        return labels

    def _is_link(self, corridor: Area) -> bool:
        ends = [other.kind for _, other in self.exits[corridor.id]]
        held = (self.traps_in, self.keys_in, self.stairs_in, self.locks_on, self.clues_in)
        cast = (self.people_in, self.items_in, self.mechanisms_in, self.changes_to)
        return ends == ["room", "room"] and not (
            any(things.get(corridor.id) for things in (*held, *cast))
            or corridor.notes
            or corridor.description
            or corridor.features
            or corridor.encounter
            or corridor.treasure
        )
