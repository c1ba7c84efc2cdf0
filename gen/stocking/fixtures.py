"""Puts fixtures in one room, so that the map, the description and the key agree."""

import random
import re
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from gen.content.dealing import Dealer, prefer
from gen.content.rows import Fixture, Place, Prop
from gen.model.description import add_sentence
from gen.model.dungeon import Area, Feature, Sentence
from gen.model.words import sentence
from gen.resources import wording
from gen.stocking.arranging import Placing, arrange, arrange_by, squeeze
from gen.stocking.context import Stocking
from gen.stocking.floor import Floor
from gen.stocking.purposes import is_untended

Role = Literal["fixture", "special", "container", "goal"]
_TRIES = 8
_ROOMS_PER_DEVICE = 70
_OTHER_PLACES: tuple[Place, ...] = ("wall", "centre", "corner", "scatter")
_GROWING = ("water", "cistern", "dais", "ledge", "steps", "gallery", "platform")
_GROWTH = {"large": 1, "huge": 2}  # steps by which such a prop grows in a room of that size
_KEY_ORDER = ("plan", "goal", "special", "fixture", "container")


def floor_of(stocking: Stocking, room: Area) -> Floor:
    """The room's floor as it is saved, with its doorways, fixtures and traps."""
    index, traps = stocking.index, stocking.dungeon.traps
    gaps = [cell for door, _ in index.exits[room.id] for cell in door.cells]
    gaps += [cell for stairs in index.stairs_in[room.id] for cell in stairs.cells]
    floor = Floor(room, gaps, stocking.props)
    floor.taken.update(trap.cell for trap in traps if trap.cell and trap.area == room.id)
    return floor


def has_more_to_say(dealer: Dealer, row: Fixture) -> bool:
    """Whether it can be put in one more room without repeating a sentence."""
    lists = (texts for texts in (row.sights, row.details) if texts)
    return all(any(not dealer.used[text] for text in texts) for texts in lists)


class FixturePlacer:
    """It reads the floor from the room as saved, so one can be made for a room at any time."""

    def __init__(
        self, rng: random.Random, stocking: Stocking, room: Area, dealer: Dealer | None = None
    ) -> None:
        self.rng, self.stocking, self.room = rng, stocking, room
        self.dealer = dealer or stocking.dealer
        self.props, self.floor = stocking.props, floor_of(stocking, room)

    def add(self, rows: Sequence[Fixture], role: Role = "fixture") -> Feature | None:
        """The first of the rows that fits. One with a part to play goes in even if none does."""
        present = self.room.features
        fresh = [
            row
            for row in rows
            if not any(row.prop == f.prop or _overlap(row.name, f.name) for f in present)
            and not self._distracts(row)
        ]
        if (feature := self.add_any(fresh, role)) or role == "fixture":
            return feature
        row = min(fresh or rows, key=lambda row: self._prop(row).width * self._prop(row).depth)
        return self._write(row, squeeze(self.floor, self.rng, self._prop(row)), role)

    def add_any(self, rows: Sequence[Fixture], role: Role = "fixture") -> Feature | None:
        """The first of the rows that fits, whatever else is there."""
        for row in rows[:_TRIES]:
            for prop in self._sizes(row):
                if placing := arrange(self.floor, self.rng, prop, row.place, row.count):
                    return self._write(row, placing, role)
        return None

    def _distracts(self, row: Fixture) -> bool:
        """Whether it would be taken for the plot's, be a device too many, or burn untended."""
        stocking = self.stocking
        if row.kind == "device":
            features = (feature for area in stocking.dungeon.areas for feature in area.features)
            devices = sum(feature.kind == "device" for feature in features)
            by_chance = stocking.request.stream("devices").random()
            if devices >= int(len(stocking.index.rooms) / _ROOMS_PER_DEVICE + by_chance):
                return True
        if row.name in stocking.own_fixtures:
            return False
        if is_untended(stocking.index, self.room, row):
            return True
        if row.kind == "water" and stocking.turns_on_water:
            return True
        return f" {row.name.casefold().removesuffix('s')}" in stocking.plot_words

    def place(self, row: Fixture, id: str | None = None, by: Feature | None = None) -> Feature:
        """A fixture that the room must have: as its row asks if it can be, and somehow if not."""
        prop, least = self._prop(row), min(row.count)
        if by and (placing := arrange_by(self.floor, prop, least, by)):
            return self._write(row, placing, "fixture", id)
        tries = [(size, row.place, row.count) for size in self._sizes(row)]
        shrunk = replace(prop, width=min(prop.width, 2), depth=1)
        tries += [
            (size, place, (least, least)) for size in (prop, shrunk) for place in _OTHER_PLACES
        ]
        tries += [(shrunk, "scatter", (2, 2))] if least > 2 else []
        for size, place, count in tries:
            if placing := arrange(self.floor, self.rng, size, place, count):
                return self._write(row, placing, "fixture", id)
        return self._write(row, squeeze(self.floor, self.rng, prop, min(least, 2)), "fixture", id)

    def _prop(self, row: Fixture) -> Prop:
        return self.props.get(row.prop) or Prop(name=row.prop)

    def _sizes(self, row: Fixture) -> list[Prop]:
        """In a big room, a lone pool or dais grows to match if it can."""
        prop = self._prop(row)
        grows = row.prop in _GROWING and row.place != "across" and max(row.count) == 1
        steps = range(_GROWTH.get(str(self.room.size), 0) if grows else 0, -1, -1)
        return [replace(prop, width=prop.width + 2 * n, depth=prop.depth + n) for n in steps]

    def _write(self, row: Fixture, placing: Placing, role: Role, id: str | None = None) -> Feature:
        rng, dealer, room, words = self.rng, self.dealer, self.room, wording("stocking")
        dealer.use(row)
        number = len(placing.spots) or min(row.count)
        slots = {"count": words["numbers"][number], "where": placing.where}
        slots["coins"] = f"{self.stocking.budget.pocket_coins(rng)} coins"
        # A sight that names its own place is true only if the fixture stands there.
        sights = prefer(row.sights, lambda s: placing.place == row.place or "{where}" in s.lower())
        feature = Feature(
            id=id or self.stocking.ids.in_room("F", room.number),
            name=dealer.fill(rng, row.name),
            text=dealer.say(rng, row.details, **slots),
            prop=row.prop,
            spots=placing.spots,
            bridge=placing.bridge,
            role=role,
            kind=row.kind,
            feet=row.feet,
            hard=row.hard,
            parts=row.parts,
            light=row.light,
            hide=dealer.fill(rng, row.hide),
        )
        room.features = sorted([*room.features, feature], key=lambda f: _KEY_ORDER.index(f.role))
        bare = sentence(words["sight"].format(where=placing.where, name=feature.name))
        sight = dealer.say(rng, sights, **slots) or bare
        add_sentence(room, Sentence(kind="sight", of=feature.id, text=sight))
        if row.noisy:
            room.noisy = feature.name
        if row.hint:
            room.hint = dealer.fill(rng, row.hint)
        return feature


def _overlap(one: str, other: str) -> bool:
    """Whether two names share a word, and so could be mistaken in the key."""
    return not set(re.findall(r"\w+?(?=s?\b)", one)).isdisjoint(re.findall(r"\w+?(?=s?\b)", other))
