"""Puts the archive's launchers and jars into the wheel.

This folder is either ``python`` in an unpacked archive, or ``pipeline/python`` in a checkout,
where Maven builds the archive first.
"""

import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

_PARENT = Path(__file__).resolve().parent.parent
_CHECKOUT = _PARENT.parent
_RELEASE = "config/release.properties"
_IN_ARCHIVE = (_PARENT / _RELEASE).is_file()
_PARTS = ["assets", "bin", "completion", "config", "lib", "THIRD-PARTY.txt"]


class VersionHook(MetadataHookInterface):
    """The version is written once, in the root POM."""

    def update(self, metadata: dict[str, Any]) -> None:
        metadata["version"] = (
            _find(r"version=(.+)", _PARENT / _RELEASE)
            if _IN_ARCHIVE
            else _find(r"<revision>(.+)</revision>", _CHECKOUT / "pom.xml")
        )


class ArchiveHook(BuildHookInterface):  # type: ignore[type-arg]
    """Jars hold native code, so the wheel is for one platform, and for any Python."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        archive = _PARENT if _IN_ARCHIVE else self._unpack(_build_archive(self.metadata.version))
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + _find(r"wheel.platform=(.+)", archive / _RELEASE)
        for part in _PARTS:
            build_data["force_include"][str(archive / part)] = f"retigraph_command/{part}"

    def _unpack(self, file: Path) -> Path:
        """Into a folder that lasts as long as this hook."""
        self._scratch = TemporaryDirectory(prefix="retigraph-")
        shutil.unpack_archive(file, self._scratch.name)
        [archive] = Path(self._scratch.name).iterdir()
        (archive / "bin" / "retigraph").chmod(0o755)
        return archive


def _build_archive(version: str) -> Path:
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit(
            "Building Retigraph needs Maven and JDK 17 or later, as from 'apt install maven"
            " default-jdk-headless'. A wheel that was built elsewhere needs neither."
        )
    options = ["--batch-mode", "--quiet", "-Dlauncher", "-Dmaven.test.skip", "-Ppackage"]
    if subprocess.call([maven, *options, "package"], cwd=_CHECKOUT, stdin=subprocess.DEVNULL) != 0:
        raise SystemExit("Maven could not build Retigraph; see above. It needs JDK 17 or later.")
    [file] = (_CHECKOUT / "distribution/target/launcher").glob(f"retigraph-{version}-*.zip")
    return file


def _find(pattern: str, file: Path) -> str:
    [found] = re.findall(pattern, file.read_text(encoding="utf-8"))
    return str(found)
