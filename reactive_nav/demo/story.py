"""What the demo does, and its report."""

from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reactive_core.robot import load_robot
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.scores import score
from reactive_core.sim.trials import Plan, Trial, summarise
from reactive_nav.datasets import load_data
from reactive_nav.demo.local_stage import LocalStage
from reactive_nav.policies import load_policy
from reactive_nav.progress import Progress
from reactive_nav.report.animation import animation
from reactive_nav.report.comparison import SCORES_EXPLAINED
from reactive_nav.report.page import Section, write_report
from reactive_nav.report.plots import trajectories
from reactive_nav.report.tables import Table, baselines, driving_table, percent
from reactive_nav.report.verdict import verdict
from reactive_nav.training import train

NETWORKS = ("lp_stm", "mlp", "elman")
HIERARCHIES = ("hierarchy", "hierarchy_grown")
LAP_SECONDS = 140.0


@dataclass(frozen=True)
class Outcome:
    through_ros: bool
    how: str
    tables: list[Table]
    scores: list[dict[str, Any]]


def run_demo(out: Path, seed: int, laps: float, progress: Progress) -> Outcome:
    through_ros = find_spec("rclpy") is not None
    stage_type: Any = LocalStage
    how = "rclpy is not installed, so the same loop ran in one process, without ROS."
    if through_ros:
        from reactive_nav.demo.ros_stage import RosStage

        stage_type = RosStage
        how = "Everything drove through the ROS 2 nodes, on loopback in a private domain."

    def drive(stage: Any, course: Course, name: str, source: str, seconds: float) -> Trial:
        title = f"{name} drives the {course.world.name}"
        progress(0, 1, title)
        episode = stage.drive(source, seconds, lambda share: progress(share, 1, title))
        policy = replace(load_policy(source, course.robot), name=name)
        return Trial(
            policy, course, Plan(seconds), [score(episode, course, "left")], [episode], 0.0
        )

    progress(0, 1, "Starting the SCITOS G5")
    lab, seconds = _course("scitos_g5", "lab"), laps * LAP_SECONDS
    with stage_type(lab, "rule", seed, out / "recordings") as stage:
        walls = [drive(stage, lab, "rule", "rule", 2 * seconds)]
        data, learnt = load_data(stage.finish_recording()), []
        for number, name in enumerate(NETWORKS):
            progress(number, len(NETWORKS), f"Training on the {len(data)} recorded rows")
            trained = train(data, name, seed=seed)
            trained.policy.save(out / f"{name}.json")
            learnt.append(trained.scores)
        walls += [drive(stage, lab, n, str(out / f"{n}.json"), seconds) for n in NETWORKS]
        walls += [drive(stage, lab, "pilot", "pilot", seconds / 3)]

    progress(0, 1, "Starting the Khepera")
    maze = _course("khepera", "maze")
    with stage_type(maze, HIERARCHIES[0], seed, None) as stage:
        mazes = [drive(stage, maze, name, name, seconds) for name in HIERARCHIES]

    progress(0, 1, "Writing the report")
    wall_scores, maze_scores = ([summarise([trial]) for trial in each] for each in (walls, mazes))
    accuracies = ["teacher", *(percent(scores["test_accuracy"]) for scores in learnt), "-"]
    tables = [
        driving_table(wall_scores, "SCITOS G5 in the lab", Accuracy=accuracies),
        driving_table(maze_scores, "Khepera in a maze"),
    ]
    recorded = (
        f"The hand-written rule drove while {len(data)} rows were recorded. Each network learnt "
        f"from the first {learnt[0]['train_rows']}, and was then swapped in to carry on from where "
        f"the last policy was. Accuracy is on the other rows, where {baselines(learnt[0])}. "
        "pilot is a bundled network, which learnt from a teacher that reads the map."
    )
    grown = (
        "hierarchy has the paper's four modules, which only avoid obstacles. hierarchy_grown has "
        "the same four, untouched, and a fifth that follows a wall."
    )
    sections = [
        _section("Record, train, drive", walls, [recorded, tables[0], SCORES_EXPLAINED]),
        _section(
            "Learning one behaviour at a time", mazes, [grown, tables[1], verdict(maze_scores)]
        ),
    ]
    rule, *students, _ = (scores["pace"] for scores in wall_scores)
    lead = (
        f"The three networks that copied the rule drove at {min(students) / rule:.0%} to "
        f"{max(students) / rule:.0%} of its pace. {verdict(wall_scores)} {how} No real robot was "
        "involved."
    )
    write_report(out / "report.html", "reactive_nav demo", lead, sections)
    return Outcome(through_ros, how, tables, wall_scores + maze_scores)


def _course(robot_name: str, world: str) -> Course:
    robot = load_robot(robot_name)
    return Course(load_world(world, robot), robot)


def _section(heading: str, trials: list[Trial], text: list[Any]) -> Section:
    course, runs = trials[0].course, {trial.policy.name: trial.episodes for trial in trials}
    paths = trajectories(course, runs, "Each policy's stretch of the drive.")
    played = animation(course, {name: episodes[0] for name, episodes in runs.items()})
    return Section(heading, [*text, paths, played])
