"""The comparison that Siddique et al. only argue: add a module, or retrain one network."""

import copy
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from hierarchy_nav.growth import Lesson, learn, lesson_from, situations_of, with_module
from hierarchy_nav.hierarchy import NOVEL, WIDTH
from hierarchy_nav.learning import EXAMPLES, ITERATIONS, new_network
from hierarchy_nav.proximity import BEHAVIOURS, TOP_SPEED, wheel_matrix
from reactive_core.arrays import Floats
from reactive_core.batch import activations, fit_regression, logistic
from reactive_core.data.dataset import Dataset
from reactive_core.network import Network
from reactive_core.policy import Policy
from reactive_core.robot import Robot
from reactive_nav.growing import explore
from reactive_nav.policies import build

T = TypeVar("T")
BEHAVIOUR = "follow_left_wall"
WAYS = (
    "Hierarchy, one module added",
    "One MLP, retrained on the new data",
    "One MLP, retrained on all data",
)


def compare_growth(base: Policy, robot: Robot, seeds: int) -> list[dict[str, Any]]:
    """Median errors in wheel units on logs that nothing was trained on, and training times."""
    log, unseen = explore(base, robot, 0), explore(base, robot, 100)
    old, old_test = _old_skills(base, log), _old_skills(base, unseen)
    new, new_test = (lesson_from(base, each, BEHAVIOUR) for each in (log, unseen))
    both = Lesson(np.vstack([old.situations, new.situations]), np.vstack([old.wheels, new.wheels]))
    before, actions = _wheels(base, unseen, unseen.episode)
    learn(new, BEHAVIOUR, 0)  # loads the optimiser, which would otherwise be timed
    figures = []
    for seed in range(seeds):
        module, seconds = _timed(learn, new, BEHAVIOUR, seed)
        assert base.file
        grown = build(with_module(base.file, module), robot, "grown")
        changed = (_wheels(grown, unseen, unseen.episode)[0] - before)[actions != NOVEL]
        added = Network(
            module.hidden.layer("", WIDTH), module.output.layer("", len(module.hidden.thresholds))
        )
        row = [(_rms(changed), _error(added, new_test), seconds)]

        single = new_network(WIDTH, _same_size(grown), np.random.default_rng(seed))
        fit_regression(single, old.situations, old.wheels, ITERATIONS)
        for lesson in (new, both):
            network = copy.deepcopy(single)
            _, seconds = _timed(
                fit_regression, network, lesson.situations, lesson.wheels, ITERATIONS
            )
            row.append((_error(network, old_test), _error(network, new_test), seconds))
        figures.append([*row, (_error(single, old_test), _error(single, new_test), 0.0)])
    ways = zip([*WAYS, "That MLP before either"], np.median(figures, axis=0).tolist(), strict=True)
    return [{"way": way, "old_error": a, "new_error": b, "seconds": c} for way, (a, b, c) in ways]


def _old_skills(base: Policy, log: Dataset) -> Lesson:
    """As many known situations as the four modules learnt from, with the modules' answers.

    The answers are those with fresh memory, since one static network cannot hold a turn.
    """
    wheels, fresh = _wheels(base, log, np.arange(len(log)))
    known = np.flatnonzero((fresh != NOVEL) & (_wheels(base, log, log.episode)[1] != NOVEL))
    rows = np.random.default_rng(0).choice(known, len(BEHAVIOURS) * EXAMPLES)
    return Lesson(situations_of(base, log)[rows], wheels[rows])


def _wheels(policy: Policy, log: Dataset, episodes: Any) -> tuple[Floats, Any]:
    commands, actions = policy.replay(log.ranges, episodes, np.ones((len(log), 2)), log.period)
    return commands @ np.linalg.inv(wheel_matrix(log.robot)).T, actions


def _same_size(grown: Policy) -> int:
    """Hidden units that give one network as many weights as all the modules have."""
    weights = sum(
        np.count_nonzero(a) for layer in (grown.params.hidden, grown.params.output) for a in layer
    )
    return round((int(weights) - 2) / (WIDTH + 3))


def _error(network: Network, lesson: Lesson) -> float:
    wheels = activations(network.output, logistic(activations(network.hidden, lesson.situations.T)))
    return _rms(np.clip(wheels.T, -TOP_SPEED, TOP_SPEED) - lesson.wheels)


def _rms(values: Floats) -> float:
    return float(np.sqrt((values**2).mean()))


def _timed(function: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began
