"""Finding, following and stopping the command."""

import io
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pytest
from conftest import Recording, executable

import retigraph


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
