"""Where scenes go."""

import json
from collections import Counter
from pathlib import Path

import pytest

from gen.table_files.report import Report
from gen.table_files.script_files import read_script
from tests.batch import batch
from tests.plot_review import key_of, level_with
from tests.plots.routes import door_faults, faults
from tests.promises import broken_promises


def test_set_pieces_and_locks_are_seldom_in_the_way_of_the_plots_people():
    found = Counter(name for dungeon in batch() for name in faults(dungeon))
    assert found["a danger or camp bars the way to a scene"] <= len(batch()) / 8
    assert found["a set piece parts the plot's people"] <= len(batch()) / 6
    assert found["a lock or rubble parts people outside the goal"] <= len(batch()) / 4
    assert found["a danger or camp is next door to the plot's people"] <= len(batch()) * 0.45


def test_doors_agree_with_those_who_use_them():
    found = Counter(name for dungeon in batch() for name in door_faults(dungeon))
    assert not found["a stuck door on a used way"]
    assert not found["wanderers with no way out"]
    assert not found["the plot's own room is shut away"]
    assert found["a lost item is shut away"] <= len(batch()) / 12
    assert found["a set piece with people is shut away"] <= len(batch()) / 12
    assert found["a wild scene is on the only way to people"] <= len(batch()) / 8
    assert found["a lock is on the way to the goal"] >= len(batch()) / 3


def levels_of(file, count, rooms):
    path = Path(__file__).parents[2] / "tables" / f"{file}.toml"
    script = read_script(path, "plots", Report()).script
    return [level_with(key_of(path), script, seed=n, rooms=rooms) for n in range(count)]


@pytest.mark.parametrize("file", ["caves/plots/a-penny-a-bucket", "plots/kept-for-later"])
def test_an_open_road_has_no_lock_and_the_promises_hold(file):
    for dungeon in levels_of(file, 3, 11):
        assert "a lock is on the way to the goal" not in door_faults(dungeon)
        assert not broken_promises(json.loads(dungeon.to_json()))


def test_a_small_den_has_no_locked_door():
    for dungeon in levels_of("plots/kept-for-later", 3, 9):
        assert all(door.state != "locked" for door in dungeon.doors)


def test_a_mechanism_is_left_out_with_all_that_it_would_change():
    (dungeon,) = levels_of("plots/the-two-pledges", 1, 5)
    assert "Hostage's Room" in [room.name for room in dungeon.rooms]
    assert [mechanism.name for mechanism in dungeon.mechanisms] == ["the truce bell"]
