# /// script
# requires-python = "==3.12.*"
# dependencies = ["numpy==1.26.4", "opencv-python-headless==4.9.0.80"]
# ///
"""Times whole commands, some beside a yardstick: commands.py [PATTERN].

The pattern picks cases by name. RETIGRAPH_COMMAND names another build than this checkout's.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[4]
DATA = Path(os.environ.get("RETIGRAPH_SHARED", ROOT.parent / "shared")).resolve() / "data"
FFMPEG = "ffmpeg -nostdin -v error"

# What the first word of a command below stands for.
PROGRAMS = {
    "retigraph": [os.environ.get("RETIGRAPH_COMMAND", str(ROOT / "retigraph"))],
    "opencv-sift": [sys.executable, str(Path(__file__).with_name("opencv_sift.py"))],
}


@dataclass(frozen=True)
class Cost:
    """Of a process and its children: CPU seconds, and the peak of resident memory."""

    seconds: float
    megabytes: float


def run(command: str) -> Cost:
    program, *arguments = shlex.split(command)
    if program == "retigraph":
        arguments += ["--threads", "1", "--cache", "cache", "--quiet"]
    child = subprocess.Popen(
        [*PROGRAMS.get(program, [program]), *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {command}")
    peak_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * peak_unit / 1e6)


def video(frames: int) -> Callable[[], object]:
    """Makes a moving test picture with some noise, as 720p H.264."""
    return lambda: run(
        f"{FFMPEG} -f lavfi -i testsrc2=size=1280x720:rate=30,noise=alls=4:allf=t"
        f" -frames:v {frames} -c:v libx264 -preset veryfast -pix_fmt yuv420p movie.mp4"
    )


def checks() -> None:
    """Makes 900 frames of 800 x 600 pixels that show 20 x 15 checks, and a simulated cell."""
    random = np.random.default_rng(0)
    light = random.integers(0, 2, (900, 15, 20), dtype=np.uint8)
    np.save("spikes.npy", random.poisson(0.1 + np.roll(light[:, 7, 10], 2)))
    # Frame by frame, because a child's peak of memory is never less than its parent's.
    with Path("movie.npy").open("wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": (len(light), 600, 800)}
        np.lib.format.write_array_header_1_0(file, header)
        for frame in 255 * light:
            frame.repeat(40, axis=0).repeat(40, axis=1).tofile(file)


def flicker() -> None:
    with np.load(DATA / "flicker/flicker.npz") as arrays:
        np.savez("flicker.npz", movie=arrays["movie"][:8000], counts=arrays["counts"][:8000])


def linked(name: str) -> Callable[[], object]:
    return lambda: Path(Path(name).name).symlink_to(DATA / name)


@dataclass(frozen=True)
class Case:
    """A command that runs in a folder of its own, with an empty cache, after `prepare` has."""

    name: str
    prepare: Callable[[], object]
    command: str
    yardstick: str = ""


EXTRACT = "retigraph extract movie.mp4 --out features.npy --extractor"
SHRINK = f"{FFMPEG} -threads 1 -i movie.mp4 -vf scale=16:9:flags=area,format=gray -f null -"
COUNTS = "--movie {0}:movie --spikes {0}:counts --spike-axes time,cell --rate 30"
FLICKER = COUNTS.format("flicker.npz")
LGN = (
    "retigraph run --movie c2p3.mat:stim --movie-axes x,y,time --spikes c2p3.mat:counts"
    " --extractor pixels --set pixels.window=4 --out out --model"
)
SMALL = f"retigraph run {shlex.quote(str(ROOT / 'assets/demo/experiment.yaml'))} --out out"

CASES = [
    Case("pixels, 1800 frames of 720p", video(1800), f"{EXTRACT} pixels", SHRINK),
    Case("dog, 1800 frames of 720p", video(1800), f"{EXTRACT} dog", SHRINK),
    Case("soenet, 80 frames of 720p", video(80), f"{EXTRACT} soenet"),
    Case("sift, 200 frames of 720p", video(200), f"{EXTRACT} sift", "opencv-sift movie.mp4"),
    Case("sift3d, 80 frames of 720p", video(80), f"{EXTRACT} sift3d"),
    Case(
        "decode, 8000 frames of flicker",
        flicker,
        f"retigraph decode {FLICKER} --out decoded",
        f"retigraph run {FLICKER} --target rates --out rates",
    ),
    Case("bglr, the LGN cell", linked("lgn/c2p3.mat"), f"{LGN} bglr"),
    Case("ridge, the LGN cell", linked("lgn/c2p3.mat"), f"{LGN} ridge"),
    Case(
        "rates, the checkerboard",
        linked("checkerboard/coarse.npz"),
        f"retigraph run {COUNTS.format('coarse.npz')} --target rates --out out",
    ),
    Case(
        "rates, 300 checks on 800 x 600 pixels",
        checks,
        "retigraph run --movie movie.npy --spikes spikes.npy --rate 30 --target rates --out out",
    ),
    Case("the demo recording, wholly cached", lambda: run(SMALL), SMALL),
]


def row(case: Case) -> list[str]:
    case.prepare()
    ours = run(case.command)
    cached = sum(file.stat().st_size for file in Path("cache").rglob("*") if file.is_file())
    cells = [case.name, f"{ours.seconds:.1f}", f"{ours.megabytes:.0f}", f"{cached / 1e6:.1f}"]
    if not case.yardstick:
        return [*cells, "", "", ""]
    other = run(case.yardstick).seconds
    return [*cells, f"`{case.yardstick}`", f"{other:.1f}", f"{ours.seconds / other:.2f}"]


def main(pattern: str = "") -> None:
    # The launcher builds on its first call, which is not to be timed.
    subprocess.run([*PROGRAMS["retigraph"], "--version"], check=True)
    print("\n| Case | CPU seconds | Peak MB | Cache MB | Yardstick | Its CPU seconds | Ratio |")
    print("| --- " * 7 + "|", flush=True)
    for case in CASES:
        if re.search(pattern, case.name, re.IGNORECASE):
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                print("| " + " | ".join(row(case)) + " |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
