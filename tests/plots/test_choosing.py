"""Which set pieces a plot gets."""

from collections import Counter
from typing import get_args

import pytest
from msgspec.structs import replace

from gen.content.rows import Assumption
from gen.content.script_library import built_in_script
from gen.content.scripts import PLOTS, SET_PIECES, ScriptKey
from gen.content.tables import BUILT_IN, Tables
from gen.plots.choosing import choose_outline, choose_theme, spare_pieces
from gen.requesting import make_request

PRISON = ScriptKey(PLOTS, "fortress", "the-proof-of-the-prison")
DRAKE = ScriptKey(SET_PIECES, None, "first-face")


def outline(tables=BUILT_IN, *, rooms, level=1, **asked):
    request = make_request(tables, level=level, **asked)
    return choose_outline(request, tables, choose_theme(request, tables.themes()), rooms)


@pytest.mark.parametrize(("theme", "rooms", "each"), [(None, 22, 2), ("fortress", 16, 1)])
def test_ten_levels_get_pieces_that_their_plots_allow_and_share_none(theme, rooms, each):
    for seed in range(5):
        levels = [outline(seed=seed, level=n, theme=theme, rooms=rooms) for n in range(1, 11)]
        rows = [part.row for level in levels for part in level.parts[1:]]
        assert len(set(rows)) == len(rows) == 10 * each
        for level in levels:
            assumed = {word for part in level.parts[1:] for word in part.script.assumes}
            assert not assumed & set(level.plot.rules_out)


@pytest.mark.parametrize(("rules_out", "is_used"), [(["visitors"], False), (["warmth"], True)])
def test_no_weight_brings_a_shepherd_into_a_sealed_prison(rules_out, is_used):
    scripts = {
        PRISON: replace(built_in_script(PRISON), weight=1e6, rules_out=rules_out),
        DRAKE: replace(built_in_script(DRAKE), weight=1e6),
    }
    parts = outline(Tables(scripts=scripts), seed=1, theme="fortress", rooms=16).parts
    assert (parts[1].row == DRAKE.name) == is_used


@pytest.mark.parametrize(("rooms", "scenes"), [(13, 9), (500, 125)])
def test_a_plot_that_rules_out_everything_still_gets_its_pieces(rooms, scenes):
    plot = replace(built_in_script(PRISON), weight=1e6, rules_out=list(get_args(Assumption)))
    parts = outline(Tables(scripts={PRISON: plot}), seed=1, theme="fortress", rooms=rooms).parts
    assert sum(len(part.scenes) for part in parts) >= scenes
    assert not any(part.script.assumes for part in parts[1:])


def test_the_spares_of_ten_levels_are_no_other_levels_pieces_or_spares():
    rows = []
    for level in range(1, 11):
        request = make_request(BUILT_IN, seed=3, level=level)
        theme = choose_theme(request, BUILT_IN.themes())
        chosen = choose_outline(request, BUILT_IN, theme, 22)
        spares = spare_pieces(request, BUILT_IN, theme, chosen)(chosen.parts[1])
        rows += [part.row for part in [*chosen.parts[1:], *spares]]
    assert len(set(rows)) == len(rows) > 30


def test_first_levels_of_different_seeds_do_not_keep_to_a_few_pieces():
    rows = Counter(outline(seed=seed, rooms=16).parts[1].row for seed in range(200))
    assert len(rows) > 35
    assert max(rows.values()) < 20
