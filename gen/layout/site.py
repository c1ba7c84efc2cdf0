"""The rock being dug: what is already there, and whether something more fits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gen.model.grid import STEP, Cell, Point

AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


class Port(NamedTuple):
    """Cells of rock where a doorway could go, and the step that leads out through them."""

    cells: tuple[Cell, ...]
    step: Cell


class Axis(NamedTuple):
    """A line of symmetry. Reflected, coordinate number `flips` goes from c to `total` - c."""

    flips: int
    total: int

    def cell(self, cell: Cell) -> Cell:
        x, y = cell
        return (x, self.total - y) if self.flips else (self.total - x, y)

    def point(self, point: Point) -> Point:
        x, y = point
        return (x, self.total + 1 - y) if self.flips else (self.total + 1 - x, y)

    def port(self, port: Port) -> Port:
        x, y = port.step
        return Port(tuple(sorted(map(self.cell, port.cells))), (x, -y) if self.flips else (-x, y))


@dataclass(eq=False)
class Space:
    """A room or corridor in the making."""

    kind: Literal["room", "corridor"]
    cells: set[Cell]
    shape: str = "rectangle"
    outline: list[Point] = field(default_factory=list)
    rough: bool = False
    axis: Axis | None = None
    twin: "Space | None" = None  # its reflection in the axis: itself, if it lies on the axis
    links: list["Space"] = field(default_factory=list)

    def reflected(self, axis: Axis) -> "Space":
        cells = set(map(axis.cell, self.cells))
        outline = [axis.point(point) for point in reversed(self.outline)]
        return Space(self.kind, cells, self.shape, outline, self.rough)

    def ports(self, width: int = 1) -> Iterator[tuple[Port, float]]:
        """Each place for a doorway, and how far it lies from the middle of its side."""
        for step in STEP.values():
            dx, dy = step
            across = 1 if dx else 0
            side = (0, 1) if dx else (1, 0)
            run = [cell[across] for cell in self.cells]
            middle = (min(run) + max(run) - (width - 1)) / 2
            # A curved or slanting wall takes a door only where it runs with the grid.
            edge = max(x * dx + y * dy for x, y in self.cells)
            for x, y in sorted(c for c in self.cells if (c[0] + dx, c[1] + dy) not in self.cells):
                row = [(x + side[0] * i, y + side[1] * i) for i in range(-1, width + 1)]
                gap = [(a + dx, b + dy) for a, b in row]
                offset = abs((x, y)[across] - middle)
                if not self.cells.issuperset(row[1:-1]) or not self.cells.isdisjoint(gap):
                    continue
                if self.outline and not self._takes_door(gap[1:-1], step, offset, edge):
                    continue
                yield Port(tuple(gap[1:-1]), step), offset

    def _takes_door(self, gap: list[Cell], step: Cell, offset: float, edge: int) -> bool:
        if gap[0][0] * step[0] + gap[0][1] * step[1] != edge + 1:
            return False
        along = 1 if step[0] else 0
        line = gap[0][1 - along] + (sum(step) < 0)
        flat = [p[along] for p in self.outline if abs(p[1 - along] - line) < 1e-6]
        if len(flat) < 2:
            return offset == 0
        return min(flat) <= gap[0][along] and gap[-1][along] + 1 <= max(flat)


class Doorway(NamedTuple):
    cells: tuple[Cell, ...]
    near: Space
    far: Space


class Site:
    """Floor stays a full cell of rock from all other floor, even across a corner."""

    def __init__(self) -> None:
        self.spaces: list[Space] = []
        self.rooms: list[Space] = []
        self.doorways: list[Doorway] = []
        self.crowded: set[Cell] = set()  # floor, and the rock that touches it
        self._owner: dict[Cell, Space | None] = {}

    def is_clear(self, cells: Iterable[Cell]) -> bool:
        return self.crowded.isdisjoint(cells)

    def can_pierce(self, cells: Iterable[Cell], *spaces: Space) -> bool:
        """Whether a doorway here would touch these spaces and nothing else."""
        owner = self._owner
        return all(
            owner.get((x + dx, y + dy), spaces[0]) in spaces for x, y in cells for dx, dy in AROUND
        )

    def dig(self, cells: Iterable[Cell], owner: Space | None = None) -> None:
        for x, y in cells:
            self._owner[x, y] = owner
            self.crowded.update([(x + dx, y + dy) for dx, dy in AROUND])

    def add(self, space: Space) -> None:
        self.spaces.append(space)
        if space.kind == "room":
            self.rooms.append(space)
        self.dig(space.cells, space)

    def join(self, cells: tuple[Cell, ...], near: Space, far: Space) -> None:
        self.doorways.append(Doorway(cells, near, far))
        near.links.append(far)
        far.links.append(near)
        self.dig(cells)

    @property
    def dug(self) -> Iterable[Cell]:
        return self._owner.keys()


def rooms_apart(start: Space, most: int) -> dict[Space, int]:
    """How many rooms one enters on the way to each space, as far as `most`."""
    apart = {start: 0}
    queue = [start]
    for here in queue:
        for other in here.links:
            steps = apart[here] + (other.kind == "room")
            if steps <= most and steps < apart.get(other, most + 1):
                apart[other] = steps
                queue.append(other)
    return apart


def ahead(cells: Iterable[Cell], step: Cell, by: int = 1) -> tuple[Cell, ...]:
    return tuple((x + step[0] * by, y + step[1] * by) for x, y in cells)
