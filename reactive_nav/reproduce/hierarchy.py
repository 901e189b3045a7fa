"""Siddique et al.: the straight run and the maze, growth, and broken sensors."""

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from hierarchy_nav.proximity import default_groups, proximity_of, proximity_teacher, wheel_matrix
from reactive_core.robot import Robot, load_robot
from reactive_core.sensing.infrared import count_at
from reactive_core.sim.episode import APPLIED_V, APPLIED_W
from reactive_core.sim.sensors import Conditions
from reactive_nav.policies import load_policy
from reactive_nav.progress import Progress
from reactive_nav.report.page import Section
from reactive_nav.report.plots import curves, trajectories
from reactive_nav.report.tables import Table, driving_table
from reactive_nav.reproduce.forgetting import compare_growth
from reactive_nav.reproduce.result import Reproduction
from reactive_nav.simulation import simulate

POLICIES = ["hierarchy", "hierarchy_grown"]
MAZES = [f"random:{seed}" for seed in range(500, 505)]
DIRECTIONS = ("left", "front", "right", "rear")
FAULTS = {
    "none": Conditions(),
    "front left dead": Conditions(dead=("s2",)),
    "left diagonal dead": Conditions(dead=("s1",)),
    "left dead": Conditions(dead=("s0",)),
    "front left stuck high": Conditions(stuck=("s2",)),
    "right stuck high": Conditions(stuck=("s5",)),
    "150 ambient counts, calibrated": Conditions(ambient=150),
    "150 ambient counts, not calibrated": Conditions(ambient=150, calibrated=False),
}


def reproduce(seeds: int, jobs: int, progress: Progress) -> Reproduction:
    robot = load_robot("khepera")
    progress(0, 4, "The straight run and the maze")
    sections = [
        _run("The straight run", robot, "corridor", 60, "Figs. 8 and 9"),
        _run("The maze", robot, "maze", 120, "Figs. 11 and 12"),
    ]
    progress(1, 4, "Growth against retraining")
    with threadpool_limits(1):
        growth = compare_growth(load_policy(POLICIES[0], robot), robot, seeds)
    rows = [
        [
            g["way"],
            f"{g['old_error']:.2f}",
            f"{g['new_error']:.2f}",
            f"{g['seconds']:.3f}" if g["seconds"] else "-",
        ]
        for g in growth
    ]
    columns = ["", "Error on old skills", "Error on the new one", "Training, s"]
    comparison = Table(f"Learning to follow a wall, median of {seeds} seeds", columns, rows)
    explained = (
        "Errors are root mean square wheel units, of ±5, on logs of other mazes. The MLP "
        "has as many "
        "weights as the grown hierarchy, first learns the old skills, and gets the same optimiser "
        "and number of iterations."
    )

    progress(2, 4, "Driving unseen mazes")
    options: dict[str, Any] = {"seconds": 600, "episodes": seeds, "jobs": jobs}
    guarded = simulate(POLICIES, robot, MAZES, keep=1, **options)
    unguarded = simulate(POLICIES, robot, MAZES, guard=False, **options)
    driving = driving_table(guarded.scores, "Five unseen mazes, ten minutes an episode")
    first = {trials[0].policy.name: trials[0].episodes for trials in guarded.trials}
    paths = trajectories(guarded.trials[0][0].course, first, "Before and after growth.")
    without = driving_table(unguarded.scores, "The same without the guard")
    sections.append(Section("Growth", [comparison, explained, driving, without, paths]))

    progress(3, 4, "Breaking sensors")
    faulty = [
        {**scores, "fault": fault}
        for fault, conditions in FAULTS.items()
        for scores in simulate(POLICIES, robot, MAZES[:2], conditions=conditions, **options).scores
    ]
    faults = driving_table(
        faulty, "Two of those mazes, with the guard", Fault=[f["fault"] for f in faulty]
    )
    claim = "The paper says that grouping the sensors offsets damage, and does not measure it."
    sections.append(Section("Broken sensors", [claim, faults]))

    added, new_only, everything, _ = growth
    lead = (
        f"Adding a module moved the old skills by {added['old_error']:.2f} wheel units, in "
        f"{added['seconds'] / everything['seconds']:.0%} of the time that retraining one "
        "network on "
        f"everything took. Retraining it on the new data alone left an error of "
        f"{new_only['old_error']:.2f}. The paper prints no figures to compare; all of "
        "this is simulated."
    )
    figures = {
        "growth": growth,
        "guarded": guarded.scores,
        "unguarded": unguarded.scores,
        "faults": faulty,
    }
    title = "A hierarchy for incremental learning (Siddique et al., 2010)"
    return Reproduction(title, lead, sections, [comparison, driving, faults], figures)


def _run(heading: str, robot: Robot, world: str, seconds: float, figures: str) -> Section:
    ((trial,),) = simulate(
        POLICIES[0], robot, world, seconds=seconds, episodes=1, record=True
    ).trials
    episode, ring = trial.episodes[0], proximity_of(default_groups(robot), robot)
    time = np.arange(len(episode.log)) * robot.period
    counts = np.vectorize(count_at)(episode.ranges, ring.half_distance, ring.steepness)
    means = (counts * (episode.ranges < ring.max_range)) @ ring.groups.T / ring.groups.sum(axis=1)
    features = proximity_teacher(robot).features(episode.ranges)
    wheels = episode.log[:, APPLIED_V : APPLIED_W + 1] @ np.linalg.inv(wheel_matrix(robot)).T
    charts = {
        "F (Eq. 10)": {
            f"F{i + 1}, {name}": (time, features[:, i]) for i, name in enumerate(DIRECTIONS)
        },
        "Mean count": {name: (time, means[:, i]) for i, name in enumerate(DIRECTIONS)},
        "Wheel speed": {"left": (time, wheels[:, 0]), "right": (time, wheels[:, 1])},
    }
    path = trajectories(trial.course, {POLICIES[0]: [episode]}, "The paper's four modules.")
    return Section(heading, [path, curves(charts, "Time, s", f"{figures}.", 1, linewidth=1)])
