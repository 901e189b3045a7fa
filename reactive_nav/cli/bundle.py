"""Train a robot's whole set of policies in simulation, as the bundled ones were."""

import argparse
import os
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import ROBOT_HELP, add_jobs, add_seed, check_output, names
from reactive_nav.cli.terminal import progress, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--robot", required=True, help=ROBOT_HELP)
    add("--only", type=names, default=(), help="which ones, with commas; default all")
    add_seed(parser)
    add_jobs(parser)
    add("--out", required=True, type=Path, metavar="DIR", help="where to write NAME.json")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.robot import load_robot
    from reactive_nav.bundling import Bundle

    bundle = Bundle(load_robot(args.robot), args.seed, args.jobs or os.cpu_count() or 1)
    wanted, written = bundle.choose(args.only), []
    check_output(args.out / f"{wanted[0]}.json")
    with progress("Training") as update:
        for done, name in enumerate(wanted):
            update(done, len(wanted), f"Training {name}")
            bundle.make(name).save(path := args.out / f"{name}.json")
            written.append(str(path))
    show(args, *(f"Wrote {path}" for path in written))
    return {"files": written}
