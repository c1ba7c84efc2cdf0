"""The rows that any level may draw hold wherever they land."""

import re

from msgspec.structs import replace

import gen
from gen.content.rows import ClueRow, ThreadRow, ThreadStep
from gen.content.script_library import built_in_script
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN, Tables
from gen.locks.book import make_lock_book
from gen.pipeline import make_level
from gen.requesting import make_request
from gen.stocking.story import unlike_first
from tests.common import THEMES

THREADS = BUILT_IN.rows("threads", ThreadRow)


def test_every_person_of_a_thread_has_a_sight_that_keeps_their_name_back():
    for step in (step for row in THREADS for step in row.steps if step.person):
        assert step.sight and step.name not in step.sight, step.name


def test_a_threads_person_is_shown_and_its_fixed_thing_is_not_stowed():
    steps = {step.text: step for row in THREADS for step in row.steps}
    row = gen.generate(seed="deep", rooms=3).story.thread.name
    (own,) = (each.steps for each in THREADS if each.name == row)
    for test in (lambda step: step.person, lambda step: step.where):
        level = next(number for number, step in enumerate(own, 1) if test(step))
        dungeon = gen.generate(seed="deep", level=level, rooms=8)
        thread = dungeon.story.thread
        (carrier,) = (c for c in (*dungeon.people, *dungeon.items) if c.id == thread.carrier)
        (room,) = (room for room in dungeon.rooms if room.id == carrier.area)
        step = steps[thread.beat]
        assert step.sight in room.description if step.person else carrier.where == step.where


def test_no_reason_for_a_key_tells_of_its_lock_or_of_a_route():
    unsafe = (
        r"\b(dropped|fell here|opens?|door|chest|on (his|her|the) way|this far|so that nobody)\b"
    )
    for theme in THEMES:
        for row in BUILT_IN.lines("key-reasons", theme):
            assert not re.search(unsafe, row.text), row.text


def test_the_trace_of_a_key_is_short():
    rows = [r for r in BUILT_IN.rows("clues", ClueRow) if (r.kind, r.voice) == ("key", "trace")]
    assert len(rows) > 10 and max(len(row.text.split()) for row in rows) <= 21


def test_a_local_effect_like_an_earlier_one_comes_last():
    gust, draught = "A gust blows out every flame.", "A draught puts out all torches."
    bell, gong = "A bell wakes every sleeper.", "Sleepers start up at a gong."
    frost = "Frost furs all metal."
    assert unlike_first([gust], [draught, bell, gong, frost]) == [gust, bell, frost, draught, gong]


def test_a_threads_person_has_only_just_come_if_the_plot_leaves_no_place_for_them():
    stranger = ThreadStep(name="Wil", text="Lost.", use="", person=True, assumes=["visitors"])
    row = ThreadRow(name="A Thread", premise="Someone is lost.", steps=[stranger])
    key = ScriptKey(PLOTS, "fortress", "the-proof-of-the-prison")
    for rules_out, has_just_come in ((["visitors"], True), (["warmth"], False)):
        plot = replace(built_in_script(key), weight=1e6, rules_out=rules_out)
        tables = Tables(replaced={(None, "threads"): [row]}, scripts={key: plot})
        request = make_request(tables, seed=1, level=1, rooms=4, theme="fortress")
        dungeon = make_level(request, make_lock_book("1", tables, None), tables)
        (wil,) = (person for person in dungeon.people if person.name == "Wil")
        assert ("Came in today" in wil.tells) == has_just_come
        assert wil.tells.startswith("Lost.") and "tells that" not in wil.tells
