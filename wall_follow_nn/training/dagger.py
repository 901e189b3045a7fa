"""DAgger: the student drives, the teacher says what it should have done, and the student learns.

Plain imitation sees only the teacher's path, and so never learns to get back to it.
"""

from dataclasses import fields

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.batch import fit_by_adam
from reactive_core.data.dataset import Dataset, join
from reactive_core.data.labels import classes_of
from reactive_core.jit import compiled
from reactive_core.network import Layer, LayerFile
from reactive_core.policy import Policy, PolicyFile
from reactive_core.sim.body import Body, V, W
from reactive_core.sim.drills import Drills
from reactive_core.sim.episode import Episode
from wall_follow_nn.pilot import Pilot, take_in_all
from wall_follow_nn.rule import ACTIONS, wall_teacher
from wall_follow_nn.training.guide import advice_for, guide_for, guide_policy
from wall_follow_nn.training.recipe import Recipe, fit

PILOT_EPISODES, CLASSIFIER_EPISODES = 400, 24  # a round
ADAM_STEPS = 14_000  # a round
ADAM_RATES = (6e-3, 1.5e-3)  # in the first round and the last
ROWS_AN_EPISODE = 300
DECIMALS = 5


class Dagger:
    """Gathers lessons over the rounds. With no `teacher`, the map-aware one teaches."""

    def __init__(self, drills: Drills, teacher: Policy | None, effort: float) -> None:
        self._drills, self._teacher, self._effort = drills, teacher, effort
        self._robot = drills.courses[0].robot
        self._guides = [] if teacher else [guide_for(course) for course in drills.courses]
        self._examples: list[tuple[Floats, Floats]] = []
        self._logs: list[Dataset] = []

    def gather(self, student: Policy, round_: int, teacher_drives: bool) -> None:
        def driver(number: int, body: Body) -> Policy:
            if not teacher_drives:
                return student
            return self._teacher or guide_policy(self._guides[number], body.state)

        is_pilot = isinstance(student.params, Pilot)
        episodes = self._effort * (PILOT_EPISODES if is_pilot else CLASSIFIER_EPISODES)
        keys = [(round_, number) for number in range(max(round(episodes), 4))]
        if is_pilot:
            self._examples += self._drills.run(
                driver, keys, lambda n, e: self._example(student.params, n, e), record=True
            )
        else:
            self._logs += self._drills.run(driver, keys, self._log, record=True)

    def learn(self, student: Policy, round_: int, rounds: int) -> PolicyFile:
        assert student.file
        if not isinstance(student.params, Pilot):
            known = {field.name for field in fields(Recipe)} & set(student.file.provenance)
            recipe = {name: student.file.provenance[name] for name in known}
            given = {name: student.file.settings[name] for name in ("model", "lags")}
            file = fit(join(self._logs), Recipe(**recipe | given))
            settings = {**file.settings, "speeds": student.file.settings["speeds"]}
            return PolicyFile(**{**dict(file), "settings": settings})
        pilot = student.params
        layers = [
            Layer(*(a.astype(np.float32) for a in layer)) for layer in (pilot.first, *pilot.rest)
        ]
        self._examples = [tuple(map(np.concatenate, zip(*self._examples, strict=True)))]  # type: ignore[list-item]
        rate = np.geomspace(*ADAM_RATES, max(rounds, 2))[round_]
        random = np.random.default_rng([self._drills.seed, round_])
        fit_by_adam(
            layers, *self._examples[0], round(self._effort * ADAM_STEPS), float(rate), random
        )
        rounded = [Layer(*(a.astype(float).round(DECIMALS) for a in layer)) for layer in layers]
        trained = zip(("first", "second", "output"), map(LayerFile.of, rounded), strict=True)
        return PolicyFile(
            **{**dict(student.file), "settings": student.file.settings | dict(trained)}
        )

    def _advice(self, number: int, episode: Episode) -> "tuple[Floats, Ints | None]":
        """The teacher's commands, and its actions if it has any. It sees no noise."""
        if not self._teacher:
            return advice_for(self._guides[number], episode.log), None
        zeros, speeds = np.zeros(len(episode.log), np.int64), episode.log[:, V : W + 1]
        truth = np.where(self._robot.blind, np.nan, episode.true_ranges)
        commands, actions = self._teacher.replay(truth, zeros, speeds, self._robot.period)
        return commands, actions if self._teacher.actions == ACTIONS["left"] else None

    def _example(self, pilot: Pilot, number: int, episode: Episode) -> tuple[Floats, Floats]:
        inputs = np.zeros((len(episode.log), pilot.first.weights.shape[1]))
        speeds = np.ascontiguousarray(episode.log[:, V : W + 1])
        compiled(take_in_all)(pilot.eyes, episode.ranges, speeds, inputs)
        targets = self._advice(number, episode)[0] / [pilot.eyes.top_speed, pilot.eyes.top_turn]
        rows = slice(None, None, -(-self._drills.steps // ROWS_AN_EPISODE))
        return inputs[rows].astype(np.float32), targets[rows].astype(np.float32)

    def _log(self, number: int, episode: Episode) -> Dataset:
        commands, actions = self._advice(number, episode)
        if actions is None:
            actions = classes_of(commands, wall_teacher(self._robot), self._robot)
        time, labels = np.arange(len(commands)) * self._robot.period, actions.astype(np.int64)
        log = Dataset(
            self._robot, time, np.zeros_like(labels), episode.ranges, labels, ACTIONS["left"]
        )
        return log[labels >= 0]
