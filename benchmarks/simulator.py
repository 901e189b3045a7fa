"""Steps a second, scoring included, beside Kheperax and ir-sim.

Set KHEPERAX_PYTHON to the interpreter that kheperax_peer.py describes.
"""

import json
import math
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from shapely.geometry import MultiLineString, box

import reactive_nav
from benchmarks.common import maps, present, process, row, table, timed
from reactive_core.jit import kernel
from reactive_core.network import Network, forward, random_layer
from reactive_core.profile import Profile
from reactive_core.sim.world import World
from test.support.irsim_bridge import lab_in_irsim


@kernel
def small_network(network, ranges, v, w, state):
    forward(network, ranges, state[:8], state[8:])
    return (
        0.04 + 0.002 * state[8],
        0.9 + 0.1 * state[9],
        -1,
    )  # it circles, since contact ends an episode


def rate(*arguments, **options):
    runs = [reactive_nav.simulate(*arguments, **options).scores[0] for _ in range(3)]
    return max(run["steps"] / run["compute_seconds"] for run in runs)


def on_kheperax_task(walls):
    sensing = {"source": "range_topics", "topic": "{name}", "rate": 10, "ring": {"count": 24}}
    sensing |= {"min_range": 0, "max_range": 0.2, "cone_deg": 0}
    profile = dict(reactive_nav.load_robot("khepera").profile) | {
        "radius": 0.015,
        "sensing": sensing,
    }
    lines = MultiLineString(np.reshape(walls, (-1, 2, 2)).tolist())
    floor = box(0, 0, 1, 1).difference(lines.buffer(1e-4, cap_style=2, join_style=2))
    random = np.random.default_rng(0)
    network = Network(random_layer(8, 24, 0.2, random), random_layer(2, 8, 0.2, random))
    policy, robot = (
        reactive_nav.Policy(small_network, network, 10),
        reactive_nav.Robot(Profile(**profile)),
    )
    world = World("kheperax", floor, [(0.15, 0.15, math.pi / 2)])
    return rate(policy, robot, world, seconds=100, episodes=500, guard=False)


def irsim_rate():
    with tempfile.TemporaryDirectory() as folder:
        world = lab_in_irsim(Path(folder), reactive_nav.load_robot("scitos_g5"), 24, math.tau)

    def run():
        for _ in range(3000):
            world.get_lidar_scan()
            world.step(np.array([[0.05], [1.0]]))

    return 3000 / timed(run)[1]


def main(data):
    table("Task", "Steps a second")
    if python := os.environ.get("KHEPERAX_PYTHON"):
        script = Path(__file__).with_name("kheperax_peer.py")
        theirs, walls = json.loads(subprocess.check_output([python, script]).splitlines()[-1])
        row(f"Kheperax on its own task ({len(walls)} walls, 24 rays, 8 units)", f"{theirs:,.0f}")
        row(
            "Ours on that task, in episodes of the same 1,000 steps",
            f"{on_kheperax_task(walls):,.0f}",
        )
    row("ir-sim in the lab, 24 rays", f"{irsim_rate():,.0f}")
    row("Ours in the lab: cones, noise, guard, `mlp`", f"{rate('mlp', episodes=50):,.0f}")
    if not present(data / "maps"):
        return
    for world in maps(data):
        rates = [f"{rate(name, worlds=world, episodes=20):,.0f}" for name in ("pid", "pilot")]
        row(f"The same in {world.parent.name}, `pid` / `pilot`", " / ".join(rates))
    one, two = (rate("pilot", worlds=maps(data)[1], episodes=100, jobs=jobs) for jobs in (1, 2))
    row("Two cores over one", f"{two / one:.2f} times")
    largest = data / "maps/student_floorplan/TD_n1.yaml"
    seconds, megabytes = process("simulate", "rule", "--world", largest, "--episodes", 1)
    row(
        "`simulate` on the 31-million-pixel map, whole process",
        f"{seconds:.1f} s, {megabytes:.0f} MB",
    )
