"""Grow a hierarchy."""

import time
from pathlib import Path

from hierarchy_nav.growth import learn, lesson_from, with_module
from reactive_core.data.dataset import Dataset
from reactive_core.policy import Policy
from reactive_core.robot import Robot, load_robot
from reactive_nav.datasets import load_data
from reactive_nav.policies import build, load_policy
from reactive_nav.simulation import simulate
from reactive_nav.training import Trained


def grow(
    policy: str | Path | Policy,
    robot: str | Path | Robot = "khepera",
    data: Dataset | str | Path | None = None,
    *,
    behaviour: str = "follow_left_wall",
    name: str | None = None,
    seed: int = 0,
) -> Trained:
    """Add a module for the situations in `data` that `policy` does not know."""
    robot = load_robot(robot)
    policy = load_policy(policy, robot)
    if not isinstance(data, Dataset):
        data = load_data(data, robot=robot) if data else explore(policy, robot, seed)
    lesson, name = lesson_from(policy, data, behaviour), name or behaviour
    began = time.perf_counter()
    module = learn(lesson, name, seed)
    seconds = time.perf_counter() - began
    assert policy.file
    facts = {"behaviour": behaviour, "seed": seed, "examples": len(lesson.wheels)}
    grown = build(with_module(policy.file, module, **facts), robot, f"{policy.name} with {name}")
    return Trained(grown, {"module": name, "rows": len(data), **facts, "fit_seconds": seconds})


def explore(policy: Policy, robot: Robot, seed: int) -> Dataset:
    """An hour's log of three small generated mazes."""
    mazes = [f"maze:{seed + number}" for number in range(1, 4)]
    return simulate(policy, robot, mazes, seconds=300, episodes=4, seed=seed, record=True).dataset()
