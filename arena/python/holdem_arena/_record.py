"""Typed results, read from the documents that `--json` prints, and their tables for notebooks."""

from __future__ import annotations

import dataclasses
import functools
import html
import json
import types
import typing
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

_MAX_ROWS_SHOWN = 200
# These keep a notebook from reading a name with dollar signs as a formula.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


class Rows(list[T]):
    """A list of records, which shows as a table. `DataFrame(rows)` works in pandas and polars."""

    def _repr_html_(self) -> str:
        rows = [vars(row) for row in self[:_MAX_ROWS_SHOWN]]
        columns = [name for name, value in (rows or [{}])[0].items() if _is_cell(name, value)]
        more = f"<p>... and {len(self) - len(rows):,} more</p>" if len(self) > len(rows) else ""
        return html_table(columns, ([row[name] for name in columns] for row in rows)) + more


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """It prints as its command does."""

    # Not fields, or they would become columns of a data frame.
    _json = ""
    _text = ""

    def to_dict(self) -> dict[str, Any]:
        """The document that the command's `--json` prints."""
        document: dict[str, Any] = json.loads(self._json)
        return document

    def __repr__(self) -> str:
        return self._text

    @classmethod
    def _read(cls, document: str, text: str) -> Self:
        result: Self = _convert(cls, json.loads(document))
        return result._attach(_text=text.strip("\n"))

    def _attach(self, **attributes: object) -> Self:
        vars(self).update(attributes)
        return self


def html_table(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(f"<th>{html.escape(name)}</th>" for name in columns)
    body = "".join(f"<tr>{''.join(f'<td>{_cell(value)}</td>' for value in row)}</tr>" for row in rows)
    return f'<table class="{_NO_FORMULAS}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def html_text(text: str, tag: str = "p") -> str:
    return f'<{tag} class="{_NO_FORMULAS}">{html.escape(text)}</{tag}>'


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 1 else f"{value:.4f}"
    return "" if value is None else html.escape(str(value))


def _is_cell(name: str, value: object) -> bool:
    return not name.startswith("_") and not isinstance(value, list) and not dataclasses.is_dataclass(value)


_hints = functools.cache(typing.get_type_hints)


def _convert(kind: Any, value: Any) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if value is None:
        return None
    if origin in (types.UnionType, typing.Union):
        return _convert(arguments[0], value)
    if origin is Rows:
        return Rows(_convert(arguments[0], item) for item in value)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        fields = {name: _convert(_hints(kind)[name], item) for name, item in value.items()}
        record = kind(**fields)
        return record._attach(_json=json.dumps(value)) if isinstance(record, Result) else record
    return value
