"""Start the nodes of a launch file where `ros2 launch` is not installed."""

import argparse
import time
from contextlib import suppress

from reactive_core.errors import InputError
from reactive_nav.cli.options import need_ros


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("launch", metavar="LAUNCH", help="wall_follow or hierarchy_nav")
    parser.add_argument(
        "arguments", nargs="*", metavar="name:=value", help="launch arguments, such as sim:=true"
    )


def run(args: argparse.Namespace) -> None:
    import signal

    from reactive_nav.nodes.graph import describe
    from reactive_nav.nodes.running import Running

    for argument in args.arguments:
        if ":=" not in argument:
            raise InputError(f"'{argument}' is not of the form name:=value")
    arguments = dict(argument.split(":=", 1) for argument in args.arguments)
    graph = describe(args.launch.removesuffix(".launch.py"), arguments)
    need_ros()
    # A shell starts background jobs with SIGINT ignored, and a robot must still stop on it.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Running(graph) as nodes:
        while not (failed := nodes.failure()):
            time.sleep(0.1)
        raise InputError(f"the {failed} has ended, so all nodes are stopped")
