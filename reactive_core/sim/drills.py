"""Episodes for training: spread over the worlds, with noise, dropout and delay drawn at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed

from reactive_core.policy import Policy
from reactive_core.sim.body import Body, new_body
from reactive_core.sim.course import Course
from reactive_core.sim.episode import Episode, run_episode
from reactive_core.sim.scores import score
from reactive_core.sim.sensors import Conditions

T = TypeVar("T")

LENGTH = 60.0  # of an episode, in wall distances at top speed
CONTACT_COST = 1.0
GUARD_COST = 0.3


@dataclass(frozen=True, eq=False)
class Drills:
    courses: Sequence[Course]
    seed: int
    jobs: int

    def run(
        self,
        driver: Callable[[int, Body], Policy],
        keys: Sequence[tuple[int, ...]],
        digest: Callable[[int, Episode], T],
        *,
        record: bool = False,
    ) -> list[T]:
        """One episode for each key, which decides all that is random in it.

        `driver` gives the policy for a course's number and the body, and `digest` what to keep.
        """

        def one(key: tuple[int, ...]) -> T:
            random = np.random.default_rng([self.seed, *key])
            number = int(random.integers(len(self.courses)))
            course, robot = self.courses[number], self.courses[number].robot
            conditions = Conditions(
                noise=random.uniform(0.5, 2.2),
                glancing=random.uniform(0.5, 1.8),
                delay=1 + int(random.random() < 0.25),
            )
            start = course.open_start(random) if random.random() < 0.2 else course.start(random)
            body = new_body(robot, course.touchable, start, conditions.delay)
            options = {"start": body, "conditions": conditions, "record": record}
            episode = run_episode(driver(number, body), course, self.steps, random, **options)  # type: ignore[arg-type]
            return digest(number, episode)

        return list(Parallel(self.jobs, prefer="threads")(map(delayed(one), keys)))

    @property
    def steps(self) -> int:
        robot = self.courses[0].robot
        return round(LENGTH * robot.wall_distance / robot.drive.max_speed / robot.period)

    def merit(self, policy: Policy, keys: Sequence[tuple[int, ...]]) -> tuple[float, float]:
        """What a search maximises, and the pace: as a share of top speed, less the penalties."""
        robot = self.courses[0].robot
        scores = self.run(lambda *_: policy, keys, lambda n, e: score(e, self.courses[n], "left"))
        pace = float(np.mean([s.followed for s in scores])) / (self.steps * robot.period)
        costs = [
            CONTACT_COST * s.contact + GUARD_COST * s.guarded_steps / self.steps for s in scores
        ]
        return pace / robot.drive.max_speed - float(np.mean(costs)), pace
