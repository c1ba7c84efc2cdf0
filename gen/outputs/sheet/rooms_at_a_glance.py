"""One line for each room, from which a GM can see what lies ahead without turning to the key."""

from gen.model.dungeon import Area, Key
from gen.model.plot import Item
from gen.outputs.sheet.phrases import place
from gen.outputs.sheet.ways_to_win import steps_by_area
from gen.systems.base import System
from gen.systems.notes import Block
from gen.systems.text import Text, joined, link

_ROOMS = range(8, 31)  # With fewer the key is as quick, and more would not fit a page.


def rooms_at_a_glance(system: System) -> list[Block]:
    index, words = system.index, system.words
    if len(index.rooms) not in _ROOMS or not index.dungeon.plot:
        return []
    steps = steps_by_area(index)
    rows = [
        [
            words("glance.room", number=place(system, room), name=room.name),
            _occupants(system, room),
            _things(system, room),
            *([words.fill(", ".join(steps.get(room.id, [])))] if steps else []),
        ]
        for room in index.rooms
    ]
    head = words.lines("glance.head")[: len(rows[0])]
    return [Block(words.raw("headings.glance"), head=head, rows=rows)]


def _occupants(system: System, room: Area) -> Text:
    index, words, group = system.index, system.words, room.encounter
    people = [p for p in index.people_in[room.id] if p.id not in index.played.killed]
    found = [words("glance.thing", name=link(person.name, person.id)) for person in people]
    if group and group.count and group.id not in index.played.killed:
        kind = index.creatures[group.creature]
        name = kind.name if group.count == 1 else kind.plural
        fearsome = words("run.fearsome") if group.fearsome else ()
        found.append(words("glance.group", count=group.count, name=name, fearsome=fearsome))
    return joined(found, "; ")


def _things(system: System, room: Area) -> Text:
    """Its traps and mechanisms, and what is still there to take."""
    index, words, played = system.index, system.words, system.index.played
    traps = [t for t in index.dungeon.traps if t.area == room.id and t.id not in played.sprung]
    mechanisms = [each for each in index.dungeon.mechanisms if each.area == room.id]
    things: list[Item | Key] = [*index.items_in[room.id], *index.keys_in[room.id]]
    finds = [item for item in room.treasure if item.id not in played.looted]
    worth = sum(system.worth(item) for item in finds if not item.power)
    found = [
        *(words("glance.trap", id=link(trap.id, trap.id)) for trap in traps),
        *(words("plot.mechanism", id=link(m.id, m.id), name=m.name) for m in mechanisms),
        *(
            words("glance.thing", name=link(thing.name, thing.id))
            for thing in things
            if thing.id not in played.looted
        ),
        words("glance.thing", name=system.money(worth)) if worth else (),
        words("glance.magic") if any(item.power for item in finds) else (),
    ]
    return joined(found, "; ")
