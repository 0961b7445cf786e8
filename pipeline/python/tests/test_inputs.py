"""What the command is given for each kind of value."""

import json
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from retigraph import InputError
from retigraph._arguments import as_arguments, as_texts
from retigraph._process import execute


def texts(settings: dict[str, object] | None = None, **options: object) -> dict[str, str]:
    return as_texts(options, settings, Path.cwd())


def test_values_are_spelled_as_the_command_reads_them() -> None:
    given = texts(
        {"movie.range": np.array([-1, 1]), "spikes.offset": np.float32(-0.1), "graph.dt": None},
        rate=Fraction(60000, 1001),
        model=("anchor", "glm"),
        loop=np.True_,
        no_cache=True,
        force=False,
        threads=np.array(2),
        movie="-a b.mat:frames",
        spikes="@downloads/fish.mat",
        test_movie=Path("~/@new"),
    )
    assert set(as_arguments(given)) == {
        "--set=movie.range=-1,1",
        "--set=spikes.offset=-0.1",
        "--set=rate=60000/1001",
        "--set=model=anchor,glm",
        "--set=loop=true",
        "--no-cache",
        "--threads=2",
        f"--set=movie={Path.cwd()}/-a b.mat:frames",
        "--set=spikes=@downloads/fish.mat",
        f"--set=test-movie={Path.home()}/@new",
    }


@pytest.mark.parametrize(
    ("options", "axes"),
    [
        ({"spikes": np.zeros((2, 9))}, "cell,time"),
        ({"spikes": np.zeros((9, 2), bool)}, "time,cell"),
        ({"spikes": np.zeros((9, 2)), "images": "pictures"}, "image,cell"),
        ({"spikes": np.zeros((9, 2)), "spike_axes": ["cell", "time"]}, "cell,time"),
        ({"spikes": [[0, 1, 0], [2, 0, 0]], "spike_axes": "cell, time"}, "cell,time"),
        ({"spikes": np.zeros((4, 4))}, None),
        ({"spikes": np.zeros((2, 3, 9))}, None),
        ({"spikes": np.zeros((2, 9)), "settings": {"spikes.unit": "s"}}, None),
    ],
)
def test_axes_of_counts_are_named_only_where_the_command_can_check_them(
    options: dict[str, object], axes: str | None
) -> None:
    assert texts(**options).get("spike-axes") == axes


def test_a_test_stimulus_inherits_only_the_axes_that_the_user_gave() -> None:
    assert texts(spikes=np.zeros((2, 9)), test_spikes="counts.npy")["test-spike-axes"] == "auto"


def test_a_flicker_is_never_taken_for_features() -> None:
    assert texts(movie=np.zeros(9))["movie-axes"] == "time"


def test_masked_counts_are_missing_and_the_users_array_is_unchanged() -> None:
    counts = np.ma.masked_equal(np.array([[32767, 9, 0]], np.int16), 9)
    np.testing.assert_array_equal(np.load(texts(spikes=counts)["spikes"]), [[32767, np.nan, 0]])
    assert counts.data[0, 1] == 9


def test_numbered_columns_of_counts_name_the_cells() -> None:
    file = Path(texts(spikes=pd.DataFrame(np.ones((3, 2)), columns=[15, 12]))["spikes"])
    assert json.loads(file.with_suffix(".json").read_text())["cells"] == ["15", "12"]
    assert np.load(file).shape == (3, 2)


HEADER = "cell,time_s\n"


@pytest.mark.parametrize(
    ("options", "table"),
    [
        ({"spikes": [np.array([0.5, 2]), []]}, HEADER + "0,0.5\n0,2.0\n1,\n"),
        ({"spikes": [[0.5, np.nan], np.ma.masked_equal([1, 0], 0)]}, HEADER + "0,0.5\n1,1.0\n"),
        ({"spikes": {'a,"b"': [0.5]}}, HEADER + '"a,""b""",0.5\n'),
        ({"spikes": pd.Series({7: np.array([[0.5], [1]])})}, HEADER + "7,0.5\n7,1.0\n"),
        ({"spikes": np.array([[1], [2, 3]], object)}, HEADER + "0,1.0\n1,2.0\n1,3.0\n"),
        ({"spikes": [[500]], "settings": {"spikes.unit": "ms"}}, "cell,time\n0,500.0\n"),
        (
            {"spikes": pd.DataFrame({12: [5, np.nan]}), "settings": {"spikes.unit": "ms"}},
            "cell,time\n12,5.0\n",
        ),
        (
            {"spikes": pd.DataFrame({"cell": ["a"], "time_s": [0.5]}).set_index("cell")},
            HEADER + "a,0.5\n",
        ),
    ],
)
def test_spike_times_become_a_table(options: dict[str, object], table: str) -> None:
    assert Path(texts(**options)["spikes"]).read_text() == table


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spikes": [[0, 1, 0], [2, 0, 0]]}, r"spikes\[0\] steps back"),
        ({"spikes": [[[1], [2]], [[3], [4]]]}, "how the lists are nested"),
        ({"spikes": [[1, 2], [3, 4]], "spike_axes": "cell,repeat"}, "must be a list of trains"),
        ({"spikes": [[[1], [2]], [[3]]], "spike_axes": "cell,repeat"}, "exactly one train"),
        ({"spikes": {1: [1], "1": [2]}}, "exactly one train"),
        ({"spikes": {"7": [1], "007": [2]}}, "ids that differ"),
        ({"spikes": {"a": [1], "A": [2]}}, "ids that differ"),
        ({"spikes": {}}, "no trains"),
        ({"spikes": pd.DataFrame({"spike_times": [[1]], "quality": ["noise"]})}, "labelled noise"),
        ({"spikes": {"a": [1]}, "spike_axes": "cell,time"}, "give a DataFrame"),
        ({"spikes": pd.DataFrame(np.ones((3, 2)), columns=[1, 1])}, "the same label"),
        ({"movie": np.zeros((2, 2, 2), complex)}, "movie must be a path or an array of real"),
        ({"movie": [np.zeros((2, 2)), np.zeros((2, 3))]}, "movie is not an array"),
        ({"seed": 1, "settings": {"seed": 2}}, "both"),
    ],
)
def test_what_could_be_misread_is_refused(options: dict[str, object], message: str) -> None:
    with pytest.raises(InputError, match=message):
        texts(**options)


@pytest.mark.parametrize("on_one_clock", [False, True])
def test_the_command_counts_trains_as_numpy_does(on_one_clock: bool) -> None:
    random = np.random.default_rng(1)
    cells = {
        name: [np.sort(random.uniform(0, 2, random.integers(5, 30))) for _ in range(3)]
        for name in ["ch2", "ch10"]
    }
    if on_one_clock:
        starts = np.array([10.0, 20.0, 35.5])
        joined = {
            name: np.concatenate([start + train for start, train in zip(starts, own, strict=True)])
            for name, own in cells.items()
        }
        given = texts({"spikes.triggers": starts}, spikes=joined)
    else:
        given = texts(spikes=cells, spike_axes="cell,repeat")
    file = given.pop("spikes")
    execute(["bin", file, "--rate=10", "--frames=20", "--out=n.npy", *as_arguments(given)], Path())
    expected = [[np.histogram(train, 20, (0, 2))[0] for train in own] for own in cells.values()]
    np.testing.assert_array_equal(np.load("n.npy"), np.swapaxes(expected, 0, 1))
    assert json.loads(Path("n.json").read_text())["cells"] == list(cells)


@pytest.mark.parametrize("levels", [1, 2])
def test_an_unnamed_index_of_cells_is_never_dropped(levels: int) -> None:
    cells = [7, 12, 7, 12, 7, 7]
    index = cells if levels == 1 else pd.MultiIndex.from_arrays([cells, [0, 0, 1, 1, 2, 3]])
    frame = pd.DataFrame({"time_s": [0.1, 0.2, 0.35, 0.4, 0.7, 0.9]}, index=index)
    call = ["bin", texts(spikes=frame)["spikes"], "--rate=1", "--frames=1", "--out=n.npy"]
    with pytest.raises(InputError, match="cell:index_0"):
        execute(call, Path())
    execute([*call, "--set=spikes.columns=cell:index_0"], Path())
    assert np.load("n.npy").ravel().tolist() == [4, 2]


def test_an_index_that_only_tells_rows_apart_is_left_out() -> None:
    frame = pd.DataFrame({"time_s": [0.5, 2.0]}, index=[9, 4])
    assert Path(texts(spikes=frame)["spikes"]).read_text() == "time_s\n0.5\n2.0\n"


def test_a_table_of_units_gives_a_train_for_each_row() -> None:
    units = pd.DataFrame({"spike_times": [np.array([0.5, 2]), np.array([])]}, index=[7, 12])
    assert Path(texts(spikes=units)["spikes"]).read_text() == HEADER + "7,0.5\n7,2.0\n12,\n"


def test_a_sorting_saves_itself() -> None:
    sorting = SimpleNamespace(get_unit_spike_train=None, save=lambda folder: folder.mkdir())
    assert Path(texts(spikes=sorting)["spikes"]).is_dir()
