"""Predicts retinal spikes from a stimulus movie, by running the ``retigraph`` command.

``run`` fits and scores models, ``predict`` applies a saved one, ``sample`` draws spike trains from
one, ``extract`` turns a movie into features, ``cells`` measures cells without a movie, ``decode``
rebuilds the movie from the spikes, and ``load`` opens the folder of an earlier result.
"""

from retigraph._api import cells, decode, extract, predict, run, sample
from retigraph._errors import InputError, RetigraphError, RetigraphWarning
from retigraph._results import Features, Prediction, Result, load

__all__ = [
    "Features",
    "InputError",
    "Prediction",
    "Result",
    "RetigraphError",
    "RetigraphWarning",
    "cells",
    "decode",
    "extract",
    "load",
    "predict",
    "run",
    "sample",
]
