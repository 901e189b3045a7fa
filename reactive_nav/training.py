"""Train and evaluate."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reactive_core.data import scoring
from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError
from reactive_core.policy import Policy
from reactive_nav.datasets import load_data
from reactive_nav.plug_ins import blaming
from reactive_nav.policies import build, load_policy
from wall_follow_nn.rule import other_side_hint
from wall_follow_nn.training.recipe import Recipe, fit

TEST_SHARE = 0.2
WARM_UP_ROWS = 200
PAPER_LAGS = 9


@dataclass(frozen=True, eq=False)
class Trained:
    policy: Policy
    scores: dict[str, Any]
    """What `reactive-nav train --json` prints."""


def train(
    data: Dataset | str | Path, model: str, *, test_rows: int | None = None, **options: Any
) -> Trained:
    """Fit `model` to all but the last `test_rows`, by default a fifth, and score it on those.

    The options are `method`, `inputs`, `lags`, `hidden`, `epochs` and `seed`.
    """
    if model == "lp_stm":
        model, options = "lp", options | {"lags": options.get("lags") or PAPER_LAGS}
    recipe = Recipe(model, **options)  # type: ignore[arg-type]
    data = data if isinstance(data, Dataset) else load_data(data)
    held = int(TEST_SHARE * len(data)) if test_rows is None else test_rows
    if not 0 <= held < len(data):
        raise InputError(f"{held} test rows leave none of the {len(data)} rows to train on")
    seen = data[: len(data) - held]
    _warm_up(seen, recipe)
    began = time.perf_counter()
    file = fit(seen, recipe)
    seconds = time.perf_counter() - began
    policy = build(file, data.robot, model)
    test = scoring.evaluate(policy, data, held) if held else {}
    balance = seen.balance()
    scores = {
        "train_rows": len(seen),
        "test_rows": held,
        "test_accuracy": test.get("accuracy"),
        "confusion": test.get("confusion"),
        **{key: value for key, value in test.items() if key not in ("rows", "accuracy")},
        "fit_seconds": seconds,
        "inputs": [list(group) for group in policy.needs],
        "balance": balance,
        "notes": [*data.notes, *scoring.imbalance(balance), *other_side_hint(balance)],
    }
    return Trained(policy, scores)


def evaluate(policy: str | Path | Policy, data: Dataset | str | Path) -> dict[str, Any]:
    """What `reactive-nav evaluate --json` prints."""
    data = data if isinstance(data, Dataset) else load_data(data)
    with blaming(loaded := load_policy(policy, data.robot)):
        scores = scoring.evaluate(loaded, data)
    return {**scores, "notes": [*data.notes, *scoring.imbalance(data.balance())]}


def _warm_up(data: Dataset, recipe: Recipe) -> None:
    """Load the libraries and the machine code, so that `fit_seconds` is the fitting alone."""
    changes = (data.labels[1:] != data.labels[:-1]).nonzero()[0]
    if len(changes):
        first = max(changes[0] - WARM_UP_ROWS // 2, 0)
        with suppress(InputError):  # the real fit will say what is wrong, if anything is
            fit(data[first : first + WARM_UP_ROWS], replace(recipe, epochs=1))
