"""Finding, following and stopping the command."""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pytest
from conftest import Recording

import retigraph
from retigraph import _locate


def test_an_interrupt_stops_java_and_leaves_no_files(
    recording: Recording, monkeypatch: pytest.MonkeyPatch
) -> None:
    started: list[subprocess.Popen[str]] = []
    start = subprocess.Popen

    def start_and_record(*arguments: object, **options: object) -> subprocess.Popen[str]:
        started.append(start(*arguments, **options))
        return started[-1]

    class InterruptAtFirstProgress(io.StringIO):
        """As in a notebook, sys.stderr is no file, and only Python gets the signal."""

        def write(self, text: str) -> int:
            if text.startswith("Extracting"):
                signal.raise_signal(signal.SIGINT)
            return len(text)

    Path("scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("scratch").absolute()))
    monkeypatch.setattr(subprocess, "Popen", start_and_record)
    monkeypatch.setattr(sys, "stderr", InterruptAtFirstProgress())
    # A shell has its background jobs ignore this signal.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            retigraph.run(recording.movie, recording.counts, target="rates", no_cache=True)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert [process.returncode for process in started] == [128 + signal.SIGTERM]
    assert list(Path().glob("*/*")) == []


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("sys.exit('retigraph: a fault\\n\\tat Main')", "^a fault\n\tat Main$"),
        ("print('No room for the heap'); sys.exit(1)", "(?s)status 1.*No room for the heap"),
        ("os.kill(os.getpid(), 9)", "killed by signal 9"),
    ],
)
def test_other_failures_are_not_blamed_on_the_input(
    stand_in: Callable[[str], None], program: str, message: str
) -> None:
    stand_in(program)
    with pytest.raises(retigraph.RetigraphError, match=message) as raised:
        retigraph.extract("movie.mp4")
    assert not isinstance(raised.value, retigraph.InputError)


def test_windows_gets_no_name_that_its_shell_would_run(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RETIGRAPH_COMMAND", executable("retigraph.cmd"))
    with pytest.raises(retigraph.InputError, match="would act on '&'"):
        retigraph.extract("R&D/movie.mp4")


def executable(name: str) -> str:
    file = Path(name).absolute()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o755)
    return str(file)


@pytest.fixture
def nowhere(monkeypatch: pytest.MonkeyPatch) -> None:
    """The package lies in the folder site, and no command is within reach."""
    monkeypatch.delenv("RETIGRAPH_COMMAND", raising=False)
    monkeypatch.setenv("PATH", str(Path("path").absolute()))
    monkeypatch.setattr(sys, "path", [str(Path("site").absolute())])
    monkeypatch.setattr(_locate, "__file__", "site/retigraph/_locate.py")


@pytest.mark.usefixtures("nowhere")
@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize(
    ("source", "launcher"),
    [("an archive/python", "an archive/bin/retigraph"), ("git/pipeline/python", "git/retigraph")],
)
def test_the_variable_comes_before_the_packages_own_command_and_that_before_the_path(
    source: str, launcher: str, installed: bool, monkeypatch: pytest.MonkeyPatch
) -> None:
    Path(source).mkdir(parents=True)
    Path(source, "pyproject.toml").touch()
    if installed:
        record = Path("site/retigraph-0.dist-info/direct_url.json")
        record.parent.mkdir(parents=True)
        record.write_text(json.dumps({"url": Path(source).absolute().as_uri(), "dir_info": {}}))
    else:
        monkeypatch.setattr(_locate, "__file__", f"{source}/src/retigraph/_locate.py")
    for name in ["path/retigraph", launcher]:
        assert executable(name) == _locate.find_command()
    monkeypatch.setenv("RETIGRAPH_COMMAND", executable("mine"))
    assert _locate.find_command() == os.environ["RETIGRAPH_COMMAND"]


@pytest.mark.usefixtures("nowhere")
def test_a_missing_command_is_explained(monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(retigraph.RetigraphError, match=r"set os\.environ.*bin/retigraph"):
        _locate.find_command()
    executable("path/retigraph")
    monkeypatch.setenv("RETIGRAPH_COMMAND", "gone/retigraph")
    with pytest.raises(
        retigraph.RetigraphError, match="gone/retigraph, which is not an executable"
    ):
        _locate.find_command()
