"""A plot's own ordinary rooms, and its steps to win, from its file to the sheet."""

import copy
import json
import re
from pathlib import Path

import pytest

import gen
from gen.model.index import Index
from gen.outputs.sheet.ways_to_win import ways_to_win
from gen.systems.games import find
from gen.systems.text import plain
from tests.batch import batch
from tests.common import FIXTURES
from tests.pdfs import pages

STEPS = """[climax]
steps = ["Wake the man in {lodge}.", "Beg {weight} of {keeper}.", "Hang it on {works}."]
"""
ROOMS = """
[[room]]
name = "Oil Store"
openings = ["The floor is slick."]
fixtures = [{ name = "oil can", prop = "jars", details = ["It would please {keeper}."] }]

[[room]]
name = "Boot Hole"
openings = ["Mud cakes the floor."]
fixtures = [{ name = "boots", prop = "shelf", details = ["They belong in {lodge}."] }]
"""
PLOT = (FIXTURES / "the-stopped-clock.toml").read_text("utf-8").replace("[climax]\n", STEPS) + ROOMS


@pytest.fixture
def make(tmp_path):
    def made(rooms, plot=PLOT):
        path = tmp_path / "t/crypt/plots/the-stopped-clock.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(plot, "utf-8")
        return gen.generate(seed=1, theme="crypt", rooms=rooms, tables=tmp_path / "t")

    return made


def numbers(dungeon):
    return {room.name: room.number for room in dungeon.rooms}


def markdown(dungeon, folder):
    gen.render(dungeon, folder, formats="md")
    return (folder / "gm-sheet.md").read_text("utf-8")


def test_each_is_used_once_and_its_words_give_the_casts_rooms(make, tmp_path):
    dungeon = make(20)
    own = [room for room in dungeon.rooms if room.of_plot]
    assert sorted(room.name for room in own) == ["Boot Hole", "Oil Store"]
    assert not any(room.scene for room in own)
    lodge, sheet = numbers(dungeon)["Lodge"], markdown(dungeon, tmp_path / "out")
    assert f"It would please Osric ({lodge})." in sheet and f"belong in room {lodge}." in sheet


def test_a_room_or_a_step_that_names_what_the_level_lacks_is_left_out(make):
    dungeon = make(4)
    assert "Lodge" not in numbers(dungeon) and "Boot Hole" not in numbers(dungeon)
    steps = dungeon.plot.climax.steps
    assert steps == ["Beg the lead weight of Osric.", "Hang it on the clockwork."]


def test_her_own_rooms_come_before_the_plots(make, tmp_path):
    (tmp_path / "t/crypt").mkdir(parents=True)
    (tmp_path / "t/crypt/rooms.txt").write_text("Mead Hall\nKennel\n", "utf-8")
    dungeon = make(12)
    assert "Mead Hall" in numbers(dungeon) and not any(room.of_plot for room in dungeon.rooms)


def test_a_mistake_in_one_is_named(cli):
    Path("t/crypt/plots").mkdir(parents=True)
    Path("t/crypt/plots/clock.toml").write_text(PLOT.replace("please {keeper}", "{keper}"), "utf-8")
    run = cli("tables", "check", "t")
    assert run.code == 1 and "there is no slot {keper}" in run.err


def test_the_steps_are_on_page_1_and_each_is_marked_on_its_rooms(make, tmp_path):
    dungeon = make(12)
    lodge, loft = numbers(dungeon)["Lodge"], numbers(dungeon)["Loft"]
    sheet = markdown(dungeon, tmp_path / "out")
    assert f"| **b.** | Beg the lead weight ({lodge}) of Osric." in sheet
    assert re.search(rf"### {lodge} Lodge\n\n.* · steps a, b\b", sheet)
    assert re.search(rf"### {loft} Loft\n\n.* · step c\b", sheet)
    assert re.search(rf"\| \*\*{lodge}\*\* Lodge \| Osric \| the lead weight.* \| a, b \|", sheet)
    gen.render(dungeon, tmp_path / "pdf", formats="pdf")
    assert f"Hang it on the clockwork ({loft})." in pages(tmp_path / "pdf/gm-sheet.pdf")[0]


def test_the_steps_say_which_keys_they_need_and_where_those_are():
    found = 0
    for dungeon in batch()[:12]:
        index = Index(dungeon)
        told = " ".join(map(plain, ways_to_win(find("errant")(index), ())[0].after))
        for name, where, room in re.findall(r"[:;] the ([^()]+) \((\d+)\) for (\d+)", told):
            found += 1
            key = next(key for key in dungeon.keys if key.name == name)
            assert index.areas[key.area].number == int(where)
            rest = copy.deepcopy(dungeon)
            rest.keys = [other for other in rest.keys if other.id != key.id]
            assert index.room(int(room)).id not in Index(rest).passage.explore().areas
    assert found >= 3


def test_a_released_file_keeps_its_steps_and_the_plots_own_rooms():
    path = FIXTURES / "format-2/with-steps.json"
    saved, dungeon = json.loads(path.read_text("utf-8")), gen.load(path)
    own = [area["name"] for area in saved["areas"] if area.get("of_plot")]
    assert own and [room.name for room in dungeon.rooms if room.of_plot] == own
    assert dungeon.plot.climax.steps == saved["plot"]["climax"]["steps"] != []
