"""The seeded recipe of every bundled policy. All of them learn in generated worlds, or the lab."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import scipy.linalg  # noqa: F401 (a thread limit holds only for a BLAS that is already loaded)
from threadpoolctl import threadpool_limits

from hierarchy_nav.learning import train_hierarchy
from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError, suggestion
from reactive_core.policy import Policy
from reactive_core.robot import Robot
from reactive_nav.growing import grow
from reactive_nav.policies import build
from reactive_nav.simulation import simulate
from reactive_nav.training import train

CLASSIFIERS = ("lp", "lp_stm", "me", "mlp", "elman", "esn", "svm")
TUNED = {"rule_tuned": "rule", "pid": "pid"}
HIERARCHIES = ["hierarchy", "hierarchy_grown"]
LOG_STEPS = 900  # an episode


@dataclass(frozen=True)
class Bundle:
    robot: Robot
    seed: int
    jobs: int

    def choose(self, names: Sequence[str]) -> list[str]:
        known = HIERARCHIES if self.robot.sensing.infrared else [*CLASSIFIERS, *TUNED, "pilot"]
        for name in names:
            if name not in known:
                raise InputError(f"{self.robot.name} has no '{name}'; {suggestion(name, known)}")
        return list(names or known)

    def make(self, name: str) -> Policy:
        if name in CLASSIFIERS:
            with threadpool_limits(1):  # so that the weights do not depend on the cores
                return train(self._log, name, test_rows=0, seed=self.seed).policy
        if name == "hierarchy":
            return build(train_hierarchy(self.robot, self.seed), self.robot, name)
        if name == "hierarchy_grown":
            return grow(self.make("hierarchy"), self.robot, seed=self.seed).policy
        from reactive_nav.improving import improve

        return improve(
            TUNED.get(name, name), self.robot, seed=self.seed, jobs=self.jobs, fresh=True
        ).policy

    @cached_property
    def _log(self) -> Dataset:
        """The rule at work. It drives unguarded, so that the log has close calls and no waiting."""
        worlds = ["lab", *(f"building:{self.seed + number}" for number in range(1, 6))]
        options: dict[str, Any] = {"seed": self.seed, "guard": False, "record": True}
        seconds = LOG_STEPS * self.robot.period
        return simulate(
            "rule", self.robot, worlds, seconds=seconds, episodes=6, **options
        ).dataset()
