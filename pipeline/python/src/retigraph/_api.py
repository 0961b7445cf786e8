"""The calls, each of which runs the command of its name."""

import time
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from retigraph._arguments import PathLike, as_arguments, as_texts, whole_path
from retigraph._errors import InputError, RetigraphWarning
from retigraph._process import execute
from retigraph._results import Features, Prediction, Result, load, read_description, read_table
from retigraph._spikes import AUTO

Data: TypeAlias = ArrayLike | PathLike
Spikes: TypeAlias = Data | Sequence[Any] | Mapping[Any, Any]
Names: TypeAlias = str | Sequence[str]
Rate: TypeAlias = float | Fraction | str

_RESULTS = "retigraph-results"
_REUSED = "Reused from the cache"


def run(
    movie: Data | None = None,
    spikes: Spikes | None = None,
    *,
    rate: Rate | None = None,
    target: str | None = None,
    model: Names | None = None,
    extractor: Names | None = None,
    movie_axes: Names | None = None,
    spike_axes: Names | None = None,
    features: Data | Features | None = None,
    test_movie: Data | None = None,
    test_spikes: Spikes | None = None,
    test_spike_axes: Names | None = None,
    experiment: PathLike | None = None,
    settings: Mapping[str, object] | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **options: object,
) -> Result:
    """Predicts spikes from a stimulus, and scores the prediction on held-out frames.

    Args:
        movie: A path, or an array as (time, y, x), perhaps with colour last.
        spikes: A path; an array of counts in each frame, NaN or masked where a cell was not
            observed; a list or dict with each cell's spike times in seconds; a DataFrame;
            pynwb's units; or pynapple's TsGroup.
        rate: Frames in a second.
        target: Such as "any" (the default), "each", "rates" for each cell's firing rate, or
            "spike-trains" for its spike times, with history and coupling.
        model: One or several to compare, such as ["anchor", "glm"].
        extractor: One or several to compare, such as "dog".
        movie_axes: The movie's axes in another order, such as "y,x,time".
        spike_axes: Such as "repeat,cell,time" for counts, or "cell,repeat" for nested lists of
            times. Without it, counts with two axes are of cells and frames, in either order.
        features: In place of a movie: what ``extract`` returned, a path, or (time, feature).
        test_movie: A second movie, which is scored and never trained on.
        test_spikes: The spikes that it evoked.
        test_spike_axes: Their axes, if they differ.
        experiment: An experiment file, which the other arguments override.
        settings: Any of the keys of ``--set``, such as {"spikes.triggers": starts}.
        out: The folder to write; an earlier result in it is replaced unless it was changed. By
            default, a new one in ./retigraph-results.
        quiet: Show neither progress nor the summary.
        **options: The command's other options, such as seed=1, loop=True or threads=4.

    Raises:
        InputError: With the command's message, if the input cannot be used.
    """
    options |= {
        "movie": movie,
        "spikes": spikes,
        "rate": rate,
        "target": target,
        "model": model,
        "extractor": extractor,
        "movie_axes": movie_axes,
        "spike_axes": spike_axes,
        "features": features,
        "test_movie": test_movie,
        "test_spikes": test_spikes,
        "test_spike_axes": test_spike_axes,
        "quiet": quiet,
    }
    return _report("run", experiment, options, settings, out)


def decode(
    movie: Data | None = None,
    spikes: Spikes | None = None,
    *,
    rate: Rate | None = None,
    movie_axes: Names | None = None,
    spike_axes: Names | None = None,
    experiment: PathLike | None = None,
    settings: Mapping[str, object] | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **options: object,
) -> Result:
    """Rebuilds held-out frames from the spikes. The arguments are those of ``run``.

    The result has ``scores``, and its report shows the frames.
    """
    options |= {
        "movie": movie,
        "spikes": spikes,
        "rate": rate,
        "movie_axes": movie_axes,
        "spike_axes": spike_axes,
        "quiet": quiet,
    }
    return _report("decode", experiment, options, settings, out)


def cells(
    spikes: Spikes,
    *,
    trials: object = None,
    by: str | None = None,
    rate: Rate | None = None,
    frames: int | None = None,
    groups: int | None = None,
    spike_axes: Names | None = None,
    settings: Mapping[str, object] | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **options: object,
) -> Result:
    """Ranks and groups the cells by their responses or, with ``by``, measures their tuning.

    It needs no movie. The result has ``cells``, and with ``by`` also ``tuning``. The arguments that
    are not listed here are those of ``run``.

    Args:
        trials: When each trial began, as a path, an array, a DataFrame, pynwb's table of trials or
            pynapple's IntervalSet. It is the setting ``spikes.triggers``.
        by: The column of ``trials`` that holds the condition, such as "direction".
        frames: Without ``by``, for spike times: the number of frames in a trial.
        groups: Without ``by``: how many groups to form.
    """
    options |= {
        "spikes": spikes,
        "spikes.triggers": trials,
        "by": by,
        "rate": rate,
        "frames": frames,
        "groups": groups,
        "spike_axes": spike_axes,
        "quiet": quiet,
    }
    return _report("cells", None, options, settings, out)


def extract(
    movie: Data | None = None,
    *,
    extractor: str | None = None,
    rate: Rate | None = None,
    movie_axes: Names | None = None,
    settings: Mapping[str, object] | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **options: object,
) -> Features:
    """Turns a movie into feature vectors. The arguments are those of ``run``.

    With ``out``, the features are kept in that .npy file, and are mapped from it rather than read
    into memory.
    """
    options |= {
        "movie": movie,
        "extractor": extractor,
        "rate": rate,
        "movie_axes": movie_axes,
        "quiet": quiet,
    }
    with _scratch() as scratch:
        file = scratch / "features.npy" if out is None else whole_path(out)
        texts = as_texts(options, settings, scratch)
        notes = execute(["extract", f"--out={file}", *as_arguments(texts)], scratch).notes
        values = np.load(file, mmap_mode=None if out is None else "r")
        features = Features(values, read_description(file), notes)
    _warn(notes)
    return features


def predict(
    model: Result | PathLike,
    movie: Data | None = None,
    spikes: Spikes | None = None,
    *,
    rate: Rate | None = None,
    movie_axes: Names | None = None,
    spike_axes: Names | None = None,
    features: Data | Features | None = None,
    images: Data | None = None,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    **options: object,
) -> Prediction:
    """Applies a saved model to a new stimulus, and scores it if ``spikes`` are given.

    ``model`` is a model's file, or a result, whose best model is taken. The other arguments are
    those of ``run``. No file is kept.
    """
    stimuli = {"movie": movie, "features": features, "images": images}
    given = [key for key, stimulus in stimuli.items() if stimulus is not None]
    if len(given) != 1:
        raise InputError("Give predict one of movie, features and images.")
    options |= stimuli | {
        "spikes": spikes,
        "rate": rate,
        "movie_axes": movie_axes,
        "spike_axes": spike_axes,
        "quiet": quiet,
    }
    with _scratch() as scratch:
        texts = as_texts(options, settings, scratch)
        # A model of firing rates writes an array and its description. Any other writes a table,
        # whatever the file's name.
        file, scores = scratch / "prediction.npy", scratch / "scores.csv"
        arguments = ["predict", *_model_and_input(model, given[0], texts), f"--out={file}"]
        if "spikes" in texts:
            arguments.append(f"--scores={scores}")
        notes = execute([*arguments, *as_arguments(texts)], scratch).notes
        of_rates = file.with_suffix(".json").exists()
        prediction = Prediction(
            rates=np.load(file) if of_rates else None,
            cell_ids=read_description(file)["cells"] if of_rates else [],
            frames=None if of_rates else read_table(file),
            scores=read_table(scores) if "spikes" in texts else None,
            notes=notes,
        )
    _warn(notes)
    return prediction


def sample(
    model: Result | PathLike,
    movie: Data | None = None,
    *,
    trials: int = 1,
    seed: int = 0,
    rate: Rate | None = None,
    movie_axes: Names | None = None,
    features: Data | Features | None = None,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    **options: object,
) -> pd.DataFrame:
    """Draws spike trains for a movie from a model of spike trains or of firing rates.

    The table has a row for each spike, with ``cell``, ``repeat`` and ``time_s``, and ``run`` takes
    it as its spikes. A train with no spike has one row whose time is NaN. The other arguments are
    those of ``predict``.
    """
    if (movie is None) == (features is None):
        raise InputError("Give sample one of movie and features.")
    options |= {
        "movie": movie,
        "features": features,
        "trials": trials,
        "seed": seed,
        "rate": rate,
        "movie_axes": movie_axes,
        "quiet": quiet,
    }
    with _scratch() as scratch:
        texts = as_texts(options, settings, scratch)
        file = scratch / "sample.csv"
        given = _model_and_input(model, "features" if movie is None else "movie", texts)
        notes = execute(["sample", *given, f"--out={file}", *as_arguments(texts)], scratch).notes
        spikes = read_table(file)
    _warn(notes)
    return spikes


def _report(
    command: str,
    experiment: PathLike | None,
    options: Mapping[str, object],
    settings: Mapping[str, object] | None,
    out: PathLike | None,
) -> Result:
    """Runs a command that ends in a folder with a report."""
    file = [] if experiment is None else [str(whole_path(experiment))]
    with _scratch() as scratch, _result_folder(out) as folder:
        texts = as_texts(options, settings, scratch)
        output = execute([command, *file, f"--out={folder}", *as_arguments(texts)], scratch)
    if not options["quiet"]:
        print(output.summary, end="")
    _warn(output.notes, stacklevel=4)
    return replace(load(folder), notes=output.notes)


def _model_and_input(model: Result | PathLike, kind: str, texts: dict[str, str]) -> list[str]:
    """The two arguments that have no name. The input is taken out of ``texts``."""
    # The command has one place for any input, and tells features from a movie by these.
    texts.setdefault("feature-axes" if kind == "features" else "movie-axes", AUTO)
    return [str(model.model if isinstance(model, Result) else whole_path(model)), texts.pop(kind)]


@contextmanager
def _scratch() -> Iterator[Path]:
    """A folder for the files of one call."""
    with TemporaryDirectory(prefix="retigraph-") as folder:
        yield Path(folder)


@contextmanager
def _result_folder(out: PathLike | None) -> Iterator[Path]:
    """The user's, or else a new one, which is removed again if the run leaves it empty."""
    if out is not None:
        yield whole_path(out)
        return
    parent = whole_path(_RESULTS)
    parent.mkdir(exist_ok=True)
    folder = Path(mkdtemp(prefix=time.strftime("%Y-%m-%d_%H%M%S_"), dir=parent))
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()


def _warn(notes: Sequence[str], stacklevel: int = 3) -> None:
    """``stacklevel`` leads to the line of the user's call."""
    for note in notes:
        if not note.startswith(_REUSED):
            warnings.warn(note, RetigraphWarning, stacklevel=stacklevel)
