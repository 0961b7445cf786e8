"""The manual's examples work as they are printed."""

import re
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pynwb
from conftest import Recording
from test_libraries import assert_tuned, session

PAGE = Path(__file__).parents[3] / "docs" / "how-to" / "python.md"
EXAMPLES = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))


def test_ten_lines_go_from_arrays_to_a_mosaic_and_a_few_more_to_one_cell(mosaic: Recording) -> None:
    example = EXAMPLES[0]
    assert len([line for line in example.splitlines() if line]) <= 10
    np.save("stimulus.npy", mosaic.movie)
    np.save("counts.npy", mosaic.counts)
    mpl.use("agg")
    names = {}
    exec(example, names)

    drawn = names["axes"].patches
    assert len(drawn) == len(mosaic.cells)
    for ellipse, (row, column, _) in zip(drawn, mosaic.cells, strict=True):
        np.testing.assert_allclose(ellipse.center, (column, row), atol=1)
    assert names["result"].cells["polarity"].tolist() == ["ON", "OFF"]
    assert Path("mosaic.pdf").read_bytes().startswith(b"%PDF")

    exec(EXAMPLES[1], names)
    assert names["lag"] == 2
    assert Path("cell.pdf").read_bytes().startswith(b"%PDF")


def test_an_nwb_file_gives_the_cells_tuning() -> None:
    with pynwb.NWBHDF5IO("session.nwb", "w") as file:
        file.write(session())
    names = {}
    exec(EXAMPLES[2], names)
    assert_tuned(names["tuned"])
