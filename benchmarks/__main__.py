"""Run the benchmarks, and print their tables as Markdown."""

import argparse
import os
from importlib import import_module
from pathlib import Path

NAMES = (
    "training",
    "simulator",
    "driving",
    "safety",
    "nodes",
    "freezes",
    "bags",
    "commands",
    "infrared_fit",
)

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(1 + os.getpid() % 100)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=f"of {', '.join(NAMES)}; default all")
parser.add_argument("--data", type=Path, default=Path("data"), help="see CONTRIBUTING.md")
args = parser.parse_args()
for name in args.names or NAMES:
    print(f"\n## {name}", flush=True)
    import_module(f"benchmarks.{name}").main(args.data)
