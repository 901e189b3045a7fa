"""Drive policies in the simulator, from the same starts, and compare them."""

import argparse
import os
from pathlib import Path
from typing import Any

from reactive_nav.cli import options
from reactive_nav.cli.options import number
from reactive_nav.cli.terminal import progress, show
from reactive_nav.report.tables import driving_table
from reactive_nav.report.verdict import verdict

LABELS_EXPLAINED = "Each row is labelled with what `{}` would have done, whichever policy drove."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policies", nargs="+", metavar="POLICY", help=options.POLICY_HELP)
    add("--robot", default="scitos_g5", help=f"{options.ROBOT_HELP}; default scitos_g5")
    add(
        "--world",
        action="append",
        help="lab, corridor, maze, random, building:N, maze:N, or a room, ROS map or maze file; "
        "may be repeated",
    )
    add("--seconds", type=number(float, 0.01, 1e6), default=300.0, help="each episode; default 300")
    add("--episodes", type=number(int, 1, 10**6), default=10, help="in each world; default 10")
    options.add_seed(parser)
    options.add_jobs(parser)
    add("--scheduler", default="", help="address of a Dask scheduler to run the episodes on")
    add("--no-guard", action="store_true", help="let the policy's commands through unchecked")
    add("--side", choices=("left", "right"), help="where to keep the wall; default: the policy's")
    add(
        "--noise",
        type=number(float, 0, 100),
        default=1.0,
        help="times the profile's noise and dropout",
    )
    add(
        "--dropout", type=number(float, 0, 1), help="share of echoes missed; default: the profile's"
    )
    add(
        "--delay",
        type=number(int, 0, 100),
        default=1,
        help="steps before a command acts; default 1",
    )
    add(
        "--ambient",
        type=number(float, 0, 900),
        default=0.0,
        help="counts added to infrared sensors",
    )
    add("--uncalibrated", action="store_true", help="do not take the ambient counts off again")
    add("--dead", type=options.names, default=(), help="sensors that never see anything")
    add("--stuck", type=options.names, default=(), help="sensors that always read too close")
    add("--trace", type=Path, metavar="CSV", help="write every pose")
    add("--record", type=Path, metavar="CSV", help="write a labelled data set")
    add("--report", type=Path, metavar="HTML", help="write a report with trajectories")


def run(args: argparse.Namespace) -> list[dict[str, Any]]:
    from reactive_core.sim.sensors import Conditions
    from reactive_nav.simulation import simulate
    from reactive_nav.teachers import default_policy

    inputs = (*args.policies, *(args.world or ()), args.robot)
    options.check_outputs([args.trace, args.record, args.report], *inputs)
    shared = {
        name: getattr(args, name)
        for name in ("noise", "dropout", "delay", "ambient", "dead", "stuck")
    }
    with progress("Simulating") as update:
        simulation = simulate(
            args.policies,
            args.robot,
            args.world,
            seconds=args.seconds,
            episodes=args.episodes,
            seed=args.seed,
            guard=not args.no_guard,
            side=args.side,
            conditions=Conditions(**shared, calibrated=not args.uncalibrated),
            record=bool(args.record),
            keep=args.episodes if args.trace else 3 if args.report else 0,
            jobs=args.jobs or os.cpu_count() or 1,
            scheduler=args.scheduler,
            progress=update,
        )
    if args.trace:
        simulation.write_trace(args.trace)
    if args.record:
        simulation.write_record(args.record)
    if args.report:
        from reactive_nav.report.comparison import write_comparison

        write_comparison(simulation, args.report)
    scores = simulation.scores
    worlds = scores[0]["worlds"]
    for index, world in enumerate(worlds if len(worlds) > 1 else ()):
        show(args, driving_table([each["worlds"][index] for each in scores], world["world"]))
    title = "All worlds" if len(worlds) > 1 else worlds[0]["world"]
    written = [f"Wrote {path}" for path in (args.trace, args.record, args.report) if path]
    if args.record:
        written.append(
            LABELS_EXPLAINED.format(default_policy(simulation.trials[0][0].course.robot))
        )
    show(args, driving_table(scores, title), verdict(scores), *written)
    return scores
