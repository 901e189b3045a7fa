"""Options that several commands share."""

import argparse
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reactive_core.errors import InputError

if TYPE_CHECKING:
    from reactive_core.data.dataset import Dataset

ROBOT_HELP = "a bundled robot, or the path of a profile"
POLICY_HELP = "a bundled policy, a plug-in or a file"


def number(kind: type, low: float, high: float) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a {whole}number from {low:g} to {high:g}"
        )

    return parse


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=number(int, 0, 2**63), default=0, help="default 0")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=number(int, 1, 1024), help="cores to use; default all")


def add_bag_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--labels",
        help="a policy, or cmd_vel for what was driven; default: a table's own, else rule",
    )
    add(
        "--side",
        choices=("left", "right"),
        default="left",
        help="for new labels: where the wall is",
    )
    add("--topic", default="", help="for bags: the sensors' topic, in place of the profile's")


def add_data(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", metavar="DATA", help="tables, recordings or bags")
    add("--robot", help=f"{ROBOT_HELP}; default: the one that the table names, else scitos_g5")
    add("--classes", type=names, default=(), help="names of numeric classes, from the lowest up")
    add_bag_options(parser)


def data_of(args: argparse.Namespace) -> "Dataset":
    from reactive_nav.datasets import load_data

    options = {
        name: getattr(args, name) for name in ("robot", "labels", "side", "classes", "topic")
    }
    return load_data(*args.data, **options)


def check_output(output: Path | None, *inputs: str | Path) -> None:
    """Refuse, before any work is done, an output that cannot be written or that is an input."""
    if output is None:
        return
    if output.is_dir():
        raise InputError(f"{output}: is a folder; give a file name")
    if not next(parent for parent in output.absolute().parents if parent.exists()).is_dir():
        raise InputError(f"{output}: cannot be written, because its folder is a file")
    for path in map(Path, inputs):
        if output.exists() and path.exists():
            inside = path.resolve() in output.resolve().parents
            if output.samefile(path) or (inside and output.stem in ("rows", "metadata")):
                raise InputError(f"{output}: is also an input; choose another name")


def check_outputs(outputs: list[Path | None], *inputs: str | Path) -> None:
    given = [output for output in outputs if output]
    for index, output in enumerate(given):
        check_output(output, *inputs)
        if output.resolve() in (other.resolve() for other in given[:index]):
            raise InputError(f"{output}: is given for two outputs")


def need_ros() -> None:
    if not find_spec("rclpy"):
        raise InputError('this needs ROS 2: source an installation, or pip install ".[ros]"')
