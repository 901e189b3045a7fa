"""ROS parameter files, checked against the nodes' declarations."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from reactive_core.documents import read_yaml
from reactive_core.errors import InputError, suggestion
from reactive_nav.nodes.parameters import PARAMETERS, Parameter, Value

Settings = dict[str, dict[str, Value]]


def read_parameters(path: Path, namespace: str) -> Settings:
    """Each node's parameters. Unlike in plain ROS, a bare node name holds in any namespace."""
    settings: Settings = {node: {} for node in PARAMETERS}
    for pattern, values in sorted(_sections(read_yaml(path), ""), key=lambda s: _precision(s[0])):
        full = {node: f"{namespace.rstrip('/')}/{node}" for node in PARAMETERS}
        matched = [
            node
            for node in PARAMETERS
            if pattern in (f"/{node}", f"/**/{node}") or fnmatchcase(full[node], pattern)
        ]
        known = {name for node in matched for name in PARAMETERS[node]} | {"use_sim_time"}
        for name, value in values.items() if matched else ():
            # A wildcard may be meant for other packages' nodes too, so only a near miss is a fault.
            hint = suggestion(str(name), known)
            if name not in known and (not pattern.endswith("*") or hint.startswith("did")):
                raise InputError(f"{path}: {pattern[1:]}: no parameter '{name}'; {hint}")
            for node in matched:
                declared = {**PARAMETERS[node], "use_sim_time": Parameter(False, "")}
                if name in declared:
                    settings[node][name] = declared[name].check(f"{path}: {name}", value)
    if not any(settings.values()):
        raise InputError(
            f"{path}: sets no parameter of {', '.join(PARAMETERS)} in {namespace}; "
            "expected a node's name, then ros__parameters, then the values"
        )
    return settings


def _sections(tree: Any, path: str) -> list[tuple[str, dict[str, Any]]]:
    if not isinstance(tree, dict):
        return []
    if isinstance(values := tree.get("ros__parameters"), dict):
        return [(path, values)]
    return [s for key in tree for s in _sections(tree[key], f"{path}/{str(key).strip('/')}")]


def _precision(pattern: str) -> tuple[bool, int]:
    return not pattern.endswith("*"), len(pattern.replace("/**", ""))
