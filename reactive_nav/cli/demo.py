"""Watch the whole job in simulation: a rule drives, networks learn from it, and then they drive."""

import argparse
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import add_seed, check_output, number
from reactive_nav.cli.terminal import progress, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, default=Path("demo"), metavar="DIR", help="default ./demo")
    add("--laps", type=number(float, 0.2, 100), default=1.0, help="for each network; default 1")
    add_seed(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_nav.demo.story import run_demo

    report = args.out / "report.html"
    check_output(report)
    with progress("Demo") as update:
        outcome = run_demo(args.out.absolute(), args.seed, args.laps, update)
    show(args, *outcome.tables, outcome.how, f"Open {report} to see the trajectories.")
    return {"report": str(report), "through_ros": outcome.through_ros, "policies": outcome.scores}
