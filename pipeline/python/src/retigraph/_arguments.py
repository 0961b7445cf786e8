"""Turns a call's keywords into the command's arguments, with files in place of arrays."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from retigraph._errors import InputError
from retigraph._files import has_headings, numbers, write_array, write_table
from retigraph._libraries import plain, timestamps
from retigraph._results import Features
from retigraph._spikes import AUTO, write_spikes

PathLike: TypeAlias = str | os.PathLike[str]

# These say how to work. All other keys are an experiment's, which --set takes.
_FLAGS = {"force", "no-cache", "quiet"}
_FOLDERS = {"cache", "plugins"}
_OPTIONS = {"by", "frames", "groups", "threads", "trials", *_FOLDERS}

_INPUT_KEY = re.compile(
    r"(?P<stimulus>|test-|stimuli\..+?\.)(?P<role>movie|features|images|labels|spikes"
    r"|protocol\.groups|(spikes\.)?(triggers|frame-times))"
)
_AXES_KEYS = {"movie": "movie-axes", "features": "feature-axes", "spikes": "spike-axes"}


def whole_path(path: PathLike) -> Path:
    """Once absolute, no name can be taken for an option, or depend on the working folder."""
    return Path(path).expanduser().absolute()


def as_texts(
    options: Mapping[str, object], settings: Mapping[str, object] | None, scratch: Path
) -> dict[str, str]:
    """Each value as the command reads it, under the command's name for it.

    Arrays and tables are written to ``scratch``. None stands for the default, and is left out.
    """
    given = {key.replace("_", "-"): value for key, value in options.items() if value is not None}
    for key, value in (settings or {}).items():
        if key in given:
            raise InputError(f"{key} is given both as an argument and in settings.")
        if value is not None:
            given[key] = value
    inputs = [
        _Input(match["stimulus"], match["role"], plain(given.pop(match.string)))
        for match in filter(None, map(_INPUT_KEY.fullmatch, list(given)))
    ]
    stated = {key: _text(key, value) for key, value in given.items()}
    along = "image" if any(one.role == "images" for one in inputs) else "time"
    texts = dict(stated)
    for number, one in enumerate(inputs):
        # A stimulus's name may be any text, so a folder for each input keeps their files apart.
        texts |= one.as_texts(stated, along, scratch / str(number))
    # Axes that suit an array of the main stimulus must not be inherited by another's file.
    for one in inputs:
        axes_key = _AXES_KEYS.get(one.role)
        if axes_key and texts.get(axes_key) != stated.get(axes_key):
            texts.setdefault(one.stimulus + axes_key, AUTO)
    return texts


def as_arguments(texts: Mapping[str, str]) -> list[str]:
    """A value is joined to its option, so it may begin with a dash."""
    arguments = []
    for key, text in texts.items():
        if key in _FLAGS:
            arguments += [f"--{key}"] if text == "true" else []
        else:
            arguments.append(f"--{key}={text}" if key in _OPTIONS else f"--set={key}={text}")
    return arguments


def with_argument_names(text: str, scratch: Path) -> str:
    """A message that calls each array by its argument's name, and not by its temporary file's."""
    return re.sub(re.escape(str(scratch)) + r"[\\/]\d+[\\/](\w+)\.(npy|npz|csv)", r"\1", text)


def _text(key: str, value: object) -> str:
    if key in _FLAGS or isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str):
        return str(whole_path(value)) if key in _FOLDERS else value
    if isinstance(value, os.PathLike):
        return str(whole_path(value))
    # An array with no axes claims to be iterable, and is not.
    if isinstance(value, Iterable) and np.iterable(value):
        return ",".join(_text(key, item) for item in value)
    return str(value)


@dataclass(frozen=True)
class _Input:
    """A value that the command takes as a file.

    ``stimulus`` is the start of its key, such as ``test-``, and ``role`` the rest.
    """

    stimulus: str
    role: str
    value: object

    def as_texts(self, stated: Mapping[str, str], along: str, folder: Path) -> dict[str, str]:
        """Its path and, if it had to be written, the axes to read it with."""
        key = self.stimulus + self.role
        if isinstance(self.value, str) and self.value.startswith("@downloads/"):
            return {key: self.value}
        if isinstance(self.value, str | os.PathLike):
            return {key: str(whole_path(self.value))}
        folder.mkdir()
        stem = folder / re.sub(r"\W", "_", key, flags=re.ASCII)
        if self.role not in _AXES_KEYS:
            return {key: str(self._write(stem))}
        axes_key = _AXES_KEYS[self.role]
        axes = re.findall(r"[^,\s]+", self._setting(axes_key, stated).lower())
        if self.role == "spikes":
            has_unit = bool(self._setting("spikes.unit", stated))
            file, axes = write_spikes(self.value, axes, stem, has_unit=has_unit, along=along)
        else:
            file = self._write(stem)
            axes = axes or self._usual_axes(file)
        return {key: str(file)} | ({self.stimulus + axes_key: ",".join(axes)} if axes else {})

    def _setting(self, key: str, stated: Mapping[str, str]) -> str:
        """The stimulus's own, or else the experiment's; empty if it is left to the command."""
        text = stated.get(self.stimulus + key, stated.get(key, AUTO))
        return "" if text == AUTO else text

    def _write(self, stem: Path) -> Path:
        if isinstance(self.value, Features):
            return write_array(self.value.values, stem, self.value.description)
        if self.role == "protocol.groups" and not isinstance(self.value, pd.DataFrame):
            return write_table(pd.DataFrame({"group": np.asarray(self.value)}), stem)
        if (
            isinstance(self.value, pd.DataFrame)
            and self.role != "movie"
            and has_headings(self.value)
        ):
            return write_table(self.value, stem)
        are_times = self.role.endswith(("triggers", "frame-times"))
        array = numbers(timestamps(self.value) if are_times else self.value, stem.name)
        return write_array(array, stem)

    def _usual_axes(self, file: Path) -> list[str]:
        """Those of a plain array of features, or of full-field flicker."""
        if isinstance(self.value, Features) or file.suffix != ".npy":
            return []
        count = np.load(file, mmap_mode="r").ndim
        if self.role == "features":
            return ["time", "feature"][:count]
        return ["time"] if count == 1 else []
