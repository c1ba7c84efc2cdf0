"""The hard rules on where a set piece's scenes may be."""

from collections.abc import Collection, Iterable

from gen.content.outline import Part
from gen.content.scripts import Scene
from gen.model.index import PlanIndex
from gen.model.passage import Passage
from gen.plots.traffic import Traffic


class Siting:
    def __init__(self, index: PlanIndex, bare: Passage, unlocked: Collection[str]) -> None:
        """`bare` has no keys, and `unlocked` is all that it reaches from the entrance."""
        self._index, self._bare, self._unlocked = index, bare, unlocked
        self.traffic: Traffic | None = None  # once the plot's scenes have their rooms
        self._by_people: set[str] = set()
        self._by_secluded: set[str] = set()
        self._adjoining: dict[str, list[str]] = {}

    def note(self, part: Part, rooms: dict[str, str]) -> None:
        """Later set pieces keep their distance from this part, where either needs it."""
        for scene in part.scenes:
            next_door = self._index.rooms_apart(rooms[scene.id], 1)
            if part.is_lived_in(scene):
                self._by_people.update(next_door)
            if part.is_secluded:
                self._by_secluded.update(next_door)

    def rooms_for(
        self, part: Part, number: int, last: str, among: Iterable[str], free: set[str]
    ) -> list[str]:
        """Those that may hold the scene of that number, after one in `last`, if there was one."""
        if part.script.way:  # The plan was grown for it.
            return [room for room in among if room in free]
        rooms = [
            room
            for room in (self._next_to(last) if part.is_adjoining and last else among)
            if room in free and self._allows(part, part.scenes[number], room)
        ]
        if part.is_adjoining and number + 1 < len(part.scenes):
            return [r for r in rooms if self.rooms_for(part, number + 1, r, (), free - {r})]
        return rooms

    def _allows(self, part: Part, scene: Scene, room: str) -> bool:
        if self.traffic and self.traffic.forbids(part, scene, room):
            return False
        if part.is_secluded and room in self._by_people:
            return False
        is_in_reach = room in self._unlocked or scene.at == "locked"
        return not part.is_lived_in(scene) or (is_in_reach and room not in self._by_secluded)

    def _next_to(self, room: str) -> list[str]:
        """The rooms with no other room, lock, rubble or secret door between."""
        if room not in self._adjoining:
            walk = self._bare.explore
            self._adjoining[room] = [
                other
                for other in sorted(self._around(room))
                if other in walk(starts=[room], avoid=self._around(room) - {other}).areas
                and room in walk(starts=[other], avoid=self._around(other) - {room}).areas
            ]
        return self._adjoining[room]

    def _around(self, room: str) -> set[str]:
        """The rooms next door, by any kind of door."""
        near = self._index.rooms_apart(room, 1)
        return {area for area in near if self._index.areas[area].kind == "room"} - {room}
