from typing import NamedTuple

import pytest

from gen.cli import program


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = program.run([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run
