"""Finds, reads and checks the plots and set pieces in a GM's folder."""

from collections.abc import Iterator
from pathlib import Path

from gen.content.names import slug
from gen.content.rows import Purpose
from gen.content.script_library import built_in_script_files
from gen.content.scripts import PlotScript, ScriptKey
from gen.content.tables import Tables
from gen.errors import DungeonError, suggest
from gen.table_files.copying import is_copy_of
from gen.table_files.report import Place, Report
from gen.table_files.row_checks import RowChecker
from gen.table_files.save_checks import check_saves
from gen.table_files.script_checks import Fault, ScriptChecker
from gen.table_files.script_files import ScriptFile, read_script


def add_scripts(tables: Tables, files: list[tuple[str, str | None, Path]], report: Report) -> None:
    """Each file comes after the name of its folder, and its theme if it has one."""
    for folder, theme, path in files:
        key = ScriptKey(folder, theme, slug(path.name.partition(".")[0]))
        if ".toml" not in (suffix.casefold() for suffix in path.suffixes):
            report.doubt(Place(path), "only .toml files are read here: copy one of ours to start")
            continue
        try:
            ours = built_in_script_files().get(key)
            found = None if ours and is_copy_of(ours, path) else read_script(path, folder, report)
        except DungeonError as error:
            report.mistake(None, str(error))
            continue
        if found and check_script(found, tables, theme, report):
            tables.scripts[key] = found.script


def check_script(file: ScriptFile, tables: Tables, theme: str | None, report: Report) -> bool:
    """Whether it is sound. What is not goes in the report."""
    script = file.script
    faults = [
        *ScriptChecker(script, tables.names(theme)).faults(),
        *_row_faults(file, tables, theme),
    ]
    for row, fault in faults:
        report.mistake(file.place(row), fault)
    check_saves(script, Place(file.path), report)
    if isinstance(script, PlotScript) and theme:
        purposes = [row.name for row in tables.rows("rooms", Purpose, theme)]
        for name in script.rooms if not tables.own_rows("rooms", theme) else ():
            if name not in purposes:
                report.doubt(
                    Place(file.path), f"rooms: there is no {name[:40]!r}. {suggest(name, purposes)}"
                )
    return not faults


def _row_faults(file: ScriptFile, tables: Tables, theme: str | None) -> Iterator[Fault]:
    """A script's fixtures, and a plot's own traps and rooms, must be as sound as a table's."""
    checker, script = RowChecker(tables, theme), file.script
    rows = [*script.trap, *script.room] if isinstance(script, PlotScript) else []
    for fixture in (fixture for scene in script.scene for fixture in scene.fixture):
        yield from ((fixture, fault) for fault in checker.faults(fixture))
    for scene in script.scene:
        yield from ((scene, fault) for fault in checker.layout_faults(scene.layout))
    for row in rows:
        yield from ((row, fault) for fault in checker.faults(row))
