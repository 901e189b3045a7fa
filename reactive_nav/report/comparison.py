"""The report of a simulation."""

from pathlib import Path

from reactive_nav.report.animation import animation
from reactive_nav.report.page import Section, write_report
from reactive_nav.report.plots import trajectories
from reactive_nav.report.tables import driving_table, verdict
from reactive_nav.simulation import Simulation

DRAWN_EPISODES = 3
SCORES_EXPLAINED = (
    "Pace is metres of wall followed per second, at the robot's set distance and with the wall on "
    "the policy's side; circling or standing earns nothing. ± is a 95% confidence "
    "interval. A contact ends its episode. Stalled is ten seconds within one body radius."
)


def write_comparison(simulation: Simulation, path: Path) -> None:
    scores, first = simulation.scores, simulation.trials[0]
    plan, robot = first[0].plan, first[0].course.robot
    setting = (
        f"{robot.name}, {plan.episodes} episodes of {plan.seconds:g} s in each world, seed "
        f"{plan.seed}, {'through' if plan.guarded else 'without'} the guard. {SCORES_EXPLAINED}"
    )
    sections = [Section("Scores", [driving_table(scores, "All worlds"), setting])]
    for number, course in enumerate(trial.course for trial in first):
        trials = [each[number] for each in simulation.trials]
        runs = {trial.policy.name: trial.episodes[:DRAWN_EPISODES] for trial in trials}
        section = Section(course.world.name)
        if len(first) > 1:
            section.blocks.append(driving_table([each["worlds"][number] for each in scores]))
        section.blocks.append(trajectories(course.world, runs, "The first episodes."))
        section.blocks.append(animation(course, {name: run[0] for name, run in runs.items()}))
        sections.append(section)
    write_report(path, "Policies compared in simulation", verdict(scores), sections)
