"""YAML and JSON files as plain values, within limits of size and nesting."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from reactive_core.errors import InputError
from reactive_core.files import MEGABYTE, read_text

YAML_LIMIT = 1 * MEGABYTE
JSON_LIMIT = 32 * MEGABYTE
NESTING_LIMIT = 20
VALUE_LIMIT = 4_000_000
CHECKED_LIMIT = 200_000  # of those, the ones that are not weights: pydantic lists every fault


class _Loader(yaml.SafeLoader):
    """YAML without two of its traps: a bearing of 045 is not octal, and no key silently wins."""

    def construct_yaml_int(self, node: Any) -> int:
        return int(node.value) if re.fullmatch(r"[-+]?\d+", node.value) else int(node.value, 0)

    def flatten_mapping(self, node: Any) -> None:
        values: dict[str, Any] = {}
        for key, value in node.value:
            if key.value != "<<" and values.setdefault(str(key.value), value.value) != value.value:
                problem = f"{key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        super().flatten_mapping(node)
        node.value = list({str(key.value): (key, value) for key, value in node.value}.values())


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_yaml_int)


def read_yaml(path: Path) -> dict[str, Any]:
    text = read_text(path, YAML_LIMIT).replace("\N{NO-BREAK SPACE}", " ")  # pasted from a page
    try:
        content = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = "indent with spaces, not tabs" if "'\\t'" in str(error.problem) else error.problem
        raise InputError(f"{path}: line {line}: not valid YAML: {cause}") from None
    except RecursionError:
        raise _too_deep(path) from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    return _mapping(content, path)


def read_json(path: Path) -> dict[str, Any]:
    text = read_text(path, JSON_LIMIT)
    if text.count(",") > VALUE_LIMIT:
        raise InputError(f"{path}: more than the limit of {VALUE_LIMIT:,} values")
    try:
        content = json.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    return _mapping(content, path, unchecked="weights")


def to_json(content: Any) -> str:
    """Indented JSON with each row of numbers on one line, so that it reads and diffs well."""
    text = json.dumps(content, indent=1, allow_nan=False, default=dict)
    return re.sub(r"\[\n[-+.,\de\s]+\]", lambda row: json.dumps(json.loads(row[0])), text) + "\n"


def _mapping(content: Any, path: Path, unchecked: str | None = None) -> dict[str, Any]:
    """Refuse what is no mapping, or is too deep or too large once YAML's aliases are followed."""
    if not isinstance(content, dict):
        empty = "is empty; " if content is None else ""
        raise InputError(f"{path}: {empty}expected keys with values at the top level")
    level: list[Any] = [content]
    budget = CHECKED_LIMIT
    for _ in range(NESTING_LIMIT):
        budget -= sum(map(len, level))
        if budget < 0:
            raise InputError(f"{path}: more than the limit of {CHECKED_LIMIT:,} values")
        level = [
            child
            for parent in level
            for key, child in (parent.items() if isinstance(parent, dict) else enumerate(parent))
            if isinstance(child, dict | list) and key != unchecked
        ]
    if level:
        raise _too_deep(path)
    return {str(key): value for key, value in content.items()}


def _too_deep(path: Path) -> InputError:
    return InputError(f"{path}: nested deeper than the limit of {NESTING_LIMIT} levels")
