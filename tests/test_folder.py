"""Output folders: what is replaced, what is kept, and what an interruption leaves."""

import errno
import json
import os
import re
from pathlib import Path

import pytest

from gen.errors import DungeonError, DungeonWarning
from gen.store.folder import check_replaceable, publish, read_settings
from gen.store.manifest import Settings, digest
from gen.store.names import slug

MANIFEST = ".dungeon-gen.json"
ERRANT = Settings("errant", "a4", ("json", "md"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "output" / "crypt"


def make(out, dungeon, look="plain", names=("gm-sheet.md", "vtt/map.png"), **options):
    files = {"dungeon.json": dungeon.encode()} | {n: f"{dungeon} {look}".encode() for n in names}
    return publish(out, files, identity=digest(dungeon.encode()), **options)


def held(out):
    files = (path for path in out.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(out).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize(
    ("text", "expected"),
    [("42", "42"), ("Red Moon", "red-moon"), ("../x", "x"), ("Café d'Été", "cafe-dete")],
)
def test_slug(text, expected):
    assert slug(text) == expected


def test_awkward_words_give_distinct_safe_slugs():
    words = ["Луна", "Солнце", "月 1", "日 1", "", "...", "CON", "nul", "x" * 300, "x" * 301, "🐉"]
    slugs = {slug(word) for word in words}
    assert len(slugs) == len(words)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name) for name in slugs)
    assert not slugs & {"con", "nul"}


def test_files_are_written_and_settings_remembered(out):
    assert read_settings(out) is None
    paths = make(out, "A", settings=ERRANT)
    assert paths == [out / "dungeon.json", out / "gm-sheet.md", out / "vtt/map.png"]
    assert held(out) == {"dungeon.json": "A", "gm-sheet.md": "A plain", "vtt/map.png": "A plain"}
    assert read_settings(out) == ERRANT


def test_the_same_dungeon_replaces_its_files_and_clears_stale_ones(out):
    make(out, "A")
    (out / "notes.txt").write_text("mine")
    make(out, "A", "ose", ["gm-sheet.md"])
    assert held(out) == {"dungeon.json": "A", "gm-sheet.md": "A ose", "notes.txt": "mine"}
    assert not (out / "vtt").exists()


def test_a_different_dungeon_takes_force(out):
    make(out, "A")
    with pytest.raises(DungeonError, match=r"different dungeon.*--force"):
        check_replaceable(out, identity=digest(b"B"), force=False)
    with pytest.raises(DungeonError, match="different dungeon"):
        make(out, "B")
    assert held(out)["gm-sheet.md"] == "A plain"
    check_replaceable(out, identity=digest(b"A"), force=False)
    make(out, "B", force=True)
    assert held(out)["gm-sheet.md"] == "B plain"


def test_an_emptied_folder_takes_any_dungeon(out):
    for path in make(out, "A"):
        path.unlink()
    make(out, "B")
    assert held(out)["dungeon.json"] == "B"


@pytest.mark.parametrize("names", [["gm-sheet.md"], []], ids=["replaced", "removed"])
def test_a_changed_file_takes_force(out, names):
    make(out, "A")
    (out / "gm-sheet.md").write_text("my notes")
    for source in (None, out / "dungeon.json"):
        with pytest.raises(DungeonError, match=r"gm-sheet\.md has been changed"):
            make(out, "A", names=names, source=source)
    assert held(out)["gm-sheet.md"] == "my notes"


@pytest.mark.parametrize("manifest", [None, b"", b"{", b"[1]", b'{"files": 3}', b"\xff\xfe"])
def test_without_a_manifest_only_identical_files_are_replaced(out, manifest):
    make(out, "A")
    (out / MANIFEST).unlink()
    if manifest is not None:
        (out / MANIFEST).write_bytes(manifest)
    with pytest.raises(DungeonError, match="in the way"):
        make(out, "A", "ose")
    make(out, "A", names=["gm-sheet.md"])
    assert "vtt/map.png" in held(out)


def test_a_manifest_cannot_name_a_file_outside(out):
    make(out, "A")
    outside = out.parent / "diary.txt"
    outside.write_text("dear")
    (out / "link").symlink_to(out.parent)
    names = ["../diary.txt", str(outside), "link/diary.txt", "vtt/../../diary.txt", "a\0b"]
    (out / MANIFEST).write_text(json.dumps({"files": {name: [digest(b"dear")] for name in names}}))
    make(out, "A", force=True)
    assert outside.read_text() == "dear"


def test_an_edited_dungeon_is_redrawn_but_never_rewritten_or_lost(out):
    make(out, "A")
    source = out / "dungeon.json"
    for edit in ("B", "C"):
        source.write_text(f" {edit} ")
        check_replaceable(out, identity=digest(edit.encode()), force=False, source=source)
        make(out, edit, source=source)
        assert (source.read_text(), held(out)["gm-sheet.md"]) == (f" {edit} ", f"{edit} plain")
    for fresh in ("A", "C"):
        with pytest.raises(DungeonError, match=r"dungeon\.json has been changed"):
            make(out, fresh)


def test_redrawing_an_untouched_dungeon_does_not_mark_it(out):
    make(out, "A")
    make(out, "A", "ose", source=out / "dungeon.json")
    make(out, "A")
    assert held(out)["gm-sheet.md"] == "A plain"


def test_rerolls_keep_every_earlier_version(out):
    make(out, "A")
    for version in ("B", "C"):
        make(out, version, source=out / "dungeon.json", revise=True)
    with pytest.raises(DungeonError, match="--force"):
        make(out, "A")
    assert held(out)["dungeon.json"] == "C"
    make(out, "Z", names=[], force=True)
    assert held(out) == {
        "dungeon.json": "Z",
        "dungeon.before-1.json": "A",
        "dungeon.before-2.json": "B",
    }


def test_redrawing_a_kept_version_keeps_the_current_one(out):
    make(out, "A")
    make(out, "B", source=out / "dungeon.json", revise=True)
    with pytest.warns(DungeonWarning, match=r"kept as dungeon\.before-2\.json"):
        make(out, "A", names=[], source=out / "dungeon.before-1.json")
    assert held(out) == {
        "dungeon.json": "A",
        "dungeon.before-1.json": "A",
        "dungeon.before-2.json": "B",
    }


def test_a_dungeon_under_another_name_piles_up_no_copies(out):
    out.mkdir(parents=True)
    mine = out / "mine.json"
    for edit in ("A", "B"):
        mine.write_text(edit)
        make(out, edit, names=[], source=mine)
    make(out, "C", names=[], source=mine, revise=True)
    assert held(out) == {"mine.json": "C", "dungeon.json": "C", "mine.before-1.json": "B"}


def test_locks_forced_into_the_folder_spare_an_edited_dungeon(out):
    make(out, "A")
    (out / "dungeon.json").write_text("mine")
    publish(out, {"locks.json": b"L"}, identity="locks", force=True)
    assert held(out) == {"dungeon.json": "mine", "locks.json": "L"}


def fail_at(monkeypatch, method, call, error):
    real, calls = getattr(Path, method), iter(range(100))

    def failing(*args):
        if next(calls) == call:
            raise error
        return real(*args)

    monkeypatch.setattr(Path, method, failing)


@pytest.mark.parametrize("call", range(5))
def test_a_full_disk_changes_nothing(out, monkeypatch, call):
    make(out, "A")
    before = held(out)
    fail_at(monkeypatch, "write_bytes", call, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(DungeonError, match="Free some space"):
        make(out, "A", "ose")
    assert held(out) == before


def test_a_failed_first_run_leaves_no_folder(out, monkeypatch, tmp_path):
    fail_at(monkeypatch, "write_bytes", 2, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        make(out, "A")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", range(5))
def test_the_run_after_an_interruption_needs_no_force(out, monkeypatch, call):
    make(out, "A", names=["gm-sheet.md", "old.pdf"])
    fail_at(monkeypatch, "replace", call, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        make(out, "A", "ose")
    assert set(held(out).values()) <= {"A", "A plain", "A ose"}
    leftover = out / ".dungeon-gen-staging-killed"
    leftover.mkdir()
    (leftover / "0").write_text("half")
    make(out, "A", "echoes", ["gm-sheet.md"])
    assert held(out) == {"dungeon.json": "A", "gm-sheet.md": "A echoes"}


@pytest.mark.parametrize("call", range(6))
def test_an_interrupted_reroll_loses_no_version(out, monkeypatch, call):
    make(out, "A")
    source = out / "dungeon.json"
    source.write_text("mine")
    fail_at(monkeypatch, "replace", call, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        make(out, "B", source=source, revise=True)
    with pytest.raises(DungeonError):
        make(out, "A")
    make(out, "C", source=source, revise=True)
    assert held(out)["dungeon.before-1.json"] == "mine"


def test_things_in_the_way_are_named(out, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    with pytest.raises(DungeonError, match="file is not a folder"):
        make(tmp_path / "file" / "below", "A")
    with pytest.raises(DungeonError, match="too long"):
        make(tmp_path / ("x" * 300), "A")
    (out / "gm-sheet.md").mkdir(parents=True)
    with pytest.raises(DungeonError, match=r"gm-sheet\.md is not a file"):
        make(out, "A", force=True)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(DungeonError, match="read-only"):
        check_replaceable(out, identity="A", force=True)
