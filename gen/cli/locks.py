"""`dungeon-gen locks`: rolls sets of locks, and writes them with the lock book."""

from pathlib import Path

import click

from gen.arguments import some_formats
from gen.cli.options import force_option, input_options, out_option, paper_option
from gen.locks.sets import roll_locks
from gen.locks.wording import printable
from gen.outputs.lock_files import LOCK_FORMATS, lock_files
from gen.store.folder import digest, publish
from gen.store.names import slug


@click.command("locks", short_help="Roll a campaign's lock book and sets of locks.")
@click.option("--count", type=int, default=12, show_default=True, help="Locks in each set.")
@click.option("--sets", type=int, default=1, show_default=True, help="How many sets.")
@input_options
@paper_option
@click.option(
    "--format",
    "formats",
    metavar="LIST",
    default="pdf,csv",
    show_default=True,
    help="Any of pdf, csv and md. The JSON files are always written.",
)
@out_option
@force_option
def locks(
    count: int,
    sets: int,
    seed: str | None,
    lock_book: Path | None,
    tables: Path | None,
    paper: str | None,
    formats: str,
    out: Path | None,
    force: bool,
) -> None:
    """Roll sets of locks, each with a key, from one lock book.

    The lock book gives each type of lock one pattern for a whole campaign. Dungeons made from the
    same seed share it, and --lock-book carries it to any other seed.

    \b
    Examples:
      dungeon-gen locks --seed 42
      dungeon-gen locks --count 6 --sets 3 --lock-book output/locks-seed-42/lock-book.json
    """
    from gen.outputs.lock_terminal import show_locks

    wanted = some_formats(formats, (*LOCK_FORMATS, "json"))
    rolled = roll_locks(count=count, sets=sets, seed=seed, lock_book=lock_book, tables=tables)
    files = lock_files(rolled, wanted, paper or "letter")
    out = out or Path("output", f"locks-seed-{slug(rolled.seed)}")
    written = publish(out, files, identity=digest(files["locks.json"]), force=force)
    click.echo(f"Seed: {printable(rolled.seed)}")
    show_locks(rolled)
    click.echo(printable(f"Wrote {', '.join(path.name for path in written)} in {out}"))
