"""Freeze one process many times, each just after a command, when it is likeliest to hold a lock."""

import itertools
import os
import signal
import time
from functools import partial

from joblib import Parallel, delayed

from benchmarks.common import row, table
from benchmarks.nodes import idle, rig_with

RIGS, FREEZES, STARTS, DEADLINE = 8, 125, 10, 0.6


def at_the_start(domain):
    """Discovery may still be going on then."""
    os.environ["ROS_DOMAIN_ID"] = str(domain)
    seconds = []
    for _ in range(STARTS):
        with rig_with() as (rig, _):
            rig.base()
            rig.sonars()
            rig.moving(1e-6)
            os.kill(rig.pids()["guard"], signal.SIGSTOP)
            seconds.append(rig.stopped_after(time.monotonic()))
    return seconds


def while_driving(victim, domain):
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
    victims = ("controller", "guard", "recorder", "another program")
    trials = {victim: partial(while_driving, victim) for victim in victims}
    for victim, trial in (trials | {"guard, as the robot sets off": at_the_start}).items():
        rigs = Parallel(RIGS)(delayed(trial)(1 + (first + n) % 100) for n in range(RIGS))
        seconds = list(itertools.chain(*rigs))
        row(victim, len(seconds), sum(s > DEADLINE for s in seconds), f"{max(seconds):.2f}")
