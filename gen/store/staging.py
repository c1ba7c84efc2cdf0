"""Changes a folder so that an interruption never leaves a file half-written."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gen.errors import DungeonError

_STAGE = ".dungeon-gen-staging-"


@contextmanager
def explained(out: Path) -> Iterator[None]:
    """Reports the operating system's refusals as bad input."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            mend = "Free some space"
        elif error.filename2:
            mend = f"Close {Path(error.filename2).name} if it is open"
        else:
            mend = "Check the folder's name and permissions"
        raise DungeonError(
            f"Cannot write to {out}: {error.strerror}. {mend}, or choose another folder with --out."
        ) from None


def check_room_for(out: Path, names: Iterable[str]) -> None:
    """Refuses a file where a folder must go, the reverse, and a folder that is read-only."""
    paths = [out / name for name in names]
    for path in paths:
        if path.exists() and not path.is_file():
            raise DungeonError(f"{path} is not a file, but a file must go there. Move it away.")
    for folder in dict.fromkeys([out, *(path.parent for path in paths)]):
        nearest = next(p for p in (folder, *folder.parents) if p.exists() or p.is_symlink())
        if not nearest.is_dir():
            raise DungeonError(
                f"{nearest} is not a folder. Move it away, or choose another folder with --out."
            )
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise PermissionError(errno.EACCES, f"{nearest} is read-only")


def swap_in(out: Path, steps: Sequence[tuple[str, bytes | None]]) -> None:
    """Writes every file aside, and only then puts each in place, in order. None removes a file."""
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    try:
        out.mkdir(parents=True, exist_ok=True)
        for leftover in out.glob(_STAGE + "*"):
            shutil.rmtree(leftover, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=_STAGE, dir=out) as stage:
            staged = [(Path(stage, str(n)), out / name, d) for n, (name, d) in enumerate(steps)]
            for aside, _, data in staged:
                if data is not None:
                    aside.write_bytes(data)
            for aside, path, data in staged:
                if data is None:
                    path.unlink(missing_ok=True)
                else:
                    path.parent.mkdir(exist_ok=True)
                    aside.replace(path)
    finally:
        for folder in [*({(out / name).parent for name, _ in steps} - {out}), *made]:
            with suppress(OSError):  # only an empty folder goes
                folder.rmdir()
