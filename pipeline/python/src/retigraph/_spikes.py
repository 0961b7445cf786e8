"""Writes spikes that are held in Python: counts, a table, or lists of times."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from retigraph._errors import InputError
from retigraph._files import has_headings, numbers, write_array, write_table
from retigraph._libraries import is_binned, timestamps

AUTO = "auto"
"""Leaves a setting to the command."""

_Train = tuple[tuple[str, ...], list[float]]
"""A train's id on each axis, and its times."""


def write_spikes(
    spikes: object, axes: list[str], stem: Path, *, has_unit: bool, along: str
) -> tuple[Path, list[str]]:
    """Returns the file, and the axes to read it with, if they are known.

    ``has_unit`` says that ``spikes.unit`` is set, which makes a plain array one of times.
    ``along`` is the axis of the counts' bins: ``time`` or ``image``.
    """
    # SpikeInterface's sortings and pynapple's groups save themselves in forms that are read.
    saver: Any = spikes
    if hasattr(spikes, "get_unit_spike_train"):
        saver.save(folder=stem)
        return stem, [AUTO]
    if hasattr(spikes, "time_support") and isinstance(spikes, Mapping):
        saver.save(f"{stem}.npz")
        return Path(f"{stem}.npz"), [AUTO]
    if is_binned(spikes):
        spikes, axes = saver.as_dataframe(), axes or [along, "cell"]
    if isinstance(spikes, pd.DataFrame):
        return _write_frame(spikes, axes, stem, has_unit=has_unit, along=along)
    if _holds_lists(spikes) and along not in axes:
        # The nesting becomes the columns of a table, which has no axes.
        heading = "time" if has_unit else "time_s"
        return _write_trains(spikes, axes or ["cell"], stem, heading), [AUTO]
    if isinstance(spikes, Mapping):
        raise InputError(
            f"A dict in {stem.name} holds spike times, so it has no axis {along}. To name the cells"
            " of counts, give a DataFrame."
        )
    if has_unit and timestamps(spikes) is not spikes:
        raise InputError(
            f"A pynapple series in {stem.name} may pool several cells. Give a TsGroup, or a list"
            " with one series for each cell."
        )
    array = numbers(spikes, stem.name)
    return write_array(array, stem), axes or ([] if has_unit else _count_axes(array.shape, along))


def _count_axes(shape: tuple[int, ...], along: str) -> list[str]:
    """The longer of two axes has the bins. The command refuses it unless it fits the stimulus."""
    if len(shape) != 2 or shape[0] == shape[1]:
        return []
    return [along, "cell"] if shape[0] > shape[1] else ["cell", along]


def _write_frame(
    frame: pd.DataFrame, axes: list[str], stem: Path, *, has_unit: bool, along: str
) -> tuple[Path, list[str]]:
    """Counts, whose labels name the cells, or else a table of times in any of the file layouts."""
    if "spike_times" in frame and _holds_lists(frame["spike_times"]) and not axes:
        # pynwb's table of units. Its ids are the index, unless the units have names.
        units = frame.set_index("unit_name") if "unit_name" in frame else frame
        _refuse_unused(units, stem.name)
        heading = "time" if has_unit else "time_s"
        return _write_trains(units["spike_times"], ["cell"], stem, heading), [AUTO]
    if has_headings(frame) and (has_unit or sorted(axes) != ["cell", along]):
        return write_table(_with_named_index(frame), stem), axes
    if has_unit:
        # In a file, labels that are numbers would pass for a row of times.
        trains = frame.T if axes[:1] == ["cell"] else frame
        return _write_trains(trains, ["cell"], stem, "time"), [AUTO]
    axes = axes or _count_axes(frame.shape, along)
    if "cell" not in axes:
        return write_array(numbers(frame, stem.name), stem), axes
    cells = [str(label) for label in (frame.index if axes[0] == "cell" else frame.columns)]
    if len(set(cells)) < len(cells):
        raise InputError(f"Two cells of {stem.name} have the same label. Give each its own.")
    description = {"format": "retigraph-spikes", "version": 1, "axes": axes, "cells": cells}
    return write_array(numbers(frame, stem.name), stem, description), axes


def _with_named_index(frame: pd.DataFrame) -> pd.DataFrame:
    """An unnamed index that repeats itself may hold ids, so the command is to see it."""
    names = [
        name or (None if frame.index.get_level_values(level).is_unique else f"index_{level}")
        for level, name in enumerate(frame.index.names)
    ]
    return frame.rename_axis(names)


def _refuse_unused(units: pd.DataFrame, name: str) -> None:
    """The trains alone do not say when a unit was observed, or that it is noise."""
    noise = (units[column].astype(str).str.lower().eq("noise").any() for column in units)
    if "obs_intervals" in units or any(noise):
        raise InputError(
            f"{name} has obs_intervals or units labelled noise. Give the NWB file's path, or"
            " nwb.units as they were read from it, or, to read the trains as they are, the column"
            ' "spike_times".'
        )


def _holds_lists(value: object) -> bool:
    if isinstance(value, np.ndarray | pd.Series):
        return bool(value.dtype == object)
    if isinstance(value, list | tuple):
        return not all(np.isscalar(item) for item in value)
    return isinstance(value, Mapping)


def _write_trains(spikes: object, nesting: Sequence[str], stem: Path, heading: str) -> Path:
    """Writes a row for each spike, and one with no time for a train that has none."""
    if sorted(nesting) not in (["cell"], ["repeat"], ["cell", "repeat"]):
        raise InputError(
            f"The lists in {stem.name} can be nested by cell and repeat, not {','.join(nesting)}."
        )
    file = Path(f"{stem}.csv")
    written: Counter[tuple[str, ...]] = Counter()
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out)
        writer.writerow([*nesting, heading])
        for ids, times in _trains(spikes, len(nesting), stem.name):
            writer.writerows([(*ids, time) for time in times] or [(*ids, "")])
            written[tuple(map(_as_read, ids))] += 1
    # In a table, a train that is absent would pass for a silent one, and two of one id for one.
    on_each_axis = [len(set(ids)) for ids in zip(*written, strict=True)]
    if len(written) != np.prod(on_each_axis) or written.total() != len(written):
        raise InputError(
            f"{stem.name} needs exactly one train for each {' and '.join(nesting)}, with ids that"
            " differ by more than case or zeros."
        )
    return file


def _as_read(name: str) -> str:
    """The command takes 7, 007 and 7.0 in a table for one id, as it does ch1a and CH1A."""
    return re.sub(r"^0*(\d+)(\.0*)?$", r"\1", name.strip().lower())


def _trains(value: Any, depth: int, name: str) -> Iterator[_Train]:  # noqa: ANN401
    if depth == 0:
        yield (), _times(value, name)
        return
    if len(value) == 0:
        raise InputError(f"{name} holds no trains of spike times.")
    items = (
        value.items() if isinstance(value, Mapping | pd.Series | pd.DataFrame) else enumerate(value)
    )
    for key, item in items:
        if depth > 1 and not _holds_lists(item) and np.ndim(item) < 2:
            raise InputError(f"{name}[{key!r}] must be a list of trains. Check spike_axes.")
        for ids, times in _trains(item, depth - 1, f"{name}[{key!r}]"):
            yield (str(key), *ids), times


def _times(train: object, name: str) -> list[float]:
    """Without the NaNs or masked values that pad it."""
    array = None if _holds_lists(train) else numbers(timestamps(train), name)
    if array is None or sum(length > 1 for length in array.shape) > 1:
        raise InputError(
            f"{name} is not one train of spike times. If there are repeats, say how the lists are"
            ' nested: spike_axes="cell,repeat" or "repeat,cell".'
        )
    times = array[~np.isnan(array)]
    if np.any(times[1:] < times[:-1]):
        raise InputError(
            f"{name} steps back, as counts do and spike times do not. Sort the times, or give"
            " counts as one NumPy array."
        )
    return [float(time) for time in times.tolist()]
