"""The GM sheet, as PDF and as Markdown."""

import json
import re
import warnings
from functools import cache

import pypdfium2
import pytest

import gen
from gen.outputs.context import RenderContext
from gen.outputs.files import format_files
from gen.outputs.sheet_pdf import sheet_pdf
from gen.systems import games
from tests.pdfs import overhang, pages

AWKWARD = '<script> #read("x") {{ 7*7 }} =1+1 a|b ../x *y* $z$ \\n Привет'


def entries(dungeon, folder):
    gen.render(dungeon, folder, formats="md")
    key = (folder / "gm-sheet.md").read_text("utf-8").split("## Key\n")[1].split("## Reference")[0]
    return {entry.split()[0]: entry for entry in key.split("### ")[1:]}


@cache
def fortress(seed):
    return gen.generate(seed=seed, theme="fortress")


def edited(folder, change, dungeon):
    data = json.loads(dungeon.to_json())
    change(data)
    (folder / "edited.json").write_text(json.dumps(data), "utf-8")
    return gen.load(folder / "edited.json")


@cache
def deep_level():
    return RenderContext(gen.generate(seed=12, rooms=22, level=12), "errant", "letter", alone=True)


@cache
def printed(system):
    """Every system borrows one pair of maps, which are most of the work."""
    context = RenderContext(deep_level().dungeon, system, "letter", alone=True)
    context.gm_map, context.player_map = deep_level().gm_map, deep_level().player_map
    return format_files(context, "pdf")


def squashed(text):
    return "".join(text.lower().split())


each_system = pytest.mark.parametrize("system", games.names())


@each_system
def test_twenty_two_rooms_take_at_most_ten_pages_with_one_to_run_from(system):
    dungeon, files = deep_level().dungeon, printed(system)
    text = pages(files["gm-sheet.pdf"])
    assert len(text) <= 10 and "Reference" in text[-1]
    assert overhang(files["gm-sheet.pdf"]) == [] == overhang(files["handouts.pdf"])
    assert all(title in text[0] for title in ("What is going on", "How it can end"))
    (to_run_from,) = (page for page in text if "Wanderers" in page)
    assert "tracker" in to_run_from and all(lock.id in to_run_from for lock in dungeon.locks)
    assert re.search("Reaction|Attitudes", to_run_from) and "morale" in to_run_from.lower()


@each_system
def test_a_room_shares_its_page_with_its_foes_tactics_and_a_map(system):
    dungeon, sheet = deep_level().dungeon, printed(system)["gm-sheet.pdf"]
    text, creatures = pages(sheet), {creature.id: creature for creature in dungeon.creatures}
    with pypdfium2.PdfDocument(sheet) as pdf:
        for room in dungeon.rooms:
            (at,) = (n for n in range(3, len(text)) if f"{room.number} {room.name}" in text[n])
            assert any(pdf[at].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            if room.encounter:
                creature, page = creatures[room.encounter.creature], squashed(text[at])
                assert squashed(f"{creature.name}:") in page
                assert squashed(re.match(r"[a-zA-Z ,]*", creature.tactics)[0][:15]) in page


def test_no_page_is_a_third_blank():
    with pypdfium2.PdfDocument(printed("errant")["gm-sheet.pdf"]) as pdf:
        for page in pdf:
            ink = page.render(scale=0.3).to_pil().convert("L").point(lambda grey: grey < 250)
            bands = [ink.crop((0, y, ink.width, y + 6)) for y in range(0, ink.height, 6)]
            assert sum(band.getbbox() is None for band in bands) < len(bands) / 3


def test_the_pdf_has_bookmarks_its_paper_and_no_small_print():
    dungeon = gen.generate(seed=3, rooms=10)
    sheet = sheet_pdf(RenderContext(dungeon, "errant", "a4", alone=True))
    with pypdfium2.PdfDocument(sheet) as pdf:
        marks = [" ".join(mark.get_title().split()) for mark in pdf.get_toc()]
        assert {"Map", "Key", *(f"{r.number} {r.name}" for r in dungeon.rooms)} <= set(marks)
        for page in pdf:
            assert [round(side) for side in page.get_size()] == [595, 842]
            text = page.get_textpage()
            printed = [i for i in range(text.count_chars()) if text.get_text_range(i, 1).strip()]
            assert all(pypdfium2.raw.FPDFText_GetFontSize(text, i) >= 9 for i in printed)


def test_a_usual_level_that_barely_overflows_a_page_gets_no_map_sections():
    for seed in range(0, 9, 3):
        dungeon = gen.generate(seed=seed, rooms=22, theme="caves")
        assert RenderContext(dungeon, "errant", "letter", alone=True).gm_map.sections() == []


def test_a_big_dungeon_gets_map_sections():
    sheet = sheet_pdf(RenderContext(gen.generate(seed=1, rooms=45), "errant", "letter", alone=True))
    with pypdfium2.PdfDocument(sheet) as pdf:
        marks = [mark.get_title() for mark in pdf.get_toc() if "section" in mark.get_title()]
    spans = [span for mark in marks for span in re.findall(r"(\d+)(?:–(\d+))?", mark.split(":")[1])]
    assert len(marks) > 1 and overhang(sheet) == []
    assert sorted(n for a, b in spans for n in range(int(a), int(b or a) + 1)) == [*range(1, 46)]


@pytest.mark.parametrize("seed", range(4))
def test_a_door_shows_on_both_sides_in_opposite_directions(seed, tmp_path):
    dungeon = fortress(seed)
    key, rooms = entries(dungeon, tmp_path), {room.id: room for room in dungeon.rooms}
    steps = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}
    direct = [door for door in dungeon.doors if rooms.keys() >= set(door.between)]
    assert direct
    for door in direct:
        x, y = door.cells[0]
        for here, there in (door.between, door.between[::-1]):
            (way,) = (w for w, (i, j) in steps.items() if (x - i, y - j) in rooms[here].cells)
            pattern = rf"\*\*{way}[^*]*\*\* → {rooms[there].number}: .*"
            (line,) = re.findall(pattern, key[str(rooms[here].number)])
            dv = 4 + 2 * sum([door.material != "wood", door.width_ft == 10, door.state == "barred"])
            assert (f"force DV {dv}," in line) == (door.state not in ("free", "sealed"))
            assert ("barred on this side" in line) == (door.barred_from == here)
    for lock in dungeon.locks:
        shown = re.findall(
            rf"lock {lock.id}\*\* \(.*?{', '.join(lock.pattern)}", "".join(key.values())
        )
        assert len(shown) == (1 if lock.on in rooms else 2)


def test_a_deleted_trap_takes_its_clues_with_it(tmp_path):
    def hint(data):
        clue = {"id": "N99", "kind": "trap", "text": "Mind your step.", "area": "R1"}
        data["clues"].append(clue | {"about": data["traps"][0]["id"]})

    whole = edited(tmp_path, hint, fortress(0))
    assert "(N99)" in entries(whole, tmp_path / "whole")["1"]
    with warnings.catch_warnings(action="ignore"):  # A mechanism may have changed one of them.
        dungeon = edited(tmp_path, lambda data: data.update(traps=[]), whole)
    written = [clue for clue in whole.clues if clue.area and clue.form == "words"]
    key = "".join(entries(dungeon, tmp_path / "out").values())
    assert "Trap T" not in key
    assert all((f"({c.id})" in key) == (c.kind != "trap") for c in written)


def test_a_file_with_only_the_required_fields_renders_in_every_format(tmp_path):
    keep = {
        "areas": "id kind cells number name description size stock",
        "doors": "id between cells kind state barred_from tell",
        "locks": "id on type pattern modifier",
        "keys": "id name opens area where inside",
        "traps": "id area level name scale nature tell trigger effect bypass damage",
    }

    def strip(data):
        for name in ("story", "stairs", "creatures", "clues"):
            del data[name]
        for name, fields in keep.items():
            data[name] = [{k: x[k] for k in fields.split() if k in x} for x in data[name]]

    with warnings.catch_warnings(action="ignore"):  # The plot names much that is now gone.
        dungeon = edited(tmp_path, strip, gen.generate(seed=4, rooms=10))
    gen.render(dungeon, tmp_path / "out", formats="pdf,png,md,html,vtt,battle")
    text = " ".join(pages(tmp_path / "out/gm-sheet.pdf"))
    assert all(thing.name in text.lower() for thing in (*dungeon.traps, *dungeon.keys))


def test_users_text_stays_text(tmp_path):
    def change(data):
        data["title"] = data["areas"][0]["name"] = data["keys"][0]["name"] = AWKWARD
        peopled = {person["area"] for person in data["people"]}
        empty = [a for a in data["areas"] if not a.get("encounter") and a["id"] not in peopled]
        empty[0]["description"], empty[1]["description"] = f"# {AWKWARD}", "1. A list?"

    dungeon = edited(tmp_path, change, gen.generate(seed=AWKWARD, rooms=10))
    written = gen.render(dungeon, tmp_path / "out", paper="A4", formats="pdf,md,vtt")
    assert all(path.resolve().is_relative_to(tmp_path / "out") for path in written)
    assert " ".join(pages(tmp_path / "out/gm-sheet.pdf")).count(AWKWARD) >= 5
    markdown = (tmp_path / "out/gm-sheet.md").read_text("utf-8")
    escaped = r'\<script\> \#read("x") {{ 7\*7 }} =1+1 a\|b ../x \*y\* \$z\$ \\n Привет'
    assert f"\n\\# {escaped}\n" in markdown and "\n1\\. A list?\n" in markdown
    assert "<script>" not in markdown and "a|b" not in markdown


def test_a_faction_with_no_post_is_among_the_wanderers(tmp_path):
    def add_rovers(data):
        rover = data["creatures"][0] | {"id": "M99", "name": "rover", "plural": "rovers"}
        data["creatures"].append(rover)
        band = {"id": "F99", "name": "the Long Patrol", "creature": "M99", "abroad": 7}
        leader = {"name": "Captain Far", "creature": "M99"}
        data["story"]["factions"].append(band | {"leader": leader})

    gen.render(edited(tmp_path, add_rovers, fortress(0)), tmp_path / "out", formats="md")
    sheet = (tmp_path / "out/gm-sheet.md").read_text("utf-8")
    table, figures = sheet.split("### Wanderers")[1].split("## Key")[0].split("### Figures")
    assert "**d3 rovers** (the Long Patrol)" in table and "**Rover:**" in figures


def test_a_mechanisms_list_says_what_a_pronoun_stands_for(tmp_path):
    def add_queue(data):
        change = {"target": "R1", "before": "The queue sits.", "after": "It surges."}
        data["mechanisms"][0]["changes"].append(change)

    key = "".join(entries(edited(tmp_path, add_queue, fortress(0)), tmp_path / "out").values())
    assert "It surges. (*Before:* The queue sits.)" in key


def test_a_fixture_is_bold_only_if_the_entry_has_more_to_say_of_it(tmp_path):
    def with_two_fixtures(data):
        room = next(a for a in data["areas"] if a.get("number") == 1)
        room["description"] += " A churn stands by a loom."
        room["features"] += [
            {"id": "F900", "name": "churn", "text": "It is full of bees."},
            {"id": "F901", "name": "loom"},
        ]
        room["treasure"] = [
            {"name": "a ring", "value": 5, "feature": "F900", "where": "in the lid of the churn"}
        ]

    entry = entries(edited(tmp_path, with_two_fixtures, fortress(1)), tmp_path / "out")["1"]
    assert "A **churn** stands by a loom." in entry and "In the lid: a ring" in entry


def test_the_first_page_says_how_to_win_and_where_each_of_the_plots_items_is(tmp_path):
    dungeon = fortress(1)
    gen.render(dungeon, tmp_path, formats="md")
    opening = (tmp_path / "gm-sheet.md").read_text("utf-8").split("## Running it")[0].lower()
    numbers = {room.id: room.number for room in dungeon.rooms}
    items = [item for item in dungeon.items if item.id in dungeon.plot.cast.values()]
    assert items and "how they can win" in opening
    lines = opening.splitlines()
    for item in items:
        told = [line for line in lines if item.name.lower() in line]
        assert re.search(rf"(room |\(|\| \*\*){numbers[item.area]}\b", " ".join(told))


def test_the_first_page_keeps_what_is_needed_in_play_and_a_second_lists_the_rooms():
    dungeon = gen.generate(seed=3, rooms=15)
    first, second = pages(sheet_pdf(RenderContext(dungeon, "errant", "letter", alone=True)))[:2]
    first, second = first.lower(), second.lower()
    assert "how they can win" in first and "factions" in first and "rumours" not in first
    assert "rumours" in second
    assert all(f"{room.number} {room.name.lower()}" in second for room in dungeon.rooms)
