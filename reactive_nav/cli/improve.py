"""Make a wall follower drive better: DAgger from a teacher, and then a search in closed loop."""

import argparse
import logging
import os
from pathlib import Path
from typing import Any

from reactive_nav.cli import options
from reactive_nav.cli.options import number
from reactive_nav.cli.terminal import progress, show
from reactive_nav.report.learning import curve_table, gain, write_learning_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policy", metavar="POLICY", help=options.POLICY_HELP)
    add("--robot", default="scitos_g5", help=f"{options.ROBOT_HELP}; default scitos_g5")
    add("--fresh", action="store_true", help="start pilot or pid from nothing")
    add("--teacher", help="map, or a policy; default: map for a pilot, rule for a classifier")
    add("--world", action="append", default=[], help="to train in; default: generated buildings")
    add("--rounds", type=number(int, 0, 100), help="of DAgger; default 8 for a pilot, else 3")
    add("--generations", type=number(int, 0, 10_000), help="of search; default 20 to 40")
    add("--effort", type=number(float, 0.01, 10), default=1.0, help="scales episodes and updates")
    options.add_seed(parser)
    options.add_jobs(parser)
    add("--report", type=Path, metavar="HTML", help="write the learning curve")
    add("--out", required=True, type=Path, help="the policy file to write")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_nav.improving import improve

    options.check_outputs([args.out, args.report], args.robot, *args.world)
    options.check_output(args.report, args.policy)
    checkpoint = args.out.with_name(f"{args.out.name}.checkpoint")
    log = logging.getLogger(__name__)
    if checkpoint.exists():
        log.info("Carrying on from %s", checkpoint)
    names = ("teacher", "rounds", "generations", "effort", "fresh", "seed")
    try:
        with progress("Improving") as update:
            improved = improve(
                args.policy,
                args.robot,
                **{name: getattr(args, name) for name in names},
                worlds=args.world,
                jobs=args.jobs or os.cpu_count() or 1,
                checkpoint=checkpoint,
                progress=update,
            )
    except KeyboardInterrupt:
        log.info("Interrupted. The same command carries on from here.")
        raise
    improved.policy.save(args.out)
    checkpoint.unlink()
    if args.report:
        write_learning_report(args.policy, improved.scores, args.report)
    show(args, curve_table(improved.scores), gain(improved.scores), f"Wrote {args.out}")
    return improved.scores
