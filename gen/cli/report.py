"""What the terminal says of finished work."""

from collections.abc import Sequence, Sized
from pathlib import Path

import click

from gen.model.dungeon import Dungeon
from gen.model.words import counted, listed, printable


def say(line: str, *, bold: bool = False, err: bool = False) -> None:
    click.echo(click.style(printable(line), bold=True) if bold else printable(line), err=err)


def _counts(dungeon: Dungeon) -> str:
    things: dict[str, Sized] = {"room": dungeon.rooms, "lock": dungeon.locks}
    things |= {"trap": dungeon.traps, "collapse": dungeon.collapses}
    counts = [counted(len(found), name) for name, found in things.items()]
    return ", ".join([dungeon.theme, *counts])


def report_level(dungeon: Dungeon, out: Path, written: Sequence[Path]) -> None:
    say(dungeon.title, bold=True)
    say(f"Level {dungeon.level}, seed {dungeon.seed}: {_counts(dungeon)}.")
    if (story := dungeon.story) and story.prize and story.factions:
        say(f"Held by {listed([f.name for f in story.factions])}. The goal is {story.prize}.")
    report_files(out, written)


def report_files(out: Path, written: Sequence[Path]) -> None:
    say(f"Files in {out}:")
    for path in written:
        say(f"  {path.relative_to(out)}")


def report_campaign(out: Path, dungeons: Sequence[Dungeon], written: Sequence[Path]) -> None:
    first = dungeons[0]
    say(first.story.thread.site if first.story and first.story.thread else first.title, bold=True)
    say(f"Levels {first.level} to {dungeons[-1].level}, seed {first.seed}.")
    for dungeon in dungeons:
        say(f"  {dungeon.level}. {dungeon.title}: {_counts(dungeon)}.")
    report_files(out, [path for path in written if path.parent == out])
    for dungeon in dungeons:
        folder = out / f"level-{dungeon.level}"
        names = [str(p.relative_to(folder)) for p in written if p.is_relative_to(folder)]
        say(f"  {folder.name}: {', '.join(names)}")
