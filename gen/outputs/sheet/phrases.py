"""Pieces of text that several parts of the sheet need."""

import re
from collections.abc import Iterable

from gen.locks.wording import full_type
from gen.model.dungeon import Area, Lock
from gen.model.plot import PLOT
from gen.model.words import sentence, with_full_stop
from gen.systems.base import System
from gen.systems.text import Span, Text, joined, link, plain

# What follows a name that needs no room after it, or cannot take one.
_PLACED = re.compile(r"['’]s|-\w|,? (?:is |are |lies )?(?:in|from|of) room \d| \(")


def place(system: System, area: Area) -> Text:
    """A link to the area by its label. A bare corridor goes by its first room's."""
    index = system.index
    if area.id not in index.labels:
        area = index.rooms_at(area)[0]
    return link(index.labels[area.id], area.id)


def places(system: System, areas: Iterable[Area]) -> Text:
    return joined((place(system, area) for area in areas), ", ")


def ends(system: System, sides: Iterable[Area]) -> list[Text]:
    """The labels either side of a door or along a corridor, seen through any bare corridor."""
    index = system.index
    found = [
        end
        for side in sides
        for end in ([side] if side.id in index.labels else index.rooms_at(side))
    ]
    labelled = sorted(
        {end.id: end for end in found}.values(), key=lambda a: (not a.number, a.number)
    )
    return [place(system, area) for area in (labelled[0], labelled[-1])]


def lock_ends(system: System, lock: Lock) -> Text:
    """Where a lock is: its room, or the two sides of its door."""
    index = system.index
    if door := index.doors.get(lock.on):
        near, far = ends(system, (index.areas[side] for side in door.between))
        return system.words("run.lock_between", near=near, far=far)
    return system.words("run.lock_inside", room=place(system, index.areas[lock.on]))


def container_name(system: System, lock: Lock) -> str:
    """Of a lock that is on no door."""
    boxes = (f.name for f in system.index.areas[lock.on].features if f.lock == lock.id)
    return next(boxes, system.words.string("entry.container"))


def lock_facts(system: System, lock: Lock, seen_from: Area) -> Text:
    """The game's own check, then type, modifier and pattern, then where the key is."""
    index, words = system.index, system.words
    if lock.id in index.played.opened or lock.id in index.played.jammed:
        return words("play.key.open" if lock.id in index.played.opened else "play.key.jammed")
    facts = words(
        "lock.facts", type=full_type(lock), modifier=lock.modifier, pattern=", ".join(lock.pattern)
    )
    keys = index.keys_to(lock)
    rooms = [link(plain(place(system, index.areas[key.area])), key.id) for key in keys]
    if keys and all(key.id in index.played.looted for key in keys):
        where = words("play.key.key_held")
    elif len(keys) > 1:
        where = words("lock.keys_in", count=len(keys), rooms=joined(rooms, " + "))
    elif keys:
        here = keys[0].area == seen_from.id
        where = words("lock.key_here" if here else "lock.key_in", room=rooms[0])
    else:
        where = words("lock.no_key")
    return joined([system.lock(lock), facts, where], "; ")


def as_sentence(system: System, text: str) -> Text:
    """A GM's or a table's own words as a sentence, in the system's units."""
    return system.words.fill("{Text}", text=with_full_stop(text))


def with_closing_stop(text: Text) -> Text:
    """The text with a full stop, unless it has its own."""
    ending = plain(text[-2:])
    return text if with_full_stop(ending) == ending else joined([text, (Span("."),)], "")


def located(system: System, text: str, here: str = "", *, fixtures: bool = True) -> Text:
    """A plot's words, with the room after the first mention of anyone or anything not `here`.

    The rooms are looked up as it is printed, so they stay true when something is moved.
    A set piece's "nest" is its own, and not the plot's; without `fixtures`, none is given a room.
    """
    index, parts, done, told = system.index, list[Text](), 0, set[str]()
    # A room that the text names, or that one of its things has given, is not given again.
    found = list(index.cast_names.within(text))
    told |= {here, *(id for _, name in found if (id := index.cast_names[name]) in index.areas)}
    piece = index.areas[here].scene if here in index.areas else ""
    for start, name in found:
        id, end = index.cast_names[name], start + len(name)
        door = index.doors.get(id)  # One is in both of its rooms.
        home = index.areas[here] if door and here in door.between else index.homes[id]
        is_foreign = not fixtures or piece not in ("", PLOT, home.scene)
        if is_foreign and (id in index.features or id in index.mechanisms):
            continue
        if id in index.areas:
            label = index.labels[id]
            parts += [(Span(text[done : end - len(label)]),), link(label, id)]
        elif home.id not in told and _takes_a_room(text, end):
            told.add(home.id)
            parts += [(Span(text[done:end]),), system.words("located", room=place(system, home))]
        else:
            continue
        done = end
    return system.words.fill("{text}", text=joined([*parts, (Span(text[done:]),)], ""))


def rooms_given_once(lines: Iterable[Text], given: set[tuple[str, str]]) -> list[Text]:
    """Drops the bracketed room after a name that is in `given`, and adds the other names to it."""
    kept = []
    for line in lines:
        spans = list(line)
        for at, (name, room, rest) in enumerate(zip(line, line[1:], line[2:], strict=False)):
            if not (room.link and name.text.endswith(" (") and rest.text.startswith(")")):
                continue
            words = name.text[:-2].split()
            if not words or not room.text.isdigit() or name.style:
                continue
            if (mention := (words[-1], room.link)) in given:
                spans[at] = spans[at]._replace(text=spans[at].text[:-2])
                spans[at + 1], spans[at + 2] = Span(""), rest._replace(text=rest.text[1:])
            given.add(mention)
        kept.append(joined([tuple(spans)], ""))
    return kept


def _takes_a_room(text: str, end: int) -> bool:
    """Whether a name that ends there does. One in quoted words is left as it was said."""
    return not _PLACED.match(text, end) and text.count('"', 0, end) % 2 == 0


def located_sentence(system: System, text: str, here: str = "") -> Text:
    return located(system, sentence(text), here)
