"""One recipe trained over several seeds."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from reactive_core.arrays import Floats
from reactive_core.data.dataset import Dataset
from reactive_core.data.scoring import evaluate
from reactive_core.network import squash
from reactive_core.policy import Policy
from reactive_nav.policies import build
from wall_follow_nn.classifiers import CLASSES
from wall_follow_nn.training.recipe import Recipe, fit


@dataclass(frozen=True, eq=False)
class Run:
    policy: Policy
    training: float
    test: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Split:
    data: Dataset
    train_rows: int
    seeds: int
    jobs: int

    def runs(self, name: str, **recipe: Any) -> list[Run]:
        """From the least accurate on the test rows to the most."""
        seen = self.data[: self.train_rows]

        def run(seed: int) -> Run:
            policy = build(fit(seen, Recipe(**recipe, seed=seed)), seen.robot, name)
            test = evaluate(policy, self.data, len(self.data) - self.train_rows)
            return Run(policy, evaluate(policy, seen)["accuracy"], test)

        runs = Parallel(self.jobs, prefer="threads")(map(delayed(run), range(self.seeds)))
        return sorted(runs, key=lambda run: run.test["accuracy"])

    def squared_error(self, run: Run) -> float:
        """Summed over the outputs and averaged over the test rows."""
        policy, data = run.policy, self.data
        state, outputs = policy.fresh_state(), np.empty((len(data), CLASSES))
        for row, starts in enumerate(data.starts):
            state *= not starts
            policy.step(policy.params, data.ranges[row], 0.0, 0.0, state)
            outputs[row] = state[-1 - CLASSES : -1]
        if policy.file and policy.file.settings["model"] != "me":  # which has squashed its own
            squash(outputs)
        errors = (outputs - np.eye(CLASSES)[data.labels])[self.train_rows :]
        return float((errors**2).sum(axis=1).mean())

    def with_seeds(self, most: int) -> "Split":
        return replace(self, seeds=min(self.seeds, most))


def accuracies(runs: list[Run]) -> Floats:
    return np.array([run.test["accuracy"] for run in runs])


def median(runs: list[Run]) -> float:
    return float(np.median(accuracies(runs)))


def middle(runs: list[Run]) -> Run:
    return runs[(len(runs) - 1) // 2]
