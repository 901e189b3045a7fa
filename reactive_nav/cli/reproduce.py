"""Run a paper's experiments, and report the measured figures beside the published ones."""

import argparse
import os
from pathlib import Path
from typing import Any

from reactive_core.errors import InputError
from reactive_nav.cli.options import add_jobs, check_output, number
from reactive_nav.cli.terminal import progress, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paper", choices=("wall-following", "hierarchy"), help="which paper")
    add("--data", type=Path, metavar="DIR", help="holds the UCI log; without it, one is simulated")
    add("--seeds", type=number(int, 1, 100), default=10, help="for each experiment; default 10")
    add_jobs(parser)
    add(
        "--out",
        type=Path,
        default=Path("reproduction"),
        metavar="DIR",
        help="default ./reproduction",
    )


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_nav.report.page import write_report
    from reactive_nav.reproduce import hierarchy, wall_following

    report, jobs = args.out / f"{args.paper}.html", args.jobs or os.cpu_count() or 1
    check_output(report)
    with progress("Reproducing") as update:
        if args.paper == "wall-following":
            result = wall_following.reproduce(args.data, args.seeds, jobs, update)
        elif args.data:
            raise InputError("the hierarchy paper published no data; leave out --data")
        else:
            result = hierarchy.reproduce(args.seeds, jobs, update)
    write_report(report, result.title, result.lead, result.sections)
    show(args, result.lead, *result.headlines, f"Wrote {report}")
    return {"report": str(report), **result.figures}
