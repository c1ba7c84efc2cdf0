"""Where scenes go."""

from collections import Counter

from tests.batch import batch
from tests.plots.routes import faults


def test_set_pieces_and_locks_are_seldom_in_the_way_of_the_plots_people():
    found = Counter(name for dungeon in batch() for name in faults(dungeon))
    assert found["a danger or camp bars the way to a scene"] <= len(batch()) / 8
    assert found["a set piece parts the plot's people"] <= len(batch()) / 6
    assert found["a lock or rubble parts people outside the goal"] <= len(batch()) / 4
    assert found["a danger or camp is next door to the plot's people"] <= len(batch()) * 0.45
