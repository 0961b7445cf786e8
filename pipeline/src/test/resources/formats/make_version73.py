"""Writes version73.mat as MATLAB lays it out. No Java library writes HDF5 references."""

from pathlib import Path

import h5py
import numpy as np


def put(
    group: h5py.Group, name: str, values: object, kind: str = "double", **options: object
) -> h5py.Dataset:
    dataset = group.create_dataset(name, data=np.atleast_2d(values).T, **options)
    dataset.attrs["MATLAB_class"] = np.bytes_(kind)
    return dataset


with h5py.File("version73.mat", "w", userblock_size=512) as file:
    ramp = np.arange(60.0).reshape(3, 4, 5)
    stimulus = file.create_group("stimulus")
    put(stimulus, "chunked", ramp, chunks=(2, 3, 2), compression="gzip")
    put(stimulus, "plain", ramp)
    stimulus["type"], stimulus["loop"] = np.dtype("f4"), stimulus  # neither is a variable

    unfinished = file.create_dataset("unfinished", (4, 1), "f8", chunks=(2, 1), fillvalue=np.nan)
    unfinished[:2] = 1
    vast = file.create_dataset("vast", (10**5, 10**4, 10**4), "u1", chunks=(1, 8, 8))
    vast[0, 0, 0] = 1

    sparse = file.create_group("sparse")  # [0 0 2; 1 0 0]
    sparse.attrs["MATLAB_class"] = np.bytes_("double")
    sparse.attrs["MATLAB_sparse"] = np.uint64(2)
    sparse["jc"], sparse["ir"], sparse["data"] = (
        np.uint64([0, 1, 1, 2]),
        np.uint64([1, 0]),
        [1.0, 2.0],
    )

    items = file.create_group("#refs#")
    empty = items.create_dataset("a", data=np.uint64([0, 0]))
    empty.attrs["MATLAB_class"] = np.bytes_("canonical empty")
    empty.attrs["MATLAB_empty"] = np.uint8(1)
    cells = [
        [put(items, "b", [5.0, 15.0]).ref, empty.ref, put(items, "c", [25.0]).ref],
        [put(items, "d", [[35.0], [36.0]]).ref, put(items, "e", [0.0]).ref, empty.ref],
    ]
    put(file, "spikes", np.array(cells, h5py.ref_dtype), "cell")

with Path("version73.mat").open("r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")
