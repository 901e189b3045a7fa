"""Many episodes, each with a random stream of its own, so that workers do not change results."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from reactive_core.errors import InputError
from reactive_core.policy import Policy
from reactive_core.sim.course import Course
from reactive_core.sim.episode import Episode, run_episode
from reactive_core.sim.scores import Score, score
from reactive_core.sim.sensors import Conditions

STEP_LIMIT = 5_000_000  # in one episode: a week at 9 Hz
BATCH_STEPS = 20_000  # a worker takes about this many at a time


@dataclass(frozen=True)
class Plan:
    seconds: float = 300.0
    episodes: int = 10
    seed: int = 0
    guarded: bool = True
    conditions: Conditions = field(default_factory=Conditions)
    keep: int = 0
    """How many of the episodes are kept, beside their scores."""
    record: bool = False
    """Whether kept episodes hold their readings."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One policy's episodes on one course."""

    policy: Policy
    course: Course
    plan: Plan
    scores: list[Score]
    episodes: list[Episode]
    compute_seconds: float


def run_trial(policy: Policy, course: Course, plan: Plan, jobs: int = 1) -> Trial:
    steps = round(plan.seconds / course.robot.period)
    if not 1 <= steps <= STEP_LIMIT:
        raise InputError(f"{plan.seconds:g} s is outside the limits of 1 to {STEP_LIMIT:,} steps")
    _run_batch(policy, course, plan, 1, range(1))  # compiles, which is then not timed
    size = max(1, min(BATCH_STEPS // steps, plan.episodes // max(jobs, 1)))
    numbers = range(plan.episodes)
    began = time.perf_counter()
    batches = Parallel(jobs, prefer="threads")(
        delayed(_run_batch)(policy, course, plan, steps, numbers[first : first + size])
        for first in numbers[::size]
    )
    results = [result for batch in batches for result in batch]
    kept = [episode for _, episode in results if episode]
    return Trial(policy, course, plan, [s for s, _ in results], kept, time.perf_counter() - began)


def _run_batch(
    policy: Policy, course: Course, plan: Plan, steps: int, numbers: range
) -> list[tuple[Score, Episode | None]]:
    results = []
    for number in numbers:
        kept = number < plan.keep
        episode = run_episode(
            policy,
            course,
            steps,
            np.random.default_rng([plan.seed, number]),
            conditions=plan.conditions,
            guarded=plan.guarded,
            record=kept and plan.record,
        )
        results.append((score(episode, course, policy.side), episode if kept else None))
    return results


def summarise(trials: list[Trial]) -> dict[str, Any]:
    """The scores of one policy's trials taken together."""
    scores = [score for trial in trials for score in trial.scores]
    paces = [s.followed / trial.plan.seconds for trial in trials for s in trial.scores]
    steps = sum(score.steps for score in scores)
    cells = [s.cells for trial in trials if trial.course.world.cell for s in trial.scores]
    return {
        "policy": trials[0].policy.name,
        "episodes": len(scores),
        "contacts": sum(score.contact for score in scores),
        "distance": sum(score.distance for score in scores),
        "pace": float(np.mean(paces)),
        "pace_interval": _interval(paces),
        "stalled_fraction": sum(score.stalled_steps for score in scores) / steps,
        "guard_fraction": sum(score.guarded_steps for score in scores) / steps,
        "cells_visited": float(np.mean(cells)) if cells else None,
        "cells_interval": _interval(cells),
        "not_finite_steps": sum(score.not_finite_steps for score in scores),
        "steps": steps,
        "compute_seconds": sum(trial.compute_seconds for trial in trials),
    }


def _interval(values: Sequence[float]) -> float | None:
    """Half the width of the mean's 95% confidence interval, by Student's t."""
    if len(values) < 2:
        return None
    from scipy.special import stdtrit

    return float(stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(len(values)))
