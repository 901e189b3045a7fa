"""Train a wall follower on tables, recordings or bags."""

import argparse
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import add_data, add_seed, check_output, data_of, number
from reactive_nav.cli.terminal import show
from reactive_nav.report.tables import baselines, confusion_table, percent

MODELS = ("lp", "lp_stm", "me", "mlp", "elman", "esn", "svm")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    add = parser.add_argument
    add("--model", required=True, type=str.lower, choices=MODELS, help="the classifier")
    add("--method", choices=("fast", "paper"), default="fast", help="default fast")
    add(
        "--inputs",
        choices=("simplified", "all"),
        default="simplified",
        help="the front and wall distances (default), or learn which sensors to pool",
    )
    add("--lags", type=number(int, 0, 1000), default=0, help="past readings that it also sees")
    add("--hidden", type=number(int, 1, 1000), help="hidden units or experts; default: the paper's")
    add("--epochs", type=number(int, 1, 10**6), help="passes over the data; default: the method's")
    add("--test-rows", type=number(int, 0, 10**12), help="last rows to hold out; default a fifth")
    add_seed(parser)
    add("--out", required=True, type=Path, help="the policy file to write")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_nav.training import train

    check_output(args.out, *args.data, *filter(None, [args.robot]))
    data = data_of(args)
    names = ("method", "inputs", "lags", "hidden", "epochs", "seed", "test_rows")
    trained = train(data, args.model, **{name: getattr(args, name) for name in names})
    trained.policy.save(args.out)
    scores = trained.scores
    show(args, *scores["notes"])
    show(
        args,
        f"Trained {args.model} on {scores['train_rows']} rows in {scores['fit_seconds']:.2f} s.",
    )
    if args.inputs == "all":
        pools = [f"  the nearest of {', '.join(pool)}" for pool in scores["inputs"]]
        show(args, "It learnt to read:", *pools)
    if scores["test_rows"]:
        accuracy = percent(scores["test_accuracy"], 2)
        held = f"Accuracy on the last {scores['test_rows']} rows: {accuracy}; {baselines(scores)}."
        show(args, held, confusion_table(scores))
    robot = args.robot or data.robot.name
    show(
        args,
        f"Wrote {args.out}. Accuracy does not prove that it drives; this does:",
        f"  reactive-nav simulate {args.out} rule --robot {robot} --world lab",
    )
    return scores
