"""A small simulated recording, and a working folder and cache for each test."""

import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest


@dataclass(frozen=True)
class Recording:
    """Binary noise at 30 Hz as (time, y, x), and counts as (cell, time).

    ``cells`` has each cell's row, column and sign.
    """

    movie: np.ndarray
    counts: np.ndarray
    cells: list[tuple[int, int, int]]


def simulate(frames: int, size: tuple[int, int], cells: list[tuple[int, int, int]]) -> Recording:
    """Poisson cells with Gaussian fields and a latency of two frames."""
    random = np.random.default_rng(0)
    movie = random.random((frames, *size)) < 0.5
    y, x = np.indices(size)
    counts = []
    for row, column, sign in cells:
        field = np.exp(-((y - row) ** 2 + (x - column) ** 2) / 2)
        drive = sign * np.tensordot(2.0 * movie - 1, field / np.linalg.norm(field))
        counts.append(random.poisson(0.2 + 3 * np.maximum(0, np.roll(drive, 2))))
    return Recording(movie, np.array(counts), cells)


def machines_java() -> str:
    if home := os.environ.get("JAVA_HOME"):
        return home
    call = ["java", "-XshowSettings:properties", "-version"]
    settings = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    return re.findall(r"java\.home = (.*)", settings)[0]


def executable(name: str) -> str:
    file = Path(name).absolute()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o755)
    return str(file)


@pytest.fixture(scope="session")
def recording() -> Recording:
    return simulate(700, (3, 4), [(0, 0, 1), (2, 3, -1), (1, 1, 1)])


@pytest.fixture(scope="session")
def mosaic() -> Recording:
    return simulate(500, (5, 7), [(1, 2, 1), (3, 5, -1)])


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_the_machines_java(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """The extra ``java`` is installed for its own tests, and would otherwise serve them all."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("JAVA_HOME", machines_java())
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stand_in(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[[str], None]:
    """Puts a Python program in the command's place, for what the real one cannot be made to do."""

    def install(program: str) -> None:
        file = tmp_path / "stand-in"
        file.write_text(f"#!{sys.executable}\nimport os, sys\n{textwrap.dedent(program)}")
        file.chmod(0o755)
        monkeypatch.setenv("RETIGRAPH_COMMAND", str(file))

    return install
