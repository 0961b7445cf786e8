"""Writes arrays and tables as files that the command reads."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retigraph._errors import InputError


def numbers(value: object, name: str) -> NDArray[Any]:
    """A plain array with NaN where the value is masked. It shares the value's memory if it can."""
    try:
        if isinstance(value, pd.DataFrame):
            return value.to_numpy(dtype=float, na_value=np.nan)
        array: NDArray[Any] = np.ma.asanyarray(value)
    except (TypeError, ValueError) as cause:
        raise InputError(f"{name} is not an array of numbers: {cause}") from cause
    if array.dtype.kind not in "biuf":
        raise InputError(
            f"{name} must be a path or an array of real numbers, but this"
            f" {type(value).__name__} holds values of the type {array.dtype}."
        )
    if np.ma.is_masked(array):
        return np.ma.filled(array.astype(np.result_type(array.dtype, np.float32)), np.nan)
    return np.asarray(array)


def write_array(array: NDArray[Any], stem: Path, description: object = None) -> Path:
    """A description goes into the JSON file beside the array."""
    file = Path(f"{stem}.npy")
    np.save(file, array, allow_pickle=False)
    if description is not None:
        file.with_suffix(".json").write_text(json.dumps(description), encoding="utf-8")
    return file


def has_headings(table: pd.DataFrame) -> bool:
    """Whether its columns have names, and not numbers."""
    return all(isinstance(name, str) for name in table.columns)


def write_table(table: pd.DataFrame, stem: Path) -> Path:
    """An index is written only if it has a name, such as ``cell``."""
    file = Path(f"{stem}.csv")
    named = [name for name in table.index.names if name is not None and name not in table.columns]
    (table.reset_index(named) if named else table).to_csv(file, index=False)
    return file
