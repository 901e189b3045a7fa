"""The demo's stage where there is no ROS: the same loop, in one process."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from reactive_core.bags.recording import TABLE_NAME
from reactive_core.sim.body import Pose
from reactive_core.sim.course import Course
from reactive_core.sim.episode import Episode, run_episode
from reactive_core.sim.trials import Plan, Trial
from reactive_nav.policies import load_policy
from reactive_nav.simulation import Simulation


class LocalStage:
    """One robot in one world. Each policy carries on from where the last one was."""

    def __init__(self, course: Course, first_policy: str, seed: int, record: Path | None) -> None:
        self._course, self._record = course, record
        self._random = np.random.default_rng([seed, 0])
        self._pose: Pose | None = None

    def __enter__(self) -> "LocalStage":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def drive(self, name: str, seconds: float, progress: Callable[[float], None]) -> Episode:
        course, policy = self._course, load_policy(name, self._course.robot)
        steps = round(seconds / course.robot.period)
        episode = run_episode(policy, course, steps, self._random, start=self._pose, record=True)
        self._pose = episode.end
        self._last = Trial(policy, course, Plan(record=True), [], [episode], 0.0)
        return episode

    def finish_recording(self) -> Path:
        assert self._record
        Simulation([[self._last]]).write_record(self._record / TABLE_NAME)
        return self._record
