"""Offline scores of a policy, beside the baselines that keep them honest."""

from typing import Any

import numpy as np

from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError
from reactive_core.policy import Policy

LOPSIDED = 0.8


def evaluate(policy: Policy, data: Dataset, last_rows: int | None = None) -> dict[str, Any]:
    """Replay `data` and score its last rows, or all. Confusion has a row for each true class."""
    if not policy.actions:
        raise InputError(f"{policy.name} gives speeds, not classes; judge it with `simulate`")
    for group in policy.needs:
        if np.isnan(data.ranges[:, data.robot.indices(group)]).all(axis=1).any():
            raise InputError(f"{policy.name} reads {', '.join(group)}, which the data lacks")
    actions = list(dict.fromkeys([*policy.actions, *data.actions]))
    _, chosen = policy.replay(data.ranges, data.episode, data.velocities, data.period)
    labels = np.array([actions.index(action) for action in data.actions])[data.labels]
    repeats = (labels == np.roll(labels, 1)) & ~data.starts
    scored = slice(-(last_rows or len(data)), None)
    pairs = labels[scored] * len(actions) + chosen[scored]
    confusion = np.bincount(pairs, minlength=len(actions) ** 2).reshape(len(actions), -1)
    totals = confusion.sum(axis=1)
    return {
        "rows": len(pairs),
        "accuracy": float(confusion.trace() / len(pairs)),
        "confusion": confusion.tolist(),
        "classes": actions,
        "recall": [confusion[i, i] / total if total else None for i, total in enumerate(totals)],
        "majority_accuracy": float(totals.max() / len(pairs)),
        "repeat_accuracy": float(repeats[scored].mean()),
    }


def imbalance(balance: dict[str, int]) -> list[str]:
    """Warnings about classes that swamp the data, or are missing from it."""
    total = sum(balance.values())
    top = max(balance, key=lambda action: balance[action])
    warnings = []
    if balance[top] > LOPSIDED * total:
        warnings.append(
            f"The classes are imbalanced: {balance[top] / total:.0%} of the labels are {top}, so "
            "accuracy flatters. Look at each class's recall, and at the driving scores."
        )
    if missing := [action for action, count in balance.items() if not count]:
        warnings.append(f"No row is labelled {' or '.join(missing)}, which cannot be learnt then.")
    return warnings
