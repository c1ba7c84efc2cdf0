"""`restock`: what changes while the party is away, and what never does."""

import copy
import json
import random
from pathlib import Path

import pytest

import gen
from gen.content.tables import BUILT_IN
from gen.model.index import Index
from gen.pipeline import restock
from gen.store.play_file import new_play
from tests.playing import a_night, level, play_of, saved, sheet
from tests.promises import broken_promises


def band(dungeon):
    """A faction, and its posts."""
    posts = [r for r in dungeon.rooms if r.encounter and r.encounter.faction]
    post = next(room for room in posts if not room.encounter.leader)
    faction = next(f for f in dungeon.story.factions if f.id == post.encounter.faction)
    return faction, [room for room in posts if room.encounter.faction == faction.id]


def fabric(dungeon):
    return (
        [(a.id, a.name, a.cells, a.outline, a.features, a.dressing) for a in dungeon.areas],
        [(door.id, door.cells, door.kind) for door in dungeon.doors],
        dungeon.locks,
        [(key.id, key.area) for key in dungeon.keys],
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
def test_night_after_night_the_place_stays_the_same_place(seed, tmp_path):
    rng = random.Random(seed)
    first = dungeon = gen.generate(seed=seed, level=rng.randint(1, 10), rooms=rng.randint(10, 24))
    play = new_play(dungeon)
    worth = sum(item.value for room in dungeon.rooms for item in room.treasure)
    for _ in range(3):
        a_night(dungeon, play, rng)
        dungeon = restock(dungeon, play, rng.choice([1, 7, 30]), BUILT_IN)
        (tmp_path / "d.json").write_text(dungeon.to_json(), "utf-8")
        dungeon, played = gen.load(tmp_path / "d.json"), Index(dungeon, play).played
        assert fabric(dungeon) == fabric(first)
        assert broken_promises(json.loads(dungeon.to_json())) <= {3}
        assert not played.killed & {r.encounter.id for r in dungeon.rooms if r.encounter}
        left = [item for room in dungeon.rooms for item in room.treasure]
        assert not played.looted & {item.id for item in left}
        assert sum(item.value for item in [*left, *dungeon.past.taken]) == worth
        holding = [f for f in dungeon.story.factions if f.id not in dungeon.past.broken]
        assert not played.killed & {faction.leader.person for faction in holding}


def test_a_strong_faction_finds_a_successor_and_a_beaten_one_breaks():
    dungeon = copy.deepcopy(level())
    faction, posts = band(dungeon)
    leader = faction.leader.person
    after = restock(dungeon, play_of(dungeon, killed=[leader]), 7, BUILT_IN)
    heir = next(f.leader for f in after.story.factions if f.id == faction.id)
    assert heir.person != leader and heir.name in [person.name for person in after.people]
    faction.abroad = 1
    killed = [leader, *(room.encounter.id for room in posts)]
    after = restock(dungeon, play_of(dungeon, killed=killed), 7, BUILT_IN)
    assert after.past.broken == [faction.id]
    assert not [room for room in after.rooms if room.faction == faction.id]


def test_empty_rooms_draw_a_rival_and_scavengers_but_not_overnight():
    dungeon = copy.deepcopy(level())
    for creature in dungeon.creatures:
        creature.kind = "beast"
    for faction in dungeon.story.factions:
        faction.abroad = 0  # so that no heir comes home
    lairs = [r for r in dungeon.rooms if r.encounter and r.id != dungeon.goal]
    killed = [room.encounter.id for room in lairs] + [person.id for person in dungeon.people]
    play = play_of(dungeon, killed=killed)

    def holders(days):
        after = Index(restock(dungeon, play, days, BUILT_IN))
        groups = (after.areas[room.id].encounter for room in lairs)
        return {"faction" if group.faction else "wild" for group in groups if group}

    assert (holders(1), holders(7)) == (set(), {"faction", "wild"})


def test_survivors_reset_a_trap_which_can_then_be_sprung_again(cli):
    dungeon = copy.deepcopy(level())
    _, posts = band(dungeon)
    trap = dungeon.traps[0]
    trap.area, trap.on, trap.cell = posts[0].id, "", None
    gen.render(dungeon, "d", formats="md")
    cli("log", "d", "--sprung", trap.id)
    sprung = f"**Sprung:** trap {trap.id}"
    assert sprung in sheet()
    assert trap.name in cli("restock", "d", "--days", 10).out and sprung not in sheet()
    cli("log", "d", "--sprung", trap.id)
    assert sprung in sheet()


def test_the_clock_runs_on_but_holds_short_of_its_end_for_four_weeks():
    dungeon = level()
    turns, play = [step.turn for step in dungeon.plot.clock], play_of(dungeon, turn=1)
    reached = [restock(dungeon, play, days, BUILT_IN).past.turn for days in (1, 27, 28)]
    assert reached == [turns[0], turns[-2], turns[-1]]


def test_it_tells_what_changed_and_keeps_the_version_before(cli):
    dungeon = saved()
    before = Path("d/dungeon.json").read_bytes()
    assert "log" in cli("restock", "d").err
    cli("log", "d", "--killed", band(dungeon)[0].leader.person)
    result = cli("restock", "d", "--days", 7)
    assert "Since you left: 7 days" in result.out and "They notice:" in result.out
    assert "Since you left" in sheet() and Path("d/dungeon.before-1.json").read_bytes() == before
    assert "before-N" in cli("log", "d", "--undo").err
    assert cli("render", "d/dungeon.before-1.json").code == 0 and "Since you left" not in sheet()
    assert cli("log", "d", "--undo").code == 0
    assert "from 1 to" in cli("restock", "d", "--days", 0).err
