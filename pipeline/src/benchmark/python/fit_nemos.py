# /// script
# requires-python = ">=3.12"
# dependencies = ["nemos==0.2.9", "jax==0.12.2"]
# ///
"""Scores NeMoS's coupled GLM on the wandering bar's frozen test: fit_nemos.py FOLDER."""

import sys
from pathlib import Path

import nemos
import numpy as np
from scoring import Array, Clock, report

HERTZ = 60
BINS = 10  # in a frame
STIMULUS_FRAMES = 24
HISTORY_BINS = 90  # 150 ms
UNSCORED_FRAMES = 36  # at the start of a trial, which Retigraph needs as its look-back

# Convolving all at once takes over 20 GB.
IN_PIECES = {"batch_size_channels": 1}


def binned(file: Path, trials: int, frames: int, cells: int) -> Array:
    """Counts spikes as (trial, bin, cell)."""
    counts = np.zeros((trials, frames * BINS, cells), np.float32)
    with np.load(file) as spikes:
        bins = (spikes["time_s"] * HERTZ * BINS).astype(int)
        np.add.at(counts, (spikes.get("repeat", 0), bins, spikes["cell"]), 1)
    return counts


def design(movie: Array, counts: Array) -> Array:
    """Filters the movie (frame, place) and each trial's spikes, for the bins that are scored."""
    stimulus = nemos.basis.RaisedCosineLogConv(7, STIMULUS_FRAMES, conv_kwargs=IN_PIECES)
    history = nemos.basis.RaisedCosineLogConv(8, HISTORY_BINS, conv_kwargs=IN_PIECES)
    by_bin = np.repeat(np.asarray(stimulus.compute_features(movie), np.float32), BINS, axis=0)
    trials = [np.hstack([by_bin, history.compute_features(trial)]) for trial in counts]
    return scored(np.stack(trials))


def scored(values: Array) -> Array:
    return values[:, UNSCORED_FRAMES * BINS :].reshape(-1, values.shape[-1])


def main(folder: Path) -> None:
    with np.load(folder / "bar.npz") as arrays:
        movie = arrays["movie"][:, 0].astype(np.float32)
        frozen = arrays["frozen_movie"][:, 0].astype(np.float32)
        counts = binned(folder / "spikes.npz", 1, *arrays["counts"].shape)
        frozen_counts = binned(folder / "frozen_spikes.npz", *arrays["frozen_counts"].shape)
    clock = Clock()
    with clock.running():
        model = nemos.glm.PopulationGLM(
            regularizer="Ridge", regularizer_strength=1e-6, solver_name="LBFGS"
        )
        model.fit(design(movie, counts), scored(counts))
        rates = np.asarray(model.predict(design(frozen, frozen_counts)))
    report(scored(frozen_counts), rates, scored(counts), clock)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
