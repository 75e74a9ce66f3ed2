"""Checks a file of real lines, and the examples of the manual, against the protocol's schema.

Usage: schema_check.py SCHEMA PAGE LINES. It prints how many lines there were of each kind.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator  # type: ignore[import-untyped]


def closed(schema: Any) -> Any:
    """The schema with no room for unknown fields, so that an undocumented one is found."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if schema.get("type") == "object" else inner


def examples(page: str) -> list[str]:
    blocks = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    lines = [line for block in blocks for line in re.split(r"\n(?=\{)", block)]
    return lines + re.findall(r'^\| `(\{"action".*?\})` \|', page, re.MULTILINE)


def main() -> None:
    schema, page, lines = (Path(argument).read_text(encoding="utf-8") for argument in sys.argv[1:])
    Draft202012Validator.check_schema(json.loads(schema))
    validator = Draft202012Validator(closed(json.loads(schema)))
    kinds: Counter[str] = Counter()
    for line in map(json.loads, examples(page) + lines.splitlines()):
        if not validator.is_valid(line):
            sys.exit(f"does not fit the schema: {line}")
        kinds[line.get("type", "query" if "query" in line else "reply")] += 1
    print(json.dumps(kinds))


if __name__ == "__main__":
    main()
