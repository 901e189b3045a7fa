"""The report of a simulation."""

from dataclasses import asdict
from pathlib import Path

from reactive_core.sim.sensors import Conditions
from reactive_nav.report.animation import animation
from reactive_nav.report.page import Section, write_report
from reactive_nav.report.plots import trajectories
from reactive_nav.report.tables import driving_table
from reactive_nav.report.verdict import verdict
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
        f"{plan.seed}, {'through' if plan.guarded else 'without'} the guard. {_changes(simulation)}"
    )
    title = first[0].course.world.name if len(first) == 1 else "All worlds"
    sections = [Section("Scores", [setting, driving_table(scores, title), SCORES_EXPLAINED])]
    drawn = f"The first {min(DRAWN_EPISODES, plan.episodes)} of {plan.episodes} episodes."
    for number, course in enumerate(trial.course for trial in first):
        trials = [each[number] for each in simulation.trials]
        runs = {trial.policy.name: trial.episodes[:DRAWN_EPISODES] for trial in trials}
        section = Section(course.world.name)
        if len(first) > 1:
            section.blocks.append(driving_table([each["worlds"][number] for each in scores]))
        section.blocks.append(trajectories(course, runs, drawn))
        section.blocks.append(animation(course, {name: run[0] for name, run in runs.items()}))
        sections.append(section)
    write_report(path, "Policies compared in simulation", verdict(scores), sections)


def _changes(simulation: Simulation) -> str:
    """How the run departs from the profile, and from a wall on the left."""
    usual, given = asdict(Conditions()), asdict(simulation.trials[0][0].plan.conditions)
    changes = [
        f"{name} {' '.join(value) if isinstance(value, tuple) else value}"
        for name, value in given.items()
        if value != usual[name]
    ]
    policies = [trials[0].policy for trials in simulation.trials]
    changes += [f"wall on the right for {p.name}" for p in policies if p.side == "right"]
    return f"Changed from the usual: {'; '.join(changes)}." if changes else ""
