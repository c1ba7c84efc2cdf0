"""Everything keyed is labelled, and no label lies on anything else."""

from itertools import combinations

import pyclipper
import pytest

import gen
from gen.model.index import Index
from gen.outputs.map import GmMap, MapText
from gen.outputs.map.shapes import Box
from tests.batch import sample
from tests.common import THEMES
from tests.maps import INK

HALF_WALL = 0.06
PEOPLE = ("leader", "person")


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def stands_for(label, area):
    """Whether it is on the area's floor, or points there. A cave's floor bulges past its cells."""
    x, y = label.leader or label.box.centre
    return any(abs(x - i - 0.5) < 0.95 and abs(y - j - 0.5) < 0.95 for i, j in area.cells)


def crosses(box, lines, margin):
    left, top, right, bottom = (round(side * 1000) for side in box.grown(margin))
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(pyclipper.scale_to_clipper(lines, 1000), pyclipper.PT_SUBJECT, False)
    clipper.AddPath([(left, top), (right, top), (right, bottom), (left, bottom)], pyclipper.PT_CLIP)
    return bool(pyclipper.OpenPathsFromPolyTree(clipper.Execute2(pyclipper.CT_INTERSECTION)))


@pytest.fixture(scope="module", params=[(theme, seed) for theme in THEMES for seed in range(2)])
def labelled(request):
    theme, seed = request.param
    n = THEMES.index(theme)
    if seed:
        dungeon = sample(n)
    else:
        dungeon = gen.generate(level=1 + 3 * n, seed=n, theme=theme, rooms=(8, 32)[n % 2])
    tags = {room.id: f"{room.size} · 1/2" for room in dungeon.rooms if room.size != "normal"}
    text = MapText(tags, "1 square = 5 ft", "A note.", str)
    return dungeon, tags, GmMap(Index(dungeon), text, "a4" if seed % 2 else "letter", INK)


def test_each_keyed_thing_has_one_label(labelled):
    dungeon, tags, drawn = labelled

    def texts(*kinds):
        return sorted(label.text for label in drawn.labels if label.kind in kinds)

    assert texts("number", "letter") == sorted(Index(dungeon).labels.values())
    assert texts("tag") == sorted(tags.values())
    assert len(texts("goal")) == 1
    assert len(texts("caption")) == len(dungeon.stairs)
    for kind in ("lock", "key", "trap", "collapse"):
        assert texts(kind) == sorted(thing.id for thing in getattr(dungeon, kind + "s"))


def surname(name):
    return " ".join(name.split()).split(" the ")[0].split()[-1]


def test_each_group_and_person_is_named_in_or_beside_its_own_area(labelled):
    dungeon, _, drawn = labelled
    creatures = {creature.id: creature for creature in dungeon.creatures}
    leaders = {faction.leader.person for faction in dungeon.story.factions}
    for area in dungeon.areas:
        here = [label for label in drawn.labels if stands_for(label, area)]
        expected = [
            ("leader" if person.id in leaders else "person", surname(person.name))
            for person in dungeon.people
            if person.area == area.id
        ]
        group = area.encounter
        if group:
            kind = "post" if group.faction else "fearsome" if group.fearsome else "lair"
            expected.append((kind, str(group.count)))
            (words,) = [label.text.split() for label in here if label.kind == kind]
            creature = creatures[group.creature]
            assert words[1] in (creature.name if group.count == 1 else creature.plural).split()
        if area.faction and not (group and group.faction == area.faction):
            expected.append(("ground", ""))
        found = [
            (label.kind, surname(label.text) if label.kind in PEOPLE else label.text.split(" ")[0])
            for label in here
            if label.kind in (*PEOPLE, "post", "lair", "fearsome", "ground")
        ]
        assert sorted(found) == sorted(expected), area.id


def test_the_legend_explains_every_label_and_names_factions_and_mechanisms(labelled):
    dungeon, _, drawn = labelled
    plain = {"number", "tag", "caption"}
    assert {label.kind for label in drawn.labels} - plain <= {e.kind for e in drawn.legend.entries}
    meanings = " | ".join(entry.meaning for entry in drawn.legend.entries).casefold()
    held = {area.faction for area in dungeon.areas}
    for named in (*dungeon.mechanisms, *(f for f in dungeon.story.factions if f.id in held)):
        name = named.name.casefold()
        assert name in meanings or (len(name) > 30 and " ".join(name.split()[:2]) in meanings)


def test_a_number_stands_in_its_own_room_or_points_into_it(labelled):
    dungeon, _, drawn = labelled
    numbers = {label.text: label for label in drawn.labels if label.kind == "number"}
    for room in dungeon.rooms:
        label = numbers[str(room.number)]
        x, y = label.leader or label.box.centre
        assert (int(x), int(y)) in room.cells


def test_no_label_collides(labelled):
    dungeon, _, drawn = labelled
    labels = drawn.labels
    for a, b in combinations(labels, 2):
        assert not overlap(a.box, b.box), (a, b)
    features = [feature for area in dungeon.areas for feature in area.features]
    spots = [s for f in features if f.prop not in ("water", "chasm") for s in f.spots]
    things = [(s.x, s.y, s.x + s.width, s.y + s.height) for s in spots]
    doors = [door for door in dungeon.doors if door.kind != "opening"]
    for part in (*doors, *dungeon.stairs, *dungeon.collapses):
        things += [(x, y, x + 1, y + 1) for x, y in part.cells]
    walls = [ring + ring[:1] for ring in drawn.plan.walls.drawn]
    for label in labels:
        assert not any(overlap(label.box, thing) for thing in things), label
        assert not crosses(label.box, walls, HALF_WALL), label
        leaders = [
            [other.box.nearest(other.leader), other.leader]
            for other in labels
            if other.leader and other is not label
        ]
        assert not leaders or not crosses(label.box, leaders, 0), label


def test_a_person_who_is_seen_at_a_fixture_is_marked_at_it(labelled):
    dungeon, _, drawn = labelled
    marks = {label.subject: label for label in drawn.labels if label.kind in PEOPLE}
    for area in dungeon.areas:
        for sight in (s for s in area.sentences if s.of in marks):
            named = [f for f in area.features if f" {f.name}" in sight.text]
            mark = marks[sight.of]
            spots = [Box(s.x, s.y, s.x + s.width, s.y + s.height) for f in named for s in f.spots]
            near = Box(*mark.leader, *mark.leader) if mark.leader else mark.box
            assert not named or any(spot.grown(1).meets(near) for spot in spots), sight.text


def test_a_name_too_wide_for_its_room_never_lies_on_another_rooms_floor():
    dungeon = sample(0)
    for person in dungeon.people:
        person.name = "Featherstonehaughcholmondeley"
    drawn = GmMap(Index(dungeon), MapText({}, "", "", str), "letter", INK)
    homes = {person.id: person.area for person in dungeon.people}
    floor = {tuple(cell): area.id for area in dungeon.areas for cell in area.cells}
    names = [label for label in drawn.labels if label.subject in homes]
    assert any(label.leader for label in names)
    for label in names:
        under = floor.get(tuple(int(n) for n in label.box.centre))
        assert under in (None, homes[label.subject])
