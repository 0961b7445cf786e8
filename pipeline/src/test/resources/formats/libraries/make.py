"""Writes spikes through the libraries' own calls: pynwb 4.2, SpikeInterface 0.106, pynapple 0.11.

The cells 7, 12 and 3 fire 30, 20 and 10 times in 10 s, and the cell 40 never does.
"""

import datetime
import pathlib

import numpy as np
import openpyxl
import pynapple as nap
import pynwb
import spikeinterface.core as si

trains = {cell: (np.arange(n) * 97 // n + 1.5) / 10 for cell, n in {7: 30, 12: 20, 3: 10}.items()}
trains[40] = np.array([])

samples = {cell: np.round(train * 30000).astype(int) for cell, train in trains.items()}
for name, segments in {"sorting": [samples], "segments": [samples, samples]}.items():
    sorting = si.NumpySorting.from_unit_dict(segments, 30000.0)
    sorting.set_property("quality", ["good", "good", "mua", "good"])
    sorting.save(folder=name, overwrite=True)
    for file in ["annotations.json", "provenance.json", "si_folder.json"]:  # These are not read.
        pathlib.Path(name, file).unlink(missing_ok=True)
si.NpzSortingExtractor.write_sorting(
    si.NumpySorting.from_unit_dict([samples], 30000.0), "sorting.npz"
)

group = {cell: nap.Ts(train) for cell, train in trains.items()}
nap.TsGroup(group).save("tsgroup.npz")
nap.TsGroup(group, time_support=nap.IntervalSet([0, 6], [4, 10])).save("restricted.npz")

for name, link in {"by_channel": "peak_channel_id", "by_group": "electrode_group"}.items():
    file = pynwb.NWBFile("synthetic", name, datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
    device = file.create_device("probe")
    a, b = (
        file.create_electrode_group(probe, "", "retina", device) for probe in ["probeA", "probeB"]
    )
    if link == "peak_channel_id":  # As in the Allen Institute's files.
        file.add_electrode(id=100, group=a, location="retina")
        file.add_electrode(id=200, group=b, location="retina")
        file.add_unit_column(link, "the electrode's id")
        a, b = 100, 200
    for cell, train in trains.items():
        file.add_unit(id=cell, spike_times=train, **{link: b if cell == 12 else a})
    file.add_invalid_time_interval(1.0, 2.0, tags=["EcephysProbe", "2", "probeB"])
    file.add_invalid_time_interval(3.0, 5.0, tags=["EcephysProbe", "9", "probeF"])
    file.add_invalid_time_interval(9.9, 10.0, tags=["artefact"])
    with pynwb.NWBHDF5IO(name + ".nwb", "w") as io:
        io.write(file, cache_spec=False)

book = openpyxl.Workbook()
for row in [["cell", "time_s"], [7, 0.5], [12, "=500/1000"]]:
    book.active.append(row)
book.save("formulas.xlsx")

# A gap between a first and a last spike, and trials of two stimuli, each with metadata.
nap.TsGroup(
    {7: nap.Ts([0.55, 3.05, 9.05]), 3: nap.Ts([1.05, 7.05])},
    time_support=nap.IntervalSet([0.55, 6], [4, 9.05]),
    metadata={"quality": ["good", "noise"]},
).save("gap.npz")
nap.IntervalSet([0, 2], [1, 3], metadata={"stimulus": ["a", "b"]}).save("epochs.npz")
