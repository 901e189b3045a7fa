"""Checked reading of the YAML and JSON files.

Only what pydantic 1.8 and 2 have in common is used, because Humble and Jazzy ship pydantic 1.
"""

import json
import re
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import yaml
from pydantic import BaseModel, Field, ValidationError

from reactive_core.errors import InputError, suggestion
from reactive_core.files import MEGABYTE, read_text

YAML_LIMIT = 1 * MEGABYTE
JSON_LIMIT = 32 * MEGABYTE
NESTING_LIMIT = 20
VALUE_LIMIT = 4_000_000


class Schema(BaseModel, extra="forbid"):
    """A section of a file. Unknown keys are errors."""


S = TypeVar("S", bound=Schema)


def bounded(low: float, high: float, about: str, default: Any = ...) -> Any:
    """A number within bounds, which also shuts out NaN and infinity."""
    return Field(default, ge=low, le=high, description=about)


def described(about: str, default: Any = ...) -> Any:
    return Field(default, description=about)


def read_yaml(path: Path) -> dict[str, Any]:
    text = read_text(path, YAML_LIMIT)
    try:
        return _mapping(yaml.safe_load(text), path, YAML_LIMIT)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}: line {line}: not valid YAML: {error.problem}") from None
    except InputError:
        raise
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None


def read_json(path: Path) -> dict[str, Any]:
    text = read_text(path, JSON_LIMIT)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    return _mapping(content, path, VALUE_LIMIT)


def to_json(content: Any) -> str:
    """Indented JSON with each row of numbers on one line, so that it reads and diffs well."""
    text = json.dumps(content, indent=1, allow_nan=False, default=dict)
    return re.sub(r"\[\n[-+.,\de\s]+\]", lambda row: json.dumps(json.loads(row[0])), text) + "\n"


def parse(schema: type[S], content: dict[str, Any], source: object) -> S:
    """Check `content` against `schema`, and explain the first fault."""
    try:
        return schema(**content)
    except OverflowError:  # which pydantic 1 lets through
        raise InputError(f"{source}: holds a number that is too large") from None
    except ValidationError as error:
        # A misspelt key also shows as a missing one. The misspelling is the better message.
        fault = min(error.errors(), key=lambda fault: "extra" not in fault["type"])
    place = ".".join(map(str, fault["loc"]))
    cause = fault["msg"]
    if "extra" in fault["type"]:
        *parents, key = fault["loc"]
        cause = f"unknown key; {suggestion(str(key), _keys(schema, parents))}"
    raise InputError(f"{source}: {place}: {cause}")


def _keys(schema: Any, parents: list[int | str]) -> list[str]:
    for parent in parents:
        if isinstance(parent, str):
            schema = get_type_hints(schema)[parent]
            while get_args(schema):
                schema = get_args(schema)[0]
    return list(schema.__annotations__)


def _mapping(content: Any, path: Path, budget: int) -> dict[str, Any]:
    """Refuse what is no mapping, or is too deep or too large once YAML's aliases are followed."""
    if not isinstance(content, dict):
        raise InputError(f"{path}: expected keys with values at the top level")
    level: list[Any] = [content]
    for _ in range(NESTING_LIMIT):
        budget -= sum(map(len, level))
        if budget < 0:
            raise InputError(f"{path}: holds more values than the limit")
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise InputError(f"{path}: nested deeper than the limit of {NESTING_LIMIT} levels")
    return {str(key): value for key, value in content.items()}
