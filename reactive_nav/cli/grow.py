"""Add one module to a hierarchy, trained on logged situations that no module knew."""

import argparse
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import POLICY_HELP, ROBOT_HELP, add_seed, check_output
from reactive_nav.cli.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policy", metavar="POLICY", help=POLICY_HELP)
    add("data", nargs="*", metavar="DATA", help="its logs; with none, it drives simulated mazes")
    add("--robot", help=f"{ROBOT_HELP}; default: the logs' own, else khepera")
    add(
        "--behaviour",
        default="follow_left_wall",
        help="follow_left_wall (default), follow_right_wall, or recorded: the log's own commands",
    )
    add("--name", help="of the new module; default: the behaviour")
    add_seed(parser)
    add("--out", required=True, type=Path, help="the policy file to write")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_nav.datasets import load_data
    from reactive_nav.growing import grow

    check_output(args.out, *args.data)
    data = load_data(*args.data, robot=args.robot) if args.data else None
    robot = data.robot if data else args.robot or "khepera"
    grown = grow(args.policy, robot, data, behaviour=args.behaviour, name=args.name, seed=args.seed)
    grown.policy.save(args.out)
    scores = grown.scores
    show(
        args,
        f"Trained {scores['module']} on {scores['examples']} new situations, of {scores['rows']} "
        f"rows, in {scores['fit_seconds']:.2f} s. The older modules are unchanged.",
        f"Wrote {args.out}",
    )
    return scores
