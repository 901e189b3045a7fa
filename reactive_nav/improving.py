"""Make a wall follower drive better: DAgger from a teacher, and then a search in closed loop."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from reactive_core.documents import read_json, to_json
from reactive_core.errors import InputError
from reactive_core.files import write_text
from reactive_core.policy import Policy, PolicyFile
from reactive_core.robot import Robot, load_robot
from reactive_core.schema import Schema, parse
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.drills import Drills
from reactive_nav.policies import build, load_policy
from reactive_nav.progress import Progress
from reactive_nav.training import Trained
from wall_follow_nn.pid import default_pid
from wall_follow_nn.pilot import blank_pilot
from wall_follow_nn.training.dagger import Dagger
from wall_follow_nn.training.knobs import Knobs

BUILDINGS = 120
FIRST_BUILDING = 1_000_000  # far from the seeds that people type, so that those worlds are unseen
PILOT_UNITS = (96, 48)
ROUNDS = {"pilot": 8, "classifier": 3, "rule": 0, "pid": 0}
GENERATIONS = {"pilot": 20, "classifier": 20, "rule": 40, "pid": 40}
POPULATION = 12
SEARCH_EPISODES, CHECK_EPISODES = 16, 120
SEARCH_KEY, CHECK_KEY = 1_000_000, 2_000_000


class Checkpoint(Schema):
    """Enough to carry on: lessons and candidates are made again from their seeds."""

    job: str
    students: list[PolicyFile]
    merits: list[list[float]]
    curve: list[dict[str, Any]]


@dataclass
class Improvement:
    robot: Robot
    drills: Drills
    effort: float
    done: Checkpoint
    checkpoint: Path | None
    progress: Progress
    tried: list[tuple[float, PolicyFile]] = field(default_factory=list)

    def teach(self, student: Policy, teacher: Policy | None, rounds: int, fresh: bool) -> None:
        dagger = Dagger(self.drills, teacher, self.effort)
        for number in range(rounds):
            self.progress(number, rounds, "DAgger")
            if len(self.done.students) < rounds:
                dagger.gather(student, number, teacher_drives=fresh and number == 0)
            if number == len(self.done.students):
                self.done.students.append(dagger.learn(student, number, rounds))
            student = self.check(self.done.students[number], f"round {number + 1}")

    def search(self, generations: int) -> None:
        from cmaes import CMA

        knobs = Knobs(self.best)
        seed = self.drills.seed % 2**32
        optimiser = CMA(np.zeros(knobs.count), 1.0, seed=seed, population_size=POPULATION)
        for number in range(generations):
            self.progress(number, generations, "Searching in closed loop")
            asked = [optimiser.ask() for _ in range(POPULATION)]
            if number == len(self.done.merits):
                keys = self._keys(SEARCH_KEY + number, SEARCH_EPISODES)
                self.done.merits.append([self._merit(knobs.turned(turns), keys) for turns in asked])
                self._save()
            optimiser.tell([(t, -m) for t, m in zip(asked, self.done.merits[number], strict=True)])
            if (generations - 1 - number) % 5 == 0:
                with suppress(InputError):  # as in `_merit`
                    self.check(knobs.turned(optimiser.mean), f"generation {number + 1}")

    def check(self, file: PolicyFile, stage: str) -> Policy:
        """Add a point to the learning curve, on episodes that nothing is fitted to."""
        policy, index = build(file, self.robot, stage), len(self.tried)
        if index == len(self.done.curve):
            merit, pace = self.drills.merit(policy, self._keys(CHECK_KEY, CHECK_EPISODES))
            self.done.curve.append({"stage": stage, "merit": merit, "pace": pace})
            self._save()
        self.tried.append((self.done.curve[index]["merit"], file))
        return policy

    @property
    def best(self) -> PolicyFile:
        return max(self.tried, key=lambda each: each[0])[1]

    def _merit(self, file: PolicyFile, keys: list[tuple[int, ...]]) -> float:
        try:
            return self.drills.merit(build(file, self.robot, "candidate"), keys)[0]
        except InputError:  # the search has strayed beyond a setting's bounds
            return -9.0

    def _keys(self, stream: int, episodes: int) -> list[tuple[int, ...]]:
        return [(stream, number) for number in range(max(round(self.effort * episodes), 2))]

    def _save(self) -> None:
        if self.checkpoint:
            write_text(self.checkpoint, to_json(self.done))


def improve(
    policy: str | Path | Policy,
    robot: str | Path | Robot = "scitos_g5",
    *,
    teacher: str | Path | Policy | None = None,
    worlds: Sequence[str | Path] = (),
    rounds: int | None = None,
    generations: int | None = None,
    effort: float = 1.0,
    fresh: bool = False,
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = lambda done, total, title: None,
) -> Trained:
    """The best policy along the way, and the learning curve.

    `teacher` is a policy or "map"; by default the map teaches a pilot, and the rule a classifier.
    `fresh` starts `pilot` or `pid` from nothing. With a `checkpoint` file, a repeat carries on.
    """
    robot = load_robot(robot)
    start = _starting_point(policy, robot, fresh, seed)
    assert start.file
    kind, side = start.file.kind, start.side
    start = build(start.file, robot, start.name, "left")
    rounds = ROUNDS[kind] if rounds is None else rounds
    generations = GENERATIONS[kind] if generations is None else generations
    if rounds and not ROUNDS[kind]:
        raise InputError(f"{start.name} is no network, so it has no DAgger rounds")
    teacher = teacher or ("map" if kind == "pilot" else "rule")
    tutor = None if teacher == "map" else load_policy(teacher, robot, "left")
    first = FIRST_BUILDING + seed * BUILDINGS % 10**12
    names = worlds or [f"building:{first + n}" for n in range(max(round(effort * BUILDINGS), 4))]
    recipe = {"from": Path(start.name).name, "fresh": fresh, "rounds": rounds, "seed": seed}
    recipe |= {"teacher": Path(tutor.name).name if tutor else "map", "effort": effort}
    recipe |= {"generations": generations, "worlds": [Path(w).name for w in worlds] or "generated"}
    job = hashlib.sha256(to_json([recipe, start.file, robot.profile]).encode()).hexdigest()

    progress(0, 1, "Building worlds")
    courses = [Course(load_world(name, robot), robot) for name in names]
    drills = Drills(courses, seed, jobs)
    work = Improvement(robot, drills, effort, _resume(checkpoint, job), checkpoint, progress)
    with threadpool_limits(1):  # so that the sums, and the result, do not depend on the cores
        assert start.file
        work.check(start.file, "start")
        work.teach(start, tutor, rounds, fresh)
        work.search(generations)
    provenance = {**work.best.provenance, "improved": recipe}
    best = build(
        PolicyFile(**{**dict(work.best), "provenance": provenance}), robot, start.name, side
    )
    top = max(work.done.curve, key=lambda point: point["merit"])
    return Trained(best, {"curve": work.done.curve, "kept": top["stage"], "pace": top["pace"]})


def _starting_point(policy: str | Path | Policy, robot: Robot, fresh: bool, seed: int) -> Policy:
    if fresh and policy in ("pilot", "pid") and not robot.sensing.infrared:
        random = np.random.default_rng(seed)
        settings = (
            default_pid(robot) if policy == "pid" else blank_pilot(robot, random, PILOT_UNITS)
        )
        return build(PolicyFile.of(str(policy), settings, robot), robot, str(policy))
    loaded = load_policy(policy, robot)
    if not loaded.file:
        raise InputError(
            f"{loaded.name} is code, which cannot be improved; to let it teach a network, "
            f"run `improve pilot --fresh --teacher {loaded.name}`"
        )
    if loaded.file.kind not in ROUNDS:
        raise InputError(f"{loaded.name} cannot be improved; a hierarchy learns by `grow`")
    return loaded


def _resume(checkpoint: Path | None, job: str) -> Checkpoint:
    if not (checkpoint and checkpoint.exists()):
        return Checkpoint(job=job, students=[], merits=[], curve=[])
    done = parse(Checkpoint, read_json(checkpoint), checkpoint)
    if done.job != job:
        raise InputError(
            f"{checkpoint}: is from a run with other settings; repeat those, or delete it"
        )
    return done
