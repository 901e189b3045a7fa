"""Run one node by itself."""

import argparse
from importlib import import_module

from reactive_nav.cli.options import need_ros
from reactive_nav.nodes.parameters import PARAMETERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=PARAMETERS, help="the node")
    parser.add_argument("ros_arguments", nargs=argparse.REMAINDER, help="--ros-args ...")


def run(args: argparse.Namespace) -> None:
    need_ros()
    from reactive_nav.nodes.process import serve

    module = import_module(f"reactive_nav.nodes.{args.name}")
    serve(getattr(module, args.name.title().replace("_", "")), args.ros_arguments)
