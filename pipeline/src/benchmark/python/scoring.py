"""What the scripts of all peers have in common: the clock, the score and the line they print."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

LEAST_RATE = 1e-7  # as in Retigraph's PoissonGain


class Clock:
    """Sums the process's CPU time over the blocks that it is given."""

    def __init__(self) -> None:
        self.seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.process_time()
        yield
        self.seconds += time.process_time() - start


def report(counts: Array, rates: Array, training_counts: Array, clock: Clock) -> None:
    """Prints the bits a spike that the rates gain over each cell's mean, and the CPU seconds.

    All arrays are (time, cell).
    """
    means = training_counts.mean(axis=0, dtype=np.float64)
    nats = counts * np.log((rates + LEAST_RATE) / (means + LEAST_RATE)) - (rates - means)
    print(nats.sum() / counts.sum(dtype=np.float64) / np.log(2), clock.seconds)


def checkerboard(file: str) -> tuple[Array, Array, int]:
    """Reads the standardised movie and the counts, with the first frame of the last fifth."""
    with np.load(file) as arrays:
        movie, counts = arrays["movie"].astype(np.float32), arrays["counts"].astype(np.float32)
    split = len(movie) * 4 // 5
    return (movie - movie[:split].mean()) / movie[:split].std(), counts, split
