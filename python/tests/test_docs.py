"""The code in the manual and in the docstrings."""

import doctest
import re
from pathlib import Path

import pytest

import warpmod

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_sessions_print_what_they_show() -> None:
    for results in (doctest.testfile(str(MANUAL), module_relative=False), doctest.testmod(warpmod)):
        assert results.attempted > 0 and results.failed == 0


def test_the_cupy_program_prints_what_it_shows(capsys: pytest.CaptureFixture[str]) -> None:
    pytest.importorskip("cupy", reason="needs CuPy and a GPU")
    program, output = re.findall(r"```(?:python|text)\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == output
