"""Compare policies in closed loop."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from reactive_core.data.dataset import Dataset, join
from reactive_core.data.rows import write_dataset
from reactive_core.errors import InputError
from reactive_core.files import atomic
from reactive_core.policy import UNKNOWN, Policy, Side
from reactive_core.robot import Robot, load_robot
from reactive_core.sensing.readings import DECIMALS
from reactive_core.sim import episode as columns
from reactive_core.sim.body import YAW, V, W, X, Y
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.sensors import Conditions
from reactive_core.sim.trials import Plan, Trial, run_trial, summarise
from reactive_core.sim.world import World
from reactive_nav.plug_ins import blaming
from reactive_nav.policies import load_policy
from reactive_nav.teachers import teacher_for

KEPT_STEP_LIMIT = 20_000_000
LOGGED = {
    "x": X,
    "y": Y,
    "yaw": YAW,
    "v": V,
    "w": W,
    "asked_v": columns.ASKED_V,
    "asked_w": columns.ASKED_W,
    "applied_v": columns.APPLIED_V,
    "applied_w": columns.APPLIED_W,
    "action": columns.ACTION,
}

PolicyName = str | Path | Policy
WorldName = str | Path | World


@dataclass(frozen=True, eq=False)
class Simulation:
    trials: list[list[Trial]]
    """For each policy, a trial in each world."""

    @property
    def scores(self) -> list[dict[str, Any]]:
        """What `reactive-nav simulate --json` prints: an entry per policy."""
        return [
            {
                **summarise(trials),
                "worlds": [{"world": t.course.world.name, **summarise([t])} for t in trials],
            }
            for trials in self.trials
        ]

    def dataset(self, *, clean_labels: bool = False) -> Dataset:
        """The recorded episodes, labelled by the teacher from the readings or from the truth."""
        trials = [trial for trials in self.trials for trial in trials]
        if not trials[0].plan.record:
            raise InputError("the readings were not kept; simulate with record=True")
        robot = trials[0].course.robot
        teacher = teacher_for(robot, trials[0].policy.side)
        parts = []
        for trial in trials:
            actions = trial.policy.actions
            for episode in trial.episodes:
                extras = {name: episode.log[:, column] for name, column in LOGGED.items()}
                unknown = actions.index(UNKNOWN) if UNKNOWN in actions else np.nan
                extras["novel"] = (extras["action"] == unknown).astype(float)
                seen = episode.true_ranges if clean_labels else episode.ranges
                labels = teacher.label(seen.round(DECIMALS))  # as a table will hold them
                time, zeros = np.arange(len(labels)) * robot.period, np.zeros_like(labels)
                parts.append(
                    Dataset(robot, time, zeros, episode.ranges, labels, teacher.actions, extras)
                )
        return join(parts)

    def write_record(self, path: str | Path) -> None:
        data = self.dataset()
        write_dataset([data], teacher_for(data.robot, self.trials[0][0].policy.side), Path(path))

    def write_trace(self, path: str | Path) -> None:
        with atomic(Path(path)) as scratch, scratch.open("w", encoding="utf-8", newline="") as out:
            writer = csv.writer(out, lineterminator="\n")
            writer.writerow(["policy", "episode", "time", "x", "y", "yaw"])
            for trials in self.trials:
                name, period = trials[0].policy.name, trials[0].course.robot.period
                name = f"./{name}" if name[0] in "=+-@" else name  # a path, and not a formula
                for number, episode in enumerate(e for trial in trials for e in trial.episodes):
                    poses = np.vstack([episode.log[:, : YAW + 1], episode.end])
                    poses[:, YAW] = np.angle(np.exp(1j * poses[:, YAW]))
                    rows = np.column_stack([np.arange(len(poses)) * period, poses]).round(5)
                    writer.writerows([name, number, *row] for row in rows.tolist())


def simulate(
    policies: PolicyName | Sequence[PolicyName],
    robot: str | Path | Robot = "scitos_g5",
    worlds: WorldName | Sequence[WorldName] | None = None,
    *,
    seconds: float = 300.0,
    episodes: int = 10,
    seed: int = 0,
    guard: bool = True,
    side: Side | None = None,
    conditions: Conditions | None = None,
    record: bool = False,
    keep: int = 0,
    jobs: int = 1,
    scheduler: str = "",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Simulation:
    """Drive each policy from the same starts in each world.

    `keep` says how many episodes' paths to keep. `record` keeps all, with their readings.
    `scheduler` is the address of a Dask scheduler, whose workers then run the episodes.
    """
    robot = load_robot(robot)
    loaded = [load_policy(policy, robot, side) for policy in _listed(policies)]
    worlds = worlds or ("maze" if robot.sensing.infrared else "lab")
    courses = [Course(load_world(world, robot, seed), robot) for world in _listed(worlds)]
    keep = episodes if record else min(keep, episodes)
    if episodes < 1 or not loaded:
        raise InputError("there must be at least one policy and one episode")
    if keep * seconds / robot.period * len(loaded) * len(courses) > KEPT_STEP_LIMIT:
        raise InputError(f"a trace or record is limited to {KEPT_STEP_LIMIT:,} steps in all")
    plan = Plan(seconds, episodes, seed, guard, conditions or Conditions(), keep, record)
    trials: list[list[Trial]] = []
    with _workers(scheduler):
        for policy in loaded:
            trials.append([])
            for course in courses:
                progress(sum(map(len, trials)), len(loaded) * len(courses))
                with blaming(policy):
                    trials[-1].append(run_trial(policy, course, plan, -1 if scheduler else jobs))
    return Simulation(trials)


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, list | tuple) else [items]


@contextmanager
def _workers(scheduler: str) -> Iterator[None]:
    if not scheduler:
        yield
        return
    from joblib import parallel_backend

    try:
        from distributed import Client

        client = Client(scheduler, timeout=10)
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install ".[cluster]"') from None
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {scheduler}: {error}") from None
    with client, parallel_backend("dask"):
        yield
