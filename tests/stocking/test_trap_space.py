"""Traps that need length, or a way through."""

import gen

TRAPS = """
[[row]]
name = "runaway tub"
on = ["floor", "corridor"]
effect = "it runs them down"
length_ft = 30
through = true

[[row]]
name = "spike"
on = ["floor", "corridor"]
effect = "it stabs"
weight = 0.01
"""


def test_a_trap_is_refused_where_it_has_no_run(tmp_path):
    (tmp_path / "traps.toml").write_text(TRAPS, "utf-8")
    dungeon = gen.generate(seed=1, rooms=70, tables=tmp_path)
    runs = {"runaway tub": [], "spike": []}
    for trap in (trap for trap in dungeon.traps if trap.name in runs):
        cells = next(area.cells for area in dungeon.areas if area.id == trap.area)
        squares = max(len({x for x, _ in cells}), len({y for _, y in cells}))
        doors = sum(trap.area in door.between for door in dungeon.doors)
        runs[trap.name].append(squares >= 6 and doors >= 2)
    assert set(runs["runaway tub"]) == {True} and False in runs["spike"]
