"""What the calls return, and how it is read from the command's files."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from retigraph._errors import InputError, RetigraphError

_TEXT_COLUMNS = [
    "cell",
    "duplicate_of",
    "from",
    "to",
    "target",
    "features",
    "model",
    "stimulus",
    "verdict",
    "held_out",
    "polarity",
]

# The command puts this quote before text that a spreadsheet would take for a formula.
_FORMULA_GUARD = r"^'(?=\s*[=+@-]|[\t\r])"


@dataclass(frozen=True, eq=False)
class Result:
    """A run. Its tables and arrays are in memory, and its report and models in ``folder``.

    Attributes:
        folder: Where all its files are. It stays until you delete it.
        scores: A row for each target, model and control, on each scored stimulus.
        all_rates: Each array of rates, under the name STIMULUS_FEATURES_MODEL.
        cell_ids: The cell of each row of those arrays.
        models: Each saved model's file, under the name TARGET_FEATURES_MODEL.
        notes: What qualifies the result.
    """

    folder: Path
    scores: pd.DataFrame = field(repr=False)
    all_rates: Mapping[str, NDArray[np.float32]] = field(repr=False)
    cell_ids: list[str] = field(repr=False)
    models: Mapping[str, Path] = field(repr=False)
    notes: tuple[str, ...]
    _cells: pd.DataFrame | None = field(repr=False)
    _coupling: pd.DataFrame | None = field(repr=False)
    _best_stimulus: str = field(repr=False)
    _best_model: str = field(repr=False)

    @property
    def report(self) -> Path:
        """The page to open in a browser."""
        return self.folder / "report.html"

    @property
    def cells(self) -> pd.DataFrame:
        """A row for each cell, in the order of ``rates``: its receptive field, type and scores."""
        if self._cells is None:
            raise AttributeError('Only a run with target="rates" has a table of cells.')
        return self._cells

    @property
    def coupling(self) -> pd.DataFrame:
        """A row for each edge of the graph of coupled cells."""
        if self._coupling is None:
            raise AttributeError('Only a run with target="spike-trains" has a graph of cells.')
        return self._coupling

    @property
    def rates(self) -> NDArray[np.float32]:
        """Held-out expected spikes in each frame as (cell, frame), and NaN where there are none.

        They are those of the best model on the first scored stimulus. ``all_rates`` has the others.
        """
        if not self.all_rates:
            raise AttributeError('Only a run with target="rates" has rates.')
        return self.all_rates[f"{self._best_stimulus}_{self._best_model}"]

    @property
    def model(self) -> Path:
        """The file of the best model, trained on all frames. ``models`` has the others."""
        files = [
            file for name, file in self.models.items() if name.endswith(f"_{self._best_model}")
        ]
        if len(files) != 1:
            raise AttributeError(
                f"This run has no single best model. Pick one of its models: {list(self.models)}."
            )
        return files[0]


@dataclass(frozen=True, eq=False)
class Prediction:
    """What a saved model predicts for new input.

    Attributes:
        rates: From a model of firing rates: expected spikes in each frame as (cell, frame), and
            NaN in the first frames, which have too few before them.
        cell_ids: The cell of each row of ``rates``.
        frames: From any other model: a table of ``frame`` and ``score``. A score of 0 or more
            predicts a spike; a model of counts gives the count itself.
        scores: If spikes were given, how well they are predicted. Its column ``held_out`` says
            what was new to the model.
        notes: What qualifies the prediction.
    """

    rates: NDArray[np.float32] | None
    cell_ids: list[str] = field(repr=False)
    frames: pd.DataFrame | None
    scores: pd.DataFrame | None
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Features:
    """A movie's feature vectors.

    Give ``run`` and ``predict`` this whole object rather than its ``values``. It knows which frames
    each vector saw and where the movie repeats itself, and held-out scores depend on both.

    Attributes:
        values: As (vector, feature). Row 0 is the vector of ``first_frame``.
        description: The content of the JSON file beside a file of features.
        notes: What qualifies the features.
    """

    values: NDArray[np.float32]
    description: Mapping[str, Any] = field(repr=False)
    notes: tuple[str, ...]

    @property
    def first_frame(self) -> int:
        """Earlier frames have too few before them to fill the extractor's window."""
        return int(self.description["first_frame"])

    @property
    def layout(self) -> pd.DataFrame:
        """A row for each feature: its name, and any lag, place and channel."""
        return pd.json_normalize(self.description["layout"])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)


def load(folder: str | os.PathLike[str]) -> Result:
    """Opens the folder of an earlier run, whether Python or the command made it."""
    folder = Path(folder).expanduser().absolute()
    if not all((folder / name).is_file() for name in ("scores.csv", "provenance.json")):
        raise InputError(f"{folder} is not the folder of a run. Give the one with its scores.csv.")
    scores = read_table(folder / "scores.csv")
    # The first rows are of the first target and scored stimulus, and the best of them differs from
    # the best by 0.
    best = scores.iloc[(scores["difference"] == 0).argmax()]
    rates = sorted(folder.glob("rates/*.npy"))
    coupling = folder / "coupling.csv"
    return Result(
        folder=folder,
        scores=scores,
        all_rates={file.stem: np.load(file) for file in rates},
        cell_ids=read_description(rates[0])["cells"] if rates else [],
        models={file.stem: file for file in sorted(folder.glob("models/*.model"))},
        notes=tuple(read_description(folder / "provenance.json")["notes"]),
        _cells=read_table(folder / "cells.csv") if rates else None,
        _coupling=read_table(coupling) if coupling.is_file() else None,
        _best_stimulus=_in_file_name(best.get("stimulus", "main")),
        _best_model=f"{_in_file_name(best['features'])}_{_in_file_name(best['model'])}",
    )


def read_table(file: Path) -> pd.DataFrame:
    """Names and ids stay text, be they ``007`` or ``NA``. Only an empty field is missing."""
    table = pd.read_csv(
        file, dtype=dict.fromkeys(_TEXT_COLUMNS, str), keep_default_na=False, na_values=[""]
    )
    for column in table.columns.intersection(_TEXT_COLUMNS):
        table[column] = table[column].str.replace(_FORMULA_GUARD, "", regex=True)
    return table


def read_description(file: Path) -> dict[str, Any]:
    """The JSON file of that name, or beside that array."""
    description: dict[str, Any] = json.loads(file.with_suffix(".json").read_bytes())
    if description["version"] > 1:
        raise RetigraphError(f"A later Retigraph wrote {file}. Install its Python package.")
    return description


def _in_file_name(name: object) -> str:
    """A name as the command's ``UniqueNames`` spells it."""
    return re.sub(r"[^A-Za-z0-9+_-]+", "-", str(name)).lstrip("-+").rstrip("-")[:48] or "x"
