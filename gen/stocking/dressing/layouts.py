"""Chooses a room's layout, its floor and its camp, and the props that it may not have."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from gen.content.dealing import prefer
from gen.content.names import slug
from gen.content.rows import PLAIN, CreatureRow, Layout, LayoutUse, Prop, Purpose
from gen.content.script_library import plots, set_pieces
from gen.content.scripts import Scene
from gen.model.dungeon import Area, Feature, Flooring
from gen.model.words import singular
from gen.resources import wording
from gen.stocking.context import Stocking

_NATURAL: tuple[Flooring, ...] = ("rock", "earth", "mud", "sand", "gravel", "water")
_NAME_COUNTS = 3  # a word of a room's name counts for this many of its fixtures


_singular = lru_cache(maxsize=8192)(singular)


def words_of(text: str) -> set[str]:
    return set(map(_singular, re.findall(r"[a-z]+", text.casefold())))


class Layouts:
    """One level's. It may be asked about any room at any time."""

    def __init__(self, stocking: Stocking) -> None:
        self.stocking, dealer = stocking, stocking.dealer
        rows = dealer.rows("room-layouts", Layout)
        self._named = {slug(row.name): row for row in rows}
        self._by_use: defaultdict[LayoutUse, list[Layout]] = defaultdict(list)
        for row in filter(dealer.suits, self._named.values()):
            self._by_use[row.use].append(row)

    def for_use(self, use: LayoutUse) -> list[Layout]:
        """The theme's own, or if it has none, those that suit any."""
        rows = self._by_use[use]
        return rows if use in ("room", "camp") else [row for row in rows if row.themes] or rows

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {row.name: words_of(" ".join(row.words)) for row in self.for_use("room")}

    @cached_property
    def _written(self) -> dict[str, Scene]:
        """The scene in each room that has one, if its file is still there."""
        dungeon, tables = self.stocking.dungeon, self.stocking.dealer.tables
        scenes: dict[str, Scene] = {}
        for told in filter(None, [dungeon.plot, *dungeon.pieces]):
            library = plots if told is dungeon.plot else set_pieces
            if script := library(tables, dungeon.theme).get(told.row):
                scenes |= {told.cast[s.id]: s for s in script.scene if s.id in told.cast}
        return scenes

    @cached_property
    def _purposes(self) -> dict[str, Purpose]:
        place = self.stocking.place
        rows = [*self.stocking.dealer.rows("rooms", Purpose), *(place.rooms if place else [])]
        return {row.name: row for row in (*rows, *self.stocking.plot_rooms)}

    def _row(self, room: Area) -> Scene | Purpose | None:
        return self._written.get(room.id) if room.scene else self._purposes.get(room.purpose)

    def of_room(self, room: Area) -> Layout | None:
        """The one that its row names, or else the one that its name and fixtures suggest.

        None means that it is as plain as its theme's rooms can be.
        """
        row, opening = self._row(room), _opening(room)
        if re.search(wording("dressing")["bare"], opening):
            return self._named.get("bare")
        if row and row.layout == PLAIN:
            return None
        if row and row.layout in self._named:
            return self._named[row.layout]
        return self._suggested(room)

    def _suggested(self, room: Area) -> Layout | None:
        """A cave is never guessed to be a kind of room that needs building."""
        words, props = words_of(room.name), [f.prop for f in room.features if f.role != "plan"]
        rows = [r for r in self.for_use("room") if not room.rough or r.floor in ("", *_NATURAL)]

        last = words_of(" ".join(room.name.split()[-1:]))  # "the King's Library" is a library

        def likeness(row: Layout) -> int:
            own = self._words[row.name]
            named = len(own & words) + len(own & last)
            return _NAME_COUNTS * named + sum(map(props.count, row.fixtures))

        best = max(rows, key=likeness, default=None)
        return best if best and likeness(best) else None

    def floor(self, area: Area, layout: Layout | None) -> Flooring:
        """An imported map's, or what its description, row, layout or theme says."""
        if area.floor and self.stocking.request.brief.imported:
            return area.floor
        text, row = area.description.casefold(), self._row(area)
        said = [
            name
            for name, words in wording("dressing")["floors"].items()
            if text and re.search(words, text)
        ]
        usual = self.for_use("rough" if area.rough else "plain")
        floors = [row.floor if row else "", layout.floor if layout else ""]
        floors += [each.floor for each in usual]
        suited = (floor for floor in floors if floor and (floor in _NATURAL or not area.rough))
        if floors[0] == "water":  # It covers whatever floor is spoken of.
            return "water"
        return said[0] if said else next(suited, "rock" if area.rough else "flagstones")

    def camp(self, room: Area) -> Layout | None:
        """A faction has the same camp wherever it is posted, and its own if there are enough."""
        faction = room.encounter.faction if room.encounter else ""
        return self._camps.get(faction)

    @cached_property
    def _camps(self) -> dict[str, Layout]:
        stocking, camps = self.stocking, dict[str, Layout]()
        families = {row.name: row.family for row in stocking.dealer.rows("creatures", CreatureRow)}
        creatures = {creature.id: creature for creature in stocking.dungeon.creatures}
        rows = self.for_use("camp")
        for faction in stocking.index.story.factions if rows else []:
            kind = creatures.get(faction.creature or faction.leader.creature)
            sort = kind and (families.get(kind.row) or kind.kind)
            suited = [row for row in rows if sort in row.occupants]
            suited = suited or list(prefer(rows, lambda row: not row.occupants))
            fresh = prefer(suited, lambda row: row not in camps.values())
            camps[faction.id] = stocking.request.stream("camp", faction.id).choice(fresh)
        return camps


class Lookalikes:
    """Knows which props would be taken for something that the room's key speaks of."""

    def __init__(self, stocking: Stocking, room: Area) -> None:
        trapped = {trap.on for trap in stocking.dungeon.traps if trap.area == room.id}
        self._names: set[str] = set()
        self._kinds: set[str] = set()
        for feature in room.features:
            is_written = room.scene or room.of_plot
            if is_written or feature.id in trapped or feature.role == "container":
                self._kinds.add(stocking.prop(feature.prop).kind)
            elif not _is_one_of_many(feature):
                self._names.add(feature.prop)
        self._words = words_of(" ".join(_keyed_texts(stocking, room)))

    def has(self, prop: Prop) -> bool:
        noun = _singular(prop.many.rpartition(" ")[2])  # "tool racks" are racks
        return prop.name in self._names or prop.kind in self._kinds or noun in self._words


def _is_one_of_many(feature: Feature) -> bool:
    """Such as bunks, which are the same furniture however many more there are."""
    several = len(feature.spots) > 1 or _singular(feature.name) != feature.name
    return several and feature.role == "fixture" and feature.kind == "plain"


def _keyed_texts(stocking: Stocking, room: Area) -> Iterator[str]:
    dungeon = stocking.dungeon
    for feature in room.features:
        if room.scene:
            yield from (feature.name, feature.text)
        elif not _is_one_of_many(feature):
            yield feature.name
    for trap in (trap for trap in dungeon.traps if trap.area == room.id):
        yield from (trap.tell, trap.trigger)
    yield from (item.name for item in dungeon.items if item.area == room.id)
    yield from (clue.name for clue in dungeon.clues if clue.area == room.id)
    if room.scene:
        yield room.situation
        yield from (item.name for item in room.treasure)


def _opening(room: Area) -> str:
    return " ".join(s.text for s in room.sentences if s.kind == "opening").casefold()
