import os
import subprocess
import sys
import time

BUILDINGS = (
    "aws_small_house/map",
    "mit_building_31/building_31",
    "mit_stata_basement/stata_basement",
    "nav2_depot/depot",
)


def table(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def timed(function, *arguments, **options):
    began = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - began


def present(path):
    if not path.exists():
        print(f"\nSkipped: {path} is missing.")
    return path.exists()


def maps(data, names=BUILDINGS):
    return [data / "maps" / f"{name}.yaml" for name in names]


def process(*arguments, **environment):
    """Seconds and peak megabytes of one `reactive-nav` command."""
    # Through a small parent, because a child inherits the peak of the process that forks it.
    watcher = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - began, resource.getrusage(-1).ru_maxrss / 1024)"
    )
    command = [
        sys.executable,
        "-c",
        watcher,
        sys.executable,
        "-m",
        "reactive_nav",
        *map(str, arguments),
    ]
    return map(float, subprocess.check_output(command, env=os.environ | environment).split())
