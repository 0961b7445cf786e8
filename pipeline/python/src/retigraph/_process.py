"""Runs the command, and passes on what it says."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from retigraph._arguments import with_argument_names
from retigraph._errors import InputError, RetigraphError
from retigraph_command import environment, find_command

_NOTE = "Note: "
_FAILURE = "retigraph: "
_USER_ERROR = 2
_OPTIONS_IN_PYTHON = (
    '\n(In Python, --an-option VALUE is an_option="VALUE", and --set KEY=VALUE is'
    ' settings={"KEY": "VALUE"}.)'
)


@dataclass(frozen=True)
class Output:
    """What a command that succeeded printed, apart from its progress."""

    summary: str
    notes: tuple[str, ...]


def execute(arguments: Sequence[str], scratch: Path) -> Output:
    """Waits for the command, which is stopped if the wait is interrupted.

    ``scratch`` is the folder that its arrays were written to.
    """
    try:
        command = find_command()
    except FileNotFoundError as missing:
        raise RetigraphError(str(missing)) from None
    if command.lower().endswith(".cmd"):
        _require_plain_to_cmd(arguments)
    # With only one pipe to read, no second thread is needed; a notebook shows what this one prints.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as summary:
        with subprocess.Popen(
            [command, *arguments],
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=summary,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                ending = with_argument_names(_show_progress(process.stderr or ()), scratch)
                process.wait()
            except BaseException:
                process.terminate()
                process.wait()
                raise
        summary.seek(0)
        printed = summary.read()
    if process.returncode != 0:
        raise _failure(process.returncode, ending, printed)
    return Output(printed, tuple(note.strip() for note in f"\n{ending}".split(f"\n{_NOTE}")[1:]))


def _require_plain_to_cmd(arguments: Sequence[str]) -> None:
    """Windows hands a batch file's arguments to its shell, and Python escapes none for that."""
    for argument in arguments:
        if special := sorted(set(argument) & set('&|<>^%"\r\n')):
            raise InputError(
                f"Windows would act on {special[0]!r} in {argument}. Rename it, or put it in an"
                " experiment file."
            )


def _show_progress(lines: Iterable[str]) -> str:
    """Prints each line as it comes, up to the closing notes or failure, which it returns."""
    ending: list[str] = []
    for line in lines:
        if ending or line.startswith((_NOTE, _FAILURE)):
            ending.append(line)
        else:
            print(line, end="", file=sys.stderr, flush=True)
    return "".join(ending)


def _failure(status: int, ending: str, printed: str) -> RetigraphError:
    message = ending.removeprefix(_FAILURE).strip()
    if message and status == _USER_ERROR:
        return InputError(message + (_OPTIONS_IN_PYTHON if " --" in message else ""))
    cause = (
        f"was killed by signal {-status}, perhaps for lack of memory"
        if status < 0
        else f"ended with status {status}; see what it printed above"
    )
    # Java prints some of its reasons for not starting to the standard output.
    return RetigraphError(message or f"The retigraph command {cause}.\n{printed}".strip())
