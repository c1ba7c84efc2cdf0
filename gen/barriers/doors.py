"""Hangs the doors: which doorways get one, what it is made of, and whether it sticks."""

import random
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gen.content.dealing import Dealer, prefer
from gen.content.rows import DoorRow, PlaceRow
from gen.model.dungeon import Door, Dungeon
from gen.model.index import Index, PlanIndex
from gen.model.passage import Passage
from gen.model.plot import PLOT
from gen.model.roads import steps_between

_STUCK = 0.8  # of the doors, before those in daily use are eased
_PORTCULLIS = 0.09
_SURELY_WOODEN = 0.4


def hang_doors(rng: random.Random, index: PlanIndex, fallen: Collection[str], share: float) -> None:
    """Gives a share of the plain ways a door. A passage between two rooms gets one at most."""
    for door in index.plan.doors:
        if door.kind != "opening" or door.state == "sealed":  # The plot says what seals a way.
            continue
        if door.state != "free" or (_may_take_door(index, door, fallen) and rng.random() < share):
            gated = door.state != "barred" and rng.random() < _PORTCULLIS
            door.kind = "portcullis" if gated else "door"
            if door.state == "free" and rng.random() < _STUCK:
                door.state = "stuck"


def ease_doors(dungeon: Dungeon, adjoining: Iterable[tuple[str, str]] = ()) -> None:
    """No door sticks between the places that are in use, or on a wandering group's way out.

    Nor does one between a pair of rooms that must be `adjoining`.
    """
    index = Index(dungeon)
    unbarred = [door for door in dungeon.doors if door.state != "barred"]
    roads = Passage(replace(dungeon, doors=unbarred), collapses=dungeon.collapses)
    steps = steps_between(roads, _places_in_use(index))
    unlocked = roads.explore().areas
    for room in index.rooms:
        if room.encounter and not room.encounter.shut_in and room.id in unlocked:
            steps |= steps_between(roads, [dungeon.entrance, room.id])
    for first, second in adjoining:
        halls = index.rooms_apart(first, 0).keys() & index.rooms_apart(second, 0).keys()
        joint = halls | {first, second}
        steps |= {frozenset(d.between) for d in dungeon.doors if joint.issuperset(d.between)}
    trapped = {trap.on for trap in dungeon.traps}  # Its bypass may be to open it gently.
    for door in dungeon.doors:
        if door.state == "stuck" and (frozenset(door.between) in steps or door.id in trapped):
            door.state = "free"


def _places_in_use(index: Index) -> list[str]:
    """The way in, all that is the plot's, the posts, and wherever someone lives."""
    dungeon = index.dungeon
    cast = set(dungeon.plot.cast.values()) if dungeon.plot else set()
    lived_in = {PLOT, *(index.areas[person.area].scene for person in dungeon.people)} - {""}
    return [
        room.id
        for room in index.rooms
        if room.id == dungeon.entrance
        or room.scene in lived_in
        or room.of_plot
        or index.people_in[room.id]
        or (room.encounter and room.encounter.faction)
        or any(item.id in cast for item in index.items_in[room.id])
    ]


def _may_take_door(index: PlanIndex, door: Door, fallen: Collection[str]) -> bool:
    for side in door.between:
        exits = index.exits[side]
        if index.areas[side].kind == "corridor" and len(exits) == 2:
            bare = all(other.kind == "opening" and other.state == "free" for other, _ in exits)
            return bare and side not in fallen
    return True


def describe_doors(rng: random.Random, index: PlanIndex, dealer: Dealer, place: str | None) -> None:
    """Names each door and gives secret ones a tell, keeping what an imported map says."""
    places = dealer.rows("premise-places", PlaceRow) if place else []
    own = next((row for row in places if row.name == place), None)
    for door in (door for door in index.plan.doors if door.state != "sealed"):
        describe_door(rng, door, dealer, own)


def describe_door(
    rng: random.Random, door: Door, dealer: Dealer, place: PlaceRow | None = None
) -> None:
    """Gives it whichever it lacks of a name, a material and a tell."""
    if door.kind == "secret":
        door.material = door.material or "stone"
        fresh = [tell for tell in place.secret_doors if not dealer.used[tell]] if place else []
        door.tell = door.tell or dealer.say(rng, fresh) or dealer.line(rng, "secret-doors")
        return
    fitting = [row for row in place.doors if row.kind == door.kind] if place else []
    fitting = fitting or [row for row in dealer.rows("doors", DoorRow) if row.kind == door.kind]
    if door.kind != "opening" and door.material:
        fitting = [row for row in fitting if row.material == door.material]
    if fitting and not door.name:
        wooden = prefer(fitting, lambda row: row.material == "wood")
        pool = wooden if door.state != "locked" and rng.random() < _SURELY_WOODEN else fitting
        row = rng.choices(pool, [row.weight for row in pool])[0]
        door.name = dealer.fill(rng, row.name)
        door.material = None if door.kind == "opening" else row.material
    if door.kind != "opening" and not door.material:
        door.material = "wood" if door.kind == "door" else "metal"
