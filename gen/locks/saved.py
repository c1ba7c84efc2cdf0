"""Finds one lock in a saved dungeon.json or locks.json."""

from pathlib import Path
from typing import Any

from gen.content.lock_rows import read_modifier, read_pattern
from gen.errors import DungeonError, suggest, warn
from gen.locks.book import book_in, read_saved
from gen.locks.table import fold
from gen.model.dungeon import Lock, Pattern


def find_lock(path: Path, lock_id: str) -> Lock:
    """The lock with this id, in any letter case. `path` may also be an output folder."""
    if path.is_dir():
        held = (path / name for name in ("dungeon.json", "locks.json"))
        path = next(filter(Path.is_file, held), path)
    saved = read_saved(path)
    book = book_in(saved, str(path))
    fields = _with_id(_locks_in(saved), lock_id, path)
    try:
        return _lock(fields, book, path)
    except ValueError as problem:
        raise DungeonError(f"{path}: in lock {fields['id']}, {problem}.") from None


def _locks_in(saved: dict[str, object]) -> list[dict[str, Any]]:
    holders = [saved, *_records(saved.get("sets"))]
    return [lock for holder in holders for lock in _records(holder.get("locks")) if "id" in lock]


def _records(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _with_id(locks: list[dict[str, Any]], lock_id: str, path: Path) -> dict[str, Any]:
    if not locks:
        raise DungeonError(f"{path} holds no locks: name a dungeon.json or locks.json that has.")
    wanted = lock_id.strip().casefold()
    found = [lock for lock in locks if lock["id"] == lock_id] or [
        lock for lock in locks if str(lock["id"]).casefold() in (wanted, f"l{wanted}")
    ]
    if not found:
        mend = suggest(lock_id, (str(lock["id"]) for lock in locks[:1000]))
        raise DungeonError(f"{path} has no lock {lock_id[:40]!r}. {mend}")
    if len(found) > 1:
        raise DungeonError(
            f"{path} has {len(found)} locks called {lock_id!r}: give each its own id."
        )
    return found[0]


def _lock(fields: dict[str, Any], book: dict[str, Pattern], path: Path) -> Lock:
    def text(name: str) -> str:
        value = fields.get(name) or ""
        if not isinstance(value, str):
            raise ValueError(f"the {name} is not text: put it in double quotes")
        return value

    lock_type = next((name for name in book if fold(name) == fold(text("type"))), None)
    if lock_type is None:
        raise ValueError(f"the type {text('type')[:40]!r} is not in lock_book: add it there")
    if not _agrees(fields.get("pattern"), book[lock_type]):
        warn(f"{path}: lock {fields['id']} follows lock_book, since its own pattern differs.")
    return Lock(
        id=str(fields["id"]),
        on=text("on"),
        type=lock_type,
        pattern=book[lock_type],
        modifier=read_modifier(text("modifier")),
        nature=text("nature"),
        description=text("description"),
    )


def _agrees(written: object, pattern: Pattern) -> bool:
    try:
        return not written or read_pattern(written) == pattern
    except ValueError:
        return False
