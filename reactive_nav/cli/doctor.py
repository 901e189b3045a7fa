"""Check a live robot before driving. It only listens, and moves nothing."""

import argparse
from dataclasses import asdict
from typing import Any

from reactive_nav.cli.options import POLICY_HELP, ROBOT_HELP, need_ros, number
from reactive_nav.cli.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--robot", required=True, help=ROBOT_HELP)
    add("--policy", help=f"{POLICY_HELP}; default rule, or hierarchy")
    add("--namespace", default="", help="the robot's; sim for the simulator")
    add("--seconds", type=number(float, 0.5, 600), default=4.0, help="to listen; default 4")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from reactive_core.robot import load_robot
    from reactive_nav.nodes.graph import checked_namespace
    from reactive_nav.teachers import default_policy

    robot, namespace = load_robot(args.robot), checked_namespace(args.namespace)
    need_ros()
    from reactive_nav.nodes.doctor import examine

    policy = args.policy or default_policy(robot)
    findings = examine(robot, policy, namespace, args.seconds)
    for each in findings:
        show(args, f"{each.status.upper():5}{each.check:9}{each.finding}")
        if each.fix:
            show(args, f"{'':14}-> {each.fix}")
    failures = sum(each.status == "fail" for each in findings)
    show(args, f"\n{failures} to fix before driving." if failures else "\nReady to drive.")
    return {"ok": not failures, "checks": [asdict(each) for each in findings]}
