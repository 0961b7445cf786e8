# /// script
# requires-python = ">=3.12"
# dependencies = ["openretina==1.1.1", "torch==2.16.0", "lightning==2.6.6"]
# ///
"""Fits open-retina's core and readout to the checkerboard: fit_openretina.py coarse.npz.

The base configuration's 11 x 11 kernels are too wide for so coarse a movie, and score less than
these.
"""

import sys

import lightning
import torch
from openretina.data_io.base_dataloader import get_movie_dataloader
from openretina.data_io.cyclers import LongCycler
from openretina.models.core_readout import ExampleCoreReadout
from scoring import Array, Clock, checkerboard, report

SESSION = "checkerboard"
EPOCHS = 50
CHUNK = 90  # frames
LAGS = (15, 5)  # of the two layers
LOOKBACK = sum(LAGS) - len(LAGS)


def batches(movie: Array, counts: Array, split: str) -> LongCycler:
    loader = get_movie_dataloader(
        torch.from_numpy(movie)[None],
        torch.from_numpy(counts),
        split=split,
        scene_length=len(movie) if split == "train" else CHUNK,
        chunk_size=CHUNK,
        batch_size=8,
    )
    return LongCycler({SESSION: loader}, shuffle=False)


def main(file: str) -> None:
    lightning.seed_everything(0, verbose=False)
    movie, counts, split = checkerboard(file)
    validation = split * 9 // 10
    clock = Clock()
    with clock.running():
        model = ExampleCoreReadout(
            in_shape=(1, CHUNK, *movie.shape[1:]),
            hidden_channels=(8, 8),
            temporal_kernel_sizes=LAGS,
            spatial_kernel_sizes=(3, 3),
            n_neurons_dict={SESSION: counts.shape[1]},
            core_input_padding=(0, 1, 1),
            core_hidden_padding=(0, 1, 1),
            cut_first_n_frames_in_core=0,
        )
        trainer = lightning.Trainer(
            accelerator="cpu",
            max_epochs=EPOCHS,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )
        trainer.fit(
            model,
            batches(movie[:validation], counts[:validation], "train"),
            batches(movie[validation:split], counts[validation:split], "validation"),
        )
        with torch.no_grad():
            rates = model.eval()(torch.from_numpy(movie[split - LOOKBACK :])[None, None], SESSION)
    report(counts[split:], rates[0].numpy(), counts[:split], clock)


if __name__ == "__main__":
    main(sys.argv[1])
