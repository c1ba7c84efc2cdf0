"""An area's exits, each with its direction, destination, numbers and lock."""

from collections import defaultdict

from gen.model.dungeon import Area, Door, Stairs
from gen.model.grid import FEET, STEP, Direction, centre, way_out
from gen.outputs.sheet.lines import stacked
from gen.outputs.sheet.mechanisms import changes, mechanism_at
from gen.outputs.sheet.phrases import lock_facts, place, places, with_closing_stop
from gen.systems.base import System
from gen.systems.neutral import digging
from gen.systems.text import Text, joined, link


def exit_lines(system: System, area: Area) -> list[Text]:
    """Clockwise from the north."""
    index, floor = system.index, set(area.cells)
    walls: defaultdict[Direction, list[Door | Stairs]] = defaultdict(list)
    for door, _ in index.exits[area.id]:
        walls[way_out(floor, door.cells)].append(door)
    for stairs in index.stairs_in[area.id]:
        walls[stairs.direction].append(stairs)
    lines = []
    for side in STEP:
        along = 1 if STEP[side][0] else 0
        ways = sorted(walls[side], key=lambda way: centre(way.cells)[along])
        ends = {0: ("west", "north")[along], len(ways) - 1: ("east", "south")[along]}
        for number, way in enumerate(ways):
            end = ends.get(number, system.words.raw("exit.middle"))
            placed = system.words.string("exit.placed", direction=side, end=end)
            direction = placed if len(ways) > 1 else side
            if isinstance(way, Stairs):
                lines.append(with_closing_stop(_stairs(system, way, direction)))
            else:
                lines.append(with_closing_stop(_exit(system, area, way, direction)))
    return lines


def _stairs(system: System, stairs: Stairs, direction: str) -> Text:
    level, words = system.level, system.words
    dungeon = system.index.dungeon
    leads_up = stairs.kind == "entrance" or (stairs.kind == "side" and dungeon.plot)
    kind = "up" if leads_up and dungeon.has_level_above else stairs.kind
    text = stairs.text or words.raw("exit.stairs")
    return words(f"exit.{kind}", direction=direction, text=text, above=level - 1, below=level + 1)


def _exit(system: System, area: Area, door: Door, direction: str) -> Text:
    index, words = system.index, system.words
    beyond = index.areas[next(side for side in door.between if side != area.id)]
    if beyond.id in index.labels:
        legs = [door_text(system, door, area, area)]
        screened, doors = door.kind == "secret", [door]
    else:
        corridor = beyond
        far, beyond = next(way for way in index.exits[corridor.id] if way[0] is not door)
        legs = [
            door_text(system, door, area, area) if not _is_bare(door) else (),
            _passage(system, corridor, door, far),
            door_text(system, far, corridor, area, tell=door.kind != "secret")
            if not _is_bare(far)
            else (),
        ]
        screened = "secret" in (door.kind, far.kind) or corridor.id in index.collapse_in
        doors = [door, far]
    to = place(system, beyond)
    if beyond.kind == "corridor":
        rooms = places(system, index.rooms_at(beyond, door)[:8])
        to = words("exit.passage_to" if rooms else "exit.dead_end", label=to, rooms=rooms)
    feared = beyond.encounter and beyond.encounter.fearsome
    screened = screened or any(each.state == "sealed" for each in doors)
    hint = () if screened and not feared else _hint(system, beyond)
    hint = words("exit.hint", text=hint) if hint else ()
    text = joined([joined(legs, words.raw("exit.then")), _rise(system, area, beyond), hint], "; ")
    line = words("exit.line", direction=direction, to=to, text=text)
    # Both states are given on the side from which the party comes, and only pointed at from beyond.
    for changed in (each for each in doors if index.changes_to.get(each.id)):
        if area.id in (
            changed.between[0],
            *(r.id for r in index.rooms_at(index.areas[changed.between[0]], changed)),
        ):
            line = stacked([with_closing_stop(line), *changes(system, changed.id, area.id)])
        else:
            by = mechanism_at(system, index.changes_to[changed.id][0][0], area.id)
            phrase = "exit.opened_by" if changed.state == "sealed" else "exit.see_mechanism"
            line = words(phrase, line=line, by=by)
    return line


def _rise(system: System, area: Area, beyond: Area) -> Text:
    feet = beyond.elevation_ft - area.elevation_ft
    way = "exit.steps_up" if feet > 0 else "exit.steps_down"
    return system.words(way, feet=abs(feet)) if feet else ()


def _is_bare(door: Door) -> bool:
    return door.kind == "opening" and door.state == "free"


def door_text(system: System, door: Door, side: Area, room: Area, *, tell: bool = True) -> Text:
    """The door as met from one side, on the way out of `room`."""
    index, words = system.index, system.words
    name = words(f"exit.{door.kind}")
    if door.name and door.kind != "secret":
        name = words.fill("{name}", name=door.name)
    if index.is_open(door):
        return joined([words("play.key.found", name=name), *_traps_on(system, door)], ", ")
    if door.kind == "secret" and door.tell and tell:
        name = words("exit.tell", name=name, tell=door.tell.rstrip("."))
    if door.state == "stuck":
        name = words("exit.stuck", name=name)
    elif door.state == "barred":
        here = door.barred_from == side.id
        name = words("exit.barred_here" if here else "exit.barred_beyond", name=name)
    elif door.state == "sealed":
        name = words("exit.sealed", name=name)
    elif door.state == "free" and door.kind == "portcullis":
        name = words("exit.free_portcullis", name=name)
    parts = [words("exit.wide", width=door.width_ft, name=name) if door.width_ft > FEET else name]
    if lock := index.door_lock.get(door.id):
        facts = lock_facts(system, lock, room)
        parts.append(words("exit.lock", id=link(lock.id, lock.id), lock=facts))
    parts.append(system.door(door))
    return joined([*parts, *_traps_on(system, door)], ", ")


def _traps_on(system: System, door: Door) -> list[Text]:
    index = system.index
    traps = (trap for near in door.between for trap in index.traps_in[near] if trap.on == door.id)
    live = (trap for trap in traps if trap.id not in index.played.sprung)
    return [system.words("exit.trapped", id=link(trap.id, trap.id)) for trap in live]


def _passage(system: System, corridor: Area, near: Door, far: Door) -> Text:
    words = system.words
    width = max(1, min(near.width_ft, far.width_ft, len(near.cells) * FEET) // FEET)
    length = (len(corridor.cells) // width + 2) * FEET
    passage = words("exit.tunnel" if corridor.rough else "exit.passage", length=length)
    if width > 1:
        passage = words("exit.broad", name=passage, width=width * FEET)
    if collapse := system.index.collapse_in.get(corridor.id):
        if collapse.id in system.index.played.dug:
            return words("play.key.dug", passage=passage, id=link(collapse.id, collapse.id))
        dig = digging(collapse)
        times = words(
            "exit.short_dig",
            depth=collapse.depth_ft,
            tools=system.turns(dig.tools),
            hands=dig.hands,
        )
        return words("exit.blocked", passage=passage, id=link(collapse.id, collapse.id), dig=times)
    if _is_bare(near) and _is_bare(far):  # No door's line speaks for it.
        return joined([passage, system.door(min(near, far, key=lambda way: way.width_ft))], ", ")
    return passage


def _hint(system: System, room: Area) -> Text:
    """What leaks out of the room. Something better fled also leaves its trace outside."""
    killed, people = system.index.played.killed, system.index.people_in[room.id]
    encounter = room.encounter
    occupants = [*(person.id for person in people), *([encounter.id] if encounter else [])]
    if occupants and killed.issuperset(occupants):
        return () if room.scene else system.words.fill("{hint}", hint=room.hint)
    creature = system.index.creatures[encounter.creature] if encounter else None
    hint = (room.scene and room.hint) or (creature and creature.hint) or room.hint
    gets_out = encounter and encounter.fearsome and not encounter.shut_in
    if gets_out and creature and creature.sign and hint:
        return system.words("exit.warning", hint=hint, sign=creature.sign)
    return system.words.fill("{hint}", hint=hint)
