"""Look at data before training on it: rates, gaps, dead sensors and class balance."""

import argparse
from pathlib import Path
from typing import Any

from reactive_nav.cli.options import add_data, check_output, data_of
from reactive_nav.cli.terminal import show
from reactive_nav.report.tables import Table, balance_table, percent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--report", type=Path, metavar="HTML", help="write a report with plots")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.data.survey import survey
    from reactive_nav.datasets import files_of, is_bag

    check_output(args.report, *args.data)
    if not args.robot and all(map(is_bag, files_of(args.data))):
        return _list_topics(args)
    data = data_of(args)
    found = survey(data)
    summary = (
        f"{found['rows']} rows of {data.robot.name} in {found['episodes']} episodes, "
        f"{found['seconds']:.0f} s at {found['rate']:.1f} Hz. {found['gaps']} gaps of more than "
        f"two periods inside episodes; the longest step is {found['longest_step']:.2f} s."
    )
    sensors = Table(
        "Sensors",
        ["Sensor", "Median, m", "No echo", "Too close", "Jumps", "State"],
        [
            [
                s["name"],
                "-" if s["median"] is None else f"{s['median']:.3f}",
                *(percent(s[key]) for key in ("no_echo", "too_close", "jumps")),
                s["state"],
            ]
            for s in found["sensors"]
        ],
    )
    tables = [balance_table(found["balance"]), sensors]
    show(args, summary, *tables, *found["notes"])
    if args.report:
        from reactive_nav.report.data import write_data_report

        write_data_report(data, " ".join([summary, *found["notes"]]), tables, args.report)
        show(args, f"Wrote {args.report}")
    return found


def _list_topics(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.bags.bag import Bag

    topics = []
    for path in args.data:
        with Bag(Path(path)) as bag:
            rows = [[name, topic.type, str(topic.count)] for name, topic in bag.topics.items()]
            topics += [{"topic": name, **vars(topic)} for name, topic in bag.topics.items()]
            show(args, Table(str(path), ["Topic", "Type", "Messages"], rows), *bag.damage())
    show(args, "Give --robot to see the readings.")
    return {"topics": topics}
