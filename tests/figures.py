"""Figures that describe a batch of dungeons. `python -m tests.figures` prints them for 200."""

import difflib
import itertools
import re
import statistics
from collections import defaultdict

import gen
from gen.model.index import Index
from gen.outputs.sheet.key import entries
from gen.systems import games
from gen.systems.text import plain

# Where a thing stands and how many there are vary with the map, so they do not make a sentence new.
_PLACE = re.compile(
    r"\b(north|south|east|west|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b-?"
)


def sentences(dungeon):
    return [s for room in dungeon.rooms for s in re.split(r"(?<=[.!?]) ", room.description)]


def shared(one, other, likeness=1.0):
    """The share of one dungeon's sentences that the other has too, or all but."""
    ours, theirs = ([_PLACE.sub("", s.lower()).split() for s in sentences(d)] for d in (one, other))

    def alike(a, b):
        near = len(set(a) & set(b)) >= likeness * 0.7 * len(set(a))
        return a == b or (near and difflib.SequenceMatcher(None, a, b).ratio() >= likeness)

    return statistics.fmean(any(alike(a, b) for b in theirs) for a in ours)


def words_per_room(dungeon):
    """In the description and the lines below it, as the Errant sheet prints them."""
    rooms = entries(games.find("errant")(Index(dungeon)))[: len(dungeon.rooms)]
    return [len(" ".join(map(plain, [e.description, *e.lines])).split()) for e in rooms]


def layout(dungeons):
    rooms = [(room, dungeon) for dungeon in dungeons for room in dungeon.rooms]
    loops = sum(len(d.doors) - len(d.areas) + 1 for d in dungeons)

    def is_box(cells):
        return len(cells) == len({x for x, _ in cells}) * len({y for _, y in cells})

    def share(test):
        return statistics.fmean(test(room, dungeon) for room, dungeon in rooms)

    return {
        "loops per 10 rooms": 10 * loops / len(rooms),
        "dead ends": share(lambda r, d: sum(r.id in door.between for door in d.doors) == 1),
        "plain rectangles": share(lambda r, d: is_box(r.cells)),
        "large or huge": share(lambda r, d: len(r.cells) * 25 >= 1600),
    }


def main():
    dungeons = [gen.generate(level=1 + seed % 20, seed=seed) for seed in range(200)]
    themes = defaultdict(list)
    for dungeon in dungeons:
        themes[dungeon.theme].append(dungeon)
    for name, batch in {"all": dungeons, **themes}.items():
        pairs = [p for same in themes.values() for p in itertools.pairwise(same) if p[0] in batch]
        figures = layout(batch) | {
            "median words": statistics.median(n for d in batch for n in words_per_room(d)),
            "repeats": sum(len(s := sentences(d)) - len(set(s)) for d in batch),
            "shared": statistics.fmean(shared(*pair) for pair in pairs),
            "nearly shared": statistics.fmean(shared(*pair, 0.8) for pair in pairs),
        }
        print(name, {key: round(value, 3) for key, value in figures.items()})


if __name__ == "__main__":
    main()
