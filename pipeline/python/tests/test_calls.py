"""The calls, against the real command."""

import html
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import Recording

import retigraph

IDS = ["007", "NA", "-3"]
QUICK = {"protocol.folds": 2, "rates.lookback": 0.12}


@pytest.fixture(scope="module")
def fitted(recording: Recording, tmp_path_factory: pytest.TempPathFactory) -> retigraph.Result:
    """Two models and a test stimulus. The second cell is not observed in frames 100 to 149."""
    counts = pd.DataFrame(recording.counts.T, columns=IDS, dtype="Int64")
    counts.iloc[100:150, 1] = pd.NA
    with pytest.warns(retigraph.RetigraphWarning) as warned:
        result = retigraph.run(
            movie=np.asfortranarray(recording.movie[:500].transpose(1, 2, 0)),
            movie_axes=["y", "x", "time"],
            spikes=counts[:500],
            spike_axes="time,cell",
            test_movie=recording.movie[500:],
            test_movie_axes="time,y,x",
            test_spikes=counts[500:],
            rate=30,
            target="rates",
            model=["glm", "linear"],
            settings=QUICK,
            out=tmp_path_factory.mktemp("out") / "-a result: @1",
        )
    assert [str(warning.message) for warning in warned] == list(result.notes)
    assert {warning.filename for warning in warned} == {__file__}
    return result


def test_ids_stay_text_in_the_order_of_the_rates(
    fitted: retigraph.Result, recording: Recording
) -> None:
    assert fitted.cells["cell"].tolist() == fitted.cell_ids == IDS
    assert fitted.rates.shape == (3, 500)
    for rates, counts in zip(fitted.all_rates["test_pixels_linear"], recording.counts, strict=True):
        assert np.corrcoef(rates[10:], counts[510:])[0, 1] > 0.5


def test_missing_counts_are_noted_under_the_arguments_name(fitted: retigraph.Result) -> None:
    assert any("missing" in note and " spikes " in f" {note}" for note in fitted.notes)
    assert not any(".npy" in note for note in fitted.notes)


def test_rates_and_model_are_those_of_the_best_model(fitted: retigraph.Result) -> None:
    overall = fitted.scores.query("target == 'rates' and stimulus == 'main'")
    best = overall.loc[overall["bits_per_spike"].idxmax(), "model"]
    assert fitted.rates is fitted.all_rates[f"main_pixels_{best}"]
    assert fitted.model == fitted.models[f"rates_pixels_{best}"]
    assert len(fitted.all_rates) == 4
    assert len(fitted.models) == 2


def test_the_atlas_comes_as_arrays(fitted: retigraph.Result, recording: Recording) -> None:
    assert fitted.filters.shape == fitted.triggered_averages.shape
    assert fitted.time_courses.shape == fitted.filters.shape[:2]
    assert fitted.nonlinearities.shape[:2] == (3, 3)
    for cell, (row, column, sign) in enumerate(recording.cells):
        for array in fitted.filters[cell], fitted.triggered_averages[cell]:
            lag, *square = np.unravel_index(np.nanargmax(sign * array), array.shape)
            place = fitted.corners[cell] + square * fitted.square_sizes[cell]
            assert (lag, *place) == (2, row, column)
        assert np.argmax(sign * fitted.time_courses[cell]) == 2


def test_a_notebook_shows_the_answer_and_no_markup_of_the_users(fitted: retigraph.Result) -> None:
    assert "3 of 3 cells" in fitted.answer
    shown = replace(fitted, notes=("<script>",), _tables={"cells": pd.DataFrame({"cell": ["<b>"]})})
    page = shown._repr_html_()
    assert html.escape(fitted.answer.splitlines()[0]) in page
    assert "&lt;script&gt;" in page
    assert "&lt;b&gt;" in page
    assert "bits_per_spike" in fitted._repr_html_()


def test_cells_are_ranked_without_a_movie(recording: Recording) -> None:
    trials = np.random.default_rng(0).poisson(recording.counts, (4, *recording.counts.shape))
    result = retigraph.cells(trials, spike_axes="repeat,cell,time", rate=30, groups=2)
    assert sorted(result.cells["rank"]) == [1, 2, 3]
    assert result.cells["group"].nunique() == 2
    assert "reliability" in result._repr_html_()
    with pytest.raises(AttributeError, match="run and decode"):
        _ = result.scores
    with pytest.raises(AttributeError, match='target="rates"'):
        _ = result.filters


def test_decode_scores_the_rebuilt_frames(recording: Recording) -> None:
    result = retigraph.decode(
        recording.movie, recording.counts, rate=30, settings={"protocol.folds": 2}
    )
    assert result.scores["verdict"].iloc[0] == "beats-controls"
    assert result.scores["r2_low"].iloc[0] > 0
    assert result.answer


def test_a_result_opens_again(fitted: retigraph.Result) -> None:
    again = retigraph.load(fitted.folder)
    pd.testing.assert_frame_equal(again.cells, fitted.cells)
    np.testing.assert_array_equal(again.rates, fitted.rates)
    assert len(again.notes) == len(fitted.notes)
    assert again.report.is_file()
    with pytest.raises(retigraph.InputError, match="not the folder of a run"):
        retigraph.load(fitted.folder.parent)


def test_predict_repeats_the_runs_test(fitted: retigraph.Result, recording: Recording) -> None:
    Path("@a: b").mkdir()
    np.save("@a: b/-new.npy", recording.movie[500:].astype(np.float64))
    counts = pd.DataFrame(recording.counts[:, 500:], index=IDS)
    predicted = retigraph.predict(
        fitted.models["rates_pixels_linear"], "@a: b/-new.npy", counts, rate=30
    )
    assert predicted.cell_ids == IDS
    np.testing.assert_allclose(predicted.rates, fitted.all_rates["test_pixels_linear"], rtol=1e-5)
    in_run = fitted.scores.query("stimulus == 'test' and model == 'linear'")
    assert predicted.scores["target"].tolist() == in_run["target"].tolist()
    np.testing.assert_allclose(predicted.scores["correlation"], in_run["correlation"], atol=1e-5)


def test_a_refusal_has_the_commands_message_and_loses_nothing(
    fitted: retigraph.Result, recording: Recording
) -> None:
    mine = fitted.folder / "mine.txt"
    mine.write_text("an afternoon's work")
    with pytest.raises(retigraph.InputError, match=r"holds 'mine\.txt'.*\n.*In Python"):
        retigraph.run(recording.movie, recording.counts, out=fitted.folder)
    assert mine.read_text() == "an afternoon's work"
    assert fitted.model.is_file()


def test_features_go_from_extract_to_run_and_predict(
    recording: Recording, capsys: pytest.CaptureFixture[str]
) -> None:
    np.savez("-stimulus.npz", frames=recording.movie, other=recording.counts)
    features = retigraph.extract(
        "-stimulus.npz:frames", extractor="pixels", settings={"pixels.window": 3}, out="-f.npy"
    )
    assert "Extracting pixels: done" in capsys.readouterr().err
    assert features.first_frame == 2
    assert np.asarray(features).shape == (698, len(features.layout))
    newest = features.values[:, features.layout["lag"] == 0]
    np.testing.assert_array_equal(newest > newest.mean(), recording.movie[2:].reshape(698, -1))

    result = retigraph.run(
        features=features,
        spikes=recording.counts,
        target="cells:0",
        model="ridge",
        settings=QUICK,
        quiet=True,
    )
    assert capsys.readouterr() == ("", "")
    assert result.folder.parent == Path("retigraph-results").absolute()
    assert result.scores.set_index("model").loc["ridge", "verdict"] == "beats-controls"
    with pytest.raises(AttributeError, match='target="rates"'):
        _ = result.rates

    predicted = retigraph.predict(result, recording.movie)
    assert predicted.rates is None
    assert predicted.frames["frame"].tolist() == list(range(2, 700))
    assert np.corrcoef(predicted.frames["score"], recording.counts[0, 2:])[0, 1] > 0.5


def test_bars_are_a_movie_and_a_repeated_run_warns_of_nothing(recording: Recording) -> None:
    bars = recording.movie[:, 0].astype(float)
    for _ in range(2):
        result = retigraph.run(
            bars,
            recording.counts[0],
            movie_axes="time,x",
            extractor="pixels",
            model="ridge",
            settings={"protocol.folds": 2, "pixels.window": 1},
        )
    assert any("Reused" in note for note in result.notes)
    np.save("bars.npy", bars)
    expected = retigraph.predict(result, bars[:, np.newaxis]).frames
    pd.testing.assert_frame_equal(retigraph.predict(result, "bars.npy").frames, expected)


def test_sampled_spikes_go_back_into_a_run_on_spike_trains(
    fitted: retigraph.Result, recording: Recording
) -> None:
    with pytest.warns(retigraph.RetigraphWarning, match="rename them"):
        spikes = retigraph.sample(fitted, recording.movie, trials=2, seed=3, quiet=True)
    assert spikes.columns.tolist() == ["cell", "repeat", "time_s"]
    assert spikes["cell"].unique().tolist() == IDS
    assert len(spikes) / 2 == pytest.approx(recording.counts.sum(), rel=0.15)

    # In a table of spikes, NA is no id.
    spikes = spikes[spikes["cell"] != "NA"]
    result = retigraph.run(
        recording.movie, spikes, rate=30, target="spike-trains", model="linear", settings=QUICK
    )
    assert "linear+history+coupling" in result.scores["model"].tolist()
    assert result.coupling.columns.tolist()[:4] == ["from", "to", "weight", "peak_ms"]
    assert result.coupling_weights.shape == (2, 2)
    assert np.count_nonzero(result.coupling_weights) == len(result.coupling)
    edge = pd.DataFrame({"from": [result.cell_ids[1]], "to": [result.cell_ids[0]], "weight": [0.7]})
    coupled = replace(result, _tables={"coupling": edge})
    assert coupled.coupling_weights.tolist() == [[0, 0], [0.7, 0]]
    assert result.model.name == "spike-trains_pixels_linear.model"
    drawn = retigraph.sample(result, recording.movie[:60], quiet=True)
    assert drawn["time_s"].between(0, 2).all()
    with pytest.raises(AttributeError, match="spike-trains"):
        _ = fitted.coupling
    with pytest.raises(retigraph.InputError, match="one of movie and features"):
        retigraph.sample(result)
