"""What every step of stocking works with."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from gen.content.dealing import Dealer
from gen.content.rows import Condition, PlaceRow, Prop, Purpose
from gen.content.slots import texts_of
from gen.model.budget import Budget
from gen.model.dungeon import Area, Dungeon
from gen.model.ids import Ids
from gen.model.index import Index
from gen.model.passage import PLAIN, THOROUGH
from gen.model.request import Request
from gen.model.roads import roads_avoiding
from gen.resources import wording
from gen.stocking.bestiary import Bestiary
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.peoples_names import PeoplesNames
from gen.stocking.purposes import Purposes
from gen.stocking.room_roles import is_vault
from gen.stocking.story_rows import StoryRows


@dataclass
class Stocking:
    request: Request
    dungeon: Dungeon
    dealer: Dealer
    ids: Ids
    bestiary: Bestiary
    story_rows: StoryRows
    ceiling_ft: int  # the theme's lowest
    is_resumed: bool = False  # from a saved dungeon, whose plan must stay as it is
    errands: Counter[str] = field(default_factory=Counter)  # by room, the things sent there to hide
    lairs: set[str] = field(default_factory=set)  # the ordinary rooms that are to be lairs
    cast: Cast | None = None  # the plot's

    @property
    def budget(self) -> Budget:
        return self.request.budget

    def reindex(self) -> None:
        """To be called when the dungeon has gained people, items, factions or locks."""
        self.index = Index(self.dungeon)

    @cached_property
    def index(self) -> Index:
        """A snapshot, which knows nothing of the rooms' stock."""
        return Index(self.dungeon)

    @cached_property
    def names(self) -> PeoplesNames:
        """Those that the GM gave come before any of ours."""
        wishes, hers = self.request.wishes, self.dealer.own_names("factions")
        dealt = self.story_rows.open_factions.values()
        given = [wishes.leader or "", wishes.target or ""]
        given += [each.leader.name for each in dealt if each.row.name in hers]
        if approach := self.index.story.approach:  # Nobody is called Crake near Crake's Landing.
            given.append(approach.haven.replace("'s", ""))
        return PeoplesNames([*given, *(person.name for person in self.dungeon.people)])

    @cached_property
    def purposes(self) -> Purposes:
        return Purposes(self.index, self.dealer, self.story_rows.plot, self.place, self.plot_rooms)

    @cached_property
    def plot_rooms(self) -> list[Purpose]:
        """The plot's own ordinary rooms, unless the GM has a map, a place or rooms of her own."""
        plot, cast = self.story_rows.plot, self.cast
        is_hers = self.request.brief.imported or self.place or self.dealer.own_names("rooms")
        if not plot or not cast or is_hers:
            return []
        return [row for row in plot.room if all(cast.has_all(text) for *_, text in texts_of(row))]

    @cached_property
    def clear_of_lairs(self) -> set[str]:
        """The areas that the plot's people can walk to without passing through one."""
        return roads_avoiding(self.index.passage, self.lairs)

    def is_shut_away(self, room: Area) -> bool:
        """Whether it is hidden, cut off or a locked dead end, and so no part of the plot."""
        return room.id not in self.reach_order or is_vault(self.index, room)

    def dealer_in(self, area: str) -> Dealer:
        """One that also fills the plot's slots, as seen from there."""
        return ScriptDealer(self.dealer, self.cast, area) if self.cast else self.dealer

    @cached_property
    def place(self) -> PlaceRow | None:
        wanted = self.request.wishes.place
        rows = self.dealer.rows("premise-places", PlaceRow) if wanted else []
        return next((row for row in rows if row.name == wanted), None)

    @cached_property
    def condition(self) -> Condition | None:
        wanted = self.request.wishes.condition
        rows = self.dealer.rows("premise-conditions", Condition) if wanted else []
        return next((row for row in rows if row.name == wanted), None)

    @cached_property
    def built_as(self) -> PlaceRow | None:
        """The place, if the level is laid out as one. An imported map only takes its rooms."""
        return None if self.request.brief.imported else self.place

    @cached_property
    def props(self) -> dict[str, Prop]:
        return {prop.name: prop for prop in self.dealer.rows("props", Prop)}

    def prop(self, name: str) -> Prop:
        """One that the table lacks takes a single square."""
        return self.props.get(name) or Prop(name=name)

    @cached_property
    def plot_words(self) -> str:
        """What the plot's truth, rumours and fixtures speak of."""
        if not (plot := self.story_rows.plot):
            return ""
        fixtures = [fixture for scene in plot.scene for fixture in scene.fixture]
        texts = [plot.truth, *(rumour.text for rumour in plot.rumour), *(i.name for i in plot.item)]
        return " ".join(["", *texts, *(fixture.name for fixture in fixtures)]).casefold()

    @cached_property
    def turns_on_water(self) -> bool:
        """Whether the plot says where water is and is not, so that no other room may have any."""
        plot, wishes = self.story_rows.plot, self.request.wishes
        is_written = plot and not (wishes.condition or wishes.place)
        return bool(plot and is_written and re.search(wording("stocking")["of_water"], plot.truth))

    @cached_property
    def own_fixtures(self) -> set[str]:
        """The names of those in the GM's own rooms."""
        rooms = self.dealer.tables.own_rows("rooms", self.dealer.theme)
        return {fixture.name for room in rooms for fixture in getattr(room, "fixtures", [])}

    @cached_property
    def before_locks(self) -> set[str]:
        """The areas that anyone can walk to: past no lock, collapse or secret door."""
        return set(self.index.passage.explore(avoid=self.index.door_lock).areas)

    @cached_property
    def reach_order(self) -> dict[str, int]:
        """The areas reached by keys alone, each with its place in the order of reaching them."""
        effort = THOROUGH if self.request.brief.imported else PLAIN
        return self.index.passage.explore(effort).areas
