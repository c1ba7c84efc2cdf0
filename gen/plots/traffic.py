"""How much set pieces and locks get in the way of the plot's people."""

from collections.abc import Collection

from gen.content.outline import Part
from gen.content.scripts import Scene
from gen.model.floor_plan import GatedPlan
from gen.model.index import PlanIndex
from gen.model.passage import Passage
from gen.model.roads import road_to

# What counts against a set piece's room: if it is quiet, and if it has a danger or a camp.
_ON_THE_ROAD, _BARS_THE_WAY, _NEXT_DOOR = (5, 9), (6, 20), (0, 13)
_LOCKED_OUT = 16  # each of the plot's homes, the goal aside, that its people cannot walk to


class Traffic:
    def __init__(
        self, plan: GatedPlan, passage: Passage, plot: Part, rooms: dict[str, str]
    ) -> None:
        """`passage` has the plan's keys, and `rooms` are the plot's, by scene."""
        self._passage, index = passage, PlanIndex(plan)
        self._scenes = set(rooms.values()) & passage.explore().areas.keys()
        self._road = road_to(passage, rooms.values())
        homes = {rooms[s.id]: s for s in plot.scenes if plot.is_lived_in(s)}
        self._homes = {room for room, scene in homes.items() if scene.at != "locked"} - {plan.goal}
        self._next_door = {room for home in homes for room in index.rooms_apart(home, 1)}
        self._cuts: dict[str, bool] = {}

    def cost(self, piece: Part, scene: Scene, room: str) -> float:
        on_the_road = room in self._road
        faults = [
            (on_the_road, _ON_THE_ROAD),
            (on_the_road and self._bars(room), _BARS_THE_WAY),
            (room in self._next_door, _NEXT_DOOR),
        ]
        return sum(costs[_is_busy(piece, scene)] for is_so, costs in faults if is_so)

    def forbids(self, piece: Part, scene: Scene, room: str) -> bool:
        """A secluded piece is on no road, and no danger or camp is on the only one."""
        if room not in self._road:
            return False
        return piece.is_secluded or (_is_busy(piece, scene) and self._bars(room))

    def locked_out(self, unlocked: Collection[str]) -> float:
        return _LOCKED_OUT * len((self._homes & self._scenes).difference(unlocked))

    def _bars(self, room: str) -> bool:
        if room not in self._cuts:
            self._cuts[room] = not self._scenes <= self._passage.explore(avoid=[room]).areas.keys()
        return self._cuts[room]


def _is_busy(piece: Part, scene: Scene) -> bool:
    return bool(scene.group or scene.trap or piece.people_in(scene))
