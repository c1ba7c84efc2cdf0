"""Which plot and set pieces a level has, and then which rooms their scenes are in."""

from dataclasses import dataclass
from itertools import pairwise

from gen.content.scripts import PlotScript, Role, Scene, Script, SetPiece, Twist
from gen.model.floor_plan import GOAL, Annex, Bulk, Locking
from gen.model.plot import Tone


@dataclass(frozen=True)
class Part:
    """One script, as much of it as the level has room for."""

    owner: str  # "plot", or the set piece's id
    row: str
    script: Script
    twist: Twist | None
    scenes: list[Scene]

    @property
    def is_adjoining(self) -> bool:
        return isinstance(self.script, SetPiece) and self.script.adjoining

    @property
    def is_secluded(self) -> bool:
        return isinstance(self.script, SetPiece) and self.script.secluded

    def annex_name(self, way: str) -> str:
        goal = next((scene for scene in self.scenes if scene.at == "goal"), None)
        return GOAL if goal and goal.way == way else f"{self.owner}/{way}"

    def rooms_beyond(self, way: str) -> list[Scene]:
        """In the order in which they are entered."""
        inside = [s for s in self.scenes if s.way == way and s.at in ("beyond", "goal")]
        return sorted(inside, key=lambda scene: scene.at == "goal")

    def scene_of(self, role: Role) -> str | None:
        """The id of the first of a person's scenes that the level has."""
        present = {scene.id for scene in self.scenes}
        return next((id for id in role.scenes if id in present), None)

    def people_in(self, scene: Scene) -> list[Role]:
        return [role for role in self.script.person if self.scene_of(role) == scene.id]

    def is_lived_in(self, scene: Scene) -> bool:
        """Whether it has a person, or a faction's post that is free to come and go."""
        group = scene.group
        return bool(self.people_in(scene) or (group and group.faction and not group.shut_in))

    @property
    def annexes(self) -> list[Annex]:
        ways = dict.fromkeys(s.way for s in self.scenes if s.at in ("beyond", "goal"))
        return [
            Annex(self.annex_name(way), tuple(map(_bulk, self.rooms_beyond(way))), sealed=bool(way))
            for way in ways
        ]


def _bulk(scene: Scene) -> Bulk:
    return "large" if scene.at == "goal" else scene.size


@dataclass(frozen=True)
class Outline:
    plot: PlotScript
    parts: list[Part]  # the plot's, and then each set piece's

    @property
    def tone(self) -> Tone:
        return "wry" if self.plot.tone == "wry" else "grim"

    @property
    def locking(self) -> Locking:
        return "fewest" if self.plot.beasts else "aside" if self.plot.open_road else "on the way"

    @property
    def annexes(self) -> list[Annex]:
        return [annex for part in self.parts for annex in part.annexes]


@dataclass(frozen=True)
class BoundPart:
    part: Part
    rooms: dict[str, str]  # by scene
    doors: dict[str, str]  # by sealed way

    @property
    def adjoining(self) -> list[tuple[str, str]]:
        """The pairs of its rooms that must open on each other."""
        rooms = (self.rooms[scene.id] for scene in self.part.scenes)
        return list(pairwise(rooms)) if self.part.is_adjoining else []
