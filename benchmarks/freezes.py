"""Freeze one process many times, each just after a command, when it is likeliest to hold a lock."""

import itertools
import os
import signal
import time

from joblib import Parallel, delayed

from benchmarks.common import row, table
from benchmarks.nodes import idle, rig_with

RIGS, FREEZES, DEADLINE = 8, 125, 0.6


def delays(victim, domain):
    """Seconds without an answer: until the zero, or between commands where driving goes on."""
    os.environ["ROS_DOMAIN_ID"] = str(domain)
    stack = rig_with(robot="turtlebot3_burger", record=victim == "recorder")
    with stack as (rig, _), idle(rig, "onlooker") as others:
        rig.base()
        rig.laser()
        rig.moving(0.1)
        time.sleep(4)  # for the last of them to be discovered
        pid = (rig.pids() | {"another program": others[0]})[victim]
        return [freeze(rig, pid, victim in ("controller", "guard")) for _ in range(FREEZES)]


def freeze(rig, pid, stops):
    rig.moving()
    heard = len(rig.commands)
    while len(rig.commands) == heard:
        time.sleep(0)
    os.kill(pid, signal.SIGSTOP)
    try:
        if stops:
            return rig.stopped_after(time.monotonic())
        time.sleep(0.25)
        rig.moving()
        return max(b[0] - a[0] for a, b in itertools.pairwise(rig.commands[heard:]))
    finally:
        os.kill(pid, signal.SIGCONT)


def main(data):
    table("Frozen", "Freezes", f"Over {DEADLINE} s", "Longest, s")
    first = int(os.environ["ROS_DOMAIN_ID"])
    for victim in ("controller", "guard", "recorder", "another program"):
        rigs = Parallel(RIGS)(delayed(delays)(victim, 1 + (first + n) % 100) for n in range(RIGS))
        seconds = list(itertools.chain(*rigs))
        row(victim, len(seconds), sum(s > DEADLINE for s in seconds), f"{max(seconds):.2f}")
