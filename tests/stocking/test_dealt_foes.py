"""An open plot is dealt foes that can play its part."""

import pytest

from gen.content.dealing import Dealer
from gen.content.script_library import plots
from gen.content.tables import BUILT_IN
from gen.requesting import make_request
from gen.stocking.story_rows import deal_story_rows
from tests.common import THEMES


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
