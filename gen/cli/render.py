"""`dungeon-gen render`: redraws a saved dungeon."""

from pathlib import Path

import click
from msgspec.structs import replace

from gen.cli.options import file_argument, output_options
from gen.cli.report import report_level
from gen.publishing import settle, write_level
from gen.store.loading import dungeon_file, load


@click.command("render")
@file_argument
@output_options
def render(
    file: Path,
    system: str | None,
    paper: str | None,
    formats: str | None,
    out: Path | None,
    force: bool,
) -> None:
    """Redraw a saved dungeon, with any edits that you made to it.

    FILE is a dungeon.json or its folder, and is never rewritten. The files go beside it, in the
    system, paper and formats that the folder had, unless you name others.

    \b
    Examples:
      dungeon-gen render output/level-3-seed-42/dungeon.json
      dungeon-gen render output/level-3-seed-42 --system ose --out output/for-ose
    """
    file = dungeon_file(file)
    settings = settle(file.parent, system, paper, formats)
    dungeon, out = load(file), out or file.parent
    if out.resolve() != file.parent.resolve():  # Away from its campaign, a level needs every page.
        settings = replace(settings, campaign=False)
    report_level(dungeon, out, write_level(dungeon, out, settings, force=force, source=file))
