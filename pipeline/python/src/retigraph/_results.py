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

from retigraph._answer import as_html, read_answer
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

_TABLES = {
    "scores": "run and decode",
    "cells": 'cells, and from a run with target="rates"',
    "tuning": "cells with by=COLUMN",
    "coupling": 'a run with target="spike-trains"',
}
"""Each table that a result may have, and what gives it."""

# The command puts this quote before text that a spreadsheet would take for a formula.
_FORMULA_GUARD = r"^'(?=\s*[=+@-]|[\t\r])"


@dataclass(frozen=True, eq=False)
class Result:
    """What ``run``, ``cells`` or ``decode`` found. A notebook shows its answer.

    Its tables and arrays are in memory, and its report and models in ``folder``. The first axis of
    each array is the cell, in the order of ``cells`` and ``cell_ids``. A cell without a receptive
    field has NaN in the atlas's arrays, and a colour movie adds a last axis to ``filters``,
    ``triggered_averages`` and ``time_courses``.

    Attributes:
        folder: Where all its files are. It stays until you delete it.
        answer: The sentences that open the report.
        all_rates: Each array of rates, under the name STIMULUS_FEATURES_MODEL.
        cell_ids: The cell of each row of the arrays.
        models: Each saved model's file, under the name TARGET_FEATURES_MODEL.
        notes: What qualifies the result.
    """

    folder: Path
    answer: str
    all_rates: Mapping[str, NDArray[np.float32]] = field(repr=False)
    cell_ids: list[str] = field(repr=False)
    models: Mapping[str, Path] = field(repr=False)
    notes: tuple[str, ...]
    _tables: Mapping[str, pd.DataFrame] = field(repr=False)
    _fields: Mapping[str, NDArray[Any]] = field(repr=False)
    _best_stimulus: str = field(repr=False)
    _best_model: str = field(repr=False)

    @property
    def report(self) -> Path:
        """The page to open in a browser."""
        return self.folder / "report.html"

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each target, model and control, on each scored stimulus."""
        return self._table("scores")

    @property
    def cells(self) -> pd.DataFrame:
        """A row for each cell. After a run, it has the cell's receptive field, type and scores."""
        return self._table("cells")

    @property
    def tuning(self) -> pd.DataFrame:
        """A row for each cell and each value of the condition, with the mean firing rate."""
        return self._table("tuning")

    @property
    def coupling(self) -> pd.DataFrame:
        """A row for each edge of the graph of coupled cells."""
        return self._table("coupling")

    @property
    def coupling_weights(self) -> NDArray[np.float64]:
        """The weights of ``coupling`` as (from cell, to cell), with 0 where there is no edge."""
        row = {cell: number for number, cell in enumerate(self.cell_ids)}
        weights = np.zeros((len(row), len(row)))
        for source, target, weight in self.coupling[["from", "to", "weight"]].to_numpy():
            weights[row[source], row[target]] = weight
        return weights

    @property
    def filters(self) -> NDArray[np.float32]:
        """The model's receptive fields as (cell, lag, y, x), each in a crop around its cell.

        Lag 0 is the spike's own frame. ``corners`` and ``square_sizes`` place the crops.
        """
        return self._field("filters")

    @property
    def triggered_averages(self) -> NDArray[np.float32]:
        """The plain spike-triggered averages, laid out like ``filters``."""
        return self._field("triggered_averages")

    @property
    def time_courses(self) -> NDArray[np.float32]:
        """As (cell, lag), with one lag for each frame."""
        return self._field("time_courses")

    @property
    def nonlinearities(self) -> NDArray[np.float32]:
        """As (cell, 3, bin): the filtered stimulus, and the fitted and the recorded spikes."""
        return self._field("nonlinearities")

    @property
    def corners(self) -> NDArray[np.float32]:
        """As (cell, 2): the first row and column of each crop, in the movie's pixels."""
        return self._field("corners")

    @property
    def square_sizes(self) -> NDArray[np.float32]:
        """As (cell, 2): the height and width of one square of a crop, in the movie's pixels."""
        return self._field("square_sizes")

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

    def _table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            raise AttributeError(f"This result has no table {name}. It comes from {_TABLES[name]}.")
        return self._tables[name]

    def _field(self, name: str) -> NDArray[Any]:
        if name not in self._fields:
            raise AttributeError(
                f'This result has no {name}. They come from a run with target="rates" in which a'
                " cell has a receptive field; the report says why a cell has none."
            )
        return self._fields[name]

    def _repr_html_(self) -> str:
        table = self.scores if "scores" in self._tables else self.cells
        below = [*self.notes, f"The report is {self.report}."]
        return as_html(self.answer.splitlines(), table, below)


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
    """Opens the folder of an earlier result, whether Python or the command made it."""
    folder = Path(folder).expanduser().absolute()
    files = {name: folder / f"{name}.csv" for name in _TABLES}
    tables = {name: read_table(file) for name, file in files.items() if file.is_file()}
    if not (tables.keys() & {"scores", "cells"} and (folder / "provenance.json").is_file()):
        raise InputError(
            f"{folder} is not the folder of a run. Give the one with its provenance.json."
        )
    rates = sorted(folder.glob("rates/*.npy"))
    stimulus, model = _best(tables["scores"]) if "scores" in tables else ("", "")
    return Result(
        folder=folder,
        answer=read_answer(folder / "report.html"),
        all_rates={file.stem: np.load(file) for file in rates},
        cell_ids=tables["cells"]["cell"].tolist() if "cells" in tables else [],
        models={file.stem: file for file in sorted(folder.glob("models/*.model"))},
        notes=tuple(read_description(folder / "provenance.json")["notes"]),
        _tables=tables,
        _fields=_read_arrays(folder / "fields.npz"),
        _best_stimulus=stimulus,
        _best_model=model,
    )


def _best(scores: pd.DataFrame) -> tuple[str, str]:
    """The first scored stimulus, and its best FEATURES_MODEL, as they are spelled in file names."""
    # The first rows are of the first target and scored stimulus, and the best of them differs from
    # the best by 0.
    best = scores.iloc[(scores["difference"] == 0).argmax()]
    return (
        _in_file_name(best.get("stimulus", "main")),
        f"{_in_file_name(best['features'])}_{_in_file_name(best['model'])}",
    )


def _read_arrays(file: Path) -> dict[str, NDArray[Any]]:
    if not file.is_file():
        return {}
    with np.load(file) as arrays:
        return dict(arrays)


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
