"""No two people of a level share a given name or a surname."""

import random
from itertools import combinations

import pytest

from gen.stocking.peoples_names import PeoplesNames, name_parts
from tests.batch import batch, ready_made


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Dorrit Vane", {"Dorrit", "Vane"}),
        ("Precentor Vane II", {"Vane"}),
        ("Fulk Talbot-Roke", {"Fulk", "Talbot-Roke"}),
        ("Garth the Bold", {"Garth"}),
        ("the Widow Marl", {"Marl"}),
        ("the Bronze Master", set()),
    ],
)
def test_a_title_or_an_epithet_is_no_part_of_a_name(name, parts):
    assert name_parts(name) == parts


def test_only_the_part_that_is_taken_gives_way_and_a_family_keeps_its_name():
    names, rng = PeoplesNames(["Dorrit Vane", "Mother Brack"]), random.Random(1)
    title, given, surname = names.claim(rng, "Mother Ada Vane", "plot").split()
    assert (title, given) == ("Mother", "Ada") and surname not in ("Vane", "Brack")
    family = ["Josh Gudgeon", "Nan Gudgeon"]
    assert [names.claim(rng, name, "plot") for name in family] == family
    assert "Gudgeon" not in names.claim(rng, "Tam Gudgeon", "X1")


def test_only_kin_share_a_name_even_where_set_pieces_come_round_again():
    big = ready_made(seed="names", rooms=120, theme="fortress", tone="grim")
    for dungeon in [*batch(), big]:
        casts = [set(script.cast.values()) for script in (dungeon.plot, *dungeon.pieces)]
        for one, other in combinations(dungeon.people, 2):
            if not any({one.id, other.id} <= cast for cast in casts):
                assert not name_parts(one.name) & name_parts(other.name), (one.name, other.name)
