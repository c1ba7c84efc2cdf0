"""What a plot or a set piece must get right, so that every level made from it can be finished.

A small level has only the first of a plot's scenes. So each thing has a `size`: the number of
scenes from which it is there. A text may name only what is there whenever the text is.
"""

import re
from collections import Counter
from collections.abc import Iterator

from gen.content.names import slug
from gen.content.references import dice_in
from gen.content.rows import Fixture, Purpose, Row, TrapRow
from gen.content.script_slots import (
    LEVEL_SLOTS,
    PIECE_SLOTS,
    PLURAL,
    TOWARD,
    ids_in,
    optional_stretches,
    slots_in,
    subject_of,
    without_optional,
)
from gen.content.scripts import (
    ANYWHERE,
    CORE_SCENES,
    Band,
    Control,
    Effect,
    EndingRow,
    PlotScript,
    Role,
    Rumour,
    Scene,
    SceneGroup,
    SceneTreasure,
    Script,
    SetPiece,
    Thing,
    Tick,
    Trace,
    Twist,
    Way,
)
from gen.errors import suggest

Fault = tuple[Row, str]
_NEVER = 10**6  # the size of what may be absent from any level
_SCENES_AT_TEN_ROOMS, _MOST_BEYOND, _MOST_PIECE_SCENES = 7, 2, 6
_PLACED = ("scene", "fixture", "trap", "way", "person", "item", "mechanism")
# Texts that players hear or read, which must not give a room's number.
_ALOUD = ("openings", "sights", "sight", "reads", "hooks", "titles", "hint", "hints")
# Lists of alternatives, of which at least one must always be usable.
_ONE_OF = ("openings", "sights", "details", "hooks", "titles", "secrets")
_NOT_TEXT = """
    about answers armour at attacks creature faction fight fixture id kind leads material meets
    nature needs on pattern place prop quest rank rooms save scenes size target themes tone walls
    way words light alignment qualities floor layout by near far assumes rules_out
    sizes role depth wing shows
"""
_LITERAL = ("name", "plural", "names")
_DROPPED_WHOLE = (Tick, EndingRow, Rumour, Trace, TrapRow)  # but not a scene's own trap


class ScriptChecker:
    def __init__(self, script: Script, table_names: list[str]) -> None:
        self.script, self.table_names = script, table_names
        self.plot = script if isinstance(script, PlotScript) else None
        self.kinds = {id: kind for kind, id in ids_in(script)}
        self.core = CORE_SCENES if self.plot else len(script.scene)
        self.sizes = self._sizes()
        self.drawn = self._drawn()
        self.says = {key for twist in script.twist for key in twist.says}

    def faults(self) -> list[Fault]:
        """Those of structure come alone, since the others cannot be judged before them."""
        for checks in (
            (self._ids, self._links),
            (self._scenes, self._cast, self._plot, self._texts),
        ):
            if found := [fault for check in checks for fault in check()]:
                return found
        return list(self._solvable())

    def _sizes(self) -> dict[str, int]:
        script, sizes = self.script, dict.fromkeys(self.kinds, _NEVER)
        for number, scene in reversed(list(enumerate(script.scene, 1))):
            inside = [scene.id, *(f.id for f in scene.fixture), scene.trap.id if scene.trap else ""]
            inside += [scene.way] if scene.at in ("beyond", "goal") else []
            sizes |= dict.fromkeys(inside, max(number, self.core))
        sizes |= {id: self.core for id, kind in self.kinds.items() if kind in ("creature", "clock")}
        sizes[ANYWHERE] = self.core
        for role in script.person:
            sizes[role.id] = sizes[role.leads] = min(sizes.get(id, _NEVER) for id in role.scenes)
            sizes |= {role.id: _NEVER} if role.others else {}
        for thing in script.item:
            sizes[thing.id] = min((sizes.get(id, _NEVER) for id in thing.places), default=_NEVER)
        for control in script.mechanism:  # It is there once it has something to change.
            first_target = min(sizes.get(effect.target, 0) for effect in control.change)
            sizes[control.id] = max(sizes.get(control.fixture, _NEVER), first_target)
        return sizes | {"": self.core}

    def _drawn(self) -> dict[str, int]:
        """The slots that are no id, with their sizes."""
        slots = [*LEVEL_SLOTS, *self.script.draws]
        for name, choices in self.script.draws.items():
            slots += [f"{name}-{number}" for number in range(1, len(choices) + 1)]
        if not (plot := self.plot):
            return dict.fromkeys([*slots, *PIECE_SLOTS], 0) | {"foes": _NEVER}
        fetched = plot.open and plot.quest == "recover"
        prized = any(t.prize for scene in plot.scene[:CORE_SCENES] for t in scene.treasure)
        slots += ["haven", "reward", *(["prize"] if fetched or prized else [])]
        if fetched or plot.targets or any(role.target for role in plot.person):
            slots.append("target")
        return dict.fromkeys(slots, 0)

    def _ids(self) -> Iterator[Fault]:
        names = [*(id for _, id in ids_in(self.script)), *self.says, *self.script.draws]
        reserved = {*self.drawn, "count", "where", "thing", "lock", "prize", "target", ANYWHERE}
        for name, times in Counter(names).items():
            if name != slug(name) or subject_of(name) != name:
                yield (
                    self.script,
                    f"the id {name!r} cannot be a slot: use small letters and hyphens",
                )
            elif times > 1 or (name in reserved and name not in self.script.draws):
                yield self.script, f"the id {name!r} is taken: give each thing its own"
        for twist in self.script.twist:
            if missing := sorted(self.says - {key for key, text in twist.says.items() if text}):
                yield twist, f"this twist does not say {', '.join(missing)}: each says them all"

    def _links(self) -> Iterator[Fault]:
        for row, field, ids, kinds in self._references():
            known = [id for id, kind in self.kinds.items() if kind in kinds]
            known += [ANYWHERE] if field == "places" else []
            for id in (id for id in ids if id and id not in known):
                mend = suggest(id, known) if known else "Add one."
                yield row, f"{field}: {id[:40]!r} is no {' or '.join(kinds)} here. {mend}"

    def _references(self) -> Iterator[tuple[Row, str, list[str], tuple[str, ...]]]:
        for row, _ in self._rows(self.script, self.core):
            match row:
                case Scene():
                    yield row, "way", [row.way], ("way",)
                    yield row, "near", row.near, ("scene",)
                    yield row, "far", row.far, ("scene",)
                    yield row, "trap.on", row.trap.on if row.trap else [], ("fixture",)
                case SceneGroup() | Band():
                    yield row, "creature", [row.creature], ("creature",)
                    yield row, "faction", [getattr(row, "faction", "")], ("faction",)
                case SceneTreasure():
                    yield row, "on", [row.on], ("fixture",)
                case Role():
                    yield row, "scenes", row.scenes, ("scene",)
                    yield row, "creature", [row.creature], ("creature",)
                    yield row, "leads", [row.leads], ("faction",)
                case Thing():
                    yield row, "places", list(row.places), ("person", "fixture", "scene")
                    yield row, "answers", row.answers, (*_PLACED, "creature", "faction")
                case Control():
                    yield row, "fixture", [row.fixture], ("fixture",)
                    yield row, "needs", row.needs, ("item", "mechanism")
                case Effect():
                    yield row, "target", [row.target], ("scene", "way", "fixture", "trap", "person")
                case Trace() | Rumour():
                    yield row, "about", [row.about], _PLACED

    def _rows(self, row: Row, size: int) -> Iterator[tuple[Row, int]]:
        """Every block, with its size."""
        if not isinstance(row, Twist):
            size = max(size, self.sizes.get(getattr(row, "id", ""), 0))
        if isinstance(row, Effect | Trace | Rumour):
            size = max(
                size, self.sizes.get(row.target if isinstance(row, Effect) else row.about, 0)
            )
        if isinstance(row, Purpose):  # It is left out of a level that lacks anything it names.
            size = _NEVER
        yield row, size
        for field in row.__struct_fields__:
            value = getattr(row, field)
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, Row):
                    yield from self._rows(inner, size)

    def _scenes(self) -> Iterator[Fault]:
        script = self.script
        if isinstance(script, SetPiece) and script.way and (script.adjoining or script.secluded):
            yield script, "a set piece with a way cannot be adjoining or secluded: take one out"
        for scene in script.scene:
            if (scene.at in ("before", "beyond")) != bool(scene.way) and scene.at != "goal":
                yield (
                    scene,
                    "a scene is before or beyond a way: give both 'at' and 'way', or no 'way'",
                )
            if scene.at in ("first", "goal") and not (
                self.plot and scene in script.scene[:CORE_SCENES]
            ):
                yield scene, f"only one of a plot's first {CORE_SCENES} scenes is at {scene.at!r}"
            own = {fixture.id for fixture in scene.fixture}
            holders = [t.on for t in scene.treasure if t.on] + (scene.trap.on if scene.trap else [])
            if not own.issuperset(holders):
                yield scene, "its treasure and its trap must be on its own fixtures"
            for place, fixture in enumerate(scene.fixture):
                if fixture.by and fixture.by not in [each.id for each in scene.fixture[:place]]:
                    yield fixture, "by: name a fixture that comes earlier in the same scene"
            if group := scene.group:
                if not group.creature and not group.faction:
                    yield group, "a group needs a creature or a faction"
                if self.sizes[group.faction] > self.sizes[scene.id]:
                    yield (
                        group,
                        "its faction's leader may be absent: give them an earlier scene too",
                    )
        for way in script.way:
            sides = Counter(scene.at for scene in script.scene if scene.way == way.id)
            if not 0 < sides["beyond"] + sides["goal"] <= _MOST_BEYOND or sides["before"] > 1:
                yield (
                    way,
                    f"a way has 1 to {_MOST_BEYOND} scenes beyond it, and at most 1 before it",
                )
        if not self.plot and len(script.scene) > _MOST_PIECE_SCENES:
            yield script, f"a set piece has at most {_MOST_PIECE_SCENES} scenes"

    def _cast(self) -> Iterator[Fault]:
        script = self.script
        open_bands = {band.id for band in script.faction if not band.name}
        for band in script.faction:
            if sum(role.leads == band.id for role in script.person) != 1:
                yield band, f'one person must lead it: give them leads = "{band.id}"'
            if band.name and not band.creature:
                yield band, "it has no creature: name its rank and file"
            if not band.name and not self.plot:
                yield band, "it has no name: only a plot's factions may be dealt from the tables"
        for role in script.person:
            if not role.names and role.leads not in open_bands:
                yield role, "they have no names: give some"
            if (role.leads or role.fights) and not role.creature and role.leads not in open_bands:
                yield role, "they have no creature: a leader or a fighter needs statistics"
            if not [id for id in self._subjects(role.knows) if id != role.id]:
                yield role, "knows: it names nothing: put in the {slot} of what they know about"
            answered = any(role.id in thing.answers for thing in script.item)
            if role.weakness and not answered and not self._subjects(role.weakness):
                yield (
                    role,
                    "weakness: nothing answers it: name a {slot}, or an item that answers them",
                )
        for thing in script.item:
            if not thing.answers and all(thing.id not in c.needs for c in script.mechanism):
                yield thing, "it answers no need: give it 'answers', or have a mechanism need it"
            if any(not where and place != ANYWHERE for place, where in thing.places.items()):
                yield thing, "places: say where it is in each of them"
        for trace in script.trace:
            if trace.name.casefold() not in trace.sight.casefold():
                yield trace, f"its sight must name it: put {trace.name!r} in it"
        for control in script.mechanism:
            if any(self.sizes[need] > self.sizes[control.id] for need in control.needs):
                yield (
                    control,
                    "it needs something that a small level lacks: give that an earlier place",
                )

    def _subjects(self, text: str) -> list[str]:
        """The ids that the text names outside its optional stretches, whatever the twist."""
        found = []
        for slot in slots_in(without_optional(text)):
            if slot in self.says:
                each = [self._subjects_in_twist(twist.says[slot]) for twist in self.script.twist]
                found += [id for ids in each for id in ids] if all(each) else []
            elif subject_of(slot) in self.kinds or slot in PIECE_SLOTS:
                found.append(subject_of(slot))
        return found

    def _subjects_in_twist(self, text: str) -> list[str]:
        subjects = map(subject_of, slots_in(without_optional(text)))
        return [subject for subject in subjects if subject in self.kinds or subject in PIECE_SLOTS]

    def _plot(self) -> Iterator[Fault]:
        if not (plot := self.plot):
            return
        core = plot.scene[:CORE_SCENES]
        places = Counter(scene.at for scene in core)
        if (
            len(core) < CORE_SCENES
            or places["first"] != 1
            or places["goal"] != 1
            or places["beyond"]
        ):
            yield (
                plot,
                f"the first {CORE_SCENES} scenes are one 'first', one 'goal', and one not 'beyond'",
            )
            return
        goal = next(scene for scene in core if scene.at == "goal")
        if plot.tone == "any":
            yield plot, "it has no tone: write grim or wry"
        if not goal.group:
            yield goal, "the goal has no group: the climax needs one, to suit every level and party"
        if plot.open and goal.way:
            yield goal, "an open plot may be laid on an imported map, so its goal is not sealed"
        own = {fixture.id for fixture in goal.fixture} - {""}
        if len(plot.climax.move) < 2 or not own.issuperset(
            move.fixture for move in plot.climax.move
        ):
            yield plot.climax, "it needs at least 2 moves, each with a fixture of the goal"
        clock, endings = [t.text for t in plot.clock], [f"{e.when} {e.text}" for e in plot.ending]
        for name, texts in (("clock", clock), ("ending", endings)):
            if sum(self._size_of(text) <= self.core for text in texts) < 2:
                yield plot, f"{name}: give at least 2 that name only what every level has"
        if [tick.turn for tick in plot.clock] != sorted(tick.turn for tick in plot.clock):
            yield plot, "clock: put its steps in the order of their turns"
        for size in (min(_SCENES_AT_TEN_ROOMS, len(plot.scene)), len(plot.scene)):
            homes = self._homes(size)
            if all(homes.get(role.id, goal.id) == goal.id for role in plot.person):
                yield (
                    plot,
                    f"with its first {size} scenes, nobody is outside the goal: add a person",
                )
            if not any(self._reaches_far(control, homes) for control in plot.mechanism):
                yield plot, f"with its first {size} scenes, no mechanism changes another scene"

    def _reaches_far(self, control: Control, homes: dict[str, str]) -> bool:
        """A way does not count, since it may lie in the mechanism's own wall."""
        changed = {homes[e.target] for e in control.change if e.target in homes}
        return control.id in homes and bool(changed - {homes[control.id]})

    def _homes(self, size: int) -> dict[str, str]:
        """The scene in which each thing is, with that many scenes. Ways are in none."""
        script, homes = self.script, {ANYWHERE: ANYWHERE}
        for scene in script.scene[:size]:
            inside = [scene.id, *(f.id for f in scene.fixture), scene.trap.id if scene.trap else ""]
            homes |= {id: scene.id for id in inside if id}
        options = [(role.id, role.scenes) for role in script.person]
        options += [(thing.id, list(thing.places)) for thing in script.item]
        for id, places in [*options, *((c.id, [c.fixture]) for c in script.mechanism)]:
            if present := [homes[place] for place in places if place in homes]:
                homes[id] = present[0]
        return homes

    def _solvable(self) -> Iterator[Fault]:
        script = self.script
        for size in range(self.core, len(script.scene) + 1):
            homes, done = self._homes(size), {""}
            behind = {s.id: s.way for s in script.scene[:size] if s.at in ("beyond", "goal")}
            for _ in script.mechanism:
                for control in (control for control in script.mechanism if control.id in homes):
                    ways = {behind.get(homes[id], "") for id in (control.id, *control.needs)}
                    worked = {need for need in control.needs if self.kinds[need] == "mechanism"}
                    if done >= ways | worked:
                        done |= {control.id, *(effect.target for effect in control.change)}
            stuck: list[Control | Way] = [c for c in script.mechanism if c.id in homes]
            stuck += [way for way in script.way if way.id in behind.values()]
            for thing in (thing for thing in stuck if thing.id not in done):
                yield thing, f"with {size} scenes, nothing within reach works or opens {thing.id!r}"
                return

    def _texts(self) -> Iterator[Fault]:
        for row, size in self._rows(self.script, self.core):
            for field in (f for f in row.__struct_fields__ if f not in _NOT_TEXT.split()):
                value = getattr(row, field)
                texts = list(value.values()) if isinstance(value, dict) else value
                texts = [
                    t for t in (texts if isinstance(texts, list) else [texts]) if isinstance(t, str)
                ]
                faults = [fault for text in texts for fault in self._slot_faults(row, field, text)]
                faults = faults or list(self._absences(row, field, texts, size))
                yield from ((row, f"{field}: {fault}") for fault in faults)

    def _slot_faults(self, row: Row, field: str, text: str) -> Iterator[str]:
        local = ["thing"] if isinstance(row, TrapRow) else []
        local += ["count", "where"] if isinstance(row, Fixture | Twist) else []
        known = [*self.kinds, *self.drawn, *local, *([] if isinstance(row, Twist) else self.says)]
        if re.search(r"\[\?|\?\]", without_optional(text)):
            yield "an optional stretch is not closed: write [? like this ?], one inside no other"
        if any(not slots_in(stretch) for stretch in optional_stretches(text)):
            yield "an optional stretch names nothing: put in it the {slot} that it depends on"
        for slot in slots_in(text):
            kind = self.kinds.get(subject_of(slot))
            if field in _LITERAL and not isinstance(row, Scene | SceneTreasure | TrapRow):
                yield "nothing in braces is filled here: write it out"
            elif (slot.startswith(TOWARD) and kind in _PLACED) or (
                slot.endswith(PLURAL) and kind == "creature"
            ):
                continue
            elif slot not in known and slot not in self.table_names and not dice_in(slot):
                yield f"there is no slot {{{slot}}}. {suggest(slot, known)}"
        is_aloud = field in _ALOUD or (isinstance(row, Rumour) and field == "text")
        for slot in self._with_twists(text) if is_aloud else ():
            if self.kinds.get(slot) == "scene" or slot == "secret":
                yield f"players hear this, and {{{slot}}} would give them a room's number"

    def _with_twists(self, text: str) -> list[str]:
        slots = slots_in(text)
        said = [
            twist.says[slot] for twist in self.script.twist for slot in slots if slot in self.says
        ]
        return slots + slots_in(" ".join(said))

    def _absences(self, row: Row, field: str, texts: list[str], size: int) -> Iterator[str]:
        """A text that names what may be absent is left out if it is one of a list."""
        value = getattr(row, field)
        if isinstance(row, Thing) and isinstance(value, dict):
            needs = [(text, max(size, self.sizes[place])) for place, text in value.items()]
        elif field in _ONE_OF:
            needs = [(min(texts, key=self._size_of), size)] if texts else []
        elif isinstance(value, list | dict) or type(row) in _DROPPED_WHOLE or field == "feud":
            needs = []
        else:
            needs = [(text, size) for text in texts]
        for text in (text for text, size in needs if self._size_of(text) > size):
            slot = max(
                slots_in(without_optional(text)), key=lambda slot: self._size_of(f"{{{slot}}}")
            )
            yield f"some levels lack {{{slot}}}: put that stretch in [? ?], or reorder the scenes"

    def _size_of(self, text: str) -> int:
        """The number of scenes from which all that the text must name is there."""
        sizes = [0]
        for slot in slots_in(without_optional(text)):
            said = [twist.says[slot] for twist in self.script.twist if slot in self.says]
            for each in slots_in(" ".join(map(without_optional, said))) if said else [slot]:
                sizes.append(self.drawn.get(each, self.sizes.get(subject_of(each), 0)))
        return max(sizes)
