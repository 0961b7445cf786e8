"""The manual's example works as it is printed."""

import re
from pathlib import Path

import matplotlib as mpl
import numpy as np
from conftest import Recording

PAGE = Path(__file__).parents[3] / "docs" / "how-to" / "python.md"


def test_ten_lines_go_from_arrays_to_a_mosaic(mosaic: Recording) -> None:
    example = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))[0]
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
