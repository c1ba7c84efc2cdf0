"""Gives everything in a script its id, its name and its room, before any of its text is filled."""

import random

from gen.content.dealing import prefer
from gen.content.outline import BoundPart, Part
from gen.content.rows import CreatureRow
from gen.content.script_slots import LOCK_SLOTS, slots_in
from gen.content.scripts import ANYWHERE, Beast, PlotScript, Role, Script, Thing
from gen.content.slots import texts_of
from gen.model.budget import Budget, armour_class, blow
from gen.model.dungeon import Area, Lock
from gen.model.plot import PLOT
from gen.model.words import as_in_a_sentence, is_plural, plural
from gen.resources import wording
from gen.stocking.cast import Cast, Member
from gen.stocking.context import Stocking
from gen.stocking.peoples_names import name_parts
from gen.stocking.story_rows import DealtFaction

_ARMOUR = {"none": 10, "light": 12, "medium": 14, "heavy": 16}
_USUAL_ROOMS = range(12, 23)  # the sizes of level that a plot's clock is written for
_QUICKEST_CLOCK = 0.5


def name_cast(stocking: Stocking, bound: BoundPart) -> Cast:
    part, index, ids = bound.part, stocking.index, stocking.ids
    script, words = part.script, wording("stocking")["slots"]
    rng, cast = stocking.request.stream("names", part.owner), Cast(part, index)
    members = cast.members
    for scene in part.scenes:
        room = index.areas[bound.rooms[scene.id]]
        members[scene.id] = Member(room.id, words["room"].format(number=room.number), room.id)
        for fixture in (fixture for fixture in scene.fixture if fixture.id):
            name = words["fixture"].format(name=fixture.name)
            members[fixture.id] = Member(ids.in_room("F", room.number), name, room.id)
        if scene.trap and scene.trap.id:
            name = words["fixture"].format(name=scene.trap.name)
            members[scene.trap.id] = Member(ids.numbered("T"), name, room.id)
    for way in (way for way in script.way if way.id in bound.doors):
        door = index.doors[bound.doors[way.id]]
        members[way.id] = Member(door.id, words["fixture"].format(name=way.name), door.between[1])
    for beast in script.creature:
        id = stocking.bestiary.id_for(beast.name)
        members[beast.id] = Member(id, beast.name, plural=beast.plural or plural(beast.name))
    for band in script.faction:
        _name_faction(stocking, cast, band.id)
    for role in script.person:
        _name_person(rng, stocking, cast, role)
    for control in (control for control in script.mechanism if control.fixture in members):
        if any(effect.target in members for effect in control.change):
            members[control.id] = members[control.fixture]._replace(id=ids.numbered("W"))
    for thing in script.item:
        _name_item(rng, stocking, cast, thing)
    if isinstance(script, PlotScript):
        for tick, turn in zip(script.clock, clock_turns(script, len(index.rooms)), strict=True):
            cast.drawn[tick.id] = words["turn"].format(number=turn)
        cast.drawn.pop("", None)
    _draw(stocking, cast)
    return cast


def clock_turns(plot: PlotScript, rooms: int) -> list[int]:
    """The clock runs slower on a big level, and quicker on a small one."""
    usual = min(max(rooms, _USUAL_ROOMS[0]), _USUAL_ROOMS[-1])
    turns = [0]
    for tick in plot.clock:
        turns.append(max(turns[-1] + 1, round(tick.turn * max(_QUICKEST_CLOCK, rooms / usual))))
    return turns[1:]


def _name_faction(stocking: Stocking, cast: Cast, id: str) -> None:
    """A faction is on the level if its leader is."""
    script = cast.part.script
    band = next(band for band in script.faction if band.id == id)
    leaders = [role for role in script.person if role.leads == id]
    if any(map(cast.part.scene_of, leaders)):
        name = band.name or stocking.story_rows.open_factions[id].row.name
        cast.members[id] = Member(stocking.ids.numbered("G"), name)


def _name_person(rng: random.Random, stocking: Stocking, cast: Cast, role: Role) -> None:
    scene, wishes = cast.part.scene_of(role), stocking.request.wishes
    if scene is None or (role.others and not wishes.several):
        return
    if role.names:
        name = _scripted_name(rng, stocking, cast.part, role)
    else:
        name = leaders_name(rng, stocking, stocking.story_rows.open_factions[role.leads])
    open_factions = list(stocking.story_rows.open_factions)
    if wishes.leader and cast.part.owner == PLOT and role.leads in open_factions[:1]:
        name = wishes.leader
    if role.others:
        name = _the_others(wishes.target or "")
    if role.target:  # A plot's lines are about one person, so one of several has a name.
        name = cast.drawn["target"] = name if wishes.several else wishes.target or name
    cast.members[role.id] = Member(stocking.ids.numbered("P"), name, cast.members[scene].area)


def _scripted_name(rng: random.Random, stocking: Stocking, part: Part, role: Role) -> str:
    dealer, names = stocking.dealer, stocking.names
    free = prefer(role.names, lambda name: not names.clashes(name, part.owner), names.is_free)
    dealt = dealer.deal(rng, free)
    is_hers = any(script is part.script for script in dealer.tables.scripts.values())
    if is_hers or not name_parts(dealt):
        name = dealer.fill(rng, dealer.distinct(dealt))
        names.reserve([name], part.owner)
        return name
    return names.claim(rng, dealer.fill(rng, dealt), part.owner)


def leaders_name(rng: random.Random, stocking: Stocking, dealt: DealtFaction) -> str:
    name = as_in_a_sentence(stocking.dealer.fill(rng, dealt.leader.name))
    if dealt.row.name in stocking.dealer.own_names("factions"):
        stocking.names.reserve([name])
        return name
    return stocking.names.claim(rng, name, dealt.row.name)


def _the_others(captives: str) -> str:
    """Of "the three children", they are "the other children"."""
    words, noun = wording("stocking")["people"], captives.rpartition(" ")[2]
    is_plain = noun.islower() and is_plural(noun) and not {"and", "of"} & set(captives.split())
    return str(words["others" if is_plain else "rest_of"].format(name=captives, noun=noun))


def _name_item(rng: random.Random, stocking: Stocking, cast: Cast, thing: Thing) -> None:
    place = item_place(cast, thing)
    if place is None:
        return
    area = spare_room(rng, stocking).id if place == ANYWHERE else cast.members[place].area
    name = stocking.dealer.distinct(stocking.dealer.use(thing.name))
    cast.members[thing.id] = Member(stocking.ids.numbered("I"), name, area)


def item_place(cast: Cast, thing: Thing) -> str | None:
    return next((p for p in thing.places if p == ANYWHERE or p in cast.members), None)


def spare_room(rng: random.Random, stocking: Stocking, before: str = "") -> Area:
    """An ordinary room in plain reach that holds little else, and at best comes before another."""
    index, order, errands = stocking.index, stocking.reach_order, stocking.errands
    rooms = prefer(
        index.rooms,
        lambda room: room.id in order and room.id not in (index.dungeon.goal, before),
        lambda room: not room.scene,
        lambda room: room.id in stocking.before_locks,
        lambda room: order.get(room.id, 0) < order.get(before or index.dungeon.goal, len(order)),
        lambda room: not errands[room.id],
        lambda room: not index.keys_in[room.id],
        lambda room: not index.locks_on[room.id],
    )
    room = rng.choice(rooms)
    errands[room.id] += 1
    return room


def _draw(stocking: Stocking, cast: Cast) -> None:
    script, rng = cast.part.script, stocking.request.stream("draws", cast.part.owner)
    for name, choices in script.draws.items():
        drawn = rng.sample(choices, len(choices))
        cast.drawn |= {f"{name}-{n}": text for n, text in enumerate(drawn, 1)} | {name: drawn[0]}
    if _uses_a_lock(script) and (lock := telling_lock(rng, stocking)):
        cast.members["lock"] = Member(lock.id, lock.id)
        cast.drawn |= lock_slots(lock)


def _uses_a_lock(script: Script) -> bool:
    return any(slot in LOCK_SLOTS for _, _, text in texts_of(script) for slot in slots_in(text))


def telling_lock(rng: random.Random, stocking: Stocking) -> Lock | None:
    """A lock whose pattern is worth learning: one on a door, and not Cracked."""
    locks = prefer(
        stocking.dungeon.locks,
        lambda lock: lock.on in stocking.index.doors,
        lambda lock: lock.modifier != "Cracked",
    )
    return rng.choice(locks) if locks else None


def lock_slots(lock: Lock) -> dict[str, str]:
    return dict(zip(LOCK_SLOTS, [lock.type, ", ".join(lock.pattern), *lock.pattern], strict=True))


def creature_row(beast: Beast, budget: Budget) -> CreatureRow:
    """A script's creature as a row of the table, with figures for this level."""
    hit_dice = budget.hit_dice(beast.rank)
    leads = [attack.split()[0] for attack in beast.attacks]
    dice = blow(hit_dice, sum(int(lead) if lead.isdecimal() else 1 for lead in leads))
    shared = set(Beast.__struct_fields__) & set(CreatureRow.__struct_fields__) - {"attacks"}
    return CreatureRow(
        **{field: getattr(beast, field) for field in shared},
        hit_dice=hit_dice,
        armour_class=armour_class(_ARMOUR[beast.armour], hit_dice),
        attacks=[f"{attack} {dice}" for attack in beast.attacks],
    )
