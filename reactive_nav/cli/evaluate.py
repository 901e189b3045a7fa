"""Score a policy's choices against recorded labels."""

import argparse
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import POLICY_HELP, add_data, data_of
from reactive_nav.cli.terminal import show
from reactive_nav.report.tables import baselines, confusion_table, percent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("policy", metavar="POLICY", help=POLICY_HELP)
    add_data(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.files import bundled
    from reactive_core.policy import PolicyFile
    from reactive_nav.datasets import files_of, is_bag
    from reactive_nav.training import evaluate

    if not args.robot and any(map(is_bag, files_of(args.data))) and Path(args.policy).is_file():
        made_for = PolicyFile.read(Path(args.policy)).robot
        args.robot = made_for if made_for in bundled("robots") else None
    scores = evaluate(args.policy, data_of(args))
    accuracy = f"Accuracy on {scores['rows']} rows: {percent(scores['accuracy'], 2)}"
    show(args, *scores["notes"], f"{accuracy}; {baselines(scores)}.", confusion_table(scores))
    return scores
