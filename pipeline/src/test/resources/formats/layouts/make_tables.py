"""Writes tables.h5: the spikes of microseconds.csv as records, and as lists of varying length."""

import h5py
import numpy as np

cells, microseconds = np.loadtxt("microseconds.csv", delimiter=",", skiprows=1, unpack=True)
seconds = microseconds / 1e6
with h5py.File("tables.h5", "w") as file:
    records = np.array(
        [(t, f"n{cell:.0f}") for t, cell in zip(seconds, cells, strict=False)],
        dtype=[("time_s", ">f8"), ("neuron", "S3")],
    )
    file.create_dataset("records", data=records, maxshape=(None,), chunks=(16,))
    lists = file.create_dataset("lists", (3,), dtype=h5py.vlen_dtype("f8"))
    for cell in range(3):
        lists[cell] = seconds[cells == cell]
    file["link"] = h5py.SoftLink("/lists")
