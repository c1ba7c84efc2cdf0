"""The `tables` commands."""

from pathlib import Path

import click

from gen.errors import DungeonError, warn
from gen.limits import MAX_TABLE_ROLLS

_FOLDER = click.Path(path_type=Path, readable=False)
_own_tables = click.option("--tables", "folder", metavar="DIR", help="A folder of your own tables.")


@click.group()
def tables() -> None:
    """List, copy, check and roll the tables that dungeons are made from.

    \b
    Examples:
      dungeon-gen tables copy my-tables
      dungeon-gen tables check my-tables
      dungeon-gen tables roll crypt/hooks --tables my-tables
      dungeon-gen tables roll rumours.csv --count 5
    """


@tables.command("list")
@_own_tables
def list_tables(folder: str | None) -> None:
    """Show each table's name, its number of rows and its columns."""
    from gen.content.cells import fields_of
    from gen.content.registry import kind_of
    from gen.content.rows import Row
    from gen.content.tables import load_tables

    loaded = load_tables(folder)
    shared = loaded.names()
    own = {*loaded.replaced, *loaded.added}
    for theme in [None, *loaded.themes()]:
        for name in loaded.names(theme):
            if theme and name in shared and (theme, name) not in own:
                continue
            count = len(loaded.rows(name, Row, theme))
            fields = [field for field in fields_of(kind_of(name)) if field != "weight"]
            columns = ", ".join(fields[:4]) + (", ..." if fields[4:] else "")
            label = f"{theme}/{name}" if theme else name
            click.echo(f"{label:<26} {count:>4} {'row ' if count == 1 else 'rows'}  {columns}")


@tables.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
def copy(folder: Path) -> None:
    """Copy the built-in tables into DIR. No file of yours is overwritten."""
    from gen.content.copying import copy_tables

    written, kept = copy_tables(folder)
    for path in kept:
        click.echo(f"Kept your {click.format_filename(path)}.")
    name = click.format_filename(folder)
    click.echo(f"Copied {written} table{'s' * (written != 1)}. Use them with --tables {name}")


@tables.command()
@click.argument("folder", metavar="DIR")
def check(folder: str) -> None:
    """List every mistake in DIR's tables, with its file and line."""
    from gen.content.own import check_folder

    loaded, report = check_folder(folder)
    for doubt in report.doubts:
        warn(doubt)
    if len(report.mistakes) == 1:
        raise DungeonError(next(iter(report.mistakes)))
    for mistake in report.mistakes:
        click.echo(mistake, err=True)
    if report.mistakes:
        raise DungeonError(f"{len(report.mistakes)} mistakes: mend them, and check again.")
    for verb, changes in (("read", loaded.replaced), ("added", loaded.added)):
        for (theme, name), rows in changes.items():
            label = f"{theme}/{name}" if theme else name
            click.echo(f"{label}: {verb} {len(rows)} row{'s' * (len(rows) != 1)}")
    for theme, lender in loaded.lenders.items():
        click.echo(f"{theme}: a new theme, which borrows its other tables from {lender}")
    click.echo("No mistakes.")


@tables.command()
@click.argument("target", metavar="NAME_OR_FILE")
@click.option("--table", type=int, metavar="N", help="Which table, in a file that holds several.")
@click.option(
    "--count",
    type=click.IntRange(1, MAX_TABLE_ROLLS),
    default=1,
    metavar="N",
    help="How many results.",
)
@click.option("--seed", metavar="S", help="A number or words, to get the same results again.")
@_own_tables
def roll(target: str, table: int | None, count: int, seed: str | None, folder: str | None) -> None:
    """Roll on a table (traps, crypt/hooks) or a file, and print one result a line."""
    from gen.chance import settle_seed
    from gen.content import trial
    from gen.content.tables import load_tables

    results = trial.roll(
        load_tables(folder), target, table=table, count=count, seed=settle_seed(seed)
    )
    click.echo("\n".join(results))
