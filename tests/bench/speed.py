"""Times whole processes beside dungeongen. See docs/performance.md. Linux and macOS.

python tests/bench/speed.py [PEER_VENV]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections import defaultdict
from pathlib import Path

import gen
from tests.common import THEMES

PEER = "dungeongen==0.1.14"
MEGABYTE = 1e6 if sys.platform == "darwin" else 1e3  # in the units of ru_maxrss


def peer_python(folder):
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return python


def measure(*command):
    """Seconds on the clock, seconds of processor time, and peak megabytes."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, command)], **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {command}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MEGABYTE


def processes(scratch, peer):
    """Each job's runs. The jobs take turns, so that a busy spell slows them all alike."""
    ours, runs = Path(sys.executable).with_name("dungeon-gen"), defaultdict(list)
    for seed, theme in enumerate(THEMES * 3):
        make = (ours, "--level", 3, "--seed", seed, "--theme", theme, "--force", "--out", scratch)
        jobs = {
            "dungeongen": (peer, Path(__file__).with_name("peer.py"), seed, scratch / "peer.png"),
            "15 rooms": (*make, "--rooms", 15),
            "15 rooms, png": (*make, "--rooms", 15, "--format", "png"),
            "--help": (ours, "--help"),
        }
        if seed < len(THEMES):
            jobs |= {f"{rooms} rooms": (*make, "--rooms", rooms) for rooms in (200, 500)}
        for name, command in jobs.items():
            runs[name].append(measure(*command))
    return runs


def generation(rooms):
    """The mean seconds for `generate` alone, with the libraries and tables already loaded."""
    for theme in THEMES:
        gen.generate(seed="warm", rooms=15, theme=theme)
    start = time.perf_counter()
    for seed, theme in enumerate(THEMES):
        gen.generate(level=3, seed=seed, rooms=rooms, theme=theme)
    return (time.perf_counter() - start) / len(THEMES)


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        peer = peer_python(Path(sys.argv[1]) if sys.argv[1:] else scratch / "peer")
        runs = processes(scratch, peer)
    clock, peak = {}, {}
    for job, rows in runs.items():
        walls, cpus, sizes = zip(*rows, strict=True)
        clock[job], peak[job] = statistics.median(walls), max(sizes)
        spread = f"({min(walls):.2f} to {max(walls):.2f})"
        print(f"{job:15}{clock[job]:6.2f} s {spread:17}", end="")
        print(f"processor {statistics.median(cpus):5.2f} s  peak {peak[job]:4.0f} MB")
    small, big = generation(50), generation(500)
    print(f"generation alone: {small:.2f} s at 50 rooms, {big:.2f} s at 500\n")
    for target, found, most in [
        ("15 rooms / dungeongen", clock["15 rooms"] / clock["dungeongen"], 1),
        ("png / dungeongen", clock["15 rooms, png"] / clock["dungeongen"], 0.6),
        ("--help / dungeongen", clock["--help"] / clock["dungeongen"], 0.1),
        ("200 rooms / 15 rooms", clock["200 rooms"] / clock["15 rooms"], 8),
        ("generating 500 / 50", big / small, 15),
        ("MB at 15 rooms", peak["15 rooms"], 250),
        ("MB at 500 rooms", peak["500 rooms"], 1000),
    ]:
        print(f"{target:23}{found:7.2f}  at most {most:<5} {'met' if found <= most else 'MISSED'}")


if __name__ == "__main__":
    main()
