"""Takes the tables of pynwb and pynapple. Neither library is imported, so neither is needed."""

from pathlib import Path
from typing import Any

from retigraph._errors import InputError


def plain(value: Any) -> object:  # noqa: ANN401
    """A path or a DataFrame in place of such a table, and any other value as it is."""
    if _is_a(value, "pynwb", "Units"):
        # The file also says when the units were observed, and which stretches are invalid.
        if _is_as_in_its_file(value):
            return Path(value.container_source)
        if getattr(value.parent, "invalid_times", None):
            raise InputError(
                "These units were changed or never saved, so their file's invalid_times would be"
                " lost. Save the file and give its path or, to read the trains as they are, give"
                " units.to_dataframe()."
            )
        return value.to_dataframe(index=True)
    if _is_a(value, "pynwb", "TimeIntervals"):
        # Its ids differ from trial to trial, and would pass for a condition.
        return value.to_dataframe(index=True).reset_index(drop=True)
    if _is_a(value, "pynapple", "IntervalSet"):
        return value.as_dataframe()
    return value


def timestamps(value: Any) -> object:  # noqa: ANN401
    """The seconds of pynapple's events, which as an array give their values; others as they are."""
    return value.t if _is_a(value, "pynapple", "Ts") or _is_a(value, "pynapple", "Tsd") else value


def is_binned(value: object) -> bool:
    """Whether these are pynapple's counts as (bin, cell), whose columns are the cells' ids."""
    return _is_a(value, "pynapple", "TsdFrame")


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
