"""Chooses what each room was built for, to suit its size, its doors and its neighbours."""

import random

from gen.content.dealing import Dealer, prefer
from gen.content.names import slug
from gen.content.rows import Fixture, Layout, PlaceRow, Purpose
from gen.content.scripts import PlotScript
from gen.model.dungeon import Area
from gen.model.floor_plan import MEDIUM_FROM
from gen.model.index import Index
from gen.resources import wording
from gen.stocking.room_roles import is_vault

_GENERAL_WORDS = {"the", "of", "room", "hall", "chamber", "s"}
# How much likelier a purpose is for each of these.
_RIGHT_DEPTH, _WRONG_DEPTH, _SAME_WING, _VAULT = 2, 0.1, 5, 12


def bulk(room: Area) -> str:
    if room.size != "normal":
        return "large"
    return "medium" if len(room.cells) >= MEDIUM_FROM else "small"


def is_untended(index: Index, room: Area, fixture: Fixture) -> bool:
    """Whether it is a fire, in a room where nobody would keep one."""
    is_fire = fixture.light != "dark" and fixture.prop in wording("stocking")["tended"]
    return is_fire and not (room.faction or room.scene or index.people_in[room.id])


def _words(name: str) -> set[str]:
    return set(slug(name).split("-")) - _GENERAL_WORDS


def _controls(plot: PlotScript) -> set[str]:
    worked = {mechanism.fixture for mechanism in plot.mechanism}
    return {each.name for scene in plot.scene for each in scene.fixture if each.id in worked}


class Purposes:
    def __init__(
        self,
        index: Index,
        dealer: Dealer,
        plot: PlotScript | None,
        place: PlaceRow | None,
        plot_rooms: list[Purpose],
    ) -> None:
        self.index, self.dealer, self.plot_rooms = index, dealer, plot_rooms
        # A purpose that shares a word with a scene's name would be a second of its kind.
        scenes = {word for scene in (plot.scene if plot else []) for word in _words(scene.name)}
        scenes |= {word for row in plot_rooms for word in _words(row.name)}
        # So would one with a fixture of the same name as a mechanism's.
        controls = _controls(plot) if plot else set()
        self.suiting = set(plot.rooms if plot else []) | dealer.own_names("rooms")
        own = place.rooms if place else []
        self.suiting |= {row.name for row in own}
        self.hers = bool(own or dealer.own_names("rooms"))  # she asked for these rooms
        self.at_home = self.suiting | set(place.borrows) if place else set()
        self.rows = prefer(
            [
                *own,
                *(
                    row
                    for row in dealer.rows("rooms", Purpose)
                    if all(row.name != o.name for o in own)
                ),
            ],
            lambda row: all(row.name != own.name for own in plot_rooms),
            lambda row: row.name in self.suiting or scenes.isdisjoint(_words(row.name)),
            lambda row: self.hers or controls.isdisjoint(each.name for each in row.fixtures),
        )
        self.tidy = {slug(row.name) for row in dealer.rows("room-layouts", Layout) if not row.wild}
        self.wings = {row.name: row.wing for row in self.rows}
        self.depth = index.rooms_apart(index.dungeon.entrance)
        self.deepest = max(self.depth.values()) or 1

    def of_the_plot(self, rng: random.Random, room: Area) -> list[Purpose]:
        """The plot's own that are unused and would fit. Each is on a level at most once."""
        is_end = len(self.index.exits[room.id]) == 1
        rows = [
            row
            for row in self.plot_rooms
            if not self.dealer.used[row.name]
            and (not row.sizes or bulk(room) in row.sizes)
            and row.role != ("through" if is_end else "end")
            and row.walls in ("any", "rough" if room.rough else "built")
        ]
        rows = self.dealer.ranked(rng, rows)
        return sorted(rows, key=lambda row: row.depth not in ("any", self._half(room)))

    def _shows_a_stray_fire(self, room: Area, row: Purpose) -> bool:
        shown = (fixture for fixture in row.fixtures if fixture.name == row.shows)
        return any(is_untended(self.index, room, fixture) for fixture in shown)

    def _half(self, room: Area) -> str:
        return "front" if self.depth.get(room.id, 0) <= self.deepest / 2 else "back"

    def ranked(self, rng: random.Random, room: Area) -> list[Purpose]:
        """Those that suit the room, the best first."""
        index, used = self.index, self.dealer.used
        end = {index.dungeon.goal: "goal", index.dungeon.entrance: "entrance"}.get(room.id)
        roles = {"any", "end" if len(index.exits[room.id]) == 1 else "through"}
        roles.update(["vault"] if is_vault(index, room) else [])
        is_crossed = any(feature.course for feature in room.features)
        is_reroll = bool(index.dungeon.rerolls) and not self.hers
        rows = prefer(
            self.rows,
            lambda row: row.role == end if end else row.role not in ("entrance", "goal"),
            lambda row: row.name in self.at_home and not used[row.name],
            lambda row: not row.sizes or bulk(room) in row.sizes,
            # A level of ordinary size would rather have the wrong walls than a room twice.
            lambda row: len(index.rooms) > len(self.rows) or not used[row.name],
            lambda row: not is_crossed or row.layout not in self.tidy,
            lambda row: self.hers or not self._shows_a_stray_fire(room, row),
            lambda row: row.walls in ("any", "rough" if room.rough else "built"),
            # So few suit a plot that rerolls would go to and fro between two of them.
            lambda row: is_reroll or (row.name in self.suiting and not used[row.name]),
            lambda row: row.role in roles,
        )
        neighbours = [r for d, a in index.exits[room.id] for r in index.rooms_at(a, d)]
        wings = {self.wings.get(other.purpose) for other in neighbours} - {""}
        depth = self._half(room)

        def favour(row: Purpose) -> float:
            placed = (
                1 if row.depth == "any" else _RIGHT_DEPTH if row.depth == depth else _WRONG_DEPTH
            )
            placed *= _SAME_WING if row.wing in wings else 1
            return placed * (_VAULT if row.role == "vault" else 1)

        return self.dealer.ranked(rng, rows, favour)
