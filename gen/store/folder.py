"""Puts finished files in an output folder without losing any of the GM's work."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from gen.errors import DungeonError, warn
from gen.store.manifest import (
    DUNGEON,
    KEPT,
    MANIFEST,
    Manifest,
    Settings,
    digest,
    digest_file,
    read_manifest,
)
from gen.store.staging import check_room_for, explained, swap_in

_HOLDINGS = {DUNGEON: "a different dungeon", "campaign.pdf": "a different campaign"}


def read_settings(folder: Path) -> Settings | None:
    return read_manifest(folder).settings


def check_replaceable(out: Path, *, identity: str, force: bool, source: Path | None = None) -> None:
    """Raises what `publish` would, as far as that can be known before the files are drawn."""
    with explained(out):
        check_room_for(out, [MANIFEST])
        if not force:
            _refuse_losses(out, read_manifest(out), {DUNGEON: identity}, identity, source)


def publish(
    out: Path,
    files: Mapping[str, bytes],
    *,
    identity: str,
    settings: Settings | None = None,
    force: bool = False,
    source: Path | None = None,
    revise: bool = False,
) -> list[Path]:
    """Writes the files, removes stale ones, and returns their paths, then any version kept.

    `identity` is the `digest` of the JSON that they were made from. `source` is the saved dungeon
    being redrawn; if it lies in the folder, only `revise` rewrites it.
    """
    with explained(out):
        check_room_for(out, [MANIFEST, *files])
        old = read_manifest(out)
        digests = {name: digest(data) for name, data in files.items()}
        if not force:
            _refuse_losses(out, old, digests, identity, source)
        new = Manifest(settings or old.settings, [identity], {n: [d] for n, d in digests.items()})
        writes, kept = dict(files), dict[str, bytes]()
        home = _name_in(out, source)
        if home and DUNGEON in files:
            kept = _spare_sources(out, home, writes, old, revise)
            new.copy_of = "" if home == DUNGEON else home
        if home == DUNGEON and not revise:
            new.files[DUNGEON] = old.files.get(DUNGEON, [])
        elif revise and home in (DUNGEON, None):
            new.files[DUNGEON] = []
        stale = [name for name in _stale(out, old, digests) if name != home]
        swap_in(
            out,
            [
                *kept.items(),
                (MANIFEST, _midway(out, old, new, home).encode()),
                *((name, None) for name in stale),
                *writes.items(),
                (MANIFEST, new.encode()),
            ],
        )
    if home != DUNGEON and (before := [name for name in kept if name.startswith("dungeon.")]):
        warn(f"{out / DUNGEON} now matches {home}. What it held is kept as {before[0]}.")
    return [out / name for name in (*files, *kept)]


def _name_in(out: Path, source: Path | None) -> str | None:
    """The source's name in the folder, if it lies there."""
    if source is None:
        return None
    if source.is_dir():
        source /= DUNGEON
    for name in (DUNGEON, source.name):
        if (out / name).is_file() and (out / name).samefile(source):
            return name
    return None


def _stale(out: Path, old: Manifest, wanted: Mapping[str, str]) -> list[str]:
    """Files written earlier and not wanted now. The GM's own dungeon is never one of them."""
    return [
        name
        for name, digests in old.files.items()
        if name not in wanted
        and (out / name).is_file()
        and (name != DUNGEON or digest_file(out / name) in digests)
    ]


def _refuse_losses(
    out: Path, old: Manifest, wanted: Mapping[str, str], identity: str, source: Path | None
) -> None:
    home = _name_in(out, source)
    spared = (home, DUNGEON) if home else ()
    found = {n: digest_file(out / n) for n in (*wanted, *_stale(out, old, wanted))}
    lost = [n for n, held in found.items() if held not in (None, wanted.get(n)) and n not in spared]
    changed = [name for name in lost if found[name] not in old.files.get(name, [])]
    if changed:
        why = "has been changed" if changed[0] in old.files else "is in the way"
        others = f" (so too {', '.join(changed[1:4])})" if changed[1:] else ""
        raise DungeonError(
            f"{out / changed[0]} {why}{others}. To keep it, move it or choose another folder"
            " with --out; to replace it, add --force."
        )
    same = identity in old.identities or (DUNGEON in wanted and found[DUNGEON] == wanted[DUNGEON])
    if lost and not same and not home:
        what = next((_HOLDINGS[name] for name in _HOLDINGS if name in old.files), "different locks")
        raise DungeonError(
            f"{out} holds {what}. Choose another folder with --out, or add --force to replace"
            " what is there."
        )


def _spare_sources(
    out: Path, home: str, writes: dict[str, bytes], old: Manifest, revise: bool
) -> dict[str, bytes]:
    """Settles which saved dungeons are rewritten, and returns the versions to keep of them."""
    fresh = writes[DUNGEON]
    if not revise:
        writes.pop(home, None)
    elif not KEPT.fullmatch(home):
        writes[home] = fresh
    kept: dict[str, bytes] = {}
    for name in dict.fromkeys((home, DUNGEON)):
        held = digest_file(out / name)
        mere_copy = name != home and old.copy_of == home and held in old.files.get(name, [])
        if name in writes and held not in (None, digest(fresh)) and not mere_copy:
            kept[_kept_name(out, name, held)] = (out / name).read_bytes()
    return kept


def _kept_name(out: Path, name: str, held: str | None) -> str:
    """The first numbered name that is free, or that holds these very bytes already."""
    paths = (out / f"{Path(name).stem}.before-{number}.json" for number in count(1))
    return next(path.name for path in paths if not path.exists() or digest_file(path) == held)


def _midway(out: Path, old: Manifest, new: Manifest, home: str | None) -> Manifest:
    """What the folder remembers if the swap is cut short: old and new files are both ours."""
    files = {}
    for name in (*_stale(out, old, {}), *new.files):
        held = None if home and name in (home, DUNGEON) else digest_file(out / name)
        files[name] = [*new.files.get(name, []), *([held] if held else old.files.get(name, []))]
    identities = list(dict.fromkeys(old.identities + new.identities))
    return Manifest(new.settings, identities, files, old.copy_of)
