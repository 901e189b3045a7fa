"""The shape that a file must have, and the message when it does not.

Only what pydantic 1.8 and 2 have in common is used, because Humble and Jazzy ship pydantic 1.
"""

from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel, Field, ValidationError

from reactive_core.errors import InputError, suggestion


class Schema(BaseModel, extra="forbid"):
    """A section of a file. Unknown keys are errors."""


S = TypeVar("S", bound=Schema)


def bounded(low: float, high: float, about: str, default: Any = ...) -> Any:
    """A number within bounds, which also shuts out NaN and infinity."""
    return Field(default, ge=low, le=high, description=about)


def described(about: str, default: Any = ...) -> Any:
    return Field(default, description=about)


def parse(schema: type[S], content: dict[str, Any], source: object) -> S:
    """Check `content` against `schema`, and explain the first fault."""
    try:
        return schema(**_respelt(schema, content))
    except OverflowError:  # which pydantic 1 lets through
        raise InputError(f"{source}: holds a number that is too large") from None
    except ValidationError as error:
        # A misspelt key also shows as a missing one. The misspelling is the better message.
        fault = min(error.errors(), key=lambda fault: "extra" not in fault["type"])
    place = ".".join(map(str, fault["loc"]))
    cause = fault["msg"] if fault.get("input", "") is not None else "has no value"
    if "extra" in fault["type"]:
        *parents, key = fault["loc"]
        cause = f"unknown key; {suggestion(str(key), _keys(schema, parents))}"
    raise InputError(f"{source}: {place}: {cause}")


@cache
def _fields(schema: Any) -> dict[str, Any]:
    """Each key's section or choice of words, from inside any list or Optional."""
    fields = {name: get_type_hints(schema)[name] for name in schema.__annotations__}
    for name in fields:
        while get_args(fields[name]) and get_origin(fields[name]) is not Literal:
            fields[name] = get_args(fields[name])[0]
    return fields


def _keys(schema: Any, parents: list[int | str]) -> list[str]:
    for parent in parents:
        if isinstance(parent, str):
            schema = _fields(schema)[parent]
    return list(_fields(schema))


def _respelt(kind: Any, value: Any) -> Any:
    """`value` with the schema's own keys and words in place of those in another letter case."""
    if get_origin(kind) is Literal:
        return {str(word): word for word in get_args(kind)}.get(str(value).strip().lower(), value)
    if not (isinstance(kind, type) and issubclass(kind, Schema)):
        return value
    if isinstance(value, list):
        return [_respelt(kind, item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = _fields(kind)
    free = set(fields) - set(value)
    named = {str(k).lower() if str(k).lower() in free else str(k): v for k, v in value.items()}
    return {key: _respelt(fields.get(key), item) for key, item in named.items()}
