"""A GM's own plots and set pieces: read, checked, and used."""

import json
import math
import shutil
from pathlib import Path

import pytest

import gen
from gen.content.script_library import built_in_script, built_in_script_files
from gen.content.tables import BUILT_IN
from gen.model.index import Index
from gen.stocking.floor import covered
from gen.table_files.report import Report
from gen.table_files.script_files import read_script
from gen.table_files.user_scripts import check_script
from tests.common import FIXTURES
from tests.plot_review import omissions
from tests.promises import broken_promises

PLOT = (FIXTURES / "the-stopped-clock.toml").read_text("utf-8")


def write(text, name="crypt/plots/the-stopped-clock.toml"):
    path = Path("t", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def line_of(text):
    return PLOT[: PLOT.index(text)].count("\n") + 1


@pytest.mark.parametrize("key", built_in_script_files(), ids=lambda key: key.name)
def test_each_of_ours_passes_the_checks_and_reads_the_same_as_a_gms(key):
    report = Report()
    file = read_script(built_in_script_files()[key], key.folder, report)
    check_script(file, BUILT_IN, key.theme, report)
    assert [*report.mistakes, *report.doubts] == []
    assert file.script == built_in_script(key)


def test_each_of_our_plots_has_its_steps_its_rooms_and_its_timed_acts_on_the_clock():
    keys = [key for key in built_in_script_files() if key.folder == "plots"]
    assert [(key.name, fault) for key in keys for fault in omissions(built_in_script(key))] == []


def test_a_set_piece_shares_no_name_of_a_room_or_a_person_with_what_it_may_join():
    names = {
        key: {scene.name for scene in script.scene}.union(*(role.names for role in script.person))
        for key in built_in_script_files()
        for script in [built_in_script(key)]
    }
    for piece in (key for key in names if key.folder == "set-pieces"):
        others = set().union(*(each for key, each in names.items() if key != piece))
        assert names[piece] & others == set()


@pytest.mark.parametrize("rooms", [3, 4, 10, 25])
def test_her_plot_is_used_at_any_size(cli, rooms):
    write(PLOT)
    assert cli("tables", "check", "t").code == 0
    dungeon = gen.generate(seed=rooms, theme="crypt", rooms=rooms, tables="t")
    data = json.loads(dungeon.to_json())
    assert data["plot"]["row"] == "the-stopped-clock" and broken_promises(data) == set()
    names = {room.id: room.name for room in dungeon.rooms}
    (keeper,) = (person for person in dungeon.people if person.name == "Osric")
    (weight,) = (item for item in dungeon.items if item.name == "the lead weight")
    # The lodge is the fourth scene, and without it he is in the porch.
    assert names[keeper.area] == ("Lodge" if rooms > 4 else "Porch") and weight.area == keeper.area
    assert ("He sleeps in room" in dungeon.plot.truth) == (rooms > 4)
    assert dungeon.plot.truth.split(". ")[1] in (
        "It was spite",
        "It was love",
        "It was spite.",
        "It was love.",
    )


def test_her_plot_may_be_saved_as_windows_saves_it(cli):
    write(PLOT)
    clean = gen.generate(seed=1, theme="crypt", rooms=6, tables="t").to_json()
    shutil.rmtree("t")
    write("", "Crypt/Plots/The Stopped Clock.toml.txt")
    text = PLOT.replace("\n", "\r\n").replace('"grim"', '"Grim"').replace("openings", "Openings")
    Path("t/Crypt/Plots/The Stopped Clock.toml.txt").write_bytes(text.encode("utf-16"))
    assert gen.generate(seed=1, theme="crypt", rooms=6, tables="t").to_json() == clean


@pytest.mark.parametrize(
    ("old", "new", "block", "message"),
    [
        ('needs = ["weight"]', 'needs = ["wieght"]', "[[mechanism]]", "Did you mean 'weight'?"),
        ("[? He sleeps in {lodge}.?]", " He sleeps in {lodge}.", "", "some levels lack {lodge}"),
        (
            '{ keeper = "in his apron" }',
            '{ bell = "inside it" }',
            "[[mechanism]]",
            "nothing within reach",
        ),
        ('wants = "quiet"', 'want = "quiet"', "[[person]]", "Did you mean 'wants'?"),
        ('says = { why = "It was love." }', "says = { how = 'x' }", "[[twist]]", "does not say"),
        ("Nothing ticks.", "Nothing ticks in {belfry}.", "[[scene]]", "a room's number"),
        ("That {weight} is", "That {wait} is", "[[person]]", "there is no slot {wait}"),
        ('target = "bell"', 'target = "hatch"', "", "no mechanism changes another scene"),
        ('tone = "grim"', 'tone = "grim"\nrules_out = ["vistors"]', "", "mean 'visitors'?"),
        ('prop = "bell"', 'prop = "bel"', "", "'bel' is no prop"),
    ],
)
def test_a_mistake_is_named_with_its_line(cli, old, new, block, message):
    assert old in PLOT
    write(PLOT.replace(old, new, 1))
    run = cli("--tables", "t", "--out", "d")
    told = cli("tables", "check", "t").err
    assert run.code == 1 and run.err.count("\n") == 1 and not Path("d").exists()
    assert message in told and "the-stopped-clock.toml" in told
    assert not block or f"line {line_of(block)}:" in told


def test_a_copy_of_ours_changes_nothing_and_an_edit_to_one_takes_effect(cli):
    assert cli("tables", "copy", "t").code == 0
    assert gen.generate(seed=3, tables="t").to_json() == gen.generate(seed=3).to_json()
    path = Path("t/mine/plots/the-ninth-shift.toml")
    path.write_text(
        "weight = 1e6\n" + path.read_text("utf-8").replace("Tally Room", "Lobby"), "utf-8"
    )
    assert gen.generate(seed=3, theme="mine", tables="t").rooms[0].name == "Lobby"


def test_her_story_tables_take_effect_through_an_open_plot(cli):
    write("Moles dug it.\n", "builders.txt")
    write("The roof wept for a year.\n", "calamities.txt")
    write("name,prize\nglass case,the Mole King's Spade\n", "goals.csv")
    write("Fetch {prize} from {faction}.\n", "hooks.txt")
    write("name,family,leaders\nthe Velvet Band,rats,Old Nosey\n", "factions.csv")
    for seed in range(3):
        dungeon = gen.generate(seed=seed, rooms=12, tables="t")
        story = dungeon.story
        assert (story.builders, story.calamity) == ("Moles dug it.", "The roof wept for a year.")
        assert story.hook == "Fetch the Mole King's Spade from the Velvet Band."
        assert "Old Nosey" in [person.name for person in dungeon.people]
        goal = next(room for room in dungeon.rooms if room.id == dungeon.goal)
        assert goal.treasure[0].name == story.prize and goal.features[0].name == "glass case"
        assert broken_promises(json.loads(dungeon.to_json())) == set()


def test_a_scene_keeps_near_or_far_and_a_fixture_stands_by_another(cli):
    def levels(field):
        text = PLOT.replace('name = "Lodge"', f'name = "Lodge"\n{field} = ["porch"]')
        write(text.replace('name = "rope"', 'name = "rope"\nby = "bell"'))
        return [gen.generate(seed=seed, theme="crypt", rooms=9, tables="t") for seed in range(5)]

    def apart(dungeon):
        lodge = next(room for room in dungeon.rooms if room.name == "Lodge")
        return Index(dungeon).rooms_apart(dungeon.entrance)[lodge.id]

    near, far = levels("near"), levels("far")
    assert all(apart(a) <= apart(b) for a, b in zip(near, far, strict=True))
    assert sum(map(apart, near)) + 4 <= sum(map(apart, far))
    for dungeon in near:
        belfry = next(room for room in dungeon.rooms if room.id == dungeon.goal)
        bell, rope = (covered(feature.spots[0]) for feature in belfry.features[:2])
        assert min(math.dist(a, b) for a in bell for b in rope) <= 2
        assert "beside the bell" in belfry.description.lower()


def test_our_creatures_that_are_too_long_for_a_doorway_say_how_they_fare_with_one():
    creatures = [each for key in built_in_script_files() for each in built_in_script(key).creature]
    long = [creature for creature in creatures if creature.length_ft > 12.5]
    assert long and [each.name for each in long if "doorway" not in each.tactics] == []
