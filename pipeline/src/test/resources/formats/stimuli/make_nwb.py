"""Writes the NWB files of this folder through pynwb's own API (4.2), and needs the ffmpeg command.

Each has 24 frames of 2 rows and 3 columns, shown at 10 Hz from 12.5 s. The pixel at (y, x) of
frame t has the level 10 t + 3 y + x, and the one unit fires t % 3 spikes in frame t.
"""

import datetime
import subprocess
from collections.abc import Callable

import numpy as np
from pynwb import NWBHDF5IO, NWBFile, TimeSeries
from pynwb.base import ImageReferences, Images
from pynwb.image import GrayscaleImage, ImageSeries, IndexSeries

FRAMES, RATE, START = 24, 10.0, 12.5
movie = (10 * np.arange(FRAMES)[:, None, None] + np.arange(6).reshape(2, 3)).astype("uint8")
stored = movie.transpose(0, 2, 1)
times = START + np.arange(FRAMES) / RATE
steady = {"starting_time": START, "rate": RATE}


def write(fill: Callable[[NWBFile], None]) -> None:
    file = NWBFile("synthetic", fill.__name__, datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
    file.add_unit(
        spike_times=[times[t] + 0.03 * (k + 1) for t in range(FRAMES) for k in range(t % 3)]
    )
    fill(file)
    with NWBHDF5IO(fill.__name__ + ".nwb", "w") as io:
        io.write(file, cache_spec=False)


@write
def images(file: NWBFile) -> None:
    """The names, the stored order and the order shown all differ."""
    order = np.random.default_rng(0).permutation(FRAMES)
    each = [
        GrayscaleImage(name=f"image{k}", data=stored[t]) for k, t in enumerate(np.argsort(order))
    ]
    listed = ImageReferences(name="order_of_images", data=each)
    template = Images(name="noise", images=each, order_of_images=listed)
    file.add_stimulus_template(template)
    index = order.astype("uint32")
    file.add_stimulus(
        IndexSeries(name="shown", data=index, unit="N/A", indexed_images=template, timestamps=times)
    )


@write
def cycled(file: NWBFile) -> None:
    """The first six frames, played through four times."""
    each = [GrayscaleImage(name=f"image{t}", data=stored[t]) for t in range(6)]
    listed = ImageReferences(name="order_of_images", data=each)
    template = Images(name="noise", images=each, order_of_images=listed)
    file.add_stimulus_template(template)
    index = np.arange(FRAMES, dtype="uint32") % 6
    file.add_stimulus(
        IndexSeries(name="shown", data=index, unit="N/A", indexed_images=template, timestamps=times)
    )


@write
def external(file: NWBFile) -> None:
    """The video itself states another rate."""
    command = (
        "ffmpeg -y -v error -f rawvideo -pix_fmt gray -s 3x2 -r 25 -i -"
        " -c:v png -bitexact noise.avi"
    )
    subprocess.run(command.split(), input=movie.tobytes(), check=True)
    video = {"external_file": ["C:\\rig\\noise.avi"], "starting_frame": [0], "format": "external"}
    file.add_stimulus(ImageSeries(name="noise", unit="n.a.", num_samples=FRAMES, **video, **steady))


@write
def inverted(file: NWBFile) -> None:
    data = 255 - stored
    file.add_stimulus(
        ImageSeries(name="noise", data=data, unit="n.a.", conversion=-1.0, offset=255.0, **steady)
    )


@write
def flicker(file: NWBFile) -> None:
    file.add_stimulus(TimeSeries(name="flicker", data=movie[:, 0, 0], unit="level", **steady))


@write
def trials(file: NWBFile) -> None:
    """Four trials of six frames, of two stimuli in turn."""
    file.add_trial_column("stimulus", "what was shown")
    for k, start in enumerate(times[::6]):
        file.add_trial(start_time=start, stop_time=start + 0.6, stimulus=["noise", "chirp"][k % 2])
