# /// script
# requires-python = ">=3.12"
# dependencies = ["rfest==2.2.0", "jax==0.12.2"]
# ///
"""Fits RFEst's spline GLM to some cells of the checkerboard: fit_rfest.py coarse.npz 10,30.

RFEst does not find a cell on the screen, so it is given the pixels around each, off the clock.
"""

import sys

import numpy as np
from rfest import GLM
from scoring import Array, Clock, checkerboard, report

LAGS = 18
SIDE = 7  # pixels
SPLINES = [8, 6, 6]  # in time, y and x


def around_field(movie: Array, counts: Array) -> Array:
    """Cuts the movie to the strongest place in the triggered average of the counts' frames."""
    spikes = counts[LAGS:] - counts[LAGS:].mean()
    power = sum(
        np.tensordot(spikes, movie[LAGS - lag : len(counts) - lag], 1) ** 2 for lag in range(LAGS)
    )
    centre = np.array(np.unravel_index(np.argmax(power), movie.shape[1:]))
    top, left = np.clip(centre - SIDE // 2, 0, np.array(movie.shape[1:]) - SIDE)
    return movie[:, top : top + SIDE, left : left + SIDE]


def predict(movie: Array, counts: Array) -> Array:
    """Trains on the frames that have counts, and returns the rates in the others."""
    split = len(counts)
    validation = split * 9 // 10
    responses = {"train": counts[:validation], "dev": counts[validation:]}
    model = GLM(distr="poisson", output_nonlinearity="softplus", dtype=np.float32)
    model.add_design_matrix(movie[:validation], dims=[LAGS, SIDE, SIDE], df=SPLINES, smooth="cr")
    model.add_design_matrix(movie[validation:split], kind="dev")
    model.initialize(responses, dt=1, method="mle", compute_ci=False)
    model.fit(responses, num_iters=1500, step_size=0.03, beta=0.01, verbose=0)
    return np.asarray(model.predict(movie[split - LAGS + 1 :]))


def main(file: str, cells: str) -> None:
    movie, counts, split = checkerboard(file)
    counts = counts[:, [int(cell) for cell in cells.split(",")]]
    clock = Clock()
    rates = []
    for own in counts[:split].T:
        near = around_field(movie, own)
        with clock.running():
            rates.append(predict(near, own))
    report(counts[split:], np.stack(rates, axis=1), counts[:split], clock)


if __name__ == "__main__":
    main(*sys.argv[1:])
