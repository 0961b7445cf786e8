"""Writes HDF5 datasets of every chunk index, place of unlimited axes, filter and fill value.

    python make_chunked.py              chunked.h5, the sample that the tests read
    python make_chunked.py FOLDER       some thousands, for each libver; then run Hdf5Test
                                        with RETIGRAPH_HDF5=FOLDER

Each dataset's attribute "sha1" is the digest of its values as h5py reads them, as big-endian
doubles.
"""

import hashlib
import itertools
import sys

import h5py
import numpy as np

FILTERS = {
    "plain": {},
    "gzip": {"compression": "gzip"},
    "lzf": {"compression": "lzf"},
    "shuffle-gzip-fletcher": {"shuffle": True, "compression": "gzip", "fletcher32": True},
    "fletcher": {"fletcher32": True},
    "shuffle-lzf": {"shuffle": True, "compression": "lzf"},
    "szip": {"compression": "szip", "compression_opts": ("nn", 2)},
    "scaleoffset": {"scaleoffset": 0},
}
SHAPE, CHUNKS = (5, 7, 4), (2, 3, 3)
# name: shape, chunks, greatest shape
LAYOUTS = {
    "single": (SHAPE, SHAPE, SHAPE),
    "fixed": (SHAPE, CHUNKS, SHAPE),
    "roomy": (SHAPE, CHUNKS, (9, 13, 8)),
    "implicit": (SHAPE, CHUNKS, (9, 13, 8)),
    "grow-first": (SHAPE, CHUNKS, (None, 7, 4)),
    "grow-middle": (SHAPE, CHUNKS, (5, None, 4)),
    "grow-last": (SHAPE, CHUNKS, (9, 13, None)),
    "grow-two": (SHAPE, CHUNKS, (None, 7, None)),
    "grow-all": (SHAPE, CHUNKS, (None, None, None)),
    "fixed-paged": ((3, 2200), (1, 2), (3, 2200)),
    "grow-long": ((2, 1400), (1, 2), (2, None)),
    "grow-paged": ((280000,), (2,), (None,)),
    "grow-two-deep": ((120, 240), (1, 2), (None, None)),
}
random = np.random.default_rng(0)


def add(file: h5py.File, layout: str, filters: str, fill: int, written: str, dtype: str) -> None:
    shape, chunks, greatest = LAYOUTS[layout]
    creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    if layout == "implicit":
        creation.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    data = file.create_dataset(
        f"{layout}_{filters}_{fill}_{written}",
        shape,
        dtype,
        chunks=chunks,
        maxshape=greatest,
        fillvalue=fill,
        dcpl=creation,
        **FILTERS[filters],
    )
    # Runs compress and noise does not, so LZF is skipped for some chunks.
    values = random.integers(0, 120, shape) * (np.arange(shape[-1]) % 6 < 3)
    if written == "all":
        data[...] = values
    elif written == "ends":
        for corner in (tuple(slice(0, n) for n in chunks), tuple(slice(-n, None) for n in chunks)):
            data[corner] = values[corner] + 1
    data.attrs["sha1"] = np.bytes_(hashlib.sha1(data[...].astype(">f8").tobytes()).hexdigest())


def sample() -> None:
    with h5py.File("chunked.h5", "w", libver=("v110", "v110")) as file:
        for layout in list(LAYOUTS)[:9]:
            add(file, layout, "plain", 7, "all", "<i2")
        for layout in ("fixed-paged", "grow-long", "grow-paged", "grow-two"):
            add(file, layout, "plain", 7, "ends", "u1")
        for filters in list(FILTERS)[1:]:
            add(file, "grow-last", filters, 0, "all", ">i4")


def everything(folder: str) -> None:
    types = itertools.cycle(["u1", "<i2", ">i4", "<f4", ">f8", "<u8", "<f2"])
    for libver, filters in itertools.product(
        ("earliest", "v108", "v110", "v114", "latest"), FILTERS
    ):
        bounds = libver if libver in ("earliest", "latest") else (libver, libver)
        with h5py.File(
            f"{folder}/{libver}_{filters}.h5",
            "w",
            libver=bounds,
            userblock_size=512 * (libver == "v114"),
        ) as file:
            for layout, fill, written in itertools.product(
                LAYOUTS, (0, 7), ("all", "ends", "none")
            ):
                large = np.prod(LAYOUTS[layout][0]) > 10000
                if not (large and written == "all" and (fill or filters not in ("plain", "gzip"))):
                    add(
                        file,
                        layout,
                        filters,
                        fill,
                        written,
                        "<i4" if filters in ("szip", "scaleoffset") else next(types),
                    )


everything(sys.argv[1]) if len(sys.argv) > 1 else sample()
