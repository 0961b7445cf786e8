"""The sentences that open a report, and how a notebook shows them."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

_ROWS_SHOWN = 10


def read_answer(report: Path) -> str:
    """As plain text, with a line for each paragraph; empty if the report has been deleted."""
    page = report.read_text(encoding="utf-8") if report.is_file() else ""
    return "\n".join(
        html.unescape(re.sub(r"<[^>]*>", "", paragraph))
        for paragraph in re.findall(r'(?s)<p class="answer\b[^>]*>(.*?)</p>', page)
    )


def as_html(above: Sequence[str], table: pd.DataFrame, below: Sequence[str]) -> str:
    """Paragraphs around the top of a table. Names and ids in either stay text."""
    top = table.head(_ROWS_SHOWN).dropna(axis="columns", how="all")
    more = [f"The first {len(top)} of {len(table)} rows."] if len(top) < len(table) else []
    return "\n".join(
        [
            *map(_paragraph, above),
            top.to_html(index=False, na_rep="", float_format="{:.3f}".format, escape=True),
            *map(_paragraph, [*more, *below]),
        ]
    )


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"
