"""Turn rosbag2 bags into a labelled data set. It needs no ROS."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import ROBOT_HELP, add_bag_options, check_output
from reactive_nav.cli.terminal import progress, show
from reactive_nav.report.tables import balance_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bags", nargs="+", type=Path, metavar="BAG", help="folders, or bare .mcap or .db3 files")
    add("--robot", required=True, help=ROBOT_HELP)
    add_bag_options(parser)
    add("--command-topic", default="cmd_vel", help="where the commands are; default cmd_vel")
    add("--out", required=True, type=Path, metavar="CSV", help="the data set to write")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.bags.bag import SUFFIXES, Bag
    from reactive_core.bags.importer import Importer
    from reactive_core.data.dataset import Dataset
    from reactive_core.data.rows import write_dataset
    from reactive_core.data.scoring import imbalance
    from reactive_core.errors import InputError
    from reactive_core.robot import load_robot
    from reactive_nav.teachers import labeller_for
    from wall_follow_nn.rule import other_side_hint

    check_output(args.out, *args.bags, args.robot)
    if args.out.suffix.lower() in SUFFIXES:
        raise InputError(f"{args.out}: is a bag's name; the output is a CSV table")
    robot = load_robot(args.robot)
    labeller = labeller_for(robot, args.labels, args.side)
    importer = Importer(robot, labeller, args.topic, args.command_topic)

    def parts() -> Iterator[Dataset]:
        for path in args.bags:
            with Bag(path) as bag:
                yield from importer.rows(bag)

    with progress("Importing") as importer.progress:
        write_dataset(parts(), labeller.teacher, args.out)
    balance = {action: importer.balance[action] for action in labeller.teacher.actions}
    result: dict[str, Any] = {
        "rows": importer.balance.total(),
        "dropped_rows": importer.dropped.total(),
        "dropped": dict(importer.dropped),
        "episodes": importer.episodes,
        "balance": balance,
        "notes": [*importer.notes, *imbalance(balance), *other_side_hint(balance)],
    }
    dropped = [f"Dropped {count} rows: {cause}" for cause, count in importer.dropped.items()]
    wrote = f"Wrote {result['rows']} rows in {importer.episodes} episodes to {args.out}"
    show(args, *result["notes"], *dropped, balance_table(balance), wrote)
    return result
