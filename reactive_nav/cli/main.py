"""Parse the command line, run one command, and turn bad input into one line."""

import argparse
import json
import logging
import signal
import sys
from importlib import import_module

from reactive_core.errors import InputError
from reactive_nav import __version__

COMMANDS = {
    "demo": "demo",
    "run": "run",
    "doctor": "doctor",
    "import": "import_bags",
    "inspect": "inspect",
    "train": "train",
    "evaluate": "evaluate",
    "simulate": "simulate",
    "improve": "improve",
    "grow": "grow",
    "bundle": "bundle",
    "reproduce": "reproduce",
    "node": "node",
}
FROM_PIP = ("numba", "cmaes", "contourpy", "mcap", "rosbags", "lz4", "zstandard")  # not rosdep
WITHOUT_RESULT = ("run", "node")


def parser() -> argparse.ArgumentParser:
    main_parser = argparse.ArgumentParser(
        prog="reactive-nav",
        description="Record, train, prove in simulation and drive. Start with `reactive-nav demo`.",
    )
    main_parser.add_argument("--version", action="version", version=__version__)
    main_parser.add_argument("--json", action="store_true", help="print the result as JSON alone")
    commands = main_parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, file in COMMANDS.items():
        module = import_module(f"reactive_nav.cli.{file}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        if name not in WITHOUT_RESULT:
            command.add_argument(
                "--json", action="store_true", default=argparse.SUPPRESS, help="print JSON alone"
            )
        command.set_defaults(run=module.run)
    return main_parser


def main(arguments: list[str] | None = None) -> int:
    args = parser().parse_args(arguments)
    logging.basicConfig(format="%(message)s")
    for package in ("reactive_core", "reactive_nav"):
        logging.getLogger(package).setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwinds, as Ctrl-C does
    try:
        result = args.run(args)
    except InputError as error:
        print(f"reactive-nav: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if (package := str(error.name).split(".")[0]) not in FROM_PIP:
            raise
        print(
            f"reactive-nav: this needs {package}: pip install {' '.join(FROM_PIP)}", file=sys.stderr
        )
        return 1
    except MemoryError:
        print("reactive-nav: out of memory; try less data or a smaller model", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    if args.json:
        print(json.dumps(result, allow_nan=False))
    return int(isinstance(result, dict) and result.get("ok") is False)
