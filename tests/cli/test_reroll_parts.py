"""`reroll --only` and `reroll --story`, and the tables that a reroll uses."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest

import gen
from gen.content.script_library import plots
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN
from gen.editing.fields import fields_of
from gen.editing.renaming import rename
from gen.model.lines import lines_of
from gen.pipeline import reroll
from tests.batch import ready_made
from tests.common import FIXTURES, THEMES
from tests.plot_review import level_with
from tests.promises import broken_promises

PLOT_FILES = {
    ScriptKey(PLOTS, None if plot.open else theme, name): plot
    for theme in THEMES
    for name, plot in plots(BUILT_IN, theme).items()
}


@cache
def level(seed):
    return ready_made(seed=seed, level=3, rooms=14)


def parts_of(dungeon, number):
    room = dungeon.rooms[number - 1]
    group = room.encounter
    return {
        "occupants": group and (group.creature, group.count, group.doing),
        "treasure": [(item.name, item.value) for item in room.treasure],
        "trap": [(t.name, t.effect) for t in dungeon.traps if t.area == room.id],
        "furniture": [(feature.name, feature.spots) for feature in room.features],
        "name": room.name,
    }


def sound(dungeon, tmp_path):
    """It keeps the promises, and loads as it was saved with no warning."""
    (tmp_path / "d.json").write_text(dungeon.to_json(), "utf-8")
    is_same = gen.load(tmp_path / "d.json").to_json() == dungeon.to_json()
    return is_same and not broken_promises(json.loads(dungeon.to_json()))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("part", ["occupants", "treasure", "trap", "furniture"])
def test_one_part_of_a_room_changes_and_the_rest_stays(part, tmp_path):
    old = level(part)
    new = reroll(old, [room.number for room in old.rooms], None, BUILT_IN, only=part)
    for room in old.rooms:
        before, after = parts_of(old, room.number), parts_of(new, room.number)
        changed = {name for name in before if before[name] != after[name]}
        # A fixture that holds something stays, and may be all that its room has.
        held = {item.feature for item in room.treasure} | {trap.on for trap in old.traps}
        is_kept = part == "furniture" and held.issuperset(f.id for f in room.features)
        is_kept |= part == "furniture" and room.of_plot  # Its fixture is only set out afresh.
        assert changed <= {part} if room.scene or is_kept else changed == {part}, room.name
        assert new.rooms[room.number - 1].situation == room.situation
    assert (new.plot, new.people, new.mechanisms) == (old.plot, old.people, old.mechanisms)
    assert [(key.id, key.area) for key in new.keys] == [(key.id, key.area) for key in old.keys]
    assert sound(new, tmp_path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("part", ["title", "hook", "rumours"])
def test_one_part_of_the_story_changes_and_the_rest_stays(part, tmp_path):
    def parts(dungeon):
        return {
            "title": dungeon.title,
            "hook": dungeon.story.hook,
            "rumours": [clue.text for clue in dungeon.clues if not clue.area],
            "rest": (dungeon.areas, dungeon.plot, dungeon.people, dungeon.story.factions),
        }

    old = level("trap")
    new = reroll(old, [], None, BUILT_IN, story=[part])
    assert {name for name, value in parts(new).items() if value != parts(old)[name]} == {part}
    assert len(parts(new)["rumours"]) == 6
    assert sound(new, tmp_path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", ["trap", "treasure", "occupants"])
def test_new_names_leave_no_trace_of_the_old(seed, tmp_path):
    old = level(seed)
    new = reroll(old, [], None, BUILT_IN, story=["names"])
    gone = {person.name for person in old.people} - {person.name for person in new.people}
    assert gone
    for name in gone:
        assert not [line.address for line in lines_of(new) if name in line.text]
    assert sound(new, tmp_path)


def test_a_name_that_the_gm_gave_outlasts_new_names():
    old = gen.generate(seed=1, rooms=10)
    before = [person.name for person in old.people]
    after = [person.name for person in reroll(old, [], None, BUILT_IN, story=["names"]).people]
    hers, *rest = (n for n in range(len(before)) if before[n] != after[n])
    rename(old, fields_of(old)[f"{old.people[hers].id}.name"].line, "Bob Quill")
    new = reroll(old, [], None, BUILT_IN, story=["names"])
    assert new.people[hers].name == "Bob Quill"
    assert rest and all(new.people[n].name != before[n] for n in rest)


def test_what_the_brief_fixed_is_not_rerolled():
    old = gen.generate(seed=1, rooms=10, quest="rescue", target="Wat Miller", title="Low Water")
    new = reroll(old, [], None, BUILT_IN, story=["names", "twist", "hook"])
    assert new.title == "Low Water" and "Wat Miller" in [person.name for person in new.people]
    with pytest.raises(gen.DungeonError, match="asked for"):
        reroll(old, [], None, BUILT_IN, story=["title"])


@pytest.mark.parametrize("key", list(PLOT_FILES)[::10], ids=lambda key: key.name)
def test_a_new_twist_reads_as_if_the_level_had_been_made_with_it(key):
    script = PLOT_FILES[key]
    old = level_with(key, script, rooms=12, twist=script.twist[0].id)
    new = reroll(old, [], None, BUILT_IN, story=["twist"])
    made = level_with(key, script, rooms=12, twist=new.plot.twist)

    def told(dungeon):
        return {(line.address, line.text) for line in lines_of(dungeon)}

    # Made afresh, its ordinary rooms may be furnished to suit the twist. A reroll leaves them be.
    of_the_plot = {line for line in told(new) if line[0].startswith(("plot.", "P", "W"))}
    assert new.plot.truth != old.plot.truth and new.people == made.people
    assert of_the_plot | (told(new) - told(old)) <= told(made)


def test_a_new_twist_keeps_what_the_gm_added():
    old = gen.generate(seed="added", rooms=6)
    old.plot.truth += " The duke knows."
    new = reroll(old, [], None, BUILT_IN, story=["twist"])
    assert new.plot.truth != old.plot.truth and new.plot.truth.endswith(" The duke knows.")


def test_a_released_dungeon_has_its_parts_and_story_rerolled(tmp_path):
    old = gen.load(next((FIXTURES / "format-1").rglob("*dungeon.json")))
    for part in ("occupants", "treasure", "trap", "furniture"):
        new = reroll(old, [2], None, BUILT_IN, only=part)
        assert parts_of(new, 2)[part] != parts_of(old, 2)[part]
    new = reroll(old, [], None, BUILT_IN, story=["title", "hook", "rumours", "names"])
    assert new.title != old.title and new.story.hook != old.story.hook
    assert new.story.factions[0].leader.name != old.story.factions[0].leader.name
    with pytest.raises(gen.DungeonError, match="no twist"):
        reroll(old, [], None, BUILT_IN, story=["twist"])


def test_a_reroll_uses_the_tables_that_made_the_dungeon_or_says_that_they_are_gone(cli):
    Path("mine").mkdir()
    Path("mine/treasures.txt").write_text("a glass turnip\n", "utf-8")
    cli("--seed", 1, "--rooms", 12, "--tables", "mine", "--format", "md", "--out", "d")
    number = next(room.number for room in gen.load("d").rooms if not room.scene)
    again = ("reroll", "d", "--room", number, "--only", "treasure")
    assert "glass turnip" in cli(*again).out
    shutil.move("mine", "moved")
    saved, refused = Path("d/dungeon.json").read_bytes(), cli(*again)
    assert refused.code and "mine" in refused.err and "--tables" in refused.err
    assert Path("d/dungeon.json").read_bytes() == saved
    assert cli(*again, "--tables", "moved").code == 0
    assert "glass turnip" in cli(*again).out


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ((), "--room 7, or --story"),
        (("--only", "trap"), "give --room"),
        (("--room", 1, "--only", "loot"), "treasure"),
        (("--story", "plot"), "twist"),
    ],
)
def test_a_reroll_that_names_no_part_is_refused(cli, options, mend):
    result = cli("reroll", "nowhere", *options)
    assert result.code and mend in result.err
