"""Takes the tables of pynwb and pynapple. Neither library is imported, so neither is needed."""

from pathlib import Path
from typing import Any


def plain(value: Any) -> object:  # noqa: ANN401
    """A path or a DataFrame in place of such a table, and any other value as it is."""
    if _is_a(value, "pynwb", "Units"):
        # The file also says when the units were observed, and which stretches are invalid.
        if _is_as_in_its_file(value):
            return Path(value.container_source)
        return value.to_dataframe(index=True)
    if _is_a(value, "pynwb", "TimeIntervals"):
        # Its ids differ from trial to trial, and would pass for a condition.
        return value.to_dataframe(index=True).reset_index(drop=True)
    if _is_a(value, "pynapple", "IntervalSet"):
        return value.as_dataframe()
    return value


def _is_a(value: object, library: str, name: str) -> bool:
    return any(
        kind.__name__ == name and kind.__module__.startswith(f"{library}.")
        for kind in type(value).__mro__
    )


def _is_as_in_its_file(units: Any) -> bool:  # noqa: ANN401
    """Whether these are the main units of a file on this machine, and unchanged."""
    return (
        not units.modified
        and Path(units.container_source or "").is_file()
        and getattr(units.parent, "units", None) is units
    )
