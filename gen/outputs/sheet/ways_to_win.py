"""The first page's "How they can win": the lettered steps, and the last foes' weaknesses."""

from itertools import cycle
from string import ascii_lowercase

from gen.model.dungeon import Key
from gen.model.index import Index
from gen.outputs.sheet.cast_lines import climax_moves, climax_people, mover
from gen.outputs.sheet.phrases import (
    located,
    located_sentence,
    place,
    places,
    rooms_given_once,
    with_closing_stop,
)
from gen.systems.base import System
from gen.systems.notes import Block
from gen.systems.text import Text, joined, link

_MOST_KEYS = 6  # With more, the steps would be lost among their locks.


def ways_to_win(system: System, whereabouts: Text) -> list[Block]:
    """A plot that has no steps gives its way without a fight."""
    index, words, plot = system.index, system.words, system.index.dungeon.plot
    people = [person for person in climax_people(system) if person.id not in index.played.killed]
    if not plot or not plot.climax or not climax_moves(system, plot.climax):
        return []

    def told(text: str) -> Text:
        return located_sentence(system, system.against(mover(system, text), text))

    steps, peace = _lettered_steps(index), plot.climax.without_a_fight
    lines = [words("climax.without_a_fight", text=told(peace))] if peace and not steps else []
    for person in (person for person in people if person.weakness):
        flaw = system.against(index.creatures.get(person.creature), person.weakness)
        line = words("climax.weakness", name=person.name, text=located(system, flaw))
        lines.append(with_closing_stop(line))
    rows = [[words("climax.step", letter=letter), told(step)] for letter, step in steps]
    locks = _locks_on_the_way(system, [step for _, step in steps])
    after = [line for line in (locks, *rooms_given_once(lines, set()), whereabouts) if line]
    return [Block(words.raw("headings.ways"), rows=rows, after=after)] if rows or after else []


def steps_by_area(index: Index) -> dict[str, list[str]]:
    """The letters of the steps that name anyone or anything in each area."""
    found: dict[str, list[str]] = {}
    for letter, step in _lettered_steps(index):
        for area in _areas_named(index, step):
            found.setdefault(area, []).append(letter)
    return found


def _lettered_steps(index: Index) -> list[tuple[str, str]]:
    """A number would be taken for a room's."""
    plot = index.dungeon.plot
    steps = plot.climax.steps if plot and plot.climax else []
    return list(zip(cycle(ascii_lowercase), filter(None, steps)))


def _areas_named(index: Index, step: str) -> list[str]:
    named = (index.cast_names[name] for _, name in index.cast_names.within(step))
    return list(dict.fromkeys(id if id in index.areas else index.homes[id].id for id in named))


def _locks_on_the_way(system: System, steps: list[str]) -> Text:
    """The steps' rooms that lie behind locks, each with the key that is needed."""
    index, words, found = system.index, system.words, list[Text]()
    keys = [key for key in index.dungeon.keys if _doors_of(index, key)]
    if not steps or len(keys) > _MOST_KEYS:
        return ()
    named = {area for step in steps for area in _areas_named(index, step)}
    named &= index.passage.explore().areas.keys()
    for key in (key for key in keys if key.id not in index.played.looted):
        without = index.passage.explore(avoid=_doors_of(index, key)).areas
        if behind := [room for room in index.rooms if room.id in named and room.id not in without]:
            slots = {"key": link(key.name, key.id), "where": place(system, index.areas[key.area])}
            found.append(words("climax.behind", rooms=places(system, behind), **slots))
    return words("climax.locks", keys=joined(found, "; ")) if found else ()


def _doors_of(index: Index, key: Key) -> list[str]:
    """Those that it unlocks and that are still locked."""
    locks = (index.locks[id] for id in key.opens if id not in index.played.opened)
    return [lock.on for lock in locks if lock.on in index.doors]
