"""The objects of pynapple and pynwb, made by those libraries, against the real command."""

import json
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pynapple
import pynwb
import pytest

import retigraph
from retigraph._arguments import as_arguments, as_texts
from retigraph._process import execute

DIRECTIONS = np.tile([-90, 0, 90, 180], 3)
STARTS = 10.0 + 2 * np.arange(len(DIRECTIONS))


def train(preferred: int) -> np.ndarray:
    """Eight spikes in the first second of each trial of one direction, and two in the others'."""
    counts = np.where(preferred == DIRECTIONS, 8, 2)
    return np.concatenate(
        [start + (np.arange(n) + 0.5) / n for start, n in zip(STARTS, counts, strict=True)]
    )


TRAINS = {7: train(90), 12: train(-90)}


def session(**columns: list[object]) -> pynwb.NWBFile:
    nwb = pynwb.NWBFile("simulated", "test", datetime(2020, 1, 1, tzinfo=UTC))
    for number, (unit, times) in enumerate(TRAINS.items()):
        nwb.add_unit(id=unit, spike_times=times, **{k: v[number] for k, v in columns.items()})
    nwb.add_trial_column("direction", "in degrees")
    for start, direction in zip(STARTS, DIRECTIONS, strict=True):
        nwb.add_trial(start_time=start, stop_time=start + 1, direction=direction)
    return nwb


def assert_tuned(result: retigraph.Result) -> None:
    assert result.cell_ids == ["7", "12"]
    np.testing.assert_allclose(result.cells["preferred_direction"], [90, 270], atol=1e-3)
    rates = result.tuning.pivot(index="cell", columns="value", values="rate")
    assert rates.loc["7"].to_dict() == {-90: 2, 0: 2, 90: 8, 180: 2}


def test_pynapples_group_and_intervals() -> None:
    group = pynapple.TsGroup(
        {unit: pynapple.Ts(times) for unit, times in TRAINS.items()},
        time_support=pynapple.IntervalSet(0, 40),
    )
    trials = pynapple.IntervalSet(STARTS, STARTS + 1, metadata={"direction": DIRECTIONS})
    assert_tuned(retigraph.cells(group, trials=trials, by="direction"))
    group.set_info(quality=["good", "noise"])
    with pytest.warns(retigraph.RetigraphWarning, match="^spikes has pickled metadata"):
        retigraph.cells(group, trials=trials, by="direction")


def test_pynapples_events_give_their_times_and_not_their_values() -> None:
    events = pynapple.Tsd(np.array([1.0, 2.5]), np.array([10.0, 20.0]))
    spikes = {7: events, 12: pynapple.Ts(np.array([2.0, 3.0]))}
    given = as_texts({"spikes": spikes}, {"spikes.triggers": events}, Path.cwd())
    assert pd.read_csv(given["spikes"])["time_s"].tolist() == [1, 2.5, 2, 3]
    assert np.load(given["spikes.triggers"]).tolist() == [1, 2.5]


def test_one_series_is_not_taken_for_the_times_of_all_cells() -> None:
    events = pynapple.Tsd(np.array([1.0, 2.5]), np.array([7.0, 12.0]))
    with pytest.raises(retigraph.InputError, match="may pool several cells"):
        as_texts({"spikes": events}, {"spikes.unit": "s"}, Path.cwd())


def test_pynapples_counts_keep_their_cells_ids() -> None:
    trains = {unit: pynapple.Ts(times) for unit, times in TRAINS.items()}
    group = pynapple.TsGroup(trains, pynapple.IntervalSet(0, 40))
    given = as_texts({"spikes": group.count(20)}, None, Path.cwd())
    assert given["spike-axes"] == "time,cell"
    assert np.load(given["spikes"]).tolist() == [[16, 22], [26, 20]]
    description = Path(given["spikes"]).with_suffix(".json")
    assert json.loads(description.read_text())["cells"] == ["7", "12"]


def test_units_that_were_never_saved_do_not_lose_their_files_invalid_times() -> None:
    nwb = session()
    nwb.add_invalid_time_interval(10.0, 12.0)
    with pytest.raises(retigraph.InputError, match="invalid_times"):
        as_texts({"spikes": nwb.units}, None, Path.cwd())
    table = pd.read_csv(as_texts({"spikes": nwb.units.to_dataframe()}, None, Path.cwd())["spikes"])
    assert table["cell"].unique().tolist() == [7, 12]


def test_pynwbs_units_and_trials_that_were_never_saved() -> None:
    nwb = session()
    assert_tuned(retigraph.cells(nwb.units, trials=nwb.trials, by="direction"))


def test_units_from_a_file_keep_when_they_were_observed() -> None:
    nwb = session(obs_intervals=[[[0.0, 40.0]], [[0.0, 20.0]]])
    with pytest.raises(retigraph.InputError, match="obs_intervals"):
        retigraph.cells(nwb.units)
    with pynwb.NWBHDF5IO("session.nwb", "w") as file:
        file.write(nwb)
    with pynwb.NWBHDF5IO("session.nwb") as file:
        given = as_texts({"spikes": file.read().units}, {"spikes.offset": 0}, Path.cwd())
        call = ["bin", given.pop("spikes"), "--rate=0.1", "--frames=4", "--out=n.npy"]
        execute([*call, *as_arguments(given)], Path())
    assert json.loads(Path("n.json").read_text())["cells"] == ["7", "12"]
    np.testing.assert_array_equal(np.load("n.npy")[0], [[0, 16, 16, 10], [0, 22, -1, -1]])


def test_units_that_were_changed_since_they_were_read_are_not_taken_from_the_file() -> None:
    with pynwb.NWBHDF5IO("session.nwb", "w") as file:
        file.write(session())
    with pynwb.NWBHDF5IO("session.nwb") as file:
        units = file.read().units
        units.add_column("unit_name", "given by hand", data=["a", "b"])
        table = pd.read_csv(as_texts({"spikes": units}, None, Path.cwd())["spikes"])
    assert table["cell"].unique().tolist() == ["a", "b"]
