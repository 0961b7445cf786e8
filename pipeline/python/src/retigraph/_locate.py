"""Finds the ``retigraph`` command."""

import json
import os
import shutil
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from retigraph._errors import RetigraphError

VARIABLE = "RETIGRAPH_COMMAND"
_LAUNCHER = "retigraph.cmd" if os.name == "nt" else "retigraph"


def find_command() -> str:
    """The one that the environment names, or that this package came with, or that on the PATH."""
    if named := os.environ.get(VARIABLE):
        if found := shutil.which(Path(named).expanduser()):
            return str(found)
        raise RetigraphError(
            f"{VARIABLE} is {named}, which is not an executable file. Set it to the archive's"
            " bin/retigraph, or to a checkout's retigraph."
        )
    for candidate in [*_launchers_beside_source(), _LAUNCHER]:
        if found := shutil.which(candidate):
            return found
    raise RetigraphError(
        "The retigraph command was found neither where this package was installed from nor on the"
        f' PATH. Unpack the archive, and set os.environ["{VARIABLE}"] to its bin/retigraph.'
    )


def _launchers_beside_source() -> Iterator[str]:
    """The source is the folder python of an archive, or pipeline/python of a checkout."""
    for source in [Path(__file__).resolve().parent.parent.parent, *_installed_from()]:
        if (source / "pyproject.toml").is_file():
            yield str(source.parent / "bin" / _LAUNCHER)
            yield str(source.parent.parent / _LAUNCHER)


def _installed_from() -> Iterator[Path]:
    """An installer records the folder that it was given (PEP 610)."""
    for distribution in metadata.distributions(name="retigraph"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if "dir_info" in origin:
            yield Path(url2pathname(urlparse(origin["url"]).path))
