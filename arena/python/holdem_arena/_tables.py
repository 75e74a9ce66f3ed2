"""A run's hands as tables, for pandas, polars and anything else that reads Arrow."""

from __future__ import annotations

import importlib
from typing import Any

from . import _native
from ._job import wait_for
from ._operations import RunLike, folder_of


class RunTable:
    """Rows in Arrow's format. `polars.DataFrame(table)` and `pyarrow.table(table)` take it without a copy."""

    def __init__(self, table: _native.ArrowTable) -> None:
        self._table = table

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._table.columns

    def to_polars(self) -> Any:
        """A `polars.DataFrame`."""
        return importlib.import_module("polars").DataFrame(self)

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`. It needs pyarrow as well."""
        return self.to_arrow().to_pandas()

    def to_arrow(self) -> Any:
        """A `pyarrow.Table`."""
        return importlib.import_module("pyarrow").table(self)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream()

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<{len(self):,} rows of {', '.join(self.columns)}; use to_polars() or to_pandas()>"


def hands(run: RunLike, *, progress: bool | None = None) -> RunTable:
    """A row for each hand of a result or a run folder, with the columns of hands.csv."""
    return _read(run, "hands", progress)


def seats(run: RunLike, *, progress: bool | None = None) -> RunTable:
    """A row for each player in each hand, as `arena export --format seats` writes."""
    return _read(run, "seats", progress)


def decisions(run: RunLike, *, progress: bool | None = None) -> RunTable:
    """A row for each decision, as `arena export --format decisions` writes."""
    return _read(run, "decisions", progress)


def _read(run: RunLike, name: str, progress: bool | None) -> RunTable:
    folder = folder_of(run)
    return RunTable(wait_for(lambda job: _native.read_table(job, folder, name), progress))
