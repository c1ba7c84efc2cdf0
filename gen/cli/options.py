"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from gen.arguments import DEFAULT_FORMATS, FORMATS, PAPERS, a_path, one_of
from gen.systems import games

F = TypeVar("F", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _path(_: click.Context, option: click.Parameter, value: str | None) -> Path | None:
    return None if value is None else a_path(option.opts[0], value)


def _paper(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    return None if value is None else one_of("paper", value, PAPERS)


file_argument = click.argument("file", callback=_path)
seed_option = click.option("--seed", metavar="S", help="A number or any words. Default: a new one.")
tables_option = click.option(
    "--tables", metavar="DIR", callback=_path, help="A folder of your own tables."
)
theme_option = click.option(
    "--theme",
    metavar="T",
    help="crypt, mine, temple, fortress, laboratory, caves, or your own. Default: by the seed.",
)
system_option = click.option(
    "--system",
    metavar="S",
    help=f"The rules: {', '.join(games.names())}. Default: {games.DEFAULT}.",
)
paper_option = click.option(
    "--paper", metavar="P", callback=_paper, help="letter (the default) or a4."
)
out_option = click.option(
    "--out", metavar="DIR", callback=_path, help="The folder that the files go in."
)
force_option = click.option(
    "--force", is_flag=True, help="Replace what is in the folder, even files that you changed."
)
input_options = _together(
    seed_option,
    click.option(
        "--lock-book",
        metavar="FILE",
        callback=_path,
        help="Take the patterns from a lock-book.json, locks.json or dungeon.json.",
    ),
    tables_option,
)
output_options = _together(
    system_option,
    paper_option,
    click.option(
        "--format",
        "formats",
        metavar="LIST",
        help=f"Any of {', '.join(FORMATS)}. Default: {','.join(DEFAULT_FORMATS)}.",
    ),
    out_option,
    force_option,
)
