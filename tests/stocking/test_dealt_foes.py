"""An open plot is dealt foes that can play its part, and no lines that contradict it."""

import re
from pathlib import Path

import pytest

import gen
from gen.content.dealing import Dealer
from gen.content.rows import Calamity
from gen.content.script_library import plots
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN
from gen.requesting import make_request
from gen.stocking.story_rows import deal_story_rows
from tests.common import THEMES
from tests.plot_review import level_with


def families(name, theme, seed, **asked):
    request = make_request(BUILT_IN, seed=seed, level=1, theme=theme, **asked)
    rows = deal_story_rows(request, Dealer(BUILT_IN, theme), plots(BUILT_IN, theme)[name])
    return {dealt.row.family for dealt in rows.open_factions.values()}


@pytest.mark.parametrize(
    ("name", "unfit"),
    [
        ("a-second-opinion", {"ghosts", "ghouls", "dead", "automata", "fungus", "devils"}),
        ("terms-of-surrender", {"ghosts", "ghouls", "dead", "automata", "fungus"}),
        ("the-sureties", {"ghosts"}),
    ],
)
def test_foes_that_could_not_play_the_part_are_never_dealt(name, unfit):
    dealt = set().union(*(families(name, theme, seed) for theme in THEMES for seed in range(6)))
    assert len(dealt) > 5 and not dealt & unfit


def test_foes_that_the_gm_asks_for_come_all_the_same():
    assert families("a-second-opinion", "crypt", 1, foes="ghouls") == {"ghouls"}


OPEN = {name: plot for name, plot in plots(BUILT_IN, "crypt").items() if plot.open}


@pytest.fixture(scope="module")
def farm():
    key = ScriptKey(PLOTS, None, "so-much-a-head")
    return level_with(key, OPEN[key.name], rooms=16, theme="fortress")


def hers(tmp_path, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    return gen.generate(seed=1, rooms=6, theme="mine", tables=tmp_path)


@pytest.mark.parametrize("name", OPEN)
def test_each_open_plot_says_who_its_leaders_are_and_what_its_wanderers_do(name):
    leaders = [role for role in OPEN[name].person if not role.names]
    assert leaders and all(role.who and role.weakness for role in leaders)
    assert all(len(band.roaming) >= 3 for band in OPEN[name].faction if not band.name)


def test_a_plots_faction_wanders_on_its_business_and_has_no_stock_wants(farm):
    pack, written = farm.story.factions[0], OPEN["so-much-a-head"].faction[0]
    assert next(c for c in farm.creatures if c.id == pack.creature).roaming == written.roaming
    groups = [r.encounter for r in farm.rooms if r.encounter and not r.scene]
    posts = [group for group in groups if group.faction == pack.id]
    assert posts and not any(group.want for group in posts)
    assert {group.doing for group in posts} <= {*written.posts, *written.roaming}


def test_our_own_past_is_one_line_with_no_calamity():
    key = ScriptKey(PLOTS, None, "the-weighing")
    dungeon = level_with(key, OPEN[key.name], rooms=10, theme="fortress")
    assert dungeon.story.builders.endswith("as a fortress.")
    assert not dungeon.story.calamity
    rows = BUILT_IN.rows("calamities", Calamity, "fortress")
    said = {s.text for room in dungeon.rooms for s in room.sentences}
    said |= {clue.text for clue in dungeon.clues}
    assert said.isdisjoint(text for row in rows for text in (*row.signs, *row.false_rumours))


def test_her_builders_are_told_without_a_calamity_of_ours(tmp_path):
    story = hers(tmp_path, builders="Moles dug it.\n").story
    assert (story.builders, story.calamity) == ("Moles dug it.", "")


def test_her_leader_keeps_a_weakness_and_its_answer_says_what_it_does(tmp_path):
    (tmp_path / "factions.toml").write_text(
        '[[row]]\nname = "the Velvet Band"\nfamily = "rats"\n[[row.leaders]]\n'
        'name = "Deaf Nosey"\nweakness = "faints at cheese"\nanswer = "a cheese"\n',
        "utf-8",
    )
    dungeon = hers(tmp_path)
    assert {p.weakness for p in dungeon.people if p.name == "Deaf Nosey"} == {"faints at cheese"}
    assert "Use it on Deaf Nosey, who faints at cheese." in [item.text for item in dungeon.items]


def test_a_plots_leader_has_a_short_name_that_promises_nothing():
    plot, names = OPEN["the-two-pledges"], set()
    for seed in range(30):
        request = make_request(BUILT_IN, seed=seed, level=1, theme="caves")
        rows = deal_story_rows(request, Dealer(BUILT_IN, "caves"), plot)
        names |= {dealt.leader.name for dealt in rows.open_factions.values()}
    unfit = {"Deaf Anselm", "Midwife Senna", "Eldest Unborn", "Empress Issith the Ninetieth"}
    assert len(names) > 5 and not names & unfit


def test_nobody_is_named_after_the_town(tmp_path):
    path = Path(gen.__file__).parents[1] / "tables/plots/the-weighing.toml"
    text = re.sub(r"names = .*", 'names = ["Ann Crake", "Ann Moss"]', path.read_text("utf-8"))
    (tmp_path / "plots").mkdir()
    (tmp_path / "plots/mine.toml").write_text("weight = 1e6\n" + text, "utf-8")
    dungeon = hers(tmp_path, havens="Crake's Landing\n")
    assert dungeon.story.approach.haven == "Crake's Landing" and dungeon.plot.row == "mine"
    assert not [person.name for person in dungeon.people if "Crake" in person.name]
