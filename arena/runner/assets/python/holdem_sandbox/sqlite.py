"""SQLite sorts large results in temporary files, which the sandbox cannot have."""

from __future__ import annotations

import _sqlite3
from typing import Any


def keep_temporary_tables_in_memory() -> None:
    connect = _sqlite3.connect

    def connect_without_files(*arguments: Any, **keywords: Any) -> Any:
        connection = connect(*arguments, **keywords)
        connection.execute("pragma temp_store = memory")
        return connection

    # `sqlite3` takes its `connect` from here, when a bot imports it.
    vars(_sqlite3)["connect"] = connect_without_files
