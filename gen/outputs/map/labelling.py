"""Decides what is labelled, and sets each label in a clear place near its subject."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from math import dist

from gen.errors import warn
from gen.limits import MAX_BADGES_IN_AREA
from gen.model.dungeon import Area, Dungeon, Trap
from gen.model.grid import STEP, Point, bounds
from gen.model.index import Index
from gen.outputs.map import fittings
from gen.outputs.map.free_space import CLOSE, ROCK, FreeSpace, places_around, places_over
from gen.outputs.map.labels import BADGES, OCCUPANTS, Label, measure
from gen.outputs.map.lettering import drawable
from gen.outputs.map.marks import Role, Stamp
from gen.outputs.map.occupants import Occupant
from gen.outputs.map.plan import Plan
from gen.outputs.map.shapes import Box
from gen.outputs.map.terrain import spot_boxes
from gen.resources import wording

_EMS = {"number": 1.3, "letter": 0.8, "goal": 0.95} | dict.fromkeys(OCCUPANTS, 0.6)
# Those are in squares, and the rest are _SMALL.
_SMALL = 0.68
_FULL_SIZE = 50  # pixels a square, above which type grows more slowly than the squares do
_SHRINKING = 0.6  # the power by which it then shrinks, measured in squares
_SQUEEZED = 0.82  # the size that a number or letter may drop to, to fit on its floor
_LEAST_NUMBER = 1.45  # times the least size of other type
_LONGEST_ID = 12
_MOST_IN_HEADING = 4  # occupants
_FIRST_LINE = 0.65  # ems from the top of an occupant's label to its middle

# In squares.
_NEAR = 0.5  # a label farther than this from its subject gets a leader
_LEADING = 0.2  # between the lines of a room's heading
_ROOMY = 0.4  # the clearance that a label on open floor has, if it can
_TRAP_SIZE = 0.8
_MIDDLE_SIZE = 0.4  # of the spot that stands for a whole area
_LEADER_END = 0.15  # from the edge of its subject
# How far from its subject each search for a place goes.
_BESIDE, _SHORT_LEADER, _NEARBY, _FARTHEST = 0.75, 2, 4, 12


class Labeller:
    """Gathers the labels and the secret symbols that lie over a plan. As made, it holds none."""

    def __init__(
        self, dungeon: Dungeon, plan: Plan, limit: Box, square: int, *, least_em: float = 0
    ) -> None:
        """On a small map, `least_em` is the size in squares below which no type may be read."""
        self._least_em = least_em
        self.labels: list[Label] = []
        self.secrets: list[Stamp] = []
        self._dungeon = dungeon
        self._areas = {area.id: area for area in dungeon.areas}
        self._gaps = {gap.door.id: gap for gap in plan.walls.gaps}
        self._space = FreeSpace(dungeon, plan, limit)
        self._places: dict[str, list[Point]] = {}  # on each area's floor, from its middle outward
        self._badges: Counter[tuple[str, ...]] = Counter()  # by the areas that they belong to
        self._shrink = float(min(1, (_FULL_SIZE / square) ** _SHRINKING))

    def caption_stairs(self) -> None:
        for stairs in self._dungeon.stairs:
            box, (dx, dy) = Box(*bounds(stairs.cells)), STEP[stairs.direction]
            end = Box.round(
                box.nearest((i + dx * box.width, j + dy * box.height)) for i, j in box.ring
            )
            last_step = Box.round(end.ring + [(i - dx, j - dy) for i, j in end.ring])
            kind = (
                "up" if stairs.kind == "entrance" and self._dungeon.has_level_above else stairs.kind
            )
            self._beside(
                "caption", wording("map/wording")["stairs"][kind], last_step, [stairs.area]
            )

    def add_secrets(
        self, index: Index, tags: Mapping[str, str], occupants: Mapping[str, list[Occupant]]
    ) -> None:
        """All that the GM's map has and the players' lacks; the hardest to move go first."""
        self.secrets += [s for gap in self._gaps.values() for s in fittings.door_secrets(gap)]
        traps = [(trap, self._mark_trap(index, trap)) for trap in self._dungeon.traps]
        triangles = {stamp.box for stamp in self.secrets if stamp.drawing == "mark.trap"}
        self._space.take(s.box for s in self.secrets if s.drawing != "mark.hidden_way")
        goal = index.areas[self._dungeon.goal]
        prize = next(
            (_feature_box(goal, f.id, None) for f in goal.features if f.role == "goal"), None
        )
        waiting = {id: [o for o in here if not o.feature] for id, here in occupants.items()}
        headings = {
            room.id: self._heading(
                room, tags.get(room.id, ""), waiting[room.id], star=room is goal and not prize
            )
            for room in index.rooms
        }
        if prize:
            self._beside("goal", "", prize, [goal.id])
        self._badge_locks(index, headings)
        for trap, box in traps:
            subject = box or headings.get(trap.area)
            self._beside("trap", trap.id, subject, [trap.area], icon=box not in triangles)
        for key in self._dungeon.keys:
            area = index.areas[key.area]
            holder = _feature_box(area, key.feature, key.inside)
            self._beside("key", key.id, holder or headings.get(area.id), [area.id])
        for collapse in self._dungeon.collapses:
            self._beside("collapse", collapse.id, Box(*bounds(collapse.cells)), [collapse.area])
        self._badge_mechanisms(index, headings)
        for area in self._dungeon.areas:
            if area.kind == "corridor" and area.id in index.labels:
                headings[area.id] = self._name_area(area, "letter", index.labels[area.id])
        for area in self._dungeon.areas:
            above = heading = headings.get(area.id) or _middle_spot(area)
            for occupant in (o for o in occupants[area.id] if o.feature):
                if not self._is_full([area.id]):
                    self._name_by(
                        area, occupant, _feature_box(area, occupant.feature, None) or above
                    )
            for occupant in waiting[area.id]:
                if not self._is_full([area.id]):
                    above = self._name_occupant(area, occupant, heading, above)

    def _name_by(self, area: Area, occupant: Occupant, feature: Box) -> None:
        """Set its name right beside the feature, or else with a leader to it."""
        forms = [self._occupant_label(occupant, text) for text in occupant.wordings]
        own = [self._space.ground[area.id]]
        for form in forms[:2]:
            places = places_around(feature, _size(form), _NEAR)
            if box := next(self._space.find(_size(form), places, own), None):
                self._add(form._replace(box=box))
                return
        self._name_apart(area, forms[:2], feature)

    def _name_apart(self, area: Area, forms: list[Label], subject: Box) -> Box:
        """Set the narrowest form with a leader, in smaller type if that saves a long one."""
        form = min(forms, key=lambda form: form.box.width)
        box, leader = self._place(form.kind, _size(form), subject, [area.id])
        if leader and dist(box.nearest(leader), leader) > _NEARBY:
            form = form._replace(em=max(form.em * _SQUEEZED, self._least_em))
            size = measure(form.kind, form.text, form.em)
            box, leader = self._place(form.kind, size, subject, [area.id])
        return self._add(form._replace(box=box, leader=leader))

    def _name_occupant(self, area: Area, occupant: Occupant, heading: Box, above: Box) -> Box:
        """Set its fullest wording that finds a place: near `above`, or in the rock close by."""
        forms = [self._occupant_label(occupant, text) for text in occupant.wordings]
        below = above.centre[0], above.bottom + _LEADING + _FIRST_LINE * forms[0].em
        places, own = places_over(area.cells, below, fine=True), [self._space.ground[area.id]]
        for over_dressing in (False, True):
            for form in forms:
                found = self._space.find(_size(form), places, own, over_dressing=over_dressing)
                if box := next(found, None):
                    return self._add(form._replace(box=box))
            for form in forms:
                if outside := self._outside(area, form):
                    return self._add(outside)
        return self._name_apart(area, forms, heading)

    def _outside(self, area: Area, form: Label) -> Label | None:
        """The label in the rock just beyond the area's wall, with a leader to its floor."""
        centres = [(x + 0.5, y + 0.5) for x, y in area.cells]
        places = places_around(Box(*bounds(area.cells)), _size(form), _BESIDE)
        for box in self._space.find(_size(form), places, [ROCK]):
            tip = min(centres, key=lambda at: (dist(box.nearest(at), at), dist(box.centre, at)))
            start, spot = box.nearest(tip), Box.about(tip, _MIDDLE_SIZE, _MIDDLE_SIZE)
            is_bare = self._space.under(spot) == self._space.ground[area.id]
            if is_bare and dist(start, tip) <= _SHORT_LEADER and self._space.can_lead(start, tip):
                return form._replace(box=box, leader=tip)
        return None

    def _occupant_label(self, occupant: Occupant, text: str) -> Label:
        label = self._unplaced(occupant.kind, text)
        return label._replace(subject=occupant.subject, emblem=occupant.emblem)

    def _unplaced(self, kind: str, text: str) -> Label:
        em = self._em(kind)
        return Label(kind, text, em, Box(0, 0, *measure(kind, text, em)))

    def _badge_locks(self, index: Index, headings: Mapping[str, Box]) -> None:
        for lock in self._dungeon.locks:
            if gap := self._gaps.get(lock.on):
                self._beside("lock", lock.id, gap.box, list(gap.door.between))
            else:
                holder = _feature_box(index.areas[lock.on], "", lock.id)
                self._beside("lock", lock.id, holder or headings.get(lock.on), [lock.on])

    def _badge_mechanisms(self, index: Index, headings: Mapping[str, Box]) -> None:
        """Each control, each way that it opens, and once in each other area that it changes."""
        for mechanism in self._dungeon.mechanisms:
            home = index.areas[mechanism.area]
            control = _feature_box(home, mechanism.feature, None) or headings.get(home.id)
            self._beside("mechanism", mechanism.id, control, [home.id])
            marked = {home.id}
            for change in mechanism.changes:
                area = index.homes[change.target]
                if gap := self._gaps.get(change.target):
                    self._beside("change", mechanism.id, gap.box, list(gap.door.between))
                elif area.id not in marked:
                    marked.add(area.id)
                    subject = _feature_box(area, change.target, None) or headings.get(area.id)
                    self._beside("change", mechanism.id, subject, [area.id])

    def _mark_trap(self, index: Index, trap: Trap) -> Box | None:
        """The box of what the trap is set in. A trap in bare floor gets a mark there."""
        if gap := self._gaps.get(trap.on):
            return gap.box
        if box := _feature_box(index.areas[trap.area], trap.on, None):
            return box
        if trap.cell:
            box = Box.about(fittings.cell_box(trap.cell).centre, _TRAP_SIZE, _TRAP_SIZE)
            self.secrets.append(Stamp(Role.TRAP, "mark.trap", box))
        return box

    def _heading(self, room: Area, tag: str, waiting: list[Occupant], *, star: bool) -> Box:
        """Set a room's number with any star above it and its tag below, and give its box.

        The occupants go under those if all fit there, and are then taken from `waiting`.
        """
        lines = [self._unplaced("goal", "")] if star else []
        lines += [self._unplaced("number", str(room.number))]
        lines += [self._unplaced("tag", tag)] if tag else []
        for form in (0, 1) if 0 < len(waiting) <= _MOST_IN_HEADING else ():
            names = [self._occupant_label(o, o.wordings[: form + 1][-1]) for o in waiting]
            if block := self._stack(room, lines + names):
                waiting.clear()
                return block
        if block := self._stack(room, lines):
            return block
        number = self._name_area(room, "number", str(room.number))
        for line in lines:
            if line.kind != "number":
                self._beside(line.kind, line.text, number, [room.id])
        return number

    def _stack(self, room: Area, lines: list[Label]) -> Box | None:
        """Set labels one under another on the room's bare floor, if there is a place for all."""
        leading = _LEADING * self._shrink
        width = max(line.box.width for line in lines)
        height = sum(line.box.height + leading for line in lines) - leading
        if block := self._on_floor(room, (width, height)):
            top = block.top
            for line in lines:
                centre = block.centre[0], top + line.box.height / 2
                self._add(line._replace(box=Box.about(centre, *_size(line))))
                top += line.box.height + leading
            self._space.claim(block, None)
        return block

    def _name_area(self, area: Area, kind: str, text: str) -> Box:
        ems = self._em(kind), max(self._em(kind) * _SQUEEZED, self._least_em)
        for over_dressing, em in product((False, True), ems):
            if box := self._on_floor(area, measure(kind, text, em), over_dressing=over_dressing):
                return self._add(Label(kind, text, em, box))
        return self._beside(kind, text, None, [area.id])

    def _on_floor(
        self, area: Area, size: tuple[float, float], *, over_dressing: bool = False
    ) -> Box | None:
        if area.id not in self._places:
            self._places[area.id] = places_over(area.cells, middle(area))
        places, ground = self._places[area.id], [self._space.ground[area.id]]
        for clearance in (_ROOMY, CLOSE):
            found = self._space.find(size, places, ground, clearance, over_dressing=over_dressing)
            if box := next(found, None):
                return box
        return None

    def _beside(
        self, kind: str, text: str, subject: Box | None, areas: list[str], *, icon: bool = True
    ) -> Box:
        """Set a label by its subject, or by the middle of its area, on that floor or on rock."""
        id, text = (text, drawable(text, _LONGEST_ID)) if kind in BADGES else ("", text)
        subject = subject or _middle_spot(self._areas[areas[0]])
        if (kind in BADGES or kind == "caption") and self._is_full(areas):
            return subject
        em = self._em(kind)
        size = measure(kind, text, em, icon=icon)
        box, leader = self._place(kind, size, subject, areas)
        return self._add(Label(kind, text, em, box, leader, icon=icon, subject=id))

    def _is_full(self, areas: list[str]) -> bool:
        """Counts one more badge there. In a crowd, each search for a place is long and in vain."""
        self._badges[tuple(areas)] += 1
        if self._badges[tuple(areas)] == MAX_BADGES_IN_AREA + 1:
            warn(f"The map marks only {MAX_BADGES_IN_AREA} things in {areas[0]}. The key has all.")
        return self._badges[tuple(areas)] > MAX_BADGES_IN_AREA

    def _place(
        self, kind: str, size: tuple[float, float], subject: Box, areas: list[str]
    ) -> tuple[Box, Point | None]:
        """The nearest clear box, and where its leader ends if it needs one."""
        own = {self._space.ground[area] for area in areas}
        # Across a wall, any other label could be taken for the neighbour's.
        plain = own | {ROCK} if kind in ("caption", "collapse") else own
        first = {ROCK} if kind == "caption" else own
        # A leader ends just inside a thing, but just short of words.
        on_words = self._space.is_label(subject.centre)
        aim = subject.grown(_LEADER_END if on_words else -_LEADER_END)
        searches = [
            (first, _BESIDE, False),
            (own | {ROCK}, _SHORT_LEADER, False),
            (first, _BESIDE, True),
            (own | {ROCK}, _NEARBY, True),
            (own | {ROCK}, _FARTHEST, True),
        ]
        for grounds, farthest, over_dressing in searches:
            places = places_around(subject, size, farthest)
            for box in self._space.find(size, places, grounds, over_dressing=over_dressing):
                is_plain = kind == "tag" or _squarely_beside(box, subject)
                if is_plain and self._space.under(box) in plain:
                    return box, None
                tip = aim.nearest(box.centre)
                if self._space.can_lead(box.nearest(tip), tip):
                    return box, tip
        # With no clear place at all, a label over something is better than none.
        return Box.about(subject.centre, *size), None

    def _add(self, label: Label) -> Box:
        on_rock = self._space.under(label.box) in (ROCK, None)
        covers = on_rock or self._space.is_dressed(label.box)
        self.labels.append(label._replace(plate=covers))
        self._space.claim(label.box, label.leader)
        return label.box

    def _em(self, kind: str) -> float:
        least = self._least_em * (_LEAST_NUMBER if kind == "number" else 1)
        return max(_EMS.get(kind, _SMALL) * self._shrink, least)


def _size(label: Label) -> tuple[float, float]:
    return label.box.width, label.box.height


def _middle_spot(area: Area) -> Box:
    return Box.about(middle(area), _MIDDLE_SIZE, _MIDDLE_SIZE)


def _squarely_beside(box: Box, subject: Box) -> bool:
    """Whether a label is so plainly the subject's that it needs no leader."""
    (x, y), target = box.centre, subject.nearest(box.centre)
    return (target[0] == x or target[1] == y) and dist(box.nearest(target), target) <= _NEAR


def middle(area: Area) -> Point:
    """The centre of the area's bounds, or of its nearest cell if that lies in the rock."""
    x, y = Box(*bounds(area.cells)).centre
    if area.kind == "room" and (int(x), int(y)) in area.cells:
        return x, y
    return min(((i + 0.5, j + 0.5) for i, j in sorted(area.cells)), key=lambda p: dist(p, (x, y)))


def _feature_box(area: Area, feature_id: str, lock: str | None) -> Box | None:
    """The box of the feature that has this id or this lock."""
    spots = [s for f in area.features if f.id == feature_id or f.lock == lock for s in f.spots]
    return next((box for box, _ in spot_boxes(area, spots)), None)
