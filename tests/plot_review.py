"""Tries one plot or set piece as its writer needs to.

python -m tests.plot_review FILE                     # its mistakes, and the length of its parts
python -m tests.plot_review FILE --out DIR           # a level made from it

The second takes --rooms, --level, --seed, --twist and --theme.
"""

import argparse
import itertools
from pathlib import Path

from msgspec.structs import replace

import gen
from gen.content.script_slots import slots_in
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN, Tables
from gen.locks.book import make_lock_book
from gen.model.index import Index
from gen.outputs.sheet.build import make_sheet
from gen.pipeline import make_level
from gen.plots.choosing import choose_outline, choose_theme
from gen.requesting import make_request
from gen.systems import games
from gen.systems.text import plain
from gen.table_files.report import Report
from gen.table_files.script_files import read_script
from gen.table_files.user_scripts import check_script
from tests.common import THEMES
from tests.figures import entry_words, words_in

MOST_WORDS = {"scene": 180, "climax": 210, "summary": 300, "steps": 130}
FEWEST_ROOMS = 6


def key_of(path):
    home = path.absolute().parent.parent.name
    return ScriptKey(path.absolute().parent.name, home if home in THEMES else None, path.stem)


def level_with(key, script, *, seed=1, level=1, rooms=None, twist=None, theme=None):
    """The first level, from that seed on, that uses the script."""
    twists = [each for each in script.twist if twist in (None, each.id)]
    if twist and not twists:
        ids = ", ".join(each.id for each in script.twist)
        raise SystemExit(f"There is no twist {twist!r}. Use one of: {ids}.")
    tables = Tables(scripts={key: replace(script, weight=1e6, twist=twists)})
    theme = key.theme or theme or next(iter(getattr(script, "themes", [])), None)
    asked = {"foes": "wolves", "quest": script.quest} if getattr(script, "beasts", False) else {}
    for attempt in range(200):
        name = f"{seed}-{attempt}" if attempt else seed
        request = make_request(tables, seed=name, level=level, rooms=rooms, theme=theme, **asked)
        outline = choose_outline(
            request, tables, choose_theme(request, tables.themes()), rooms or 18
        )
        if key.name not in (part.row for part in outline.parts):
            continue
        dungeon = make_level(request, make_lock_book(request.seed, tables, None), tables)
        if key.name in (dungeon.plot.row, *(piece.row for piece in dungeon.pieces)):
            return dungeon
    raise AssertionError(f"No level used {key.name}.")


def lengths(dungeon, row):
    """Words in each of the script's parts on the Errant sheet, headings and exits aside."""

    def words(lines):
        return len(" ".join(map(plain, lines)).split())

    sheet = make_sheet(games.find("errant")(Index(dungeon)), alone=True)
    owners = ["plot"] if dungeon.plot.row == row else [p.id for p in dungeon.pieces if p.row == row]
    scenes = {room.id for room in dungeon.rooms if room.scene in owners}
    entries = [entry for entry in sheet.entries if entry.id in scenes]
    found = {("scene", e.name): entry_words(e) for e in entries}
    if dungeon.plot.row == row:
        goal = next(entry for entry in entries if entry.climax)
        found["climax", ""] = words_in(goal.climax.lines, goal.climax_kinds)
        found["summary", ""] = words([*sheet.summary.lines, *sheet.summary.endings.lines])
        found["steps", ""] = len(" ".join(dungeon.plot.climax.steps).split())
    return found


def omissions(plot):
    """What one of our own plots must give, beyond what `tables check` asks of any."""
    steps = " ".join(plot.climax.steps)
    for twist in plot.twist or [None]:
        says = twist.says if twist else {}
        slots = slots_in(steps)
        named = {*slots, *(each for slot in slots for each in slots_in(says.get(slot, "")))}
        for control in plot.mechanism:
            opens = {way.id for way in plot.way} & {change.target for change in control.change}
            goal_ways = {scene.way for scene in plot.scene if scene.at == "goal"}
            is_named = named & {control.id, control.fixture}
            if opens & goal_ways and not is_named:
                yield f"steps: they omit {{{control.id}}}, which opens the way to the goal"
            needs = {item.id for item in plot.item}.intersection(control.needs if is_named else ())
            yield from (f"steps: they omit {{{id}}}, which is needed" for id in needs - named)
    if not 3 <= len(plot.climax.steps) <= 7:
        yield "steps: give 3 to 7"
    if len(plot.room) < FEWEST_ROOMS:
        yield f"room: give at least {FEWEST_ROOMS} ordinary rooms of its own"
    for role in plot.person:
        for tick in (tick for tick in plot.clock if tick.id in slots_in(role.will)):
            said = [twist.says.get(s, "") for twist in plot.twist for s in slots_in(tick.text)]
            if role.id not in slots_in(" ".join([tick.text, *said])):
                yield f"clock: {tick.id} omits {{{role.id}}}, who will act then"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    kinds = {"out": Path, "rooms": int, "level": int, "seed": str, "twist": str, "theme": str}
    for option, kind in kinds.items():
        parser.add_argument(f"--{option}", type=kind)
    options = {name: value for name, value in vars(parser.parse_args()).items() if value}
    path, out, report = options.pop("file"), options.pop("out", None), Report()
    key = key_of(path)
    if file := read_script(path, key.folder, report):
        check_script(file, BUILT_IN, key.theme, report)
    print(*report.mistakes, *report.doubts, sep="\n")
    if report.mistakes:
        raise SystemExit(1)
    if out:
        dungeon = level_with(key, file.script, **options)
        print(*gen.render(dungeon, out, formats="md,png,pdf", force=True), sep="\n")
        return
    if key.folder == PLOTS:
        print(*dict.fromkeys(omissions(file.script)), sep="\n")
    samples = {}
    twists = [twist.id for twist in file.script.twist] or [None]
    for seed, (twist, level) in enumerate(itertools.product(twists, (1, 4, 12))):
        dungeon = level_with(key, file.script, seed=seed, level=level, rooms=18, twist=twist)
        for part, count in lengths(dungeon, key.name).items():
            samples.setdefault(part, []).append(count)
    for rooms in (3, 4, 5, 7, 10) if key.folder == PLOTS else (13, 60):
        level_with(key, file.script, seed=rooms, level=20, rooms=rooms)
    for (kind, name), counts in samples.items():
        middle = sorted(counts)[len(counts) // 2]
        print(f"{kind} {name}: {middle} words", "TOO LONG" * (middle > MOST_WORDS[kind]))


if __name__ == "__main__":
    main()
