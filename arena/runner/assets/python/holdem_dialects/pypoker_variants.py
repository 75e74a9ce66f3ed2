"""Recognises players for the fork of PyPokerEngine that plays a limit game."""

from __future__ import annotations

import ast
from pathlib import Path

LIMIT_VARIANT = "this player is for the limit variant of PyPokerEngine, in which an action has no amount"


def returns_no_amount(entry: Path) -> bool:
    """Whether the text shows that `declare_action` returns only an action's name. In doubt, it does not."""
    module = ast.parse(entry.read_bytes(), entry)
    members = (member for node in module.body if isinstance(node, ast.ClassDef) for member in node.body)
    methods = [m for m in members if isinstance(m, ast.FunctionDef) and m.name == "declare_action"]
    return bool(methods) and all(map(_returns_only_names, methods))


def _returns_only_names(method: ast.FunctionDef) -> bool:
    nodes = list(ast.walk(method))
    # A variable stands for each value that is assigned to it. Any other way to set it is not followed.
    assigned = {
        target: node.value for node in nodes if isinstance(node, ast.Assign) for target in node.targets
    }
    stores = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]

    def values(result: ast.expr | None) -> list[ast.expr | None]:
        if not isinstance(result, ast.Name):
            return [result]
        return [assigned.get(store) for store in stores if store.id == result.id] or [None]

    results = [value for node in nodes if isinstance(node, ast.Return) for value in values(node.value)]
    return bool(results) and all(map(_is_action_name, results))


def _is_action_name(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Subscript):
        return isinstance(value.slice, ast.Constant) and value.slice.value == "action"
    return isinstance(value, ast.Constant) and value.value in ("fold", "call", "raise")
